//! Plays `Perfect` from a won start against every level, and fails unless it wins every game.

#![no_std]
#![no_main]

use core::task::Poll;
use grundy::play::{Level, Match, Opponent, Side};
use grundy::{Convention, Solver};
use own_game::{GAME, START, rules::NoRepeats};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use semihosting::{println, process};

const COMPUTER: Level = if cfg!(feature = "weak-opponent") { Level::Easy } else { Level::Perfect };
const SLICE: u32 = 8;

/// Plays one game, with an opponent at `rival` in the human's place. Gives the winner and the
/// computer's slices.
fn play(
    solver: &mut Solver<NoRepeats>,
    convention: Convention,
    rival: Level,
    rng: &mut Xoshiro128PlusPlus,
) -> (Side, u32) {
    let mut game = Match::<_, 1>::new(START, convention, Side::Computer);
    let mut slices = 0;
    loop {
        if let Some(winner) = game.winner(&GAME) {
            return (winner, slices);
        }
        let computers_turn = game.turn() == Side::Computer;
        let mut opponent = Opponent::new(if computers_turn { COMPUTER } else { rival }, convention);
        opponent.start(game.position(), rng);
        let reply = loop {
            slices += u32::from(computers_turn);
            if let Poll::Ready(reply) = opponent.step(solver, SLICE) {
                break reply.expect("the game is not over");
            }
            // Draw a frame here.
        };
        game.play(&GAME, reply.mv).expect("an opponent's move is legal");
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut memory = [0; 8192];
    let mut solver = Solver::new(GAME, &mut memory);
    for convention in [Convention::Normal, Convention::Misere] {
        for rival in [Level::Perfect, Level::Hard, Level::Medium, Level::Easy] {
            let (winner, slices) = play(&mut solver, convention, rival, &mut rng);
            println!(
                "{convention:?}, against {rival:?}: {winner:?} wins; \
             the computer thought for {slices} slices"
            );
            assert!(winner == Side::Computer, "the computer lost a won start");
        }
    }
    process::exit(0)
}
