//! Bottom-up engines that fill a lent table. They know no `Game`, so `build.rs` mounts them too.

mod allowance;
pub(crate) mod chomp_nimbers;
pub(crate) mod chomp_outcomes;
pub(crate) mod chomp_rank;
mod chomp_sets;
pub(crate) mod heap_mex;
pub(crate) mod heaps;
pub(crate) mod period;
mod split_index;
pub(crate) mod wythoff;

use crate::nimber::{Convention, Nimber, Outcome};
use bytemuck::Pod;

/// What the solver needs from [`Game::sweep`](crate::Game::sweep).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Need {
    /// The nimber.
    Nimber,
    /// The outcome. In normal play the nimber serves too.
    Outcome(Convention),
}

/// What [`Game::sweep`](crate::Game::sweep) has so far.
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

    /// The entries needed; `usize::MAX` if they do not fit, so that only a period can give the answer.
    pub const fn total(self) -> usize {
        self.total
    }
}

/// Defines an enum, and a form of it that can lie in lent bytes. Zeroed bytes are the first variant.
macro_rules! stored_enum {
    (
        $(#[$doc:meta])*
        $visibility:vis enum $name:ident in $stored:ident($integer:ty) {
            $(#[$first_doc:meta])* $first:ident, $($(#[$variant_doc:meta])* $variant:ident,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $(#[$first_doc])* $first,
            $($(#[$variant_doc])* $variant,)*
        }

        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        $visibility struct $stored($integer);

        impl $name {
            #[inline]
            pub const fn stored(self) -> $stored {
                $stored(self as $integer)
            }
        }

        impl $stored {
            #[inline]
            pub const fn get(self) -> $name {
                $(if self.0 == $name::$variant as $integer {
                    return $name::$variant;
                })*
                $name::$first
            }
        }
    };
}

use stored_enum;

/// Marks a table as new. Every header starts with a word that is zero until the table is set up.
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

/// The bytes that `count` aligned values take at the front of `memory`.
#[inline]
fn span<T>(memory: &[u8], count: usize) -> Option<core::ops::Range<usize>> {
    let start = memory.as_ptr().addr().wrapping_neg() % align_of::<T>();
    Some(start..count.checked_mul(size_of::<T>())?.checked_add(start)?)
}

/// Takes `count` aligned values off the front of `memory`.
#[inline]
pub(crate) fn carve<'m, T: Pod>(memory: &mut &'m mut [u8], count: usize) -> Option<&'m mut [T]> {
    let span = span::<T>(memory, count)?;
    bytemuck::try_cast_slice_mut(memory.split_off_mut(..span.end)?.get_mut(span)?).ok()
}

#[inline]
pub(crate) fn carve_one<'m, T: Pod>(memory: &mut &'m mut [u8]) -> Option<&'m mut T> {
    carve(memory, 1)?.first_mut()
}

/// [`carve`], to read.
#[inline]
pub(crate) fn view<'m, T: Pod>(memory: &mut &'m [u8], count: usize) -> Option<&'m [T]> {
    let span = span::<T>(memory, count)?;
    bytemuck::try_cast_slice(memory.split_off(..span.end)?.get(span)?).ok()
}
