//! A cache with a cell for each position and no keys, for games whose positions fill a box.
//!
//! Each byte of a packed position is an axis, which owns some bits of a cell's index. The values
//! that the byte has had are numbered as they come, and each number is written in those bits. So an
//! index is the OR of one code for each byte, and different positions have different indices.
//!
//! When an axis runs out of numbers, it takes the lowest bit that none owns. That doubles the table
//! and moves no cell. It also gives the low bits to the bytes that change first, which keeps a
//! position near its options.
//!
//! For example, (7, 0), (8, 0), (7, 5) and (9, 5) get the indices 000, 001, 010 and 110: the first
//! axis owns bits 0 and 2, and the second owns bit 1.
//!
//! Where too few cells are used, or the memory is too small, the [`Cache`](super::cache::Cache)
//! drains this table into its hash table.

use super::bounds::PackedBounds;
use crate::rules::memory::pack::{self, Pack};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

/// Past this length of a position, a hash is cheaper than a code for each byte.
pub(super) const LONGEST_KEY: usize = 32;
/// The table may have this many cells however little it is used.
const FREE_CELLS: usize = 1 << 14;
/// Each lookup saves about the time that it takes to get and clear this many more.
const CELLS_A_LOOKUP: usize = 32;
/// A limit on the waste of memory.
const CELLS_A_POSITION: usize = 256;
const INDEX_BITS: u32 = 31;
/// The code of a value that its byte has not had. It makes any index too large.
const NO_CODE: u32 = u32::MAX;

type Cell = [u8; 2];

// Packed, like the header, because lent bytes have any alignment.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Axis {
    codes: [u32; 256],
    /// The values in the order in which they came.
    values: [u8; 256],
    count: u16,
    owned_bits: u32,
}

impl Axis {
    /// Gives the value a code, if need be with `free_bit`. Returns whether it took that.
    fn admit(&mut self, value: u8, free_bit: u32) -> bool {
        let count = usize::from(self.count);
        let is_full = count.is_power_of_two();
        if is_full {
            self.owned_bits |= free_bit;
        }
        // Adding 1 in the owned bits alone: the others are set, and pass the carry on.
        let next = |last: usize| {
            (self.codes[usize::from(self.values[last])] | !self.owned_bits).wrapping_add(1)
                & self.owned_bits
        };
        self.codes[usize::from(value)] = count.checked_sub(1).map_or(0, next);
        (self.values[count], self.count) = (value, self.count + 1);
        is_full
    }

    /// This byte of the position that has the index.
    fn value_at(&self, index: u32) -> u8 {
        let (mut bits, mut number, mut place) = (self.owned_bits, 0, 0);
        while bits != 0 {
            number |= (index >> bits.trailing_zeros() & 1) << place;
            (bits, place) = (bits & (bits - 1), place + 1);
        }
        self.values[number as usize]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    /// How many bits the axes own.
    bits: u32,
    /// The cells that are cleared, and not yet drained.
    len: usize,
    used: usize,
    lookups: usize,
    /// What came when the table had no cell for it.
    waiting_key: [u8; LONGEST_KEY],
    waiting: Cell,
}

/// What must follow [`Direct::put`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Upkeep {
    Nothing,
    /// [`Direct::clear`], until it is done.
    Clear,
    /// [`Direct::drain`], to the end: the table is given up.
    Drain,
}

pub(super) struct Direct<'m, P> {
    header: &'m mut Header,
    axes: &'m mut [Axis],
    cells: &'m mut [Cell],
    spare: &'m mut [Cell],
    position: PhantomData<P>,
}

impl<'m, P: Pack> Direct<'m, P> {
    const KEY: usize = pack::size::<P>();
    /// It saturates, since a 16-bit processor compiles it for any position, though it never uses
    /// it.
    const FRONT_BYTES: usize =
        size_of::<Header>().saturating_add(Self::KEY.saturating_mul(size_of::<Axis>()));

    /// Makes an empty table, if the memory is worth it.
    pub fn create(bytes: &mut [u8]) -> bool {
        let fits = bytes.len() / 2 >= Self::FRONT_BYTES;
        if fits {
            bytes[..Self::FRONT_BYTES].fill(0);
            let table = Direct::<P>::open(bytes);
            table.axes.iter_mut().for_each(|axis| axis.codes = [NO_CODE; 256]);
        }
        fits
    }

    /// The table that [`create`](Self::create) made in these bytes.
    #[inline(always)]
    pub fn open(bytes: &'m mut [u8]) -> Self {
        let (front, cells) = bytes.split_at_mut(Self::FRONT_BYTES);
        let (header, axes) = front.split_at_mut(size_of::<Header>());
        let header: &mut Header = bytemuck::from_bytes_mut(header);
        let (cells, spare) = cells.as_chunks_mut().0.split_at_mut(header.len);
        Self { header, axes: bytemuck::cast_slice_mut(axes), cells, spare, position: PhantomData }
    }

