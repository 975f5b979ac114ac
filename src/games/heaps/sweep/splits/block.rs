//! Plans a block of rests: which splits each of them tries.
//!
//! A split is *far* if both its parts lie before the block's cutoff, and *near* if one is at most
//! `LANES`. The *middle* ones are the others.

use super::group::{Bench, Group};
use super::{Shape, Workspace};
use crate::games::heaps::sweep::reach::{Means, cost};
use crate::simd::{LANES, Part, accelerated};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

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
    let scans = splits * means.run_cost() / SPLITS_TO_SCANS / cost::COMPARE;
    (scans as usize).saturating_mul(SCANS_REMEMBERED)
}

/// Some rests in a row, and how far their far splits have come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub start: usize,
    pub end: usize,
    /// The block's start; or that of the block before, if the two are worked on at once.
    pub cutoff: usize,
    /// Each rest tries so many far splits in a run, from the smallest part up.
    pub run: usize,
    pub run_done: usize,
    /// It also tries the listed rare heaps that lie between that run and the cutoff.
    pub next_rare: usize,
    pub rare_end: usize,
    /// 1 once the sets are emptied.
    pub is_begun: usize,
}

impl Block {
    pub fn ending_at(end: usize) -> Self {
        Self { start: end, end, cutoff: end, ..Self::zeroed() }
    }

    pub const fn rests(self) -> usize {
        self.end - self.start
    }

    pub const fn has_far_splits(self) -> bool {
        self.run_done < self.run || self.next_rare < self.rare_end
    }

    /// What its far splits cost.
    pub fn cost(self, means: Means) -> u64 {
        let rare = (self.rare_end - self.next_rare) as u64 * means.scattered_cost();
        self.rests() as u64 * (self.run as u64 * means.run_cost() + rare)
    }

    /// The near and middle splits of the group that starts with this rest.
    #[inline(always)]
    pub const fn close_splits(self, first: usize) -> usize {
        first + LANES - self.cutoff
    }

    /// Adds to one of its groups the splits with these rare parts, and so many more of the run.
    pub fn add_far_splits(
        self,
        mut group: Group<'_>,
        rare: &[Part],
        run: usize,
        bench: &mut Bench<'_>,
    ) {
        let first = self.close_splits(group.first) + self.run_done;
        // Splits past the half are those before it, turned round.
        let end = (first + run).min(((group.first + LANES) / 2).next_multiple_of(LANES));
        accelerated(
            #[inline(always)]
            || {
                if self.is_begun == 0 {
                    group.clear();
                }
                group.add_parts(rare, bench);
                group.add_run(first..end, self.run_done, bench);
            },
        )
    }
}

impl Workspace<'_> {
    /// The rare heaps before `cutoff` must be listed.
    pub(super) fn plan_block(&self, Range { start, end }: Range<usize>, cutoff: usize) -> Block {
        let (state, listed) = (&*self.state, &self.rare[..self.state.survey.count]);
        let run = if state.survey.space.exists() {
            common_splits(state.scanned, self.means).max(self.thick_end()).min(end / 2)
        } else {
            end / 2
        };
        // The run must take in the rare heaps whose splits are far for only some rests.
        let run = run.max(end - cutoff).next_multiple_of(LANES);
        let rare_before = |heap| listed.partition_point(|rare| (rare.heap as usize) < heap);
        let rare_end = rare_before(cutoff);
        let next_rare = rare_before(run + 1).min(rare_end);
        Block { start, end, cutoff, run, next_rare, rare_end, ..Block::zeroed() }
    }
}
