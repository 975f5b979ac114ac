//! The integers that a game may keep a set of pins or vertices in.

use crate::rules::Pack;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of small numbers, with a bit for each. It cannot be named outside the crate.
pub trait Bits:
    Pack + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// How many members it has room for.
    const BITS: u32;
    /// The empty set.
    const NONE: Self;
    /// The set of just 0.
    const FIRST: Self;

    /// Each member raised by `places`; those that leave the integer are dropped.
    fn raised(self, places: u32) -> Self;
    /// The set without its least member.
    fn without_first(self) -> Self;
    /// The least member, if there is any.
    fn least(self) -> u8;
    /// How many members it has.
    fn count(self) -> u32;

    /// The least member that is above `after`.
    #[inline]
    fn next_member(self, after: Option<u8>) -> Option<u8> {
        let later = self & (!Self::NONE).raised(after.map_or(0, |last| u32::from(last) + 1));
        (later != Self::NONE).then(|| later.least())
    }

    /// The set of all that are below `count`.
    #[inline]
    fn below(count: u32) -> Self {
        !(!Self::NONE).raised(count)
    }
}

/// `u8`, `u16`, `u32` or `u64`, as a set. It cannot be named outside the crate.
pub trait BitRow: Bits {
    /// Each member lowered by `places`; those below 0 are dropped.
    fn lowered(self, places: u32) -> Self;
    /// The set without its lowest run of consecutive members.
    fn without_first_run(self) -> Self;
    /// The members that it has room for.
    fn from_u32(members: u32) -> Self;

    /// Whether 0 is a member.
    #[inline]
    fn has_first(self) -> bool {
        self & Self::FIRST != Self::NONE
    }
}

macro_rules! bits {
    ($($integer:ty)*) => {$(
        impl Bits for $integer {
            const BITS: u32 = <$integer>::BITS;
            const NONE: Self = 0;
            const FIRST: Self = 1;

            #[inline]
            fn raised(self, places: u32) -> Self {
                self.unbounded_shl(places)
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn least(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
        }

        impl BitRow for $integer {
            #[inline]
            fn lowered(self, places: u32) -> Self {
                self.unbounded_shr(places)
            }

            #[inline]
            fn without_first_run(self) -> Self {
                // The carry clears the run.
                self & self.wrapping_add(self & self.wrapping_neg())
            }

            #[inline]
            fn from_u32(members: u32) -> Self {
                members as Self
            }
        }
    )*};
}

bits!(u8 u16 u32 u64);
