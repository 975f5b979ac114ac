//! Adds to a block's sets the splits whose parts both lie before the block.
//!
//! These need none of the block's own nimbers, so threads can share them out, `LANES` rests at a
//! time. Such a group leaves its *near* splits to `settle`: those whose smaller part is no larger
//! than the block up to the group's end.
//!
//! A set soon holds most of what it will ever hold. So where there is a sieve, the splits are taken
//! in rounds that double, and only the values that the set still lacks are put into it.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::survey::RareHeap;
use super::{Shape, Workspace};
use crate::games::heaps::sweep::reach::{Means, cost, mark_in, pay_for, row, shift_in};
use crate::simd::{LANES, accelerated};
use crate::sweep::Allowance;
use crate::threads;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// The most splits in a round. Their parts stay in the first-level cache for a whole group.
const ROUND: usize = 4096;
/// Before the sieve is used, shifts fill a set for about this cost.
const SHIFTS_BEFORE_SIEVE: u64 = 40_000;

/// A job this small is over before a thread has started.
const FIRST_SHARED_REST: usize = 4096;

/// The moving sum of the scans' cost covers about this many heaps.
pub(super) const SCANS_REMEMBERED: usize = 1024;
/// The splits of two common heaps are given this many times the cost of the scans.
const SPLITS_TO_SCANS: u64 = 8;

/// How many splits a rest should try beside those with a rare part. With more of them, fewer rare
/// values are left to scan for; so their number follows what the scans have lately cost.
fn common_splits(scanned: usize, means: Means) -> usize {
    let scans = (scanned / SCANS_REMEMBERED) as u64 * cost::COMPARE;
    usize::try_from(scans * SPLITS_TO_SCANS / means.run_cost()).unwrap_or(usize::MAX)
}

/// The sum that gives four splits for each value.
pub(super) fn first_scanned(shape: Shape, means: Means) -> usize {
    let splits = 4 * 64 * shape.words as u64;
    (splits * means.run_cost() / SPLITS_TO_SCANS / cost::COMPARE) as usize * SCANS_REMEMBERED
}

/// A run of rests, and how far their far splits have come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub start: usize,
    pub end: usize,
    /// Each rest tries so many splits in a run, after its near ones.
    run: usize,
    run_done: usize,
    /// It also tries the listed rare heaps that lie between that run and the block.
    next_rare: usize,
    rare_end: usize,
    /// 1 once the sets are emptied.
    is_begun: usize,
}

impl Block {
    pub fn ending_at(end: usize) -> Self {
        Self { start: end, end, ..Self::zeroed() }
    }

    #[inline(always)]
    pub const fn has_far_splits(self) -> bool {
        self.run_done < self.run || self.next_rare < self.rare_end
    }

    /// How many near splits this rest has.
    #[inline(always)]
    pub const fn near_splits(self, rest: usize) -> usize {
        (rest - self.start) / LANES * LANES + LANES
    }
}

/// One thread's room to work in.
pub(super) struct Bench<'m> {
    pub missing: &'m mut [u16],
    reversed: &'m mut [u16],
    pub marks: &'m mut [u8],
}

impl<'m> Bench<'m> {
    pub const fn words(shape: Shape) -> usize {
        2 * ROUND / 4 + 8 * shape.stride
    }

    #[inline(always)]
    pub fn open(words: &'m mut [u64]) -> Self {
        let (lists, marks) = words.split_at_mut(2 * ROUND / 4);
        let (missing, reversed) = bytemuck::cast_slice_mut(lists).split_at_mut(ROUND);
        Self { missing, reversed, marks: bytemuck::cast_slice_mut(marks) }
    }
}

impl Workspace<'_> {
    /// Plans the block after the last, for a sweep that stops before heap `end`.
    #[inline(always)]
    pub(super) fn start_block(&mut self, end: usize, allowance: &Allowance) {
        let (state, means) = (&*self.state, self.means);
        let (start, listed) = (state.block.end, &self.rare[..state.survey.count]);
        let every_split = (start + state.shape.longest_block) / 2;
        let run = match state.survey.space.exists() {
            true => common_splits(state.scanned, means).max(self.thick_end()).min(every_split),
            false => every_split,
        };
        let rare_after = |heap| listed.partition_point(|rare| rare.heap as usize <= heap);
        let rest_cost = run as u64 * means.run_cost()
            + (listed.len() - rare_after(run)) as u64 * means.scattered_cost();
        let block_cost = rest_cost * state.shape.longest_block as u64;
        let is_shared = start >= FIRST_SHARED_REST
            && block_cost >= cost::SHARE * state.shape.threads as u64
            && allowance.affords(usize::MAX, 1) > ROUND;
        let rests = if is_shared { state.shape.longest_block } else { LANES };
        // The run must take in the rare heaps that are near for some rests and not for others.
        let run = run.max(rests).next_multiple_of(LANES);
        let rare_end = rare_after(start - 1);
        self.state.block = Block {
            start,
            end: (start + rests).min(end.next_multiple_of(LANES)),
            run,
            next_rare: rare_after(run).min(rare_end),
            rare_end,
            ..Block::zeroed()
        };
    }

    /// Does as much of the block's far splits as the allowance pays for.
    pub(super) fn add_far_splits(&mut self, nimbers: &[u16], allowance: &mut Allowance) {
        let (shape, means, block) = (self.state.shape, self.means, self.state.block);
        let rests = block.end - block.start;
        let listed = &self.rare[block.next_rare..block.rare_end];
        let rare = pay_for(listed.len(), rests as u64 * means.scattered_cost(), allowance);
        let run = if rare < listed.len() {
            0
        } else {
            pay_for(block.run - block.run_done, rests as u64 * means.run_cost(), allowance)
        };
        let pass = Pass {
            shape,
            means,
            block,
            nimbers: &nimbers[..block.start],
            rare: &listed[..rare],
            run: block.run_done..block.run_done + run,
        };
        let (wrapped, sets) = self.sets.split_at_mut(shape.set_of(block.start));
        let [sets, wrapped] = [sets, wrapped].map(|sets| sets.chunks_mut(LANES * shape.stride));
        let groups = (block.start..block.end).step_by(LANES).zip(sets.chain(wrapped));
        let benches = self.benches.chunks_mut(Bench::words(shape)).take(rests / LANES);
        threads::share(benches.map(Bench::open), groups, |bench, (first_rest, sets)| {
            accelerated(
                #[inline(always)]
                || pass.add_to(sets, first_rest, bench),
            )
        });
        self.state.block = Block {
            next_rare: block.next_rare + rare,
            run_done: pass.run.end,
            is_begun: 1,
            ..block
        };
    }
}

