//! Several threads on one query.
//!
//! Each searches the whole of it, on a stack of its own and over the one cache. They keep apart as
//! in ABDADA: a thread marks the pieces that it is searching, and the others put those off and take
//! the next option. Marks are only advice, and every answer is proved, so timing changes the work
//! and never the result.

use super::cache::key_of;
use super::value::Query;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const MARKS: usize = 256;
/// A smaller piece is solved in about the time that another core takes to see its mark.
const LEAST_MARKED_CELLS: u32 = 16;

/// What the threads share beside the cache.
pub struct Team {
    /// Asks every thread to end its slice.
    pub is_stopped: AtomicBool,
    marks: Marks,
}

/// Aligned to keep them out of the flag's line of memory.
#[repr(align(64))]
struct Marks([AtomicU64; MARKS]);

impl Team {
    pub const fn new() -> Self {
        Self {
            is_stopped: AtomicBool::new(false),
            marks: Marks([const { AtomicU64::new(0) }; MARKS]),
        }
    }

    /// Where a query is marked, and how.
    #[inline]
    fn mark(&self, query: Query) -> Option<(&AtomicU64, u64)> {
        let mark = key_of(query.key ^ query.asked.as_set());
        let place = &self.marks.0[(mark >> (64 - MARKS.ilog2())) as usize];
        (query.cells.count_ones() >= LEAST_MARKED_CELLS).then_some((place, mark))
    }

    #[inline]
    pub fn set_busy(&self, query: Query, is_busy: bool) {
        if let Some((place, mark)) = self.mark(query) {
            place.store(if is_busy { mark } else { 0 }, Relaxed);
        }
    }

    #[inline]
    pub fn is_busy(&self, query: Query) -> bool {
        self.mark(query).is_some_and(|(place, mark)| place.load(Relaxed) == mark)
    }
}
