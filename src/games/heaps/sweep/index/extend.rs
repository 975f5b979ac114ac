//! Settles each heap: the values that the index does not show it to reach are checked, in rising
//! order, against the moves that the index has not seen.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::shifting::Tried;
use super::{BLOCK, NEAR, SplitIndex, Status};
use crate::games::heaps::rules::{Digit, HeapRules, MAX_DIGITS};
use crate::games::heaps::sweep::Known;
use crate::games::heaps::sweep::mex::{MoveCursor, RUN};
use crate::memory::stored_enum;
use crate::sweep::Allowance;
use crate::value::Error;
use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use core::task::{Poll, ready};

stored_enum! {
    enum Stage in StoredStage(usize) {
        Starting,
        /// Asks the index for the next value that may be missed.
        Seeking,
        /// Looks for this value among all the heap's splits.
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
    moves: MoveCursor,
}

/// The numbers that a move may take while leaving the rest in a given way.
type Takes = ArrayVec<u8, { MAX_DIGITS + 1 }>;

/// The rules must be ones that split, which take at most [`MAX_DIGITS`].
fn takes(rules: HeapRules<'_>, allows: impl Fn(Digit) -> bool) -> Takes {
    debug_assert!(rules.can_split());
    let all = (0..).map_while(|index| rules.nth_take(index));
    all.filter(|&(_, digit)| allows(digit)).map(|(take, _)| take as u8).collect()
}

/// The index starts past the longest code, so no move takes a whole heap.
struct Moves<'a> {
    rules: HeapRules<'a>,
    leaving_one: Takes,
    splitting: Takes,
}

impl SplitIndex<'_> {
    /// Adds heaps until `nimbers` is full or the allowance is spent, or says why the index must go.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        rules: HeapRules<'_>,
        known: &mut Known,
        nimbers: &mut [u16],
        allowance: &mut Allowance,
    ) -> Result<Status, Error> {
        let moves = Moves {
            rules,
            leaving_one: takes(rules, Digit::leaves_one),
            splitting: takes(rules, Digit::leaves_two),
        };
        while known.heaps < nimbers.len() && !allowance.is_spent() {
            let block = known.heaps / BLOCK * BLOCK;
            if block != self.state.block {
                if let Err(status) = self.start_block(&nimbers[..block], allowance) {
                    return Ok(status);
                }
                continue;
            }
            let mut candidate = self.state.candidate;
            let Poll::Ready(()) =
                self.settle(&mut candidate, &moves, &nimbers[..known.heaps], allowance)
            else {
                self.state.candidate = candidate;
                break;
            };
            self.state.candidate = Candidate::zeroed();
            known.push(nimbers, candidate.value)?;
        }
        Ok(Status::Built)
    }

    /// Raises the candidate until it is the nimber of the heap after those in `known`.
    #[inline(always)]
    fn settle(
        &mut self,
        at: &mut Candidate,
        moves: &Moves<'_>,
        known: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<()> {
        let (heap, splitting) = (known.len(), moves.splitting.as_slice());
        while !allowance.is_spent() {
            let next = match at.stage.get() {
                // The index would take Grundy's split into equal heaps for a 0.
                Stage::Starting if moves.rules.splits_unequally() => Stage::Scanning,
                Stage::Starting | Stage::Seeking => {
                    let tried;
                    (at.value, tried) =
                        ready!(self.next_unreached(splitting, heap, at.value, allowance));
                    let Ok(value) = u16::try_from(at.value) else { return Poll::Ready(()) };
                    allowance.charge(8 * splitting.len());
                    let is_reached = moves
                        .leaving_one
                        .iter()
                        .any(|&take| known[heap - usize::from(take)] == value)
                        || (tried == Tried::EveryPair
                            && self.is_reached_in_block(splitting, known, value));
                    at.value += usize::from(is_reached);
                    match tried {
                        _ if is_reached => Stage::Seeking,
                        Tried::EveryPair => return Poll::Ready(()),
                        Tried::SomePairs => Stage::Scanning,
                    }
                }
                Stage::Scanning => {
                    if !ready!(at.moves.scan(moves.rules, known, (at.value as u16, 1), allowance)) {
                        return Poll::Ready(());
                    }
                    at.value += 1;
                    Stage::Seeking
                }
            };
            at.stage = next.stored();
        }
        Poll::Pending
    }

    /// Whether a split whose larger heap is in this block, and so not indexed yet, has this value.
    // Plain loops, as an iterator's method would be compiled apart, without vector instructions.
    #[inline(always)]
    fn is_reached_in_block(&self, takes: &[u8], known: &[u16], value: u16) -> bool {
        for &take in takes {
            let count = (known.len() % BLOCK).saturating_sub(take.into()).next_multiple_of(RUN);
            let large =
                known[known.len() - usize::from(take) - count..][..count].as_chunks::<RUN>().0;
            let small = self.reversed[NEAR - count..].as_chunks::<RUN>().0;
            for run in (0..small.len().min(large.len())).rev() {
                let mut is_found = false;
                for i in 0..RUN {
                    is_found |= small[run][i] ^ large[run][i] == value;
                }
                if is_found {
                    return true;
                }
            }
        }
        false
    }
}
