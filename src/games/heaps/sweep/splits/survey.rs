//! Finds a game's sparse space, if it has one that saves time, and lists the rare heaps.
//!
//! A heap's *key* is its nimber with the heap's parity as one more bit, so the keys of a split's
//! parts add up to the key of its rest and value. A mask sorts keys into those that have an even
//! and an odd number of its bits. Two heaps from one side give an even key, so the game's nimbers
//! tend to the side that such splits miss, and the other side is rare. The Walsh-Hadamard transform
//! of the keys' counts gives the difference between the two sides, for every mask at once.
//!
//! Any mask gives right nimbers. A poor one only has more rare heaps.

use super::Workspace;
use crate::games::heaps::rules::HeapRules;
use crate::memory::stored_enum;
use crate::simd::Part;
use crate::sweep::Allowance;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use core::task::Poll;

/// A list of more than one heap in this many would save nothing.
pub(super) const HEAPS_A_RARE_ONE: usize = 4;

/// Whether a move that splits may take an even number, and whether an odd one.
type Parities = [bool; 2];

/// Which heaps are rare. With a mask of 0 there is no sparse space, and every split is tried.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SparseSpace {
    mask: usize,
    rare_side: usize,
}

impl SparseSpace {
    /// `None` if the mask has the parity's bit, and the takes that split are both even and odd.
    const fn new(mask: usize, takes: Parities) -> Option<Self> {
        match (mask % 2, takes) {
            (0, _) | (_, [_, false]) => Some(Self { mask, rare_side: 0 }),
            (_, [false, _]) => Some(Self { mask, rare_side: 1 }),
            _ => None,
        }
    }

    /// How many more heaps are common than rare, by the transformed counts.
    const fn lead(self, sums: &[i32]) -> i32 {
        if self.rare_side == 0 { -sums[self.mask] } else { sums[self.mask] }
    }

    #[inline(always)]
    pub const fn exists(self) -> bool {
        self.mask != 0
    }

    #[inline(always)]
    const fn side(self, heap: usize, nimber: usize) -> usize {
        (key(heap, nimber) & self.mask).count_ones() as usize % 2
    }

    #[inline(always)]
    pub const fn is_rare(self, heap: usize, nimber: usize) -> bool {
        self.exists() && self.side(heap, nimber) == self.rare_side
    }

    /// Whether this rest could reach this value by a split that has no rare part.
    #[inline(always)]
    pub const fn may_hide(self, rest: usize, value: usize) -> bool {
        self.exists() && self.side(rest, value) == 0
    }
}

#[inline(always)]
const fn key(heap: usize, nimber: usize) -> usize {
    2 * nimber + heap % 2
}

stored_enum! {
    enum Stage in StoredStage(usize) {
        Clearing,
        Counting,
        Transforming,
        Choosing,
        Listing,
        /// Finds up to which heap the rare ones lie so thick that it is faster to try every heap.
        Weighing,
        Done,
    }
}

/// It starts as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Survey {
    stage: StoredStage,
    /// The items that this stage has been through.
    done: usize,
    pub space: SparseSpace,
    /// The rare heaps that are listed.
    pub count: usize,
    /// The heaps that the list covers.
    covered: usize,
    /// So many of the rare heaps lie thick.
    thick: usize,
}

