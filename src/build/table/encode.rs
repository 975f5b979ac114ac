//! Puts a table's bytes together.

use super::error::{BuildError, Cause};
use crate::answers::tables::fingerprint::fingerprint;
use crate::answers::tables::header::{CHECKSUM, Header, Kind, Sections};
use crate::build::map::write_map;
use crate::rules::Game;
use crate::rules::memory::pack::{self, Pack};
use std::vec::Vec;

pub(super) fn encode<G: Game>(
    game: &G,
    witnesses: &[G::Position],
    kind: Kind,
    appendix: &[u8],
    entries: &[(&[u8], u32)],
) -> Result<Vec<u8>, BuildError> {
    let key_bytes = pack::size::<G::Position>();
    let witnesses = Vec::from_iter(witnesses.iter().copied().map(Pack::pack));
    let witnesses: &[u8] = bytemuck::cast_slice(&witnesses);
    let map = write_map(key_bytes, entries).ok_or(Cause::PastFormat)?;
    let mut appendix = appendix.to_vec();
    if !appendix.is_empty() {
        appendix.extend((appendix.len() as u32).to_le_bytes());
    }
    let mut end = 0;
    let [at_witnesses, at_map, at_appendix, checksum] =
        [Header::BYTES, witnesses.len(), map.len(), appendix.len()].map(|length| {
            end += length as u32;
            end
        });
    let header = Header {
        kind,
        key_bytes: key_bytes as u16,
        fingerprint: fingerprint(game, witnesses),
        sections: Sections {
            witnesses: at_witnesses,
            map: at_map,
            appendix: at_appendix,
            checksum,
        },
    };
    let mut bytes = [&Vec::from_iter(header.to_bytes()), witnesses, &map, &appendix].concat();
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    Ok(bytes)
}
