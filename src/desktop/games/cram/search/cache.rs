//! What is known of the pieces that were searched, in one word each.
//!
//! There are two tables. One has nimbers. The other has the values that a piece's nimber is not,
//! which is all that is learnt of six pieces in seven. Every option of every piece is looked up
//! among the nimbers, so keeping those apart keeps most lookups in the processor's own cache.
//!
//! Keys are exact, though a word also holds a byte of knowledge. A key's top bits choose its
//! bucket, and the buckets are a multiple of 256. So the bucket tells the key's top byte, and the
//! word keeps the other seven.

use super::value::{Excluded, Known, LIMIT};
use crate::desktop::room;
use crate::rules::Error;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

/// Each word says something true by itself, so no access needs to be ordered with another.
type Bucket = [AtomicU64; WAYS];

/// Buckets of 32 bytes lie in one line of memory only if they are aligned, which a list may not be.
const PADDING: usize = WAYS - 1;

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

/// The memory of the two tables. They start small, and double in place.
pub struct Tables {
    words: Vec<AtomicU64>,
    /// The word at which the first bucket starts.
    first: usize,
    buckets: usize,
    most_buckets: usize,
    /// The buckets at the front that are still to be split in two.
    unsplit: usize,
    /// The entries that were evicted since the last doubling.
    pub losses: u64,
}

impl Tables {
    /// For at least 128 KiB. It starts with 4 to 7 units, whichever doubles to fill the most.
    pub fn new(limit: usize) -> Result<Self, Error> {
        const UNIT: usize = SHARES * TOP_BYTES;
        // `place` counts them in a `u32`.
        let most_buckets = (limit / size_of::<Bucket>()).min(u32::MAX as usize);
        let buckets = UNIT * ((most_buckets / UNIT) >> (most_buckets / UNIT / 4).ilog2());
        let mut words = Vec::new();
        room::reserve(&mut words, WAYS * buckets + PADDING)?;
        words.resize_with(WAYS * buckets + PADDING, AtomicU64::default);
        Ok(Self {
            first: aligned_start(&words),
            words,
            buckets,
            most_buckets,
            unsplit: 0,
            losses: 0,
        })
    }

    pub const fn buckets(&self) -> usize {
        self.buckets
    }

    pub const fn bytes(&self) -> usize {
        self.buckets * size_of::<Bucket>()
    }

    /// Whether a search that has lost this many entries would run for ages.
    pub const fn is_hopeless(&self, losses: u64) -> bool {
        losses > HOPELESS_LOSSES + 16 * (WAYS * self.buckets) as u64
    }

    /// Goes on doubling the tables if they are crowded, and gives them once they are ready. They
    /// double no sooner, since a small table is faster to look in.
    pub fn prepare(&mut self, budget: &mut u32) -> Option<Cache<'_>> {
        if self.losses > self.buckets as u64 && self.buckets <= self.most_buckets / 2 {
            match room::reserve(&mut self.words, 2 * WAYS * self.buckets + PADDING) {
                Ok(()) => (self.unsplit, self.buckets) = (self.buckets, 2 * self.buckets),
                Err(_) => self.most_buckets = self.buckets,
            }
            self.losses = 0;
        }
        while self.unsplit > 0 {
            *budget = budget.checked_sub(1)?;
            let missing = WAYS * self.buckets + PADDING - self.words.len();
            self.words
                .extend((0..missing.min(4 * WAYS * BUCKETS_A_STEP)).map(|_| AtomicU64::new(0)));
            // From the back, so that no bucket is overwritten before it is split.
            for _ in 0..if missing == 0 { BUCKETS_A_STEP } else { 0 } {
                self.split_last();
            }
        }
        let buckets = &self.words[self.first..].as_chunks().0[..self.buckets];
        let (nimbers, excluded) = buckets.split_at(self.buckets / SHARES);
        Some(Cache { nimbers: Table(nimbers), excluded: Table(excluded) })
    }

    /// Puts two buckets in the place of the last that is not split. The list may have moved when it
    /// grew, so they are aligned anew.
    #[inline]
    fn split_last(&mut self) {
        self.unsplit -= 1;
        let (share, first) = (self.buckets / SHARES, aligned_start(&self.words));
        let (size, index) = match self.unsplit.checked_sub(share / 2) {
            None => (share, self.unsplit),
            Some(index) => (self.buckets - share, index),
        };
        let top_byte = u64::from(2 * index as u32 / (size / TOP_BYTES) as u32);
        let mut halves = [0; 2 * WAYS];
        for (way, word) in self.words[self.first + WAYS * self.unsplit..][..WAYS].iter().enumerate()
        {
            let entry = word.load(Relaxed);
            halves[WAYS * (place(top_byte << 56 | entry >> 8, size) % 2) + way] = entry;
        }
        for (word, entry) in self.words[first + 2 * WAYS * self.unsplit..].iter_mut().zip(halves) {
            *word.get_mut() = entry;
        }
        self.first = if self.unsplit == 0 { first } else { self.first };
    }
}

fn aligned_start(words: &[AtomicU64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % WAYS
}

/// A byte for each key. An empty word reads as a byte of 0 for a few keys, so 0 must say nothing.
#[derive(Clone, Copy)]
struct Table<'a>(&'a [Bucket]);

impl Table<'_> {
    /// Each key's byte with the bits of `flipped` changed, or a number above 255 if it is absent.
    ///
    /// No loop here has a branch, so the processor waits for the memory of all the keys at once.
    #[inline(always)]
    fn get<const N: usize>(self, keys: &[u64; N], flipped: u64) -> [u64; N] {
        let mut found = [0; N];
        for lane in 0..N {
            // Only the key's own entry differs from it in no more than the last byte.
            let (bucket, own) =
                (&self.0[place(keys[lane], self.0.len())], keys[lane] << 8 | flipped);
            let [a, b, c, d] = bucket.each_ref().map(|entry| entry.load(Relaxed) ^ own);
            found[lane] = a.min(b).min(c.min(d));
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
        for (way, entry) in bucket.iter().map(|entry| entry.load(Relaxed)).enumerate() {
            let is_own = entry ^ tag <= 0xFF;
            own |= u32::from(is_own) << way;
            empty |= u32::from(entry == 0) << way;
            byte |= if is_own { entry ^ tag } else { 0 };
        }
        let victim = 1 << ((key >> 24) as usize % WAYS);
        let way = (own | empty << WAYS | victim << (2 * WAYS)).trailing_zeros() as usize % WAYS;
        bucket[way].store(tag | byte, Relaxed);
        own | empty == 0
    }
}

#[derive(Clone, Copy)]
pub struct Cache<'a> {
    /// A byte is a nimber plus [`LIMIT`].
    nimbers: Table<'a>,
    excluded: Table<'a>,
}

impl Cache<'_> {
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

    /// A key and its twins differ only in the byte that no entry keeps.
    #[test]
    fn doubling_keeps_every_entry_and_mixes_up_none() {
        for units in 4..8 {
            let mut tables = Tables::new(units << 17).unwrap();
            let (cache, keys) = (tables.prepare(&mut 0).unwrap(), (1..=100).map(key_of).zip(0..));
            for (key, number) in keys.clone() {
                assert_eq!(cache.keep(key, Known::new(number % LIMIT), 0), 0);
                assert_eq!(cache.keep(key, Known::NONE, number + 1), 0);
            }
            while tables.bytes() < units << 17 {
                tables.losses = u64::MAX;
                while tables.prepare(&mut 1).is_none() {}
                let cache = tables.prepare(&mut 0).unwrap();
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
            assert_eq!(tables.bytes(), units << 17);
        }
    }
}