impl Workspace<'_> {
    /// The heap up to which every split is tried.
    #[inline(always)]
    pub(super) fn thick_end(&self) -> usize {
        self.state.survey.thick.checked_sub(1).map_or(0, |last| self.rare[last].heap as usize)
    }

    /// Brings the list up to these heaps. `None` if it is too short.
    #[inline(always)]
    pub(super) fn list_rare(&mut self, nimbers: &[u16]) -> Option<()> {
        let survey = &mut self.state.survey;
        let space = survey.space;
        for (heap, &nimber) in nimbers.iter().enumerate().skip(survey.covered.max(1)) {
            if space.is_rare(heap, nimber.into()) {
                *self.rare.get_mut(survey.count)? =
                    Part { heap: heap as u32, nimber: nimber.into() };
                survey.count += 1;
            }
        }
        survey.covered = survey.covered.max(nimbers.len());
        Some(())
    }

    /// What a rest's splits with a rare part cost, if so many rare heaps are taken to lie thick.
    fn rare_cost(&self, thick: usize) -> u64 {
        let end = thick.checked_sub(1).map_or(0, |last| self.rare[last].heap);
        let scattered = (self.state.survey.count - thick) as u64;
        u64::from(end) * self.means.run_cost() + scattered * self.means.scattered_cost()
    }

    /// Goes on with the same nimbers until it is ready.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        rules: HeapRules<'_>,
        nimbers: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<()> {
        loop {
            let (Survey { stage, done, count, .. }, keys) = (self.state.survey, self.sums.len());
            let items = match stage.get() {
                Stage::Done => return Poll::Ready(()),
                _ if allowance.is_spent() => return Poll::Pending,
                Stage::Clearing | Stage::Choosing => keys,
                Stage::Counting | Stage::Listing => nimbers.len(),
                Stage::Transforming => keys * keys.ilog2() as usize,
                Stage::Weighing => count + 1,
            };
            let end = done + allowance.affords(items - done, 1);
            allowance.charge(end - done);
            self.work_through(done..end, rules, nimbers);
            self.state.survey.done = end;
            if end == items {
                let next = self.stage_after(nimbers.len());
                (self.state.survey.stage, self.state.survey.done) = (next.stored(), 0);
            }
        }
    }

    #[inline(always)]
    fn work_through(&mut self, items: Range<usize>, rules: HeapRules<'_>, nimbers: &[u16]) {
        let Range { start: first, end } = items;
        let (mut survey, sums) = (self.state.survey, &mut *self.sums);
        // Heap 0 is no part of any split.
        let heaps = nimbers.iter().enumerate().take(end).skip(first.max(1));
        match survey.stage.get() {
            Stage::Clearing => sums[first..end].fill(0),
            Stage::Counting => {
                for (heap, &nimber) in heaps {
                    sums[key(heap, nimber.into())] += 1;
                }
            }
            Stage::Transforming => {
                for item in first..end {
                    let (bit, low) = (1 << (item >> sums.len().ilog2()), item & (sums.len() - 1));
                    if low & bit == 0 {
                        let (without, with) = (sums[low], sums[low | bit]);
                        (sums[low], sums[low | bit]) = (without + with, without - with);
                    }
                }
            }
            Stage::Choosing => {
                let takes = [0, 1]
                    .map(|parity| rules.splitting_takes(usize::MAX).any(|take| take % 2 == parity));
                for space in (first..end).filter_map(|mask| SparseSpace::new(mask, takes)) {
                    if space.lead(sums) > survey.space.lead(sums) {
                        survey.space = space;
                    }
                }
            }
            Stage::Listing => {
                return self.list_rare(&nimbers[..end]).expect("the sums showed that they fit");
            }
            Stage::Weighing => {
                for thick in first..end {
                    if self.rare_cost(thick) < self.rare_cost(survey.thick) {
                        survey.thick = thick;
                    }
                }
            }
            Stage::Done => {}
        }
        self.state.survey = survey;
    }

    /// Gives the sparse space up where it would not pay.
    fn stage_after(&mut self, heaps: usize) -> Stage {
        let survey = self.state.survey;
        match survey.stage.get() {
            Stage::Clearing => return Stage::Counting,
            Stage::Counting => return Stage::Transforming,
            Stage::Transforming => return Stage::Choosing,
            Stage::Listing => return Stage::Weighing,
            Stage::Choosing => {
                let lead = survey.space.lead(self.sums);
                let rare = heaps.saturating_add_signed(-lead as isize) / 2;
                // The list needs room to grow.
                if rare + rare / 2 < self.rare.len() {
                    return Stage::Listing;
                }
            }
            Stage::Weighing | Stage::Done => {
                if self.rare_cost(survey.thick) < heaps as u64 / 2 * self.means.run_cost() {
                    return Stage::Done;
                }
            }
        }
        self.state.survey = Survey { covered: usize::MAX, ..Survey::zeroed() };
        Stage::Done
    }
}
