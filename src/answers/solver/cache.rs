//! What the search has learnt, under exact keys, in lent bytes.
//!
//! A key's hash picks its home, and the key lies in one of the 8 entries from there. When those are
//! full, one is evicted: bounds before exact nimbers. That loses time but never an answer, since
//! whole keys are compared.
//!
//! The table starts small and doubles in place as evictions mount, so a job touches only the memory
//! that pays. A home is `hash * entries`, with the hash as a fraction, so doubling takes home `h`
//! to `2h` or `2h + 1`. Entries are moved from the top down, and land where the moving is done.
//!
//! On a desktop, a game with short positions that does not prune starts with a [`Direct`] table in
//! the upper half of the bytes instead, and comes to the hash table only if that is given up.

use super::bounds::{NimberBounds, PackedBounds};
use super::direct::{Direct, LONGEST_KEY, Upkeep};
use super::hash::{hash_32, hash_64};
use super::hash_view::HashView;
use crate::rules::memory::entry_bytes;
use crate::rules::memory::pack::{self, Pack};
use crate::rules::{Game, Machine, Settings};
use core::marker::PhantomData;

/// A key lies in one of this many entries from its home.
pub(super) const PROBES: usize = 8;
/// The table starts with fewer entries than this.
const FIRST_ENTRIES: usize = 2048;
/// On a small device it never grows, and has at most this many.
const SMALL_DEVICE_ENTRIES: usize = 1 << 15;
/// Below this, memory is cheaper than a loss.
const CHEAP_ENTRIES: usize = 1 << 15;
/// Losing an exact nimber weighs as much as losing this many partial results.
const EXACT_WEIGHT: u32 = 256;

/// Which table holds the positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Hashed,
    /// It is usable only while it needs no upkeep.
    Direct(Upkeep),
}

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
    /// One, or none on a machine that has only the hash table.
    form: [Form; FORMS],
}

const FORMS: usize = Machine::THIS.is_wide() as usize;

impl Extent {
    /// A function: copying a constant would make a Cortex-M0 link `memcpy`.
    #[inline]
    pub const fn empty() -> Self {
        Self { entries: 0, doublings: 0, evicted: 0, unmoved: 0, form: [Form::Hashed; FORMS] }
    }

    #[inline]
    fn form(&self) -> Form {
        self.form.first().copied().unwrap_or(Form::Hashed)
    }

    #[inline]
    fn awaits_upkeep(&self) -> bool {
        matches!(self.form(), Form::Direct(Upkeep::Clear | Upkeep::Drain))
    }

    /// Whether the table is to double, if the memory has room.
    #[inline]
    pub fn is_crowded(&self) -> bool {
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
    const MAY_BE_DIRECT: bool =
        G::MACHINE.is_wide() && !G::PRUNE && pack::size::<G::Position>() <= LONGEST_KEY;
    pub const ENTRY: usize = entry_bytes::<G::Position>();

    #[inline]
    pub fn new(bytes: &'a mut [u8], extent: &'a mut Extent) -> Self {
        Self { bytes, extent, game: PhantomData }
    }

    /// Whether the table is half way through growing, and cannot be used.
    pub fn is_unsettled(extent: &Extent) -> bool {
        !Self::IS_SMALL && (extent.unmoved > 0 || extent.awaits_upkeep())
    }

    /// The entries that hold a position.
    pub fn count_used(bytes: &[u8], extent: &Extent) -> usize {
        if Self::MAY_BE_DIRECT && extent.form() != Form::Hashed {
            return Direct::<G::Position>::count_used(&bytes[bytes.len() / 2..]);
        }
        // In a doubling, the new half is cleared from the top down.
        let uncleared = extent.entries / 2..extent.unmoved as usize;
        let entries = bytes.chunks_exact(Self::ENTRY).take(extent.entries).enumerate();
        let is_used = |(index, entry): &(usize, &[u8])| {
            !uncleared.contains(index) && parts(entry).1 != PackedBounds::UNKNOWN
        };
        entries.filter(is_used).count()
    }

    /// Whether [`grow`](Self::grow) has work to do.
    #[inline]
    pub fn must_grow(&self) -> bool {
        (Self::MAY_BE_DIRECT && self.extent.awaits_upkeep()) || self.must_double(0)
    }

    /// The last `withheld` doublings are not to be had.
    #[inline]
    fn must_double(&self, withheld: u8) -> bool {
        let extent = &self.extent;
        !Self::IS_SMALL
            && (extent.unmoved > 0 || (extent.doublings > withheld && extent.is_crowded()))
    }

    /// The direct table, if that holds the positions.
    #[inline(always)]
    pub fn direct(&mut self) -> Option<Direct<'_, G::Position>> {
        let is_direct = Self::MAY_BE_DIRECT && self.extent.form() != Form::Hashed;
        if is_direct { Some(Direct::open(self.upper_half())) } else { None }
    }

