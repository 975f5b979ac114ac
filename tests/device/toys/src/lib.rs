//! A toy's main loop, with an opponent on both sides. It reports each reply to the judge.
//!
//! The report costs about 300 bytes of flash, which count against the budgets as a screen would.
//! A line has two letters for each byte, from A for 0 to P for 15: the packed position before and
//! after the reply; a byte each for misère play, `Perfect` and the verdict; and four for the
//! instructions. The last line is the RAM used.

#![no_std]

#[cfg_attr(target_arch = "arm", path = "port/microbit.rs")]
#[cfg_attr(target_arch = "riscv32", path = "port/riscv.rs")]
#[cfg_attr(target_arch = "avr", path = "port/avr.rs")]
pub mod port;

use core::borrow::BorrowMut;
use core::hint::black_box;
use core::task::Poll;
use grundy::play::{Level, Match, SeededRng, Side, Source};
use grundy::{Convention, Error, Lookup, Pack};
use rand_xoshiro::rand_core::Rng;

/// A match with one undo.
pub type Game<S> = Match<S, 1>;

const LEVELS: [Level; 4] = [Level::Perfect, Level::Hard, Level::Medium, Level::Easy];

/// Defines the entry point.
#[macro_export]
macro_rules! main {
    ($($body:tt)*) => {
        #[cfg(not(target_arch = "avr"))]
        #[$crate::port::entry]
        fn main() -> ! {
            $($body)*
        }

        #[cfg(target_arch = "avr")]
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            $($body)*
        }
    };
}

/// Plays `Perfect` against each level in turn. `deal` makes a game from its number, a roll and the
/// side that starts.
#[inline(always)]
pub fn play<S: Source, M: BorrowMut<Game<S>>>(
    deal: impl Fn(u16, u32, Side) -> Result<M, Error>,
) -> ! {
    play_until(None, deal)
}

/// The same for a game that need not end, which is left after so many replies.
#[inline(always)]
pub fn play_until<S: Source, M: BorrowMut<Game<S>>>(
    most_replies: Option<u8>,
    deal: impl Fn(u16, u32, Side) -> Result<M, Error>,
) -> ! {
    let mut rng = SeededRng::new(1);
    for number in 0..port::GAMES {
        let first = if number & 4 == 0 { Side::Human } else { Side::Computer };
        let Ok(mut game) = deal(black_box(number), rng.next_u32(), first) else { end(0) };
        let (game, mut replies_left) = (game.borrow_mut(), most_replies);
        while game.winner().is_none() && replies_left != Some(0) {
            replies_left = replies_left.map(|replies| replies - 1);
            let is_human = game.turn() == Side::Human;
            let level = if is_human { LEVELS[usize::from(number % 4)] } else { Level::Perfect };
            send(game.position());
            port::start_counting();
            let reply = loop {
                match game.think(level, &mut rng, 8) {
                    Poll::Pending => {}
                    Poll::Ready(Ok(reply)) => break reply,
                    Poll::Ready(Err(_)) => end(0),
                }
            };
            let instructions = port::instructions();
            if game.play(reply.mv).is_err() {
                end(0)
            }
            send(game.position());
            send([game.convention() as u8, u8::from(level == Level::Perfect), reply.verdict as u8]);
            send(instructions);
            port::send(b'\n');
            // The human takes a move back now and then.
            if is_human && rng.next_u32() < u32::MAX / 16 {
                game.undo();
            }
        }
    }
    end(port::ram_used())
}

/// The same, by a game's formulas from one start.
#[inline(always)]
pub fn play_by_formula<G: grundy::Game + Copy>(
    rules: G,
    start: G::Position,
    convention: Convention,
) -> ! {
    play(|_, _, first| Game::new(Lookup(rules), black_box(start), convention, first))
}

/// So many bytes for a game that `play` deals to lend its solver.
#[macro_export]
macro_rules! memory {
    ($bytes:literal) => {{
        static mut MEMORY: [u8; $bytes] = [0; $bytes];
        let place = &raw mut MEMORY;
        // SAFETY: `play` drops each game before it deals the next.
        unsafe { &mut *place }
    }};
}

/// Either convention, by turns.
pub fn either(number: u16) -> Convention {
    if number & 8 == 0 { Convention::Normal } else { Convention::Misere }
}

fn send(value: impl Pack) {
    send_bytes(bytemuck::bytes_of(&value.pack()));
}

#[inline(never)]
fn send_bytes(bytes: &[u8]) {
    for byte in bytes {
        port::send(b'A' + (byte >> 4));
        port::send(b'A' + (byte & 15));
    }
}

/// A RAM of 0 is a failure.
fn end(ram: u32) -> ! {
    send(ram);
    loop {
        port::send(b'\n');
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    port::send(b'\n');
    end(0)
}
