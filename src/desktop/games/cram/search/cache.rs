//! What is known of the pieces that were searched, in one word each.
//!
//! There are two tables. One has nimbers. The other has the values that a piece's nimber is not,
//! which is all that is learnt of six pieces in seven. Every option of every piece is looked up
//! among the nimbers, so keeping those apart keeps most lookups in the processor's own cache.
//!
//! Keys are exact, though a word also holds a byte of knowledge. A key's top bits choose its
//! bucket, and the buckets are a multiple of 256. So the bucket tells the key's top byte, and the
//! word keeps the other seven.

use super::shared::{self, Word};
use super::value::{Excluded, Known, LIMIT};
use bytemuck::{Pod, Zeroable};

const WAYS: usize = 4;
/// A table's buckets are a multiple of this.
const TOP_BYTES: usize = 256;
/// The nimbers have one share of the buckets, out of so many.
const SHARES: usize = 4;
const BUCKETS_A_STEP: usize = 16;
/// A nimber is looked up far more often, so its loss counts as this many towards a doubling.
const NIMBER_LOSSES: u64 = 4;
/// Losses from a full cache, beyond 16 an entry, after which a search is going in circles.
const HOPELESS_LOSSES: u64 = 1 << 24;

type Bucket<T> = [T; WAYS];

/// Spreads patterns of cells over the buckets. Both steps can be undone, so no two share a key.
#[inline(always)]
pub fn key_of(pattern: u64) -> u64 {
    (pattern ^ pattern >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Which of so many buckets a key falls in.
#[inline(always)]
fn place(key: u64, buckets: usize) -> usize {
    (((key >> 32) * u64::from(buckets as u32)) >> 32) as usize
}

/// [`place`] counts them in a `u32`.
fn most_buckets(words: usize) -> usize {
    u32::try_from(words / WAYS).unwrap_or(u32::MAX) as usize
}

/// How much of the memory the tables take. They start small, and double in place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Extent {
    /// The first size, in steps of [`TOP_BYTES`] buckets a share.
    units: u32,
    doublings: u32,
    /// The buckets at the front that are still to be cleared, or else to be split in two.
    unready: u64,
    /// The entries that were evicted since the last doubling.
    pub losses: u64,
}

impl Extent {
    /// For a memory of at least 128 KiB. It takes 4 to 7 units, whichever doubles to fill the most.
    pub fn new(words: usize) -> Self {
        let most = most_buckets(words) / (SHARES * TOP_BYTES);
        let units = most >> (most / 4).ilog2();
        let unready = (SHARES * TOP_BYTES * units) as u64;
        Self { units: units as u32, doublings: 0, unready, losses: 0 }
    }

    fn share(&self) -> usize {
        (TOP_BYTES * self.units as usize) << self.doublings
    }

    pub fn buckets(&self) -> usize {
        SHARES * self.share()
    }

    /// Whether the tables would double if the memory had room. Not sooner, since a small table
    /// is faster to look in, and most entries are not needed twice.
    fn is_crowded(&self) -> bool {
        self.losses > self.buckets() as u64
    }

    fn has_room_in(&self, words: usize) -> bool {
        self.buckets() <= most_buckets(words) / 2
    }

    /// Whether the search would be faster in more memory.
    pub fn is_cramped_in(&self, words: usize) -> bool {
        self.is_crowded() && !self.has_room_in(words)
    }

    /// Whether a search that has lost this many entries would run for ages.
    pub fn is_hopeless(&self, losses: u64) -> bool {
        losses > HOPELESS_LOSSES + 16 * (WAYS * self.buckets()) as u64
    }

    /// Goes on clearing the tables, or doubling them if they are crowded. Says if they are ready.
    pub fn prepare(&mut self, words: &mut [u64], budget: &mut u32) -> bool {
        if self.is_crowded() && self.has_room_in(words.len()) {
            (self.unready, self.losses) = (self.buckets() as u64, 0);
            self.doublings += 1;
        }
        let (buckets, end) = (words.as_chunks_mut().0, self.unready as usize);
        let start = end.saturating_sub(BUCKETS_A_STEP.saturating_mul(*budget as usize));
        if self.doublings == 0 {
            buckets[start..end].fill([0; WAYS]);
        } else {
            // From the back, so that no bucket is overwritten before it is split.
            for index in (start..end).rev() {
                [buckets[2 * index], buckets[2 * index + 1]] = self.split(buckets[index], index);
            }
        }
        *budget -= (end - start).div_ceil(BUCKETS_A_STEP) as u32;
        self.unready = start as u64;
        start == 0
    }

    /// The two buckets that take the place of this one in the doubled tables.
    #[inline]
    fn split(&self, bucket: Bucket<u64>, index: usize) -> [Bucket<u64>; 2] {
        let (size, index) = match index.checked_sub(self.share() / 2) {
            None => (self.share(), index),
            Some(index) => (self.buckets() - self.share(), index),
        };
        let top_byte = u64::from(2 * index as u32 / (size / TOP_BYTES) as u32);
        let mut halves = [[0; WAYS]; 2];
        for (way, entry) in bucket.into_iter().enumerate() {
            let key = top_byte << 56 | entry >> 8;
            halves[place(key, size) % 2][way] = entry;
        }
        halves
    }
}

/// A byte for each key. An empty word reads as a byte of 0 for a few keys, so 0 must say nothing.
#[derive(Clone, Copy)]
struct Table<'a>(&'a [Bucket<Word>]);

