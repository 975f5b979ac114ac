//! What the search has learnt, under exact keys, in lent bytes.
//!
//! A key's hash picks its home, and the key lies in one of the 8 entries from there. When those are
//! full, one is evicted: bounds before exact nimbers. That loses time but never an answer, since
//! whole keys are compared.
//!
//! The table starts small and doubles in place as evictions mount, so a job touches only the memory
//! that pays. A home is `hash * entries`, with the hash as a fraction, so doubling takes home `h`
//! to `2h` or `2h + 1`. Entries are moved from the top down, and land where the moving is done.

use super::bounds::{NimberBounds, PackedBounds};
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
const EXACT_WEIGHT: u32 = 256;

/// The state of a cache apart from its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub entries: usize,
    /// Doublings left until the memory is full.
    pub doublings: u8,
    /// The weight of what was evicted since the last doubling.
    evicted: u32,
    /// The entries that a doubling has yet to clear or move. The table is usable only at 0.
    unmoved: u32,
}

impl Extent {
    /// A function: copying a constant would make a Cortex-M0 link `memcpy`.
    #[inline]
    pub const fn empty() -> Self {
        Self { entries: 0, doublings: 0, evicted: 0, unmoved: 0 }
    }

    /// Whether the table would double if the memory had room.
    pub fn is_cramped(&self) -> bool {
        self.unmoved == 0 && self.doublings == 0 && self.is_crowded()
    }

    #[inline]
    fn is_crowded(&self) -> bool {
        self.evicted as usize
            > if self.entries < CHEAP_ENTRIES { self.entries / 8 } else { 2 * self.entries }
    }
}

/// An entry is a packed position and its [`PackedBounds`], which are unknown in an empty entry.
pub(super) struct Cache<'a, G> {
    bytes: &'a mut [u8],
    pub extent: &'a mut Extent,
    game: PhantomData<G>,
}

impl<'a, G: Game> Cache<'a, G> {
    const IS_SMALL: bool = G::MACHINE.is_small();
    pub const ENTRY: usize = pack::size::<(G::Position, u16)>();

    #[inline]
    pub fn new(bytes: &'a mut [u8], extent: &'a mut Extent) -> Self {
        Self { bytes, extent, game: PhantomData }
    }

    /// Whether the table is half way through doubling, and cannot be used.
    pub fn is_unsettled(extent: &Extent) -> bool {
        !Self::IS_SMALL && extent.unmoved > 0
    }

    /// The entries that hold a position.
    pub fn count_used(bytes: &[u8], extent: &Extent) -> usize {
        // In a doubling, the new half is cleared from the top down.
        let uncleared = extent.entries / 2..extent.unmoved as usize;
        let entries = bytes.chunks_exact(Self::ENTRY).take(extent.entries).enumerate();
        let is_used = |(index, entry): &(usize, &[u8])| {
            !uncleared.contains(index) && parts(entry).1 != PackedBounds::UNKNOWN
        };
        entries.filter(is_used).count()
    }

    /// Whether [`double`](Self::double) has work to do.
    #[inline]
    pub fn must_double(&self) -> bool {
        !Self::IS_SMALL
            && (self.extent.unmoved > 0 || (self.extent.doublings > 0 && self.extent.is_crowded()))
    }

    /// Empties and sizes the table, unless it is in use already.
    pub fn prepare(&mut self) {
        if self.extent.entries == 0 {
            if Self::IS_SMALL {
                return self.prepare_whole();
            }
            let (mut bytes, mut doublings) = (self.bytes.len(), 0);
            while bytes / FIRST_ENTRIES >= Self::ENTRY {
                (bytes, doublings) = (bytes / 2, doublings + 1);
            }
            let entries = bytes / Self::ENTRY;
            // A hash picks among at most 2^32 homes.
            *self.extent = Extent { entries, doublings: doublings.min(20), ..Extent::empty() };
            self.entries(0, entries).fill(0);
        }
    }

