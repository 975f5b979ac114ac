//! Proofs that a heap game's nimbers repeat.
//!
//! Both theorems come to one test: do the last `window` nimbers occur again, `length` heaps
//! earlier? In a subtraction game a nimber depends only on the heaps that one move can reach, so
//! the window is the largest take. For an octal game, Guy and Smith's bound makes it half of the
//! heaps and the largest take together.
//!
//! The window slides back by a rolling hash (Karp and Rabin), which takes linear time and no
//! memory. A hash proves nothing: each match is then compared nimber by nimber.
//!
//! For example, taking 1 or 2 gives 0, 1, 2, 0, 1. The window is 2, and the last two nimbers occur
//! again 3 heaps earlier. All that follows them repeats too, so the period is 3.

use crate::rules::games::heaps::rules::{HeapRules, Kind};
use crate::rules::memory::{Word, stored_enum};
use crate::rules::sweep::Allowance;
use bytemuck::{Pod, Zeroable};
use core::task::Poll;

/// A proved period: from heap `preperiod` on, heaps that differ by `length` have the same nimber.
/// Both are the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Period {
    preperiod: usize,
    length: usize,
}

impl Period {
    pub(crate) const fn new(preperiod: usize, length: usize) -> Option<Self> {
        if length == 0 { None } else { Some(Self { preperiod, length }) }
    }

    /// The first heap of the repeating part, counting from heap 0.
    pub const fn preperiod(self) -> usize {
        self.preperiod
    }

    /// The number of heaps that repeat.
    pub const fn length(self) -> usize {
        self.length
    }

    /// The smallest heap that this period gives the same nimber as `heap`.
    pub(crate) const fn reduce(self, heap: u64) -> usize {
        let Some(beyond) = heap.checked_sub(self.preperiod as u64) else { return heap as usize };
        match beyond.checked_rem(self.length as u64) {
            Some(offset) => self.preperiod + offset as usize,
            None => 0,
        }
    }
}

/// Whether this kind of game has a theorem that proves a period from finitely many heaps.
pub(crate) const fn is_provable(rules: HeapRules<'_>) -> bool {
    matches!(rules.0, Kind::Octal { .. } | Kind::Subtraction { .. })
}

/// The least period that these nimbers, of heaps 0 and up, prove.
pub(crate) const fn prove(rules: HeapRules<'_>, nimbers: &[u16]) -> Option<Period> {
    let mut proof = Proof::NEW;
    loop {
        if let Poll::Ready(period) =
            proof.resume::<usize>(rules, nimbers, &mut { Allowance::UNLIMITED })
        {
            return period;
        }
    }
}

const MULTIPLIER: usize = 0x9E37_79B9_7F4A_7C15_u64 as usize;

stored_enum! {
    enum Stage in StoredStage(usize) {
        /// Finds the largest take, and from it the window.
        Measuring,
        /// Hashes the last window.
        Hashing,
        /// Looks for an earlier window with that hash.
        Sliding,
        /// Counts the heaps, from the last back, that repeat at that distance.
        Comparing,
    }
}

/// An attempt at a proof, which can stop anywhere. It starts as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Proof {
    stage: StoredStage,
    /// The takes or the nimbers that this stage has been through.
    done: usize,
    largest_take: usize,
    /// How far back the sliding window is.
    length: usize,
    last_hash: usize,
    sliding_hash: usize,
    /// What a nimber has been multiplied by when it leaves the window.
    leaving_weight: usize,
}

impl Proof {
    pub const NEW: Self = Self {
        stage: Stage::Measuring.stored(),
        done: 0,
        largest_take: 0,
        length: 0,
        last_hash: 0,
        sliding_hash: 0,
        leaving_weight: 0,
    };

