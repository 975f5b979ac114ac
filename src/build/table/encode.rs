//! Puts a table's bytes together.

use super::error::{BuildError, Cause};
use crate::answers::tables::Contents;
use crate::answers::tables::fingerprint::fingerprint;
use crate::answers::tables::table::{CHECKSUM, Header};
use crate::build::map::write_map;
use crate::rules::memory::pack::{self, Pack};
use crate::rules::{Convention, Game};
use std::vec::Vec;

pub(super) fn encode<G: Game>(
    game: &G,
    witnesses: &[G::Position],
    (contents, convention): (Contents, Convention),
    quotient: &[u8],
    entries: &[(&[u8], u32)],
) -> Result<Vec<u8>, BuildError> {
    let key_bytes = pack::size::<G::Position>();
    let witnesses = Vec::from_iter(witnesses.iter().copied().map(Pack::pack));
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
