//! Where a table's bytes lie: in the address space, or behind a function that reads them.

use super::fingerprint::{add_witness, fingerprint};
use super::header::{CHECKSUM, CHECKSUM_BYTES, Header, Sections};
use super::map::{Map, field, lookups};
use super::table::quotient_and_list;
use super::{Contents, Table, TableError};
use crate::rules::memory::pack;
use crate::rules::value::quotient::Quotient;
use crate::rules::{Game, Pack};
use bytemuck::Zeroable;
use core::cell::Cell;
use core::fmt;

/// Where a [`Table`] lies: `&'static [u8]`, a [`Reader`], or [`Narrower`](super::Narrower).
pub trait Storage: Section {}

impl<S: Section> Storage for S {}

/// A stretch of a table. The trait is private, since it has no public path.
pub trait Section: Copy {
    /// Of the witnesses: the first, which is the first start.
    fn first<P: Pack>(self) -> Option<P>;

    /// Of the witnesses: what these rules give there.
    fn fingerprint<G: Game>(self, game: &G) -> u32;

    /// Of the map: the value of a packed `P`.
    fn value<P: Pack>(self, key: &[u8]) -> Option<u32>;

    /// Of the map and what follows it: the appendix, which ends with its length.
    fn appendix(self) -> Self;

    /// Of the same: the quotient and any list of its parts, if they lie in the address space.
    fn quotient(self) -> Option<(Quotient<'static>, &'static [u8])>;
}

impl Section for &'static [u8] {
    #[inline]
    fn first<P: Pack>(self) -> Option<P> {
        self.get(..pack::size::<P>()).and_then(pack::read)
    }

    #[inline]
    fn fingerprint<G: Game>(self, game: &G) -> u32 {
        fingerprint(game, self)
    }

    #[inline]
    fn value<P: Pack>(self, key: &[u8]) -> Option<u32> {
        value::<P>(self, key)
    }

    #[inline]
    fn appendix(self) -> Self {
        appendix(self)
    }

    #[inline]
    fn quotient(self) -> Option<(Quotient<'static>, &'static [u8])> {
        quotient_and_list(self)
    }
}

/// The key's length is known here, which makes the lookup short.
#[inline(never)]
pub(super) const fn value<P: Pack>(map: &[u8], key: &[u8]) -> Option<u32> {
    if key.len() == pack::size::<P>() { Map(map).get(key) } else { None }
}

#[inline]
pub(super) const fn appendix(values: &[u8]) -> &[u8] {
    let Some((rest, length)) = values.split_last_chunk() else { return &[] };
    rest.split_at(rest.len().saturating_sub(u32::from_le_bytes(*length) as usize)).1
}

/// A table outside the address space; see [`Table::from_reader`].
#[derive(Clone, Copy)]
pub struct Reader<F> {
    read: F,
    start: u32,
    end: u32,
}

impl<F> fmt::Debug for Reader<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<F: Fn(u32, &mut [u8]) -> bool> Reader<F> {
    /// Fills as many bytes as lie in this section.
    fn fill(&self, offset: u32, bytes: &mut [u8]) -> Option<()> {
        let first = self.start.saturating_add(offset);
        let count = self.end.saturating_sub(first).min(bytes.len() as u32) as usize;
        (count == 0 || (self.read)(first, &mut bytes[..count])).then_some(())
    }

    fn packed<P: Pack>(&self, index: u32) -> Option<P::Bytes> {
        let (mut packed, offset) = (P::Bytes::zeroed(), index * pack::size::<P>() as u32);
        (offset < self.end - self.start).then_some(())?;
        self.fill(offset, bytemuck::bytes_of_mut(&mut packed)).map(|()| packed)
    }
}

