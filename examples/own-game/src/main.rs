//! Plays `Perfect` from a won start against every level, and fails unless it wins every game.

#![no_std]
#![no_main]

use core::task::Poll;
use grundy::Error;
use grundy::play::{Level, Match, SeededRng, Side};
use own_game::TABLE;
use own_game::rules::{NoRepeats, START};
use semihosting::io::{self, Write};
use semihosting::process;

const COMPUTER: Level = if cfg!(feature = "weak-opponent") { Level::Easy } else { Level::Perfect };

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut rng = SeededRng::new(1);
    // An opponent stands in for the human.
    for human in [Level::Perfect, Level::Hard, Level::Medium, Level::Easy] {
        let Ok(winner) = play(human, &mut rng) else {
            show("the table does not fit the game\n");
            process::exit(1)
        };
        if winner != Side::Computer {
            show("the computer lost a won start\n");
            process::exit(1);
        }
        show("the computer wins\n");
    }
    process::exit(0)
}

fn play(human: Level, rng: &mut SeededRng) -> Result<Side, Error> {
    let mut game = Match::<_, 2>::from_table(NoRepeats, TABLE, START, Side::Computer)?;
    loop {
        if let Some(winner) = game.winner() {
            return Ok(winner);
        }
        let level = if game.turn() == Side::Computer { COMPUTER } else { human };
        if let Poll::Ready(reply) = game.think(level, rng, 8)? {
            game.play(reply.mv)?;
        }
        // Draw a frame here.
    }
}

/// `println!` would add 3 KiB of formatting code.
fn show(text: &str) {
    _ = io::stdout().map(|mut stdout| stdout.write(text.as_bytes()));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(2)
}