    /// Marks and counts the entries in one pass, which links neither division nor `memset`.
    fn prepare_whole(&mut self) {
        let mut rest = &mut *self.bytes;
        // Without the box, the compiler works the count out by dividing.
        while let Some([.., low, high]) =
            core::hint::black_box(&mut rest).split_off_mut(..Self::ENTRY)
            && self.extent.entries < SMALL_DEVICE_ENTRIES
        {
            (*low, *high) = (0, 0);
            self.extent.entries += 1;
        }
    }

    #[inline]
    fn entries(&mut self, first: usize, count: usize) -> &mut [u8] {
        let end = first.saturating_add(count).min(self.extent.entries);
        self.bytes.get_mut(first * Self::ENTRY..end * Self::ENTRY).unwrap_or_default()
    }

    /// The entries where a key may lie.
    #[inline(always)]
    fn window(&mut self, key: &[u8]) -> &mut [u8] {
        let entries = self.extent.entries;
        let home = if Self::IS_SMALL {
            (((hash_32(key) >> 16) * entries as u32) >> 16) as usize
        } else {
            let hash = if const { G::MACHINE.is_wide() } {
                hash_64(key) >> 32
            } else {
                hash_32(key).into()
            };
            ((hash * entries as u64) >> 32) as usize
        };
        self.entries(home, PROBES)
    }

    #[inline(always)]
    pub fn get(&mut self, position: G::Position) -> NimberBounds {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let mut window = &*self.window(key);
        while let Some(entry) = window.split_off(..Self::ENTRY) {
            let (other, known) = parts(entry);
            if other == key || known == PackedBounds::UNKNOWN {
                return known.get();
            }
        }
        NimberBounds::UNKNOWN
    }

    /// [`get`](Self::get), with no branch on whether or where it lies.
    #[inline(always)]
    pub fn get_evenly(&mut self, position: G::Position) -> PackedBounds {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let Some(window) = self.window(key).get(..PROBES * Self::ENTRY) else {
            return self.get(position).packed();
        };
        let entries = window.chunks_exact(Self::ENTRY).map(parts).rev();
        entries.fold(PackedBounds::UNKNOWN, |found, (other, known)| {
            core::hint::select_unpredictable(other == key, known, found)
        })
    }

    /// Returns whether something was lost for want of room.
    #[inline(always)]
    pub fn put(&mut self, position: G::Position, bounds: NimberBounds) -> bool {
        let lost = self.insert(position.pack(), bounds.packed(), self.extent.evicted);
        self.extent.evicted = self.extent.evicted.wrapping_add(lost);
        lost > 0 && (Self::IS_SMALL || self.extent.doublings == 0)
    }

    /// Returns the weight of what was lost. `turn` picks among entries of equal weight, so that no
    /// place is always the one to go.
    #[inline]
    fn insert(
        &mut self,
        packed: <G::Position as Pack>::Bytes,
        known: PackedBounds,
        turn: u32,
    ) -> u32 {
        let key = bytemuck::bytes_of(&packed);
        let turn = turn ^ (turn / EXACT_WEIGHT);
        let mut window = self.window(key);
        let (mut victim, mut least, mut lost, mut way) = (&mut [][..], u32::MAX, 1, turn);
        while let Some(entry) = window.split_off_mut(..Self::ENTRY) {
            let (other, old) = parts(entry);
            if other == key || old == PackedBounds::UNKNOWN {
                (victim, lost) = (entry, 0);
                break;
            }
            let weight = if old.is_exact() { EXACT_WEIGHT } else { 1 };
            way = way.wrapping_add(1) % PROBES as u32;
            if weight + way < least {
                (victim, least, lost) = (entry, weight + way, weight);
            }
        }
        if let Some((slot, value)) = victim.split_last_chunk_mut()
            && let Ok(slot) = bytemuck::try_from_bytes_mut(slot)
        {
            (*slot, *value) = (packed, known.to_bytes());
        }
        lost
    }

