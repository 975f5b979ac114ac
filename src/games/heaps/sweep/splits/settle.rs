//! Finishes each rest's set with its near splits, and finds each heap's nimber from the sets.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::Workspace;
use super::far::{Bench, SCANS_REMEMBERED, add_pairs};
use super::survey::RareHeap;
use crate::games::heaps::rules::{Digit, HeapRules, MAX_DIGITS};
use crate::games::heaps::sweep::Known;
use crate::games::heaps::sweep::mex::find_split;
use crate::games::heaps::sweep::plan::Status;
use crate::games::heaps::sweep::reach::bit_in_word;
use crate::memory::stored_enum;
use crate::simd::LANES;
use crate::sweep::Allowance;
use crate::value::Error;
use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use core::task::{Poll, ready};

/// Starting a scan costs about as much as comparing so many splits.
const SCAN_START: usize = 1500;
const COMPARED_A_UNIT: usize = 8;

stored_enum! {
    enum Stage in StoredStage(usize) {
        /// Looks for the next value that is in none of the sets.
        Seeking,
        /// Looks for that value among the splits that the sets may lack.
        Scanning,
    }
}

/// The next heap's nimber, if it is not reached after all. It starts as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Candidate {
    stage: StoredStage,
    /// Every value below this is reached.
    value: usize,
    /// The takes that the scan has been through, and the splits of the next.
    takes: usize,
    splits: usize,
}

/// The numbers that a move may take while leaving the rest in a given way.
type Takes = ArrayVec<u8, { MAX_DIGITS + 1 }>;

/// The rules must be ones that split, which take at most [`MAX_DIGITS`].
fn takes(rules: HeapRules<'_>, allows: impl Fn(Digit) -> bool) -> Takes {
    debug_assert!(rules.can_split());
    let all = (0..).map_while(|index| rules.nth_take(index));
    all.filter(|&(_, digit)| allows(digit)).map(|(take, _)| take as u8).collect()
}

/// Blocks start past the longest code, so no move takes a whole heap.
#[derive(Clone, Copy)]
struct Moves<'a> {
    rules: HeapRules<'a>,
    leaving_one: &'a [u8],
    splitting: &'a [u8],
}

