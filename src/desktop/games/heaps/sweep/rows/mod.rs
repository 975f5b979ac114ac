//! The nimbers of a subtraction game, one value at a time.
//!
//! A heap has nimber `v` if it has no smaller one, and no take leads from it to a heap of nimber
//! `v`. So a stretch of heaps can be swept once for each value, with two rows of bits: the heaps
//! that are still free, and those that have this value. Shifting the second by a take shows, for
//! hundreds of heaps at once, which of them reach the value by it.
//!
//! For example, with the takes 1 and 3:
//!
//! ```text
//! heap      0 1 2 3 4 5
//! value 0   x . x . x .    each x rules out the heaps 1 and 3 further on
//! value 1     x   x   x    only the free heaps are looked at
//! ```
//!
//! `takes` groups the takes by size, `bits` shifts the rows, and `pass` sweeps for one value, helped
//! by `recent` if few heaps have it. Threads take a value each, and follow each other through the
//! stretch, a segment apart.

mod pass;
mod recent;
mod takes;

use super::Known;
use super::bits::{BLOCK, RowWord};
use crate::desktop::games::heaps::Rules;
use crate::desktop::{room, threads};
use crate::rules::games::heaps::rules::Takes as _;
use crate::rules::simd::accelerated;
use crate::rules::sweep::Allowance;
use alloc::{vec, vec::Vec};
use bytemuck::Zeroable;
use core::ops::Range;
use pass::{Pass, Segment};
use takes::Takes;

/// Each value costs a sweep, so with more than these a heap at a time is faster.
const MOST_VALUES: usize = 1024;

/// With fewer, a stretch takes a few nanoseconds a heap.
const FEW_VALUES: usize = 16;

const MOST_THREADS: usize = 8;
const MOST_BLOCKS_A_SEGMENT: usize = 16;
/// A stretch of fewer heaps times takes is over before a thread has started.
const LEAST_SHARED: u64 = 1 << 24;

#[derive(Default)]
pub(super) struct Rows {
    takes: Takes,
    /// The index of the take that is looked at next.
    next_take: usize,
    stretch: Option<Stretch>,
}

/// The heaps that are being swept.
struct Stretch {
    /// They start on a block, so some known nimbers may be found again.
    heaps: Range<usize>,
    /// In each round, every pass sweeps one segment.
    round: usize,
    /// A bit for each heap that has no nimber yet.
    free: Vec<u64>,
    passes: Vec<Pass>,
    /// For each pass, a block of zeros and then a bit for every heap.
    rows: Vec<RowWord>,
}

/// Shifted reads run a little past the last block.
const fn row_words(end: usize) -> usize {
    (end.div_ceil(BLOCK) + 2) * (BLOCK / 64)
}

impl Rows {
    pub fn bytes(&self) -> usize {
        self.stretch.as_ref().map_or(0, |stretch| 8 * (stretch.free.len() + stretch.rows.len()))
    }

    /// How many times as many heaps the next stretch is to leave known. A long one reads the known
    /// heaps fewer times, but puts off a period, and is lost if time runs out.
    pub fn growth(&self, known: &Known) -> usize {
        let is_far_from_period = self.takes.largest > known.heaps / 4;
        if is_far_from_period && known.largest < FEW_VALUES { 8 } else { 2 }
    }

    /// Works on a stretch of heaps towards `total`. False if the game has too many values, or the
    /// spare bytes are too few.
    pub fn extend(
        &mut self,
        rules: Rules<'_>,
        known: &mut Known,
        total: usize,
        spare: usize,
        allowance: &mut Allowance,
    ) -> bool {
        let Some(stretch) = &mut self.stretch else {
            let usual = (self.growth(known) - 1) * known.heaps;
            // A stretch is never short, since each value's row is first filled in from known heaps.
            let (heaps, more) = (known.heaps, total - known.heaps);
            let more = if more > usual + usual / 2 { usual } else { more.max(heaps / 4) };
            let end = (heaps + more).min(known.nimbers.capacity());
            if known.make_places(end, allowance) && self.list_takes(rules, end, allowance) {
                self.stretch = Stretch::new(heaps / BLOCK * BLOCK..end, self.takes.count, spare);
                return self.stretch.is_some();
            }
            return true;
        };
        stretch.work_on_round(&self.takes, &mut known.nimbers[..stretch.heaps.end], allowance);
        let largest = stretch.passes.iter().map(|pass| pass.largest).max().unwrap_or(0);
        if stretch.passes.iter().map(|pass| pass.given).sum::<usize>() == stretch.heaps.len() {
            (known.heaps, known.largest) = (stretch.heaps.end, known.largest.max(largest));
            self.stretch = None;
        }
        largest < MOST_VALUES
    }

