//! Passes what one search learns to the others that a batch runs beside it.
//!
//! Each line of a batch has a cache of its own, and boards of one size have most pieces in common.
//! So each search posts its findings, and copies the others' into its cache. A finding is true of
//! every board with the same layout, and one that is missed only costs time.

use super::cache::Cache;
use super::layout::{Keying, Layout};
use super::value::Known;
use arrayvec::ArrayVec;
use std::sync::Mutex;

/// A search posts so many findings at a time.
const BUNDLE: usize = 256;
/// Only the latest are kept, which bounds the time for reading them among many threads.
const KEPT: usize = 4 * BUNDLE;

type Name = (u8, u8, Keying);

#[derive(Clone, Copy)]
struct Finding {
    key: u64,
    layout: Name,
    nimber: Option<u8>,
    excluded: u8,
}

struct Posted {
    /// Each finding is at the remainder of its number.
    findings: [Option<Finding>; KEPT],
    count: u64,
}

static POSTED: Mutex<Posted> = Mutex::new(Posted { findings: [None; KEPT], count: 0 });

/// One thread's dealings with the other searches.
pub struct News {
    layout: Name,
    /// The number of the first finding that it has not seen.
    pub seen: u64,
    unposted: ArrayVec<Finding, BUNDLE>,
}

impl News {
    pub fn open(layout: &Layout, seen: u64) -> Self {
        Self { layout: name_of(layout), seen, unposted: ArrayVec::new() }
    }

    /// Takes what [`Cache::keep`] does. Returns the cache's losses.
    #[inline(always)]
    pub fn tell(&mut self, cache: Cache<'_>, key: u64, nimber: Known, excluded: u64) -> u64 {
        let nimber = nimber.get().map(|nimber| nimber as u8);
        self.unposted.push(Finding { key, layout: self.layout, nimber, excluded: excluded as u8 });
        if self.unposted.is_full() { self.exchange(cache) } else { 0 }
    }

    /// Posts its findings, and keeps the others'. Returns the cache's losses.
    #[inline(never)]
    pub fn exchange(&mut self, cache: Cache<'_>) -> u64 {
        let mut unseen = ArrayVec::<Finding, KEPT>::new();
        if let Ok(mut posted) = POSTED.lock() {
            let Posted { findings, count } = &mut *posted;
            let place = |number| (number % KEPT as u64) as usize;
            let numbers = self.seen.max(count.saturating_sub(KEPT as u64))..*count;
            let found = numbers.filter_map(|number| findings[place(number)]);
            unseen.extend(found.filter(|finding| finding.layout == self.layout));
            for &finding in &self.unposted {
                findings[place(*count)] = Some(finding);
                *count += 1;
            }
            self.seen = *count;
        }
        self.unposted.clear();
        let keep = |&Finding { key, nimber, excluded, .. }| {
            let nimber = nimber.map_or(Known::NONE, |nimber| Known::new(nimber.into()));
            cache.keep(key, nimber, excluded.into())
        };
        unseen.iter().map(keep).sum()
    }
}

/// Differs for any two layouts, and so wherever a key might stand for two pieces.
fn name_of(layout: &Layout) -> Name {
    (layout.grid.rows, layout.grid.columns, layout.keying())
}

#[cfg(test)]
mod tests {
    use super::super::cache::{Extent, key_of};
    use super::*;
    use crate::games::cram::Cram;

    #[test]
    fn the_latest_findings_reach_only_boards_of_the_same_layout() {
        let keys = || (0..(KEPT + BUNDLE) as u64).map(|number| (number, key_of(number + 1)));
        // The second size is the first on its side. The last two differ only in their keying.
        let sizes = [(5, 7), (7, 5), (5, 8), (1, 63), (1, 64)];
        for (rows, columns) in sizes {
            let layout = Layout::new(&Cram::new(rows, columns).unwrap());
            let mut words = std::vec![0; 1 << 16];
            let mut extent = Extent::new(words.len());
            while !extent.prepare(&mut words, &mut 1000) {}
            let (cache, mut news) = (Cache::new(&mut words, &extent), News::open(&layout, 0));
            news.exchange(cache);
            for (number, key) in keys() {
                let is_told = (rows, columns) == (7, 5) && number >= BUNDLE as u64;
                let (nimber, excluded) = (cache.nimbers(&[key])[0], cache.excluded(&[key])[0]);
                assert_eq!(nimber.get(), (is_told && number % 4 == 0).then_some(number % 7));
                assert_eq!(excluded.as_set(), u64::from(is_told && number % 4 > 0) * 0b101);
            }
            for (number, key) in keys() {
                let nimber = if number % 4 == 0 { Known::new(number % 7) } else { Known::NONE };
                news.tell(cache, key, nimber, 0b101);
            }
        }
    }
}
