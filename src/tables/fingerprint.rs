//! A number that tells one game's rules from another's, as far as a few lines of play can.
//!
//! It is part of the table format, so it must never change. It asks only `check`, `next_move` and
//! `play`, since a table stays right whatever the other methods do.

use crate::Game;
use crate::memory::pack::{self, Pack};

/// The options that are looked at from each witness.
const OPTIONS: u8 = 128;

/// Plays on from each packed witness, always to the option with the highest hash, and adds up the
/// hashes of all options on the way.
// Out of line, so that the caller does not keep its stack for the whole game.
#[inline(never)]
pub(crate) fn fingerprint<G: Game>(game: &G, mut witnesses: &[u8]) -> u32 {
    let mut sum = 0u32;
    while let Some(witness) = witnesses.split_off(..pack::size::<G::Position>().max(1)) {
        let (mut next, mut options_left) = (pack::read(witness), OPTIONS);
        while let Some(position) = next.take().filter(|&position| game.check(position).is_ok()) {
            let (seed, mut highest, mut mv) = (mix(sum, 1), 0, None);
            sum = seed;
            while options_left > 0 {
                mv = game.next_move(position, mv);
                let Some(mv) = mv else { break };
                let option = game.play(position, mv);
                let packed = option.pack();
                let hash = bytemuck::bytes_of(&packed).iter().fold(seed, |hash, &b| mix(hash, b));
                if hash >= highest {
                    (next, highest) = (Some(option), hash);
                }
                (sum, options_left) = (sum.wrapping_add(hash), options_left - 1);
            }
        }
    }
    sum
}

fn mix(hash: u32, byte: u8) -> u32 {
    let product = (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
    product ^ product >> 15
}