impl Workspace<'_> {
    /// Adds heaps until `nimbers` is full or the allowance is spent, or the workspace is outgrown.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        rules: HeapRules<'_>,
        known: &mut Known,
        nimbers: &mut [u16],
        allowance: &mut Allowance,
    ) -> Result<Status, Error> {
        let [leaving_one, splitting] =
            [Digit::leaves_one, Digit::leaves_two].map(|allows| takes(rules, allows));
        let moves = Moves { rules, leaving_one: &leaving_one, splitting: &splitting };
        while known.heaps < nimbers.len() && !allowance.is_spent() {
            let (heap, rest) = (known.heaps, self.state.next_rest);
            if rest <= heap {
                if rest == self.state.block.end {
                    self.start_block(nimbers.len(), allowance);
                }
                if self.state.block.has_far_splits() {
                    self.add_far_splits(nimbers, allowance);
                    continue;
                }
                self.add_near_splits(&nimbers[..rest], allowance);
                if rules.splits_unequally() {
                    // The 0 may have come from two equal heaps.
                    self.sets[self.state.shape.set_of(rest)] &= !1;
                }
                self.state.next_rest += 1;
                if rest < heap {
                    continue;
                }
            }
            let mut candidate = self.state.candidate;
            if self.settle(&mut candidate, moves, &nimbers[..heap], allowance).is_pending() {
                self.state.candidate = candidate;
                break;
            }
            known.push(nimbers, candidate.value)?;
            self.state.candidate = Candidate::zeroed();
            self.state.scanned -= self.state.scanned / SCANS_REMEMBERED;
            if !self.admit(heap, candidate.value) {
                return Ok(Status::Missing);
            }
        }
        Ok(Status::Built)
    }

    /// Lists a new heap if it is rare. Says whether the workspace has room for it and its nimber.
    #[inline(always)]
    fn admit(&mut self, heap: usize, nimber: usize) -> bool {
        let survey = &mut self.state.survey;
        if survey.space.is_rare(heap, nimber) {
            let Some(place) = self.rare.get_mut(survey.count) else { return false };
            *place = RareHeap { heap: heap as u32, nimber: nimber as u32 };
            survey.count += 1;
        }
        nimber < 64 * self.state.shape.words
    }

    /// Finishes the set of the rest after these heaps.
    #[inline(always)]
    fn add_near_splits(&mut self, nimbers: &[u16], allowance: &mut Allowance) {
        /// For so little, shifting is faster than sifting and then marking.
        const MOST_SHIFTED: u64 = 5000;
        let (shape, rest) = (self.state.shape, nimbers.len());
        let count = self.state.block.near_splits(rest);
        let parts = &self.reversed[self.reversed.len() - count..];
        let partners = &nimbers[rest - count..];
        let set = &mut self.sets[shape.set_of(rest)..][..shape.stride];
        allowance.charge(count);
        if count as u64 * self.means.shift_cost
            > MOST_SHIFTED.max(count as u64 * self.means.run_cost())
        {
            let bench = Bench::open(self.benches);
            return add_pairs(set, [parts, partners], self.means, bench.missing, bench.marks);
        }
        for (parts, partners) in parts.as_chunks::<LANES>().0.iter().zip(partners.as_chunks().0) {
            let partners: &[u16; LANES] = partners;
            for (word, bits) in set[..shape.words].iter_mut().enumerate() {
                let mut reached = 0;
                for lane in 0..LANES {
                    reached |= bit_in_word(parts[lane] ^ partners[lane], word);
                }
                *bits |= reached;
            }
        }
    }

    /// Raises the candidate until it is the nimber of the heap after those in `known`.
    #[inline(always)]
    fn settle(
        &mut self,
        at: &mut Candidate,
        moves: Moves<'_>,
        known: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<()> {
        loop {
            if at.stage.get() == Stage::Seeking {
                ready!(self.seek(&mut at.value, moves, known, allowance));
                at.stage = Stage::Scanning.stored();
            }
            if !ready!(self.scan(at, moves, known, allowance)) {
                return Poll::Ready(());
            }
            *at = Candidate { value: at.value + 1, ..Candidate::zeroed() };
            if allowance.is_spent() {
                return Poll::Pending;
            }
        }
    }

    /// Raises `value` past those that the sets hold, and those of the moves that leave one heap.
    #[inline(always)]
    fn seek(
        &self,
        value: &mut usize,
        moves: Moves<'_>,
        known: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<()> {
        let (shape, heap) = (self.state.shape, known.len());
        while *value < 64 * shape.words {
            let (word, mut reached) = (*value / 64, (1 << (*value % 64)) - 1);
            for &take in moves.leaving_one {
                reached |= bit_in_word(known[heap - usize::from(take)], word);
            }
            for &take in moves.splitting {
                reached |= self.sets[shape.set_of(heap - usize::from(take)) + word];
            }
            allowance.charge(moves.leaving_one.len() + moves.splitting.len());
            *value = 64 * word + u64::trailing_ones(reached) as usize;
            if reached != u64::MAX {
                break;
            } else if allowance.is_spent() {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    /// Whether the candidate is reached by a split that the sets lack.
    #[inline(always)]
    fn scan(
        &mut self,
        at: &mut Candidate,
        moves: Moves<'_>,
        known: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<bool> {
        let Ok(value) = u16::try_from(at.value) else { return Poll::Ready(false) };
        let is_unkept = at.value >= 64 * self.state.shape.words
            || (value == 0 && moves.rules.splits_unequally());
        while let Some(&take) = moves.splitting.get(at.takes) {
            let rest = known.len() - usize::from(take);
            if is_unkept || self.state.survey.space.may_hide(rest, at.value) {
                // From the middle outward, since the sets have the splits with a small part.
                let left = moves.rules.largest_split(rest as u64) as usize - at.splits;
                let count = allowance.affords(left, COMPARED_A_UNIT).max(left.min(LANES));
                let larger = &known[rest - left..][..count];
                let found = find_split(larger, &known[left + 1 - count..=left], value);
                allowance.charge(found.unwrap_or(count).div_ceil(COMPARED_A_UNIT));
                if let Some(tried) = found {
                    let cost = if is_unkept { 0 } else { SCAN_START + at.splits + tried };
                    self.state.scanned = self.state.scanned.saturating_add(cost);
                    return Poll::Ready(true);
                } else if count < left {
                    at.splits += count;
                    return Poll::Pending;
                }
            }
            (at.takes, at.splits) = (at.takes + 1, 0);
        }
        Poll::Ready(false)
    }
}
