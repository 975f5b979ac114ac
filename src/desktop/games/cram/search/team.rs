//! Several threads on one query.
//!
//! Each searches the whole of it, on a stack of its own and over the one cache. They keep apart as
//! in ABDADA: a thread marks the pieces that it is searching, and the others put those off and take
//! the next option. Marks are only advice, and every answer is proved, so timing changes the work
//! and never the result.

use super::cache::key_of;
use super::shared::{self, Word};
use super::value::Query;
use bytemuck::{Pod, Zeroable};

const MARKS: usize = 256;
/// A smaller piece is solved in about the time that another core takes to see its mark.
const LEAST_MARKED_CELLS: u32 = 16;

/// What the threads share beside the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Signals {
    /// Only the first word is used. The rest keep the marks out of its line of memory.
    stop: [u64; 8],
    marks: [u64; MARKS],
}

#[derive(Clone, Copy)]
pub struct Team<'a> {
    stop: &'a Word,
    marks: &'a [Word],
}

impl<'a> Team<'a> {
    pub fn start(Signals { stop, marks }: &'a mut Signals) -> Self {
        stop[0] = 0;
        Self { stop: &shared::share(stop)[0], marks: shared::share(marks) }
    }

    /// Asks every thread to end its slice.
    pub fn stop(self) {
        shared::store(self.stop, 1);
    }

    #[inline(always)]
    pub fn is_stopped(self) -> bool {
        shared::load(self.stop) != 0
    }

    /// Where a query is marked, and how.
    #[inline(always)]
    fn mark(self, query: Query) -> Option<(&'a Word, u64)> {
        let mark = key_of(query.key ^ query.asked.as_set());
        let place = &self.marks[(mark >> (64 - MARKS.ilog2())) as usize];
        (query.cells.count_ones() >= LEAST_MARKED_CELLS).then_some((place, mark))
    }

    #[inline(always)]
    pub fn set_busy(self, query: Query, is_busy: bool) {
        if let Some((place, mark)) = self.mark(query) {
            shared::store(place, if is_busy { mark } else { 0 });
        }
    }

    #[inline(always)]
    pub fn is_busy(self, query: Query) -> bool {
        self.mark(query).is_some_and(|(place, mark)| shared::load(place) == mark)
    }
}