    /// The hash table, for as long as it neither grows nor evicts.
    #[inline(always)]
    pub fn hash_view(&mut self) -> HashView<'_, G::Position> {
        HashView::new(self.entries(0, self.extent.entries))
    }

    #[inline(always)]
    fn upper_half(&mut self) -> &mut [u8] {
        let half = self.bytes.len() / 2;
        &mut self.bytes[half..]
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
            if Self::MAY_BE_DIRECT
                && doublings > 0
                && Direct::<G::Position>::create(self.upper_half())
            {
                self.extent.form.fill(Form::Direct(Upkeep::Nothing));
            } else {
                self.entries(0, entries).fill(0);
            }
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
        if Self::MAY_BE_DIRECT
            && let Some(mut direct) = self.direct()
        {
            direct.count_lookups(1);
            return direct.get(position).get();
        }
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

    /// Returns whether something was lost for want of room.
    #[inline(always)]
    pub fn put(&mut self, position: G::Position, bounds: NimberBounds) -> bool {
        if Self::MAY_BE_DIRECT
            && let Some(mut direct) = self.direct()
        {
            let upkeep = direct.put(position, bounds.packed());
            self.extent.form.fill(Form::Direct(upkeep));
            if upkeep == Upkeep::Drain {
                self.entries(0, self.extent.entries).fill(0);
            }
            return false;
        }
        let mut lost = self.insert(position.pack(), bounds.packed(), self.extent.evicted);
        // With no pruning, bounds take as long to find again as nimbers do. That counts for as long
        // as a desktop has room to grow.
        if const { G::MACHINE.is_wide() && !G::PRUNE } && lost > 0 && self.extent.doublings > 0 {
            lost = EXACT_WEIGHT;
        }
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

    /// Makes room for more positions, and returns what is left of the budget.
    #[inline]
    pub fn grow(&mut self, budget: u32) -> u32 {
        if Self::MAY_BE_DIRECT && self.extent.awaits_upkeep() {
            self.keep_up(budget)
        } else {
            self.double(budget)
        }
    }

    /// Does some of what the direct table waits for.
    #[inline(never)]
    fn keep_up(&mut self, mut budget: u32) -> u32 {
        const CELLS_A_STEP: usize = 64;
        if self.extent.form() == Form::Direct(Upkeep::Clear) {
            let direct = Direct::<G::Position>::open(self.upper_half());
            let cleared = direct.clear(budget as usize * CELLS_A_STEP);
            if cleared == 0 {
                self.extent.form.fill(Form::Direct(Upkeep::Nothing));
            }
            return budget - cleared.div_ceil(CELLS_A_STEP) as u32;
        }
        while budget > 0 {
            // The last doubling takes the upper half.
            if self.must_double(1) {
                return self.double(budget);
            }
            let direct = Direct::<G::Position>::open(self.upper_half());
            if direct.is_drained() {
                self.extent.form.fill(Form::Hashed);
                break;
            }
            if let Some((packed, known)) = direct.drain(CELLS_A_STEP) {
                let lost = self.insert(packed, known, self.extent.evicted);
                self.extent.evicted =
                    self.extent.evicted.saturating_add(lost.min(1) * EXACT_WEIGHT);
            }
            budget -= 1;
        }
        budget
    }

    /// Clears the new half, then moves the old entries up, for as long as the budget lasts.
    #[inline(never)]
    fn double(&mut self, budget: u32) -> u32 {
        const ENTRIES_A_STEP: usize = 16;
        if self.extent.unmoved == 0 {
            let entries = 2 * self.extent.entries;
            *self.extent = Extent {
                entries,
                doublings: self.extent.doublings - 1,
                evicted: 0,
                unmoved: entries as u32,
                form: self.extent.form,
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
pub(super) fn parts(entry: &[u8]) -> (&[u8], PackedBounds) {
    entry.split_last_chunk().map_or((&[], PackedBounds::UNKNOWN), |(key, known)| {
        (key, PackedBounds::from_bytes(*known))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers::SmallDevice;
    use crate::rules::games::nim::Nim;

    fn bounds_of(key: u64) -> NimberBounds {
        NimberBounds::Exactly(key % 1000)
    }

    /// Its cache is never direct.
    struct Pruned;

    impl Game for Pruned {
        type Position = [u64; 1];
        type Move = bool;

        const PRUNE: bool = true;

        fn next_move(&self, _: [u64; 1], _: Option<bool>) -> Option<bool> {
            None
        }

        fn play(&self, position: [u64; 1], _: bool) -> [u64; 1] {
            position
        }
    }

    #[test]
    fn a_direct_table_that_grows_sparse_is_drained_in_slices() {
        let (mut bytes, mut extent) = ([0xFF; 400_001], Extent::empty());
        let mut cache = Cache::<Nim<1>>::new(&mut bytes, &mut extent);
        cache.prepare();
        let keys = (0..200).chain((1..40).map(|count| count * 0x0101_0101_0101));
        for key in keys.clone() {
            assert!(key >= 200 || cache.direct().is_some() == Machine::THIS.is_wide());
            cache.put([key], bounds_of(key));
            while cache.must_grow() {
                cache.grow(1);
            }
        }
        assert!(cache.direct().is_none());
        for key in keys {
            assert_eq!(cache.get([key]), bounds_of(key));
        }
        assert_eq!(Cache::<Nim<1>>::count_used(&bytes, &extent), 239);
    }

    #[test]
    fn a_doubling_in_slices_keeps_every_entry() {
        let (mut bytes, mut extent) = ([0xFF; 50_000], Extent::empty());
        let mut cache = Cache::<Pruned>::new(&mut bytes, &mut extent);
        cache.prepare();
        assert_eq!((cache.extent.entries, cache.extent.doublings), (1250, 2));
        for key in 0..300 {
            cache.put([key], bounds_of(key));
        }
        for entries in [2500, 5000] {
            cache.double(1);
            while Cache::<Pruned>::is_unsettled(cache.extent) {
                cache.double(3);
            }
            assert_eq!(cache.extent.entries, entries);
            for key in 0..600 {
                let expected = if key < 300 { bounds_of(key) } else { NimberBounds::UNKNOWN };
                assert_eq!(cache.get([key]), expected);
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
        assert!(losses >= 900 && cache.extent.is_crowded());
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
            assert!(!cache.must_grow() && cache.get([key]) == bounds_of(key));
        }
    }
}
