//! Puts a table's bytes together.

use super::error::{BuildError, Cause};
use crate::build::map::write_map;
use crate::memory::pack::{self, Pack};
use crate::tables::Contents;
use crate::tables::fingerprint::fingerprint;
use crate::tables::table::{CHECKSUM, Header};
use crate::{Convention, Game};
use std::vec::Vec;

pub(super) fn encode<G: Game>(
    game: &G,
    starts: &[G::Position],
    (contents, convention): (Contents, Convention),
    quotient: &[u8],
    entries: &[(&[u8], u32)],
) -> Result<Vec<u8>, BuildError> {
    let key_bytes = pack::size::<G::Position>();
    let witnesses = Vec::from_iter(witnesses(game, starts).into_iter().map(Pack::pack));
    let packed: &[u8] = bytemuck::cast_slice(&witnesses);
    let header = Header {
        contents,
        convention,
        witnesses: witnesses.len() as u8,
        key_bytes: key_bytes as u16,
        fingerprint: fingerprint(game, packed),
    };
    let mut bytes = Vec::from_iter(header.to_bytes().chain(packed.iter().copied()));
    bytes.extend(write_map(key_bytes, entries).ok_or(Cause::PastFormat)?);
    if contents == Contents::Quotient {
        bytes.extend(quotient.iter().chain(&(quotient.len() as u32).to_le_bytes()));
    }
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    Ok(bytes)
}

/// Up to four positions to compare rules at: the first and last start, and the middle and the late
/// part of a long game, since two sets of rules may differ only in how the game ends.
fn witnesses<G: Game>(game: &G, starts: &[G::Position]) -> Vec<G::Position> {
    /// The moves that a step of that game chooses among, and the replies that it counts.
    const LOOKED_AT: usize = 4;
    let moves = |&position: &G::Position| game.moves(position).take(LOOKED_AT).count();
    let gentlest = |&position: &G::Position| {
        let options = game.moves(position).take(LOOKED_AT).map(|mv| game.play(position, mv));
        options.min_by_key(|option| LOOKED_AT - moves(option))
    };
    let line = || core::iter::successors(starts.last().copied(), gentlest);
    let length = line().count();
    let later = [length / 2, length.saturating_sub(8)].map(|place| line().nth(place));
    let mut chosen = Vec::new();
    for position in [starts.first().copied(), starts.last().copied()].into_iter().chain(later) {
        chosen.extend(position.filter(|position| !chosen.contains(position)));
    }
    chosen
}
