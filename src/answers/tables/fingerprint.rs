//! A number that tells one game's rules from another's, as far as a few lines of play can.
//!
//! It is part of the table format, so it must never change. It asks only `check`, `next_move` and
//! `play`, since a table stays right whatever the other methods do.

use crate::rules::Game;
use crate::rules::memory::pack::{self, Pack};

/// The options that are looked at from each witness.
const OPTIONS: usize = 128;

/// That of these packed witnesses.
// Out of line, so that the caller does not keep its stack for the whole game.
#[inline(never)]
pub(crate) fn fingerprint<G: Game>(game: &G, mut witnesses: &[u8]) -> u32 {
    let mut sum = 0;
    while let Some(witness) = witnesses.split_off(..pack::size::<G::Position>().max(1)) {
        sum = add_witness(game, pack::read(witness), usize::MAX, sum);
    }
    sum
}

/// Plays on from a witness, always to the option with the highest hash, and adds the hashes of all
/// options on the way to `sum`. A hash is of the first `key_bytes` of a packed option.
#[inline(always)]
pub(super) fn add_witness<G: Game>(
    game: &G,
    mut line: Option<G::Position>,
    key_bytes: usize,
    mut sum: u32,
) -> u32 {
    let mut options_left = OPTIONS;
    while let Some(position) = line.filter(|&position| game.check(position).is_ok()) {
        let (seed, mut highest, mut chosen) = (mix(sum, 1), 0, None);
        sum = seed;
        for mv in game.moves(position).take(options_left) {
            let packed = game.play(position, mv).pack();
            let key = bytemuck::bytes_of(&packed);
            let hash =
                key[..key.len().min(key_bytes)].iter().fold(seed, |hash, &byte| mix(hash, byte));
            if hash >= highest {
                (chosen, highest) = (Some(mv), hash);
            }
            (sum, options_left) = (sum.wrapping_add(hash), options_left - 1);
        }
        line = chosen.map(|mv| game.play(position, mv));
    }
    sum
}

fn mix(hash: u32, byte: u8) -> u32 {
    let product = (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
    product ^ product >> 15
}
