//! Plays `Perfect` from a won start against every level, and fails unless it wins every game.

#![no_std]
#![no_main]

use core::task::Poll;
use grundy::play::{Level, Match, Opponent, SeededRng, Side};
use grundy::{Convention, Solver};
use own_game::rules::START;
use semihosting::io::{self, Write};
use semihosting::process;

const COMPUTER: Level = if cfg!(feature = "weak-opponent") { Level::Easy } else { Level::Perfect };

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut rng = SeededRng::new(1);
    // The table answers everything, so there is no memory to lend.
    let mut solver = Solver::new(own_game::game(), &mut []);
    // An opponent stands in for the human.
    for human in [Level::Perfect, Level::Hard, Level::Medium, Level::Easy] {
        let mut game = Match::<_, 1>::new(START, Convention::Normal, Side::Computer);
        loop {
            let level = if game.turn() == Side::Computer { COMPUTER } else { human };
            let mut opponent = Opponent::new(level, Convention::Normal).varied();
            opponent.start(game.position(), &mut rng);
            let reply = loop {
                if let Poll::Ready(reply) = opponent.step(&mut solver, 8) {
                    break reply;
                }
                // Draw a frame here.
            };
            if reply.is_none_or(|reply| game.play(solver.game(), reply.mv).is_err()) {
                break;
            }
        }
        if game.winner(solver.game()) != Some(Side::Computer) {
            show("the computer lost a won start\n");
            process::exit(1);
        }
        show("the computer wins\n");
    }
    process::exit(0)
}

/// `println!` would add 3 KiB of formatting code.
fn show(text: &str) {
    _ = io::stdout().map(|mut stdout| stdout.write(text.as_bytes()));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(2)
}
