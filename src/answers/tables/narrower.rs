//! A table whose positions pack to fewer bytes than the game's do.

use super::fingerprint::add_witness;
use super::map::Map;
use super::storage::{Section, appendix};
use super::table::{checked_header, sections};
use super::{Table, TableError};
use crate::rules::memory::pack;
use crate::rules::value::quotient::Quotient;
use crate::rules::{Game, Pack};
use bytemuck::Zeroable;

/// A table of a narrower type of position; see [`Table::from_narrower_bytes`].
#[derive(Clone, Copy, Debug)]
pub struct Narrower {
    bytes: &'static [u8],
    key_bytes: usize,
}

impl<P: Pack> Table<P, Narrower> {
    /// Opens a table whose packed positions are the first bytes of a `P`'s, with zeros after them.
    /// So rules on a wide type can play by the table of any narrower one, as the C library's do.
    ///
    /// # Errors
    /// As for [`from_bytes`](Table::from_bytes).
    pub fn from_narrower_bytes(bytes: &'static [u8]) -> Result<Self, TableError> {
        let mut header = checked_header(bytes)?;
        let key_bytes = header.key_bytes.into();
        if !(1..=pack::size::<P>()).contains(&key_bytes) {
            return Err(TableError::OtherPositionType);
        }
        header.key_bytes = pack::size::<P>() as u16;
        let listed = (header.sections.map - header.sections.witnesses) as usize;
        let (witnesses, values) = sections(bytes, header).split_at(listed);
        let [witnesses, values] = [witnesses, values].map(|bytes| Narrower { bytes, key_bytes });
        Self::new(header, witnesses, values)
    }
}

impl Narrower {
    fn widened<P: Pack>(narrow: &[u8]) -> Option<P> {
        let mut packed = P::Bytes::zeroed();
        bytemuck::bytes_of_mut(&mut packed).get_mut(..narrow.len())?.copy_from_slice(narrow);
        P::unpack(packed)
    }
}

impl Section for Narrower {
    fn first<P: Pack>(self) -> Option<P> {
        Self::widened(self.bytes.get(..self.key_bytes)?)
    }

    fn fingerprint<G: Game>(self, game: &G) -> u32 {
        let witnesses = self.bytes.chunks(self.key_bytes).map(Self::widened);
        witnesses.fold(0, |sum, witness| add_witness(game, witness, self.key_bytes, sum))
    }

    fn value<P: Pack>(self, key: &[u8]) -> Option<u32> {
        let (key, rest) = key.split_at_checked(self.key_bytes)?;
        rest.iter().all(|&byte| byte == 0).then(|| Map(self.bytes).get(key))?
    }

    fn appendix(self) -> Self {
        Self { bytes: appendix(self.bytes), ..self }
    }

    /// The list of parts has narrower keys, and the map has them too.
    fn quotient(self) -> Option<(Quotient<'static>, &'static [u8])> {
        self.bytes.quotient().map(|(quotient, _)| (quotient, &[][..]))
    }
}