impl<P: Pack, F: Fn(u32, &mut [u8]) -> bool + Copy> Table<P, Reader<F>> {
    /// Opens a table that lies in external flash, in an AVR's program memory or in a file.
    ///
    /// `read(offset, bytes)` fills `bytes` from so far into the table, and says whether it could.
    /// Pass a closure by reference if it is not `Copy`. The whole table is read once here, for its
    /// checksum. A lookup then reads its map's header and a few times 8 bytes. If one of those
    /// reads fails, the position counts as not covered.
    ///
    /// # Errors
    /// As for [`from_bytes`](Table::from_bytes); [`TableError::Unreadable`]; or
    /// [`TableError::NeedsMemory`].
    pub fn from_reader(read: F) -> Result<Self, TableError> {
        let section = |start, end| Reader { read, start, end };
        let (mut start, mut chunk) = ([0; Header::BYTES], [0; 32]);
        section(0, u32::MAX).fill(0, &mut start).ok_or(TableError::Unreadable)?;
        let length = Header::length(&start, None)?;
        let (covered, mut digest) = (length - CHECKSUM_BYTES, CHECKSUM.digest());
        for offset in (0..covered).step_by(chunk.len()) {
            let chunk = &mut chunk[..(covered - offset).min(32) as usize];
            section(0, covered).fill(offset, chunk).ok_or(TableError::Unreadable)?;
            digest.update(chunk);
        }
        let sum = section(covered, length).packed::<u32>(0).ok_or(TableError::Unreadable)?;
        if digest.finalize() != u32::from_le_bytes(sum) {
            return Err(TableError::Damaged);
        }
        let header = Header::read(&start, length)?;
        let Sections { witnesses, map, checksum, .. } = header.sections;
        if header.kind.contents == Contents::Quotient {
            return Err(TableError::NeedsMemory);
        }
        Self::new(header, section(witnesses, map), section(map, checksum))
    }
}

impl<F: Fn(u32, &mut [u8]) -> bool + Copy> Section for Reader<F> {
    fn first<P: Pack>(self) -> Option<P> {
        P::unpack(self.packed::<P>(0)?)
    }

    fn fingerprint<G: Game>(self, game: &G) -> u32 {
        let witnesses = (0..).map_while(|index| self.packed::<G::Position>(index));
        let witnesses = witnesses.map(G::Position::unpack);
        witnesses.fold(0, |sum, witness| add_witness(game, witness, usize::MAX, sum))
    }

    fn value<P: Pack>(self, key: &[u8]) -> Option<u32> {
        let mut head = <([u8; field::MASKS], [P; 3]) as Pack>::Bytes::zeroed();
        let head = bytemuck::bytes_of_mut(&mut head);
        self.fill(0, head).filter(|()| self.start < self.end)?;
        let (windows, has_failed) = Default::default();
        let map =
            FarMap { head: Map(head), reader: &self, windows: &windows, has_failed: &has_failed };
        map.get(key).filter(|_| !has_failed.get())
    }

    fn appendix(self) -> Self {
        let end = self.end.saturating_sub(4).max(self.start);
        let length = Self { start: end, ..self }.packed::<u32>(0).map_or(0, u32::from_le_bytes);
        Self { start: end.saturating_sub(length).max(self.start), end, ..self }
    }

    fn quotient(self) -> Option<(Quotient<'static>, &'static [u8])> {
        None
    }
}

/// Eight bytes of a map, and which eight they are.
type Window = Option<(u32, [u8; 8])>;

/// A map for the length of one lookup, which goes by turns through its sizes and its entries.
struct FarMap<'a, F> {
    /// The header and the masks.
    head: Map<'a>,
    reader: &'a Reader<F>,
    /// The one that was used last is first.
    windows: &'a Cell<[Window; 2]>,
    has_failed: &'a Cell<bool>,
}

impl<F> Clone for FarMap<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for FarMap<'_, F> {}

impl<'a, F: Fn(u32, &mut [u8]) -> bool> FarMap<'a, F> {
    lookups!();

    fn head(self) -> Map<'a> {
        self.head
    }

    fn bit(self, place: u32) -> bool {
        let (wanted, [last, other]) = (place / 64, self.windows.get());
        let kept = [last, other].into_iter().flatten().find(|&(index, _)| index == wanted);
        let (_, bytes) = kept.unwrap_or_else(|| {
            let mut bytes = [0; 8];
            if self.reader.fill(8 * wanted, &mut bytes).is_none() {
                bytes = [0; 8];
                self.has_failed.set(true);
            }
            (wanted, bytes)
        });
        if last != Some((wanted, bytes)) {
            self.windows.set([Some((wanted, bytes)), last]);
        }
        bytes[(place / 8 % 8) as usize] >> (place % 8) & 1 == 1
    }
}
