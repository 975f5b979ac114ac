//! What the search has learnt, under exact keys, in lent bytes.
//!
//! The table starts small and doubles in place as evictions mount, so a job touches only the
//! memory that pays. Partial knowledge gives way before exact nimbers do.

use super::knowledge::Knowledge;
use crate::Game;
use crate::memory::pack::{self, Pack};
use core::marker::PhantomData;

/// A key lies in one of this many entries from its home.
const PROBES: usize = 8;
/// The table starts with fewer entries than this.
const FIRST_ENTRIES: usize = 2048;
/// On a small device it never grows, and has at most this many.
const SMALL_DEVICE_ENTRIES: usize = 1 << 15;
/// Below this, memory is cheaper than a loss.
const CHEAP_ENTRIES: usize = 1 << 15;
/// Losing an exact nimber weighs as much as losing this many partial results.
const EXACT_WEIGHT: usize = 256;

/// The state of a cache apart from its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub entries: usize,
    /// Doublings left until the memory is full.
    pub doublings: u8,
    is_doubling: bool,
    /// The weight of what was evicted since the last doubling; during one, the entries still to
    /// clear or move. A fourth word would cost a Cortex-M0 800 bytes of `memcpy` and `memset`.
    pressure: usize,
}

impl Extent {
    pub const EMPTY: Self = Self { entries: 0, doublings: 0, is_doubling: false, pressure: 0 };

    /// Whether the table would double if the memory had room.
    pub fn is_cramped(&self) -> bool {
        !self.is_doubling && self.doublings == 0 && self.is_crowded()
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.pressure > if self.entries < CHEAP_ENTRIES { self.entries / 8 } else { 2 * self.entries }
    }
}

/// An entry is a packed position and a packed [`Knowledge`], which is 0 in an empty entry.
pub(super) struct Cache<'a, G> {
    bytes: &'a mut [u8],
    pub extent: &'a mut Extent,
    game: PhantomData<G>,
}

impl<'a, G: Game> Cache<'a, G> {
    const IS_SMALL: bool = G::MACHINE.is_small();
    pub const ENTRY: usize = pack::size::<(G::Position, u16)>();

    #[inline(always)]
    pub fn new(bytes: &'a mut [u8], extent: &'a mut Extent) -> Self {
        Self { bytes, extent, game: PhantomData }
    }

    /// Whether the table is half way through doubling, and cannot be used.
    pub fn is_unsettled(extent: &Extent) -> bool {
        !Self::IS_SMALL && extent.is_doubling
    }

    /// Whether [`double`](Self::double) has work to do.
    #[inline(always)]
    pub fn must_double(&self) -> bool {
        !Self::IS_SMALL && (self.extent.is_doubling || (self.extent.doublings > 0 && self.extent.is_crowded()))
    }

    /// Empties and sizes the table, unless it is in use already.
    pub fn prepare(&mut self) {
        if self.extent.entries == 0 {
            if Self::IS_SMALL {
                return self.prepare_whole();
            }
            // Counted, not divided: a Cortex-M0 would link 400 bytes of division for this.
            let (mut bytes, mut doublings, mut entries) = (self.bytes.len(), 0, 0);
            while bytes / FIRST_ENTRIES >= Self::ENTRY {
                (bytes, doublings) = (bytes / 2, doublings + 1);
            }
            for bit in (0..FIRST_ENTRIES.ilog2()).rev() {
                if Self::ENTRY.saturating_mul(entries | 1 << bit) <= bytes {
                    entries |= 1 << bit;
                }
            }
            // A hash picks among at most 2^32 homes.
            *self.extent = Extent { entries, doublings: doublings.min(20), ..Extent::EMPTY };
            self.entries(0, entries).fill(0);
        }
    }

    /// Marks and counts the entries in one pass, which links neither division nor `memset`.
    fn prepare_whole(&mut self) {
        let mut rest = &mut *self.bytes;
        // Without the box, the compiler works the count out by dividing.
        while let Some([.., low, high]) = core::hint::black_box(&mut rest).split_off_mut(..Self::ENTRY)
            && self.extent.entries < SMALL_DEVICE_ENTRIES
        {
            (*low, *high) = (0, 0);
            self.extent.entries += 1;
        }
    }

    #[inline(always)]
    fn entries(&mut self, first: usize, count: usize) -> &mut [u8] {
        let end = first.saturating_add(count).min(self.extent.entries);
        self.bytes.get_mut(first * Self::ENTRY..end * Self::ENTRY).unwrap_or_default()
    }

    /// The entries where a key may lie. Homes rise with the hash, which lets the table double in place.
    #[inline(always)]
    fn window(&mut self, key: &[u8]) -> &mut [u8] {
        let entries = self.extent.entries;
        let home = if Self::IS_SMALL {
            (((hash_32(key) >> 16) * entries as u32) >> 16) as usize
        } else {
            let hash = if const { G::MACHINE.is_wide() } { hash_64(key) >> 32 } else { hash_32(key).into() };
            ((hash * entries as u64) >> 32) as usize
        };
        self.entries(home, PROBES)
    }

