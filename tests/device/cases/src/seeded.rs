//! Games between seeded opponents, which must go the same way on every target.

use crate::fibonacci::Fibonacci;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Match, Side, fair_start};
use grundy::{Convention, Game, Outcome, Pack, SmallDevice, Solver};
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
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
    let mut record_all = |bytes: &[u8]| bytes.iter().copied().for_each(&mut *record);
    for convention in [Convention::Normal, Convention::Misere] {
        let solver = Solver::new(SmallDevice(rules), &mut memory);
        let mut game = Match::<_, 1>::new(solver, largest, convention, Side::Human).ok().unwrap();
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            let start =
                fair_start(game.source(), largest, Outcome::N, convention, &mut rng).ok().unwrap();
            record_all(bytemuck::bytes_of(&start.pack()));
            assert!(game.restart(start, Side::Computer).is_ok());
            while game.winner().is_none() {
                let level = if game.turn() == Side::Computer { Level::Perfect } else { level };
                let reply = game.reply(level, &mut rng).ok().unwrap();
                record_all(bytemuck::bytes_of(&(reply.mv, reply.verdict as u8).pack()));
                assert!(game.play(reply.mv).is_ok());
            }
            assert!(game.winner() == Some(Side::Computer));
        }
    }
}