    /// Goes on with the same rules and nimbers. The result is the least period that they prove.
    pub const fn resume<W: Word>(
        &mut self,
        rules: HeapRules<'_>,
        nimbers: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<Option<Period>> {
        let heaps = nimbers.len();
        while is_provable(rules) {
            if allowance.is_spent() {
                return Poll::Pending;
            }
            let window = match rules.0 {
                Kind::Octal { .. } => usize::midpoint(heaps, self.largest_take + 1),
                _ => self.largest_take,
            };
            match self.stage.get() {
                Stage::Measuring => self.measure(rules, heaps, allowance),
                Stage::Hashing | Stage::Sliding if window >= heaps - self.length => break,
                Stage::Hashing => self.hash(nimbers, window, allowance),
                Stage::Sliding => self.slide::<W>(nimbers, window, allowance),
                Stage::Comparing if !self.compare(nimbers, allowance) => {}
                Stage::Comparing => {
                    let (repeats, start) = (self.done, heaps - self.length - self.done);
                    // Heap 0 is no heap, so Guy and Smith's argument starts at heap 1.
                    let starts_too_soon = matches!(rules.0, Kind::Octal { .. })
                        && start == 0
                        && repeats < self.largest_take + self.length + 2;
                    if repeats >= window && !starts_too_soon {
                        return Poll::Ready(Period::new(start, self.length));
                    }
                    self.enter(Stage::Sliding);
                }
            }
        }
        Poll::Ready(None)
    }

    const fn enter(&mut self, stage: Stage) {
        (self.stage, self.done) = (stage.stored(), 0);
    }

    /// A take of more than `heaps` counts as `heaps`, which is as much too large for a proof.
    const fn measure(&mut self, rules: HeapRules<'_>, heaps: usize, allowance: &mut Allowance) {
        allowance.charge(1);
        let Some((take, digit)) = rules.nth_take(self.done) else {
            self.leaving_weight = 1;
            return self.enter(Stage::Hashing);
        };
        if digit.allows_a_move() && take > self.largest_take as u64 {
            self.largest_take = if take < heaps as u64 { take as usize } else { heaps };
        }
        self.done += 1;
    }

    const fn hash(&mut self, nimbers: &[u16], window: usize, allowance: &mut Allowance) {
        while self.done < window && !allowance.is_spent() {
            self.last_hash =
                self.last_hash.wrapping_mul(MULTIPLIER).wrapping_add(from_last(nimbers, self.done));
            self.leaving_weight = self.leaving_weight.wrapping_mul(MULTIPLIER);
            self.done += 1;
            allowance.charge(1);
        }
        if self.done == window {
            self.sliding_hash = self.last_hash;
            self.enter(Stage::Sliding);
        }
    }

    const fn slide<W: Word>(&mut self, nimbers: &[u16], window: usize, allowance: &mut Allowance) {
        while self.length + window < nimbers.len() && !allowance.is_spent() {
            let leaving = from_last(nimbers, self.length).wrapping_mul(self.leaving_weight);
            let change = from_last(nimbers, self.length + window).wrapping_sub(leaving);
            self.sliding_hash = self.sliding_hash.wrapping_mul(MULTIPLIER).wrapping_add(change);
            self.length += 1;
            allowance.charge(1);
            // Only the bits of a `W` last from slice to slice. No higher bit affects them.
            if (self.sliding_hash ^ self.last_hash) & W::MAX == 0 {
                return self.enter(Stage::Comparing);
            }
        }
    }

    /// Returns whether the run of repeats has ended.
    const fn compare(&mut self, nimbers: &[u16], allowance: &mut Allowance) -> bool {
        while !allowance.is_spent() {
            let earlier = self.done + self.length;
            if earlier == nimbers.len()
                || from_last(nimbers, self.done) != from_last(nimbers, earlier)
            {
                return true;
            }
            self.done += 1;
            allowance.charge(1);
        }
        false
    }
}

#[inline]
const fn from_last(nimbers: &[u16], back: usize) -> usize {
    nimbers[nimbers.len() - 1 - back] as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_is_proved_once_a_whole_window_repeats() {
        let rules = HeapRules::subtraction(&[1, 2]).unwrap();
        assert_eq!(prove(rules, &[0, 1, 2, 0]), None);
        assert_eq!(prove(rules, &[0, 1, 2, 0, 1]), Period::new(0, 3));
    }
}