    /// Clears the new half, then moves the old entries up, for as long as the budget lasts.
    #[inline(never)]
    pub fn double(&mut self, budget: u32) -> u32 {
        const ENTRIES_A_STEP: usize = 16;
        if self.extent.unmoved == 0 {
            let entries = 2 * self.extent.entries;
            *self.extent = Extent {
                entries,
                doublings: self.extent.doublings - 1,
                evicted: 0,
                unmoved: entries as u32,
            };
        }
        let end = self.extent.unmoved as usize;
        let start = end.saturating_sub((budget as usize).saturating_mul(ENTRIES_A_STEP));
        let old_end = (self.extent.entries / 2).clamp(start, end);
        self.entries(old_end, end - old_end).fill(0);
        for index in (start..old_end).rev() {
            let entry = self.entries(index, 1);
            let (key, known) = parts(entry);
            if known != PackedBounds::UNKNOWN
                && let Ok(&packed) = bytemuck::try_from_bytes(key)
            {
                entry.fill(0);
                self.insert(packed, known, self.extent.unmoved);
            }
        }
        self.extent.unmoved = start as u32;
        budget - (end - start).div_ceil(ENTRIES_A_STEP) as u32
    }
}

#[inline]
fn parts(entry: &[u8]) -> (&[u8], PackedBounds) {
    entry.split_last_chunk().map_or((&[], PackedBounds::UNKNOWN), |(key, known)| {
        (key, PackedBounds::from_bytes(*known))
    })
}

/// Defines a multiplicative hash that takes a key a word at a time. Its high bits are the best.
macro_rules! hash {
    ($name:ident, $word:ty) => {
        #[inline]
        fn $name(key: &[u8]) -> $word {
            const MULTIPLIER: $word = 0x9E37_79B9_7F4A_7C15_u64 as $word;
            let mix = |hash: $word, word: $word| {
                (hash.rotate_left(<$word>::BITS / 2 - 3) ^ word).wrapping_mul(MULTIPLIER)
            };
            let (words, tail) = key.as_chunks();
            let hash = words.iter().fold(0, |hash, word| mix(hash, <$word>::from_le_bytes(*word)));
            mix(hash, tail.iter().fold(0, |word, &byte| word << 8 | <$word>::from(byte)))
        }
    };
}

hash!(hash_32, u32);
hash!(hash_64, u64);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SmallDevice;
    use crate::games::nim::Nim;

    fn bounds_of(key: u64) -> NimberBounds {
        NimberBounds::Exactly(key % 1000)
    }

    #[test]
    fn a_doubling_in_slices_keeps_every_entry() {
        let (mut bytes, mut extent) = ([0xFF; 50_000], Extent::empty());
        let mut cache = Cache::<Nim<1>>::new(&mut bytes, &mut extent);
        cache.prepare();
        assert_eq!((cache.extent.entries, cache.extent.doublings), (1250, 2));
        for key in 0..300 {
            cache.put([key], bounds_of(key));
        }
        for entries in [2500, 5000] {
            cache.double(1);
            while Cache::<Nim<1>>::is_unsettled(cache.extent) {
                cache.double(3);
            }
            assert_eq!(cache.extent.entries, entries);
            for key in 0..600 {
                let expected = if key < 300 { bounds_of(key) } else { NimberBounds::UNKNOWN };
                assert_eq!([cache.get([key]), cache.get_evenly([key]).get()], [expected; 2]);
            }
        }
    }

    #[test]
    fn bounds_give_way_before_nimbers() {
        let (mut bytes, mut extent) = ([0xFF; 1000], Extent::empty());
        let mut cache = Cache::<Nim<1>>::new(&mut bytes, &mut extent);
        cache.prepare();
        for key in 0..10 {
            assert!(!cache.put([key], bounds_of(key)));
        }
        let losses = (10..1000).filter(|&key| cache.put([key], NimberBounds::WON)).count();
        assert!(losses >= 900 && cache.extent.is_cramped());
        assert!((0..10).all(|key| cache.get([key]) == bounds_of(key)));
    }

    #[test]
    fn a_small_device_takes_all_its_memory_at_once() {
        let (mut bytes, mut extent) = ([0xFF; 50_009], Extent::empty());
        let mut cache = Cache::<SmallDevice<Nim<1>>>::new(&mut bytes, &mut extent);
        cache.prepare();
        assert_eq!(cache.extent.entries, 5000);
        assert_eq!(cache.get([u64::MAX]), NimberBounds::UNKNOWN);
        for key in 0..20_000 {
            cache.put([key], bounds_of(key));
            assert!(!cache.must_double() && cache.get([key]) == bounds_of(key));
        }
    }
}
