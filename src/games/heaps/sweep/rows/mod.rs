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
//! `takes` sorts the takes by size, `bits` shifts the rows, and `pass` sweeps for one value, helped
//! by `recent` if few heaps have it. Threads take a value each, and follow each other through the
//! stretch, a segment apart.

mod bits;
mod pass;
mod recent;
mod takes;

use crate::memory::{carve, carve_one};
use crate::simd::accelerated;
use crate::sweep::Allowance;
use crate::threads;
use bits::{BLOCK, RowWord};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use pass::{Pass, Segment};
use takes::{Listing, Takes};

/// Below this, a heap at a time is as fast.
pub(crate) const FIRST_HEAP: usize = 512;
/// Each value costs a sweep, so with more than these a heap at a time is faster.
pub(crate) const MOST_VALUES: usize = 1024;

const MOST_THREADS: usize = 8;
const MOST_BLOCKS_A_SEGMENT: usize = 16;
/// A stretch of fewer heaps times takes is over before a thread has started.
const LEAST_SHARED: u64 = 1 << 24;

/// Where the next stretch ends, for a sweep that has `known` heaps and needs `total`.
///
/// It is never short, since each value's row must first be filled in from the known heaps.
pub(crate) fn stretch_end(known: usize, total: usize) -> usize {
    let more = total - known;
    known.saturating_add(if more > known + known / 2 { known } else { more.max(known / 4) })
}

/// About the most memory that a stretch up to this heap takes, beside the nimbers.
pub(super) fn most_bytes(end: u64, takes: u64) -> u64 {
    let row = end / 8 + (4 * BLOCK / 8 + size_of::<Pass>()) as u64;
    let rows = row.saturating_mul(1 + MOST_THREADS as u64);
    rows.saturating_add(size_of::<State>() as u64 + 8 + size_of::<u32>() as u64 * takes.min(end))
}

/// How a slice of work on a stretch ended.
pub(crate) enum Stretch {
    Unfinished,
    /// Every heap has its nimber.
    Filled {
        largest: usize,
    },
    /// It has too many values, or too many takes for the memory.
    Unsuited,
}

/// The start of the workspace.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// The stretch starts on a block, so it may find some known nimbers again.
    start: usize,
    end: usize,
    /// The passes that there is room for.
    passes: usize,
    /// In each round, every pass sweeps one segment.
    round: usize,
    listing: Listing,
}

struct Workspace<'m> {
    state: &'m mut State,
    /// A bit for each heap of the stretch that has no nimber yet.
    free: &'m mut [u64],
    passes: &'m mut [Pass],
    /// For each pass, a block of zeros and then a bit for every heap.
    rows: &'m mut [RowWord],
    takes: &'m mut [u32],
}

/// Sets a workspace up for these heaps. `None` if it does not fit.
pub(crate) fn lay_out(heaps: Range<usize>, memory: &mut [u8]) -> Option<()> {
    let mut attempt = |passes| {
        let mut memory = &mut *memory;
        let state: &mut State = carve_one(&mut memory)?;
        *state =
            State { start: heaps.start / BLOCK * BLOCK, end: heaps.end, passes, ..State::zeroed() };
        Workspace::open(state, memory).map(|workspace| workspace.passes.fill(Pass::zeroed()))
    };
    attempt(threads::most().min(MOST_THREADS)).or_else(|| attempt(1))
}

/// Works on the stretch that `memory` was laid out for, which ends where `nimbers` does.
///
/// `nth_take` lists the takes, in any order, and ends with `None`. It may give 0 for no take.
pub(crate) fn resume(
    nth_take: impl Fn(usize) -> Option<usize>,
    nimbers: &mut [u16],
    mut memory: &mut [u8],
    allowance: &mut Allowance,
) -> Stretch {
    let workspace = carve_one(&mut memory).and_then(|state| Workspace::open(state, memory));
    let Some(mut workspace) = workspace else { return Stretch::Unsuited };
    while !allowance.is_spent() {
        let state = &mut *workspace.state;
        if !state.listing.is_done() {
            if state.listing.resume(&nth_take, workspace.takes, allowance).is_none() {
                return Stretch::Unsuited;
            }
            continue;
        }
        workspace.work_on_round(nimbers, allowance);
        let (state, passes) = (&*workspace.state, workspace.passes.iter());
        let largest = passes.clone().map(|pass| pass.largest).max().unwrap_or(0);
        if passes.map(|pass| pass.given).sum::<usize>() == state.end - state.start {
            return Stretch::Filled { largest };
        } else if largest >= MOST_VALUES {
            return Stretch::Unsuited;
        }
    }
    Stretch::Unfinished
}

