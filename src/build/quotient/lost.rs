//! Works out exactly which sums of some kinds of part are lost, however many copies they hold.
//!
//! Take the last kind, and the sums with `n` copies of it. A move in one of those copies leads to
//! `n - 1` copies, whose lost sums are known. So it is known which sums such a move wins, and what
//! is left is the same problem with one kind fewer: which sums are lost, given a set that is won
//! *from outside*? The answer for `n` copies depends only on that for `n - 1` and on the slice of
//! the outside wins. Once that pair comes round again, the slices repeat for ever, so nothing is
//! guessed. Misère play enters only at the top, where the empty sum is won from outside.
//!
//! If the quotient is finite, the sets that arise are finitely many, so this ends.

use super::QuotientLimit;
use super::limits::{MOST_COPIES, Watch};
use super::sets::{ALL, EMPTY, Made, Operation, Set, Sets};
use std::vec::Vec;

/// For each move in a part, the kinds of the parts that it leaves. They are all earlier kinds.
pub(super) type Options = Vec<Vec<usize>>;

pub(super) struct LostSums<'a, 'w> {
    pub sets: &'a mut Sets,
    /// What `sets` remembers holds only as long as these are added to, and not changed.
    pub kinds: &'a [Options],
    pub watch: &'a mut Watch<'w>,
}

impl LostSums<'_, '_> {
    pub fn in_misere_play(&mut self) -> Made {
        self.sets.clear_pending();
        let mut nothing = ALL;
        for kinds in 1..=self.kinds.len() {
            nothing = self.sets.with_slices(kinds, 1, &[nothing, EMPTY])?;
        }
        self.lost(self.kinds.len(), nothing)
    }

    /// The lost sums of the first `kinds` kinds, if those in `won` are won from outside.
    fn lost(&mut self, kinds: usize, won: Set) -> Made {
        if won == ALL {
            return Ok(EMPTY);
        } else if kinds == 0 {
            return Ok(ALL);
        } else if let Some(known) = self.sets.recall(Operation::Lost, won, kinds) {
            return Ok(known);
        }
        let (shape, mut slices) = (self.sets.shape(won, kinds), Vec::with_capacity(8));
        let mut won_in_last = EMPTY;
        let start = loop {
            let copies = slices.len();
            let outside = self.sets.slice(won, shape, copies);
            let either = self.sets.union(outside, won_in_last, self.watch)?;
            let slice = self.lost(kinds - 1, either)?;
            let is_repeat = |&earlier: &usize| {
                slices[earlier] == slice && shape.phase(earlier) == shape.phase(copies)
            };
            if let Some(start) = (0..copies).find(is_repeat) {
                break start;
            } else if copies == MOST_COPIES {
                return Err(QuotientLimit::Copies);
            }
            slices.push(slice);
            won_in_last = self.winning(kinds - 1, slice)?;
        };
        let lost = self.sets.with_slices(kinds, start, &slices)?;
        self.sets.remember(Operation::Lost, won, kinds, lost)
    }

    /// The sums beside which a part of this kind has a move into `lost`.
    fn winning(&mut self, kind: usize, lost: Set) -> Made {
        if let Some(known) = self.sets.recall(Operation::Winning, lost, kind) {
            return Ok(known);
        }
        let mut winning = EMPTY;
        for option in &self.kinds[kind] {
            let mut beside_option = lost;
            for &part in option.iter().rev() {
                beside_option = self.sets.beside(beside_option, part, self.watch)?;
            }
            winning = self.sets.union(winning, beside_option, self.watch)?;
        }
        self.sets.remember(Operation::Winning, lost, kind, winning)
    }
}
