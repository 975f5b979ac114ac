//! Games between seeded opponents, which must go the same way on every target.

use crate::fibonacci::Fibonacci;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Match, Opponent, Side, fair_start};
use grundy::{Convention, Game, Outcome, Pack, Solver};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

/// Gives `record` the packed start of each game, then each packed move with its verdict.
pub fn by_formula(record: &mut dyn FnMut(u8)) {
    play(Nim::<3>, [3, 5, 7], record);
    play(Wythoff, (9, 12), record);
}

/// As [`by_formula`], for games that are swept or searched. All four would not fit AVR's flash
/// together.
pub fn by_thought(record: &mut dyn FnMut(u8)) {
    play(Chomp, Board::rectangle(4, 6).ok().unwrap(), record);
    play(Fibonacci, (15, 14), record);
}

/// `Perfect` starts from a won position against each other level, and must win.
#[inline(never)]
fn play<G: Game + Copy>(rules: G, largest: G::Position, record: &mut dyn FnMut(u8)) {
    let mut memory = [0; 2048];
    let mut solver = Solver::new(rules, &mut memory);
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
    let mut record_all = |bytes: &[u8]| bytes.iter().copied().for_each(&mut *record);
    for convention in [Convention::Normal, Convention::Misere] {
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let start =
                fair_start(&mut solver, largest, Outcome::N, convention, &mut rng).ok().unwrap();
            record_all(bytemuck::bytes_of(&start.pack()));
            let mut game = Match::<_, 1>::new(start, convention, Side::Computer);
            while game.winner(&rules).is_none() {
                let level = if game.turn() == Side::Computer { Level::Perfect } else { level };
                let reply = Opponent::new(level, convention)
                    .reply(&mut solver, game.position(), &mut rng)
                    .unwrap();
                record_all(bytemuck::bytes_of(&(reply.mv, reply.verdict as u8).pack()));
                assert!(game.play(&rules, reply.mv).is_ok());
            }
            assert!(game.winner(&rules) == Some(Side::Computer));
        }
    }
}
