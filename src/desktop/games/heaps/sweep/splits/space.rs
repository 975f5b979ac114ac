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

/// A list of more than one heap in this many would save too little.
pub(super) const HEAPS_A_RARE_ONE: usize = 4;

/// Which heaps are rare. With a mask of 0 there is no sparse space, and every split is tried.
#[derive(Default)]
pub(super) struct Space {
    mask: usize,
    rare_side: usize,
    /// Until the mask is chosen, how many heaps have each key.
    counts: Vec<i32>,
    /// The heaps that are counted, and after that those that the list covers.
    done: usize,
    /// In rising order.
    pub rare: Vec<u32>,
}

#[inline]
const fn key(heap: usize, nimber: usize) -> usize {
    2 * nimber + heap % 2
}

/// The Walsh-Hadamard transform, of a power of two of numbers.
pub(crate) fn transform<T: Copy + Add<Output = T> + Sub<Output = T>>(sums: &mut [T]) {
    for bit in (0..sums.len().ilog2()).map(|bit| 1 << bit) {
        for low in (0..sums.len()).filter(|low| low & bit == 0) {
            (sums[low], sums[low | bit]) =
                (sums[low] + sums[low | bit], sums[low] - sums[low | bit]);
        }
    }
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
        self.exists() && self.side(rest, value) == 0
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
            self.choose(takes);
        }
        false
    }

    /// Takes the mask that leaves the fewest heaps rare.
    fn choose(&mut self, takes: &[u8]) {
        let (mut sums, heaps) = (core::mem::take(&mut self.counts), self.done);
        transform(&mut sums);
        let [has_even, has_odd] = [0, 1].map(|parity| takes.iter().any(|take| take % 2 == parity));
        // The parity's bit can count only if all takes that split have one parity.
        let masks = (1..sums.len()).filter(|mask| mask % 2 == 0 || !(has_even && has_odd));
        let spaces = masks.map(|mask| {
            let rare_side = usize::from(mask % 2 == 1 && has_odd);
            let more_common = if rare_side == 0 { -sums[mask] } else { sums[mask] };
            (heaps.saturating_add_signed(-more_common as isize) / 2, mask, rare_side)
        });
        // The list needs room to grow.
        let sparsest =
            spaces.min().filter(|(rare, ..)| rare + rare / 2 < 2 * heaps / HEAPS_A_RARE_ONE);
        (_, self.mask, self.rare_side) = sparsest.unwrap_or_default();
        self.done = 1;
    }
}