/// Some far splits of every rest in a block.
struct Pass<'a> {
    shape: Shape,
    means: Means,
    block: Block,
    nimbers: &'a [u16],
    rare: &'a [RareHeap],
    /// Places in the block's run.
    run: Range<usize>,
}

impl Pass<'_> {
    /// `sets` are those of the `LANES` rests from `first` on.
    #[inline(always)]
    fn add_to(&self, sets: &mut [u64], first: usize, bench: &mut Bench<'_>) {
        let (Shape { words, stride, .. }, nimbers) = (self.shape, self.nimbers);
        if self.block.is_begun == 0 {
            sets.fill(u64::MAX);
            for word in 0..words {
                for lane in 0..LANES {
                    sets[lane * stride + word] = 0;
                }
            }
        }
        self.add_rare(sets, first, bench);

        // Splits past the middle are those before it, turned round.
        let (near, middle) = (self.block.near_splits(first), (first + LANES) / 2);
        let last = (near + self.run.end).min(middle.next_multiple_of(LANES));
        let shifted = match self.means.sieve {
            _ if self.means.shift_cost > cost::MARK => 0,
            Some(_) => {
                near + (SHIFTS_BEFORE_SIEVE / self.means.shift_cost) as usize / LANES * LANES
            }
            None => last,
        };
        let mut done = near + self.run.start;
        while done < last {
            let is_shifted = done < shifted;
            let end = match self.means.sieve {
                _ if is_shifted => shifted.min(done + ROUND),
                Some(_) => done + (done - near).max(LANES * words.div_ceil(2)).min(ROUND),
                None => done + ROUND,
            };
            let parts = done + 1..end.min(last) + 1;
            if is_shifted {
                let source = |part| (row(nimbers, first - part), nimbers[part]);
                shift_in(sets, words, parts.map(source));
            } else {
                self.add_round(sets, first, parts, bench);
            }
            done = end;
        }
    }

    #[inline(always)]
    fn add_rare(&self, sets: &mut [u64], first: usize, bench: &mut Bench<'_>) {
        /// So many rows stay in the first-level cache from one word of the sets to the next.
        const ROWS: usize = 192;
        let nimbers = self.nimbers;
        if self.means.shifts_scattered_values() {
            let source =
                |rare: &RareHeap| (row(nimbers, first - rare.heap as usize), rare.nimber as u16);
            for rare in self.rare.chunks(ROWS) {
                shift_in(sets, self.shape.words, rare.iter().map(source));
            }
        } else if !self.rare.is_empty() {
            for (rest, set) in (first..).zip(sets.chunks_mut(self.shape.stride)) {
                let value =
                    |rare: &RareHeap| nimbers[rest - rare.heap as usize] ^ rare.nimber as u16;
                mark_in(set, bench.marks, self.rare.iter().map(value));
            }
        }
    }

    /// Adds the splits that have one of these parts.
    #[inline(always)]
    fn add_round(
        &self,
        sets: &mut [u64],
        first: usize,
        parts: Range<usize>,
        bench: &mut Bench<'_>,
    ) {
        let reversed = &mut bench.reversed[..parts.len()];
        for (copy, &nimber) in reversed.iter_mut().zip(self.nimbers[parts.clone()].iter().rev()) {
            *copy = nimber;
        }
        for (rest, set) in (first..).zip(sets.chunks_mut(self.shape.stride)) {
            let partners = &self.nimbers[rest + 1 - parts.end..][..parts.len()];
            add_pairs(set, [reversed, partners], self.means, bench.missing, bench.marks);
        }
    }
}

/// Adds the nim-sums of two lists, whose length is a multiple of `LANES`, and at most a round.
#[inline(always)]
pub(super) fn add_pairs(
    set: &mut [u64],
    [first, second]: [&[u16]; 2],
    means: Means,
    missing: &mut [u16],
    marks: &mut [u8],
) {
    if let Some(sieve) = means.sieve {
        let count = sieve.sift([first.as_chunks().0, second.as_chunks().0], set, missing);
        mark_in(set, marks, missing[..count].iter().copied());
    } else {
        mark_in(set, marks, first.iter().zip(second).map(|(a, b)| a ^ b));
    }
}
