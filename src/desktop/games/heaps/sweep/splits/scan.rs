//! Looks for one value among a rest's splits, at many splits an instruction.

use crate::desktop::room;
use crate::rules::sweep::Allowance;
use alloc::vec::Vec;

const RUN: usize = 64;
pub(super) const COMPARED_A_UNIT: usize = 8;

/// The nimbers of the smaller parts from the largest down, so that they lie as their partners do.
pub(super) struct Backward {
    nimbers: Vec<u16>,
    /// So many heaps are in place, at the end.
    heaps: usize,
}

impl Backward {
    pub fn new(heaps: usize) -> Option<Self> {
        Some(Self { nimbers: room::zeroed(heaps).ok()?, heaps: 0 })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nimbers)
    }

    /// Works towards having these heaps. Says whether it does.
    #[inline(always)]
    pub fn catch_up(&mut self, nimbers: &[u16], allowance: &mut Allowance) -> bool {
        let (new, end) = (&nimbers[self.heaps..], self.nimbers.len() - self.heaps);
        let new = &new[..allowance.affords(new.len(), COMPARED_A_UNIT)];
        self.nimbers[end - new.len()..end]
            .iter_mut()
            .rev()
            .zip(new)
            .for_each(|(it, new)| *it = *new);
        self.heaps += new.len();
        allowance.charge(new.len() / COMPARED_A_UNIT);
        self.heaps == nimbers.len()
    }

    /// Pairs the heaps from `largest` down with `larger`. If a pair has this nim-sum, it
    /// gives about how many were tried.
    #[inline(always)]
    pub fn find(&self, largest: usize, larger: &[u16], value: u16) -> Option<usize> {
        let smaller = &self.nimbers[self.nimbers.len() - 1 - largest..][..larger.len()];
        let has_value = |smaller: &[u16], larger: &[u16]| {
            smaller.iter().zip(larger).fold(false, |found, (a, b)| found | (a ^ b == value))
        };
        let ((smaller, small_tail), (larger, large_tail)) =
            (smaller.as_chunks::<RUN>(), larger.as_chunks::<RUN>());
        for run in 0..smaller.len().min(larger.len()) {
            if has_value(&smaller[run], &larger[run]) {
                return Some(RUN * (run + 1));
            }
        }
        has_value(small_tail, large_tail).then_some(RUN * smaller.len() + small_tail.len())
    }
}