impl Table<'_> {
    /// Each key's byte with the bits of `flipped` changed, or a number above 255 if it is absent.
    ///
    /// No loop here has a branch, so the processor waits for the memory of all the keys at once.
    #[inline(always)]
    fn get<const N: usize>(self, keys: &[u64; N], flipped: u64) -> [u64; N] {
        let (mut places, mut ways, mut found) = ([0; N], [[0; N]; WAYS], [u64::MAX; N]);
        for lane in 0..N {
            places[lane] = place(keys[lane], self.0.len());
        }
        for lane in 0..N {
            for (way, entry) in self.0[places[lane]].iter().enumerate() {
                ways[way][lane] = shared::load(entry);
            }
        }
        for entries in &ways {
            for lane in 0..N {
                // Only the key's own entry differs from it in no more than the last byte.
                found[lane] = found[lane].min(entries[lane] ^ (keys[lane] << 8 | flipped));
            }
        }
        found
    }

    /// Sets these bits of the key's byte. Says whether that evicted another key.
    ///
    /// Two threads may overwrite each other here, which loses knowledge but makes none up.
    #[inline(always)]
    fn add(self, key: u64, bits: u8) -> bool {
        let (bucket, tag) = (&self.0[place(key, self.0.len())], key << 8);
        let (mut own, mut empty, mut byte) = (0u32, 0u32, u64::from(bits));
        for (way, entry) in bucket.iter().map(shared::load).enumerate() {
            let is_own = entry ^ tag <= 0xFF;
            own |= u32::from(is_own) << way;
            empty |= u32::from(entry == 0) << way;
            byte |= if is_own { entry ^ tag } else { 0 };
        }
        let victim = 1 << ((key >> 24) as usize % WAYS);
        let way = (own | empty << WAYS | victim << (2 * WAYS)).trailing_zeros() as usize % WAYS;
        shared::store(&bucket[way], tag | byte);
        own | empty == 0
    }
}

#[derive(Clone, Copy)]
pub struct Cache<'a> {
    /// A byte is a nimber plus [`LIMIT`].
    nimbers: Table<'a>,
    excluded: Table<'a>,
}

impl<'a> Cache<'a> {
    /// The tables must be [prepared](Extent::prepare).
    pub fn new(words: &'a mut [u64], extent: &Extent) -> Self {
        debug_assert_eq!(extent.unready, 0);
        let buckets = &shared::share(words).as_chunks().0[..extent.buckets()];
        let (nimbers, excluded) = buckets.split_at(extent.share());
        Self { nimbers: Table(nimbers), excluded: Table(excluded) }
    }

    #[inline(always)]
    pub fn nimbers<const N: usize>(self, keys: &[u64; N]) -> [Known; N] {
        bytemuck::cast(self.nimbers.get(keys, LIMIT))
    }

    #[inline(always)]
    pub fn excluded<const N: usize>(self, keys: &[u64; N]) -> [Excluded; N] {
        bytemuck::cast(self.excluded.get(keys, 0))
    }

    /// Keeps a piece's nimber, or else some values that it is not. Returns the losses.
    #[inline(always)]
    pub fn keep(self, key: u64, nimber: Known, excluded: u64) -> u64 {
        match nimber.get() {
            Some(nimber) => {
                NIMBER_LOSSES * u64::from(self.nimbers.add(key, (nimber + LIMIT) as u8))
            }
            None => self.excluded.add(key, excluded as u8).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prepare(extent: &mut Extent, words: &mut [u64]) {
        while !extent.prepare(words, &mut 1) {}
    }

    /// A key and its twins differ only in the byte that no entry keeps.
    #[test]
    fn doubling_keeps_every_entry_and_mixes_up_none() {
        for units in 4..8 {
            let mut memory = [u64::MAX; 7 << 14];
            let words = &mut memory[..units << 14];
            let mut extent = Extent::new(words.len());
            prepare(&mut extent, words);
            let (cache, keys) = (Cache::new(words, &extent), (1..=100).map(key_of).zip(0..));
            for (key, number) in keys.clone() {
                assert_eq!(cache.keep(key, Known::new(number % LIMIT), 0), 0);
                assert_eq!(cache.keep(key, Known::NONE, number + 1), 0);
            }
            while extent.has_room_in(words.len()) {
                extent.losses = u64::MAX;
                prepare(&mut extent, words);
                let cache = Cache::new(words, &extent);
                for ((key, number), top) in
                    keys.clone().flat_map(|key| (0..256).map(move |top| (key, top)))
                {
                    let (twin, is_kept) = ([key ^ top << 56], top == 0);
                    assert_eq!(cache.nimbers(&twin)[0].get(), is_kept.then_some(number % LIMIT));
                    assert_eq!(
                        cache.excluded(&twin)[0].as_set(),
                        u64::from(is_kept) * (number + 1)
                    );
                }
            }
            assert_eq!(WAYS * extent.buckets(), words.len());
        }
    }
}