    pub fn count_used(bytes: &[u8]) -> usize {
        bytemuck::from_bytes::<Header>(&bytes[..size_of::<Header>()]).used
    }

    #[inline]
    fn index(&self, key: &[u8]) -> usize {
        let codes = self.axes[..Self::KEY].iter().zip(key);
        codes.fold(0, |index, (axis, &byte)| index | axis.codes[usize::from(byte)]) as usize
    }

    #[inline]
    pub fn get(&self, position: P) -> PackedBounds {
        let cell = self.cells.get(self.index(bytemuck::bytes_of(&position.pack())));
        cell.map_or(PackedBounds::UNKNOWN, |&cell| PackedBounds::from_bytes(cell))
    }

    #[inline]
    pub fn count_lookups(&mut self, count: u32) {
        self.header.lookups += count as usize;
    }

    /// False if the position has no cell yet.
    #[inline]
    pub fn try_put(&mut self, position: P, known: PackedBounds) -> bool {
        self.write(bytemuck::bytes_of(&position.pack()), known.to_bytes())
    }

    #[inline]
    fn write(&mut self, key: &[u8], known: Cell) -> bool {
        let Some(cell) = self.cells.get_mut(self.index(key)) else { return false };
        self.header.used += usize::from(*cell == [0; 2]);
        *cell = known;
        true
    }

    /// Makes a cell for the position if it has none.
    pub fn put(&mut self, position: P, known: PackedBounds) -> Upkeep {
        if self.try_put(position, known) {
            return Upkeep::Nothing;
        }
        let (packed, header) = (position.pack(), &mut *self.header);
        let key = bytemuck::bytes_of(&packed);
        header.waiting_key[..Self::KEY].copy_from_slice(key);
        header.waiting = known.to_bytes();
        for (axis, &byte) in self.axes.iter_mut().zip(key) {
            if axis.codes[usize::from(byte)] == NO_CODE && header.bits < INDEX_BITS {
                header.bits += u32::from(axis.admit(byte, 1 << header.bits));
            }
        }
        let room = self.cells.len() + self.spare.len();
        let earned = (CELLS_A_POSITION * header.used).min(CELLS_A_LOOKUP * header.lookups);
        let most = room.min(FREE_CELLS + earned);
        if header.bits < INDEX_BITS && 1 << header.bits <= most {
            Upkeep::Clear
        } else {
            Upkeep::Drain
        }
    }

    /// Clears at most `most` new cells, and returns how many. With none left to clear, it stores
    /// what was waiting and returns 0.
    pub fn clear(mut self, most: usize) -> usize {
        let count = most.min((1 << self.header.bits) - self.cells.len());
        self.spare[..count].fill([0; 2]);
        self.header.len += count;
        if count == 0 {
            let Header { waiting_key, waiting, .. } = *self.header;
            self.write(&waiting_key[..Self::KEY], waiting);
        }
        count
    }

    /// Takes what is waiting, or else the last used cell if it is among the last `most`.
    pub fn drain(self, most: usize) -> Option<(P::Bytes, PackedBounds)> {
        let mut packed = P::Bytes::zeroed();
        let key = bytemuck::bytes_of_mut(&mut packed);
        let mut known = core::mem::take(&mut self.header.waiting);
        if known == [0; 2] {
            let first = self.cells.len().saturating_sub(most);
            let found = self.cells[first..].iter().rposition(|&cell| cell != [0; 2]);
            self.header.len = first + found.unwrap_or(0);
            let index = first + found?;
            for (byte, axis) in key.iter_mut().zip(&*self.axes) {
                *byte = axis.value_at(index as u32);
            }
            known = self.cells[index];
            self.header.used -= 1;
        } else {
            key.copy_from_slice(&self.header.waiting_key[..Self::KEY]);
        }
        Some((packed, PackedBounds::from_bytes(known)))
    }

    pub fn is_drained(&self) -> bool {
        self.header.used == 0 && self.header.waiting == [0; 2]
    }
}

#[cfg(test)]
mod tests {
    use super::super::bounds::NimberBounds;
    use super::*;

    #[test]
    fn an_axis_takes_the_next_bit_when_it_runs_out_of_numbers() {
        let (mut bytes, positions) = ([0xFF; 8000], [[7, 0], [8, 0], [7, 5], [9, 5]]);
        assert!(Direct::<[u8; 2]>::create(&mut bytes));
        for position in positions {
            assert_eq!(
                Direct::open(&mut bytes).put(position, NimberBounds::WON.packed()),
                Upkeep::Clear
            );
            while Direct::<[u8; 2]>::open(&mut bytes).clear(1) > 0 {}
        }
        let table = Direct::<[u8; 2]>::open(&mut bytes);
        assert_eq!(positions.map(|key| table.index(&key)), [0b000, 0b001, 0b010, 0b110]);
        assert_eq!(positions.map(|key| table.get(key).get()), [NimberBounds::WON; 4]);
        assert_eq!([[8, 5], [6, 0]].map(|key| table.get(key)), [PackedBounds::UNKNOWN; 2]);
    }
}
