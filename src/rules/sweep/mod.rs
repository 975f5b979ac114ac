//! What all sweeps share. A sweep fills a table in lent memory from the smallest position up.
//!
//! Each game's own is in its folder. They know no `Game`, so `build.rs` mounts them too.

mod allowance;
mod footprint;

use crate::rules::value::{Convention, Nimber, Outcome};
pub(crate) use allowance::Allowance;
pub(crate) use footprint::Footprint;

/// What the solver needs from a [sweep](crate::Sweep).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Need {
    /// The nimber.
    Nimber,
    /// The outcome. In normal play the nimber serves too.
    Outcome(Convention),
}

/// What a [sweep](crate::Sweep) has so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Swept {
    /// The sweep cannot answer this: search instead.
    Unavailable,
    /// The budget is spent.
    Pending(Progress),
    /// The position's nimber.
    Nimber(Nimber),
    /// The position's outcome, in the convention that was asked for.
    Outcome(Outcome),
}

/// How far a sweep has come, in entries of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Progress {
    done: usize,
    total: usize,
}

impl Progress {
    /// `done` entries of `total`.
    pub const fn new(done: usize, total: usize) -> Self {
        Self { done, total }
    }

    /// The entries filled.
    pub const fn done(self) -> usize {
        self.done
    }

    /// The entries needed; `usize::MAX` if they do not fit, so that only a period can answer.
    pub const fn total(self) -> usize {
        self.total
    }
}

/// Marks a table as new. Every table starts with a field that is zero until it is set up.
pub(crate) fn reset(table: &mut [u8]) {
    table.iter_mut().take(16).for_each(|byte| *byte = 0);
}

/// A budget as a count. A narrow processor cannot count them all, and so may stop early.
#[inline]
pub(crate) fn steps(budget: u32) -> usize {
    usize::try_from(budget).unwrap_or(usize::MAX)
}

#[inline]
pub(crate) fn spend(budget: &mut u32, work: usize) {
    *budget = budget.saturating_sub(u32::try_from(work).unwrap_or(u32::MAX));
}