    /// Lists more of the takes below `end`. Says whether all are listed.
    fn list_takes(&mut self, rules: Rules<'_>, end: usize, allowance: &mut Allowance) -> bool {
        while !allowance.is_spent() {
            let Some((rest, digit)) = rules.nth_rest(self.next_take, end - 1) else { return true };
            if digit.allows_a_move() {
                self.takes.push(end - 1 - rest);
            }
            self.next_take += 1;
            allowance.charge(16);
        }
        false
    }
}

impl Stretch {
    fn new(heaps: Range<usize>, takes: usize, spare: usize) -> Option<Self> {
        let (blocks, row_words) = (heaps.len().div_ceil(BLOCK), row_words(heaps.end));
        // Each pass needs a segment of its own.
        let is_shared = heaps.len() as u64 * takes as u64 >= LEAST_SHARED;
        let wanted = if is_shared { threads::available().min(blocks / 2) } else { 1 };
        let passes = wanted.clamp(1, MOST_THREADS).min((spare / 8 / row_words).checked_sub(1)?);
        let (free, rows) = (room::zeroed(blocks * BLOCK / 64), room::zeroed(passes * row_words));
        let passes = Some(vec![Pass::zeroed(); passes]).filter(|passes| !passes.is_empty())?;
        Some(Self { heaps, round: 0, free: free.ok()?, passes, rows: rows.ok()? })
    }

    /// With `n` passes, pass `k` sweeps for the values `k`, `k + n`, `k + 2n` and so on, and is `k`
    /// segments behind the first. So the value before its own has always been through its segment.
    fn work_on_round(&mut self, takes: &Takes, nimbers: &mut [u16], allowance: &mut Allowance) {
        let (Range { start, end }, count, round) =
            (self.heaps.clone(), self.passes.len(), self.round);
        let heaps =
            ((end - start).div_ceil(BLOCK) / (4 * count)).clamp(1, MOST_BLOCKS_A_SEGMENT) * BLOCK;
        let segments = (end - start).div_ceil(heaps);
        let under_way = count.min(round + 1);

        // The last pass has the lowest segment, unless the first has begun its next value.
        let lowest = (round + 1 - under_way) % segments;
        let (known, stretch) = nimbers.split_at_mut(start);
        let (wrapped, onward) = stretch.split_at_mut(lowest * heaps);
        let (wrapped_free, onward_free) = self.free.split_at_mut(lowest * heaps / 64);
        let nimbers = onward.chunks_mut(heaps).chain(wrapped.chunks_mut(heaps));
        let free = onward_free.chunks_mut(heaps / 64).chain(wrapped_free.chunks_mut(heaps / 64));
        let rows = self.rows.chunks_mut(row_words(end));
        let passes = self.passes.iter_mut().zip(rows).enumerate().take(under_way).rev();

        let known = &*known;
        let share = allowance.affords(usize::MAX, 1).div_ceil(under_way);
        let jobs = passes.zip(nimbers.zip(free));
        threads::share(
            &mut [(); MOST_THREADS][..under_way],
            jobs,
            |_, ((index, (pass, row)), (nimbers, free))| {
                let (sweeps, segment) = ((round - index) / segments, (round - index) % segments);
                let segment = Segment {
                    value: (index + count * sweeps) as u16,
                    known,
                    start: start + segment * heaps,
                    nimbers,
                    free,
                    row,
                    takes,
                };
                accelerated(
                    #[inline(always)]
                    || pass.resume(segment, share),
                );
            },
        );

        let passes = &mut self.passes[..under_way];
        allowance.charge(passes.iter().map(|pass| pass.units).sum::<usize>() + 1);
        if passes.iter().all(|pass| pass.is_through) {
            passes.iter_mut().for_each(Pass::leave_segment);
            self.round += 1;
        }
    }
}
