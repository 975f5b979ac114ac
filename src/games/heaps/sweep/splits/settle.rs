//! Finishes each rest's set with its middle and near splits, and finds each heap's
//! nimber from the sets.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::State;
use super::block::SCANS_REMEMBERED;
use super::group::{Bench, Group};
use crate::games::heaps::rules::{Digit, HeapRules, MAX_DIGITS};
use crate::games::heaps::sweep::Known;
use crate::games::heaps::sweep::mex::find_split;
use crate::games::heaps::sweep::reach::{Means, bit_in_word};
use crate::memory::stored_enum;
use crate::simd::{LANES, accelerated};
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
pub(super) type Takes = ArrayVec<u8, { MAX_DIGITS + 1 }>;

/// The rules must be ones that split, which take at most [`MAX_DIGITS`].
pub(super) fn takes(rules: HeapRules<'_>, allows: impl Fn(Digit) -> bool) -> Takes {
    debug_assert!(rules.can_split());
    let all = (0..).map_while(|index| rules.nth_take(index));
    all.filter(|&(_, digit)| allows(digit)).map(|(take, _)| take as u8).collect()
}

/// Blocks start past the longest code, so no move takes a whole heap.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub rules: HeapRules<'a>,
    pub leaving_one: &'a [u8],
    pub splitting: &'a [u8],
}

/// The part of the workspace that settling takes.
pub(super) struct Settler<'a> {
    pub state: &'a mut State,
    pub sets: &'a mut [u64],
    pub reversed: &'a [u16; LANES],
    pub means: Means,
    pub moves: Moves<'a>,
}

impl Settler<'_> {
    /// Adds heaps until the block or `nimbers` ends, the allowance is spent, or a nimber is past
    /// what the sets keep.
    pub fn settle_block(
        &mut self,
        known: &mut Known,
        nimbers: &mut [u16],
        bench: &mut Bench<'_>,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let (end, values) = (self.state.block.end, 64 * self.state.shape.words);
        accelerated(
            #[inline(always)]
            || {
                while known.heaps < nimbers.len() && known.largest < values && !allowance.is_spent()
                {
                    let (heap, rest) = (known.heaps, self.state.next_rest);
                    if rest <= heap {
                        if rest == end {
                            break;
                        }
                        self.finish_set(&nimbers[..rest], bench, allowance);
                        self.state.next_rest += 1;
                    }
                    // A new workspace first makes the sets that the longest take needs.
                    if rest >= heap {
                        let mut candidate = self.state.candidate;
                        if self.settle(&mut candidate, &nimbers[..heap], allowance).is_pending() {
                            self.state.candidate = candidate;
                            break;
                        }
                        known.push(nimbers, candidate.value)?;
                        self.state.candidate = Candidate::zeroed();
                        self.state.scanned -= self.state.scanned / SCANS_REMEMBERED;
                    }
                }
                Ok(())
            },
        )
    }

    /// Finishes the set of the rest after these heaps.
    #[inline(always)]
    fn finish_set(&mut self, nimbers: &[u16], bench: &mut Bench<'_>, allowance: &mut Allowance) {
        /// With more words, it is faster to sift the splits and mark what gets through.
        const MOST_WORDS_SHIFTED: usize = 2;
        let (shape, means, rest) = (self.state.shape, self.means, nimbers.len());
        let sets = &mut self.sets[shape.set_of(rest)..];
        if rest.is_multiple_of(LANES) && rest > self.state.block.cutoff {
            let middle = LANES..self.state.block.close_splits(rest);
            allowance.charge(middle.len() * LANES / 4);
            let sets = &mut sets[..LANES * shape.stride];
            Group { shape, means, nimbers, first: rest, sets }.add_middle(middle, bench);
        }
        allowance.charge(LANES);
        let partners: &[u16; LANES] = nimbers.last_chunk().expect("blocks start far on");
        let set = &mut sets[..shape.stride];
        if shape.words > MOST_WORDS_SHIFTED {
            means.add_pairs(set, [self.reversed, partners], bench.missing, bench.marks);
        } else {
            for (word, bits) in set[..shape.words].iter_mut().enumerate() {
                let mut reached = 0;
                for (part, partner) in self.reversed.iter().zip(partners) {
                    reached |= bit_in_word(part ^ partner, word);
                }
                *bits |= reached;
            }
        }
        if self.moves.rules.splits_unequally() {
            // The 0 may have come from two equal heaps.
            set[0] &= !1;
        }
    }

    /// Raises the candidate until it is the nimber of the heap after those in `known`.
    #[inline(always)]
    fn settle(&mut self, at: &mut Candidate, known: &[u16], allowance: &mut Allowance) -> Poll<()> {
        loop {
            if at.stage.get() == Stage::Seeking {
                ready!(self.seek(&mut at.value, known, allowance));
                at.stage = Stage::Scanning.stored();
            }
            if !ready!(self.scan(at, known, allowance)) {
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
    fn seek(&self, value: &mut usize, known: &[u16], allowance: &mut Allowance) -> Poll<()> {
        let (shape, heap) = (self.state.shape, known.len());
        while *value < 64 * shape.words {
            let (word, mut reached) = (*value / 64, (1 << (*value % 64)) - 1);
            for &take in self.moves.leaving_one {
                reached |= bit_in_word(known[heap - usize::from(take)], word);
            }
            for &take in self.moves.splitting {
                reached |= self.sets[shape.set_of(heap - usize::from(take)) + word];
            }
            allowance.charge(self.moves.leaving_one.len() + self.moves.splitting.len());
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
    fn scan(&mut self, at: &mut Candidate, known: &[u16], allowance: &mut Allowance) -> Poll<bool> {
        let Ok(value) = u16::try_from(at.value) else { return Poll::Ready(false) };
        let is_unkept = at.value >= 64 * self.state.shape.words
            || (value == 0 && self.moves.rules.splits_unequally());
        while let Some(&take) = self.moves.splitting.get(at.takes) {
            let rest = known.len() - usize::from(take);
            if is_unkept || self.state.survey.space.may_hide(rest, at.value) {
                // From the middle outward, since the sets have the splits with a small part.
                let left = self.moves.rules.largest_split(rest as u64) as usize - at.splits;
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