    #[inline(always)]
    pub fn get(&mut self, position: G::Position) -> Knowledge {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let mut window = &*self.window(key);
        while let Some(entry) = window.split_off(..Self::ENTRY) {
            let (other, known) = parts(entry);
            if other == key || known == 0 {
                return Knowledge::unpack(known);
            }
        }
        Knowledge::NOTHING
    }

    /// The packed knowledge, found with no branch on whether or where it lies.
    #[inline(always)]
    pub fn get_evenly(&mut self, position: G::Position) -> u16 {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let Some(window) = self.window(key).get(..PROBES * Self::ENTRY) else { return self.get(position).pack() };
        let entries = window.chunks_exact(Self::ENTRY).map(parts).rev();
        entries.fold(0, |found, (other, known)| core::hint::select_unpredictable(other == key, known, found))
    }

    /// Returns whether something was lost for want of room.
    #[inline(always)]
    pub fn put(&mut self, position: G::Position, knowledge: Knowledge) -> bool {
        let lost = self.insert(position.pack(), knowledge.pack());
        self.extent.pressure = self.extent.pressure.wrapping_add(lost);
        lost > 0 && (Self::IS_SMALL || self.extent.doublings == 0)
    }

    /// Returns the weight of what was lost.
    #[inline]
    fn insert(&mut self, packed: <G::Position as Pack>::Bytes, known: u16) -> usize {
        let key = bytemuck::bytes_of(&packed);
        let turn = self.extent.pressure ^ (self.extent.pressure / EXACT_WEIGHT);
        let mut window = self.window(key);
        let (mut victim, mut least, mut lost, mut way) = (&mut [][..], usize::MAX, 1, turn);
        while let Some(entry) = window.split_off_mut(..Self::ENTRY) {
            let (other, old) = parts(entry);
            if other == key || old == 0 {
                (victim, lost) = (entry, 0);
                break;
            }
            let weight = if Knowledge::is_exact(old) { EXACT_WEIGHT } else { 1 };
            way = way.wrapping_add(1) % PROBES;
            if weight + way < least {
                (victim, least, lost) = (entry, weight + way, weight);
            }
        }
        if let Some((slot, value)) = victim.split_last_chunk_mut()
            && let Ok(slot) = bytemuck::try_from_bytes_mut(slot)
        {
            (*slot, *value) = (packed, known.to_le_bytes());
        }
        lost
    }

    /// Clears the new half, then moves the old entries up, for as long as the budget lasts.
    #[inline(never)]
    pub fn double(&mut self, budget: u32) -> u32 {
        const ENTRIES_A_STEP: usize = 16;
        if !self.extent.is_doubling {
            let entries = 2 * self.extent.entries;
            *self.extent =
                Extent { entries, doublings: self.extent.doublings - 1, is_doubling: true, pressure: entries };
        }
        let end = self.extent.pressure;
        let start = end.saturating_sub((budget as usize).saturating_mul(ENTRIES_A_STEP));
        let old_end = (self.extent.entries / 2).clamp(start, end);
        self.entries(old_end, end - old_end).fill(0);
        for index in (start..old_end).rev() {
            let entry = self.entries(index, 1);
            let (key, known) = parts(entry);
            if let (Ok(&packed), 1..) = (bytemuck::try_from_bytes(key), known) {
                entry.fill(0);
                self.insert(packed, known);
            }
        }
        (self.extent.is_doubling, self.extent.pressure) = (start > 0, start);
        budget - (end - start).div_ceil(ENTRIES_A_STEP) as u32
    }
}

#[inline(always)]
fn parts(entry: &[u8]) -> (&[u8], u16) {
    entry.split_last_chunk().map_or((&[], 0), |(key, known)| (key, u16::from_le_bytes(*known)))
}

/// Defines a multiplicative hash that takes a key a word at a time. Its high bits are the best.
macro_rules! hash {
    ($name:ident, $word:ty) => {
        #[inline(always)]
        fn $name(key: &[u8]) -> $word {
            const MULTIPLIER: $word = 0x9E37_79B9_7F4A_7C15_u64 as $word;
            let mix =
                |hash: $word, word: $word| (hash.rotate_left(<$word>::BITS / 2 - 3) ^ word).wrapping_mul(MULTIPLIER);
            let (words, tail) = key.as_chunks();
            let hash = words.iter().fold(0, |hash, word| mix(hash, <$word>::from_le_bytes(*word)));
            mix(hash, tail.iter().fold(0, |word, &byte| word << 8 | <$word>::from(byte)))
        }
    };
}

hash!(hash_32, u32);
hash!(hash_64, u64);