impl State {
    const fn blocks(&self) -> usize {
        (self.end - self.start).div_ceil(BLOCK)
    }

    /// Shifted reads run a little past the last block.
    const fn row_words(&self) -> usize {
        (self.end.div_ceil(BLOCK) + 2) * (BLOCK / 64)
    }

    /// The passes that run at once. Each needs a segment of its own.
    fn passes_used(&self) -> usize {
        let work = (self.end - self.start) as u64 * self.listing.count() as u64;
        if work < LEAST_SHARED { 1 } else { self.passes.min(self.blocks() / 2).max(1) }
    }
}

impl<'m> Workspace<'m> {
    fn open(state: &'m mut State, mut memory: &'m mut [u8]) -> Option<Self> {
        let free = carve(&mut memory, state.blocks() * (BLOCK / 64))?;
        let passes = carve(&mut memory, state.passes)?;
        let rows = carve(&mut memory, state.passes.checked_mul(state.row_words())?)?;
        let room = memory.len() / size_of::<u32>();
        Some(Self { state, free, passes, rows, takes: carve(&mut memory, room)? })
    }

    /// With `n` passes, pass `k` sweeps for the values `k`, `k + n`, `k + 2n` and so on, and is `k`
    /// segments behind the first. So the value before its own has always been through its segment.
    fn work_on_round(&mut self, nimbers: &mut [u16], allowance: &mut Allowance) {
        let state = &*self.state;
        let (count, round) = (state.passes_used(), state.round);
        let heaps = (state.blocks() / (4 * count)).clamp(1, MOST_BLOCKS_A_SEGMENT) * BLOCK;
        let segments = (state.end - state.start).div_ceil(heaps);
        let under_way = count.min(round + 1);

        // The last pass has the lowest segment, unless the first has begun its next value.
        let lowest = (round + 1 - under_way) % segments;
        let (known, stretch) = nimbers.split_at_mut(state.start);
        let (wrapped, onward) = stretch.split_at_mut(lowest * heaps);
        let (wrapped_free, onward_free) = self.free.split_at_mut(lowest * heaps / 64);
        let nimbers = onward.chunks_mut(heaps).chain(wrapped.chunks_mut(heaps));
        let free = onward_free.chunks_mut(heaps / 64).chain(wrapped_free.chunks_mut(heaps / 64));
        let rows = self.rows.chunks_mut(state.row_words());
        let passes = self.passes.iter_mut().zip(rows).enumerate().take(under_way).rev();

        let (takes, known) = (Takes::new(&state.listing, self.takes), &*known);
        let share = allowance.affords(usize::MAX, 1).div_ceil(under_way);
        let jobs = passes.zip(nimbers.zip(free));
        threads::share(0..under_way, jobs, |_, ((index, (pass, row)), (nimbers, free))| {
            let (sweeps, segment) = ((round - index) / segments, (round - index) % segments);
            let segment = Segment {
                value: (index + count * sweeps) as u16,
                known,
                start: state.start + segment * heaps,
                nimbers,
                free,
                row,
                takes,
            };
            accelerated(
                #[inline(always)]
                || pass.resume(segment, share),
            );
        });

        let passes = &mut self.passes[..under_way];
        allowance.charge(passes.iter().map(|pass| pass.units).sum::<usize>() + 1);
        if passes.iter().all(Pass::is_through) {
            passes.iter_mut().for_each(Pass::leave_segment);
            self.state.round += 1;
        }
    }
}
