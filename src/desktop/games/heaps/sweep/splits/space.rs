//! Finds a game's sparse space, if it has one that saves time, and lists the rare heaps.
//!
//! A heap's *key* is its nimber with the heap's parity as one more bit, so the keys of a split's
//! parts add up to the key of its rest and value. A mask sorts keys into those that have an even
//! and an odd number of its bits. Two heaps from one side give an even key, so the game's nimbers
//! tend to the side that such splits miss, and the other side is rare. The Walsh-Hadamard transform
//! of the keys' counts gives the difference between the two sides, for every mask at once.
//!
//! Any mask gives right nimbers. A poor one only has more rare heaps.

use crate::rules::sweep::Allowance;
use alloc::{vec, vec::Vec};
use core::ops::{Add, Sub};

/// To scan a rest's splits costs as much as to mark one value for every so many heaps.
const HEAPS_A_SCANNED_MARK: usize = 24;

/// Which heaps are rare. With a mask of 0 there is no sparse space, and any value may hide.
#[derive(Default)]
pub(super) struct Space {
    mask: usize,
    rare_side: usize,
    /// Until the mask is chosen, how many heaps have each key.
    counts: Vec<i32>,
    /// The heaps that are counted, and after that those that the list covers.
    done: usize,
    /// The steps of the transform that are done, and then of the look at each mask.
    weighed: usize,
    /// Of the masks so far, the one that leaves the fewest heaps rare: those, it and its rare side.
    sparsest: Option<(usize, usize, usize)>,
    /// In rising order.
    pub rare: Vec<u32>,
}

#[inline]
const fn key(heap: usize, nimber: usize) -> usize {
    2 * nimber + heap % 2
}

/// The Walsh-Hadamard transform, of a power of two of numbers.
pub(crate) fn transform<T: Copy + Add<Output = T> + Sub<Output = T>>(sums: &mut [T]) {
    (0..butterflies(sums.len())).for_each(|index| butterfly(sums, index));
}

/// The steps of a transform of so many numbers.
const fn butterflies(numbers: usize) -> usize {
    numbers / 2 * numbers.ilog2() as usize
}

/// One of those steps, which puts the sum and the difference of two numbers in their places.
#[inline]
fn butterfly<T: Copy + Add<Output = T> + Sub<Output = T>>(sums: &mut [T], index: usize) {
    let pairs = sums.len() / 2;
    let (bit, pair) = (1 << (index >> pairs.ilog2()), index & (pairs - 1));
    let low = 2 * pair - (pair & (bit - 1));
    (sums[low], sums[low | bit]) = (sums[low] + sums[low | bit], sums[low] - sums[low | bit]);
}

impl Space {
    pub fn new(values: usize) -> Self {
        // Heap 0 is no part of any split.
        Self { counts: vec![0; 2 * values], done: 1, ..Self::default() }
    }

    #[inline]
    pub const fn exists(&self) -> bool {
        self.mask != 0
    }

    #[inline]
    const fn side(&self, heap: usize, nimber: usize) -> usize {
        (key(heap, nimber) & self.mask).count_ones() as usize % 2
    }

    /// Whether this rest could reach this value by a split that has no rare part.
    #[inline]
    pub const fn may_hide(&self, rest: usize, value: usize) -> bool {
        self.side(rest, value) == 0
    }

    /// Works towards a list of the rare ones among these heaps. Says whether it is there.
    #[inline(always)]
    pub fn catch_up(&mut self, nimbers: &[u16], takes: &[u8], allowance: &mut Allowance) -> bool {
        let first = self.done.min(nimbers.len());
        let heaps = first..first + allowance.affords(nimbers.len() - first, 1);
        allowance.charge(heaps.len());
        self.done = self.done.max(heaps.end);
        if self.counts.is_empty() {
            for heap in heaps {
                if self.exists() && self.side(heap, nimbers[heap].into()) == self.rare_side {
                    self.rare.push(heap as u32);
                }
            }
            return self.done >= nimbers.len();
        }
        heaps.for_each(|heap| self.counts[key(heap, nimbers[heap].into())] += 1);
        if self.done == nimbers.len() {
            self.choose(takes, allowance);
        }
        false
    }

    /// Works towards the mask that leaves the fewest heaps rare.
    fn choose(&mut self, takes: &[u8], allowance: &mut Allowance) {
        let (sums, heaps) = (&mut self.counts, self.done);
        let [has_even, has_odd] = [0, 1].map(|parity| takes.iter().any(|take| take % 2 == parity));
        let (first_mask, first) = (butterflies(sums.len()), self.weighed);
        let end = first_mask + sums.len();
        self.weighed += allowance.affords(end - first, 1).max(1);
        allowance.charge(self.weighed - first);
        for step in first..self.weighed {
            match step.checked_sub(first_mask) {
                None => butterfly(sums, step),
                // The parity's bit can count only if all takes that split have one parity.
                Some(mask) if mask == 0 || (mask % 2 == 1 && has_even && has_odd) => {}
                Some(mask) => {
                    let rare_side = usize::from(mask % 2 == 1 && has_odd);
                    let more_common = if rare_side == 0 { -sums[mask] } else { sums[mask] };
                    let rare = heaps.saturating_add_signed(-more_common as isize) / 2;
                    self.sparsest =
                        self.sparsest.into_iter().chain([(rare, mask, rare_side)]).min();
                }
            }
        }
        if self.weighed == end {
            // Each rare heap costs a mark. With no list, the nimber costs a whole scan, and each
            // smaller value a part of one that is the longer, the fewer heaps are rare.
            let scan = heaps / HEAPS_A_SCANNED_MARK;
            let is_sparse = |rare| rare < (heaps / 3).min(scan + sums.len() / 16 * scan.isqrt());
            let sparsest = self.sparsest.filter(|&(rare, ..)| is_sparse(rare));
            (_, self.mask, self.rare_side) = sparsest.unwrap_or_default();
            (self.counts, self.done) = (Vec::new(), 1);
        }
    }
}
