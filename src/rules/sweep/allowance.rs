//! A budget of steps, counted in smaller units by work that is cheap.

use super::{spend, steps};
use crate::rules::memory::Word;

/// A step is about this many moves marked, or nimbers compared, one by one.
const UNITS_A_STEP: usize = 16;

/// What is left of a slice. Work that holds one does a little before it first looks at it, and
/// keeps its place when it stops, so that the smallest budget still makes progress.
#[derive(Clone)]
pub(crate) struct Allowance {
    granted: usize,
    left: usize,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { granted: usize::MAX, left: usize::MAX };

    /// Lends `work` the budget, and takes off it what was used: at least a step.
    // Inlined, so that the allowance can live in registers.
    #[inline(always)]
    pub fn within<T>(budget: &mut u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let granted = steps(*budget).saturating_mul(UNITS_A_STEP);
        let mut allowance = Self { granted, left: granted };
        let result = work(&mut allowance);
        spend(budget, allowance.used().div_ceil(UNITS_A_STEP).max(1));
        result
    }

    /// What has been charged.
    pub const fn used(&self) -> usize {
        self.granted - self.left
    }

    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.left == 0
    }

    #[inline]
    pub const fn charge(&mut self, units: usize) {
        self.left = self.left.saturating_sub(units);
    }

    /// How many of `wanted` items can be paid for, at `each_unit` items a unit.
    #[inline]
    pub const fn affords(&self, wanted: usize, each_unit: usize) -> usize {
        let most = self.left.saturating_mul(each_unit);
        if wanted < most { wanted } else { most }
    }

    /// Zeroes more of `items`, from byte `done` on, at four words a unit. Returns whether all are
    /// zero now; `done` is then 0 again.
    #[inline]
    pub fn clear<W: Word>(&mut self, items: &mut [impl bytemuck::Pod], done: &mut usize) -> bool {
        let bytes_a_unit = 4 * size_of::<W>();
        let rest: &mut [u8] = &mut bytemuck::cast_slice_mut(items)[*done..];
        let count = self.affords(rest.len(), bytes_a_unit);
        rest[..count].fill(0);
        self.charge(count.div_ceil(bytes_a_unit));
        *done = if count == rest.len() { 0 } else { *done + count };
        count == rest.len()
    }
}
