//! A set of up to 256 vertices.

use crate::rules::games::bits::Bits;
use crate::rules::memory::impl_pack;
use core::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WideSet {
    low: u128,
    high: u128,
}

impl_pack!(WideSet { low: u128, high: u128 });

macro_rules! by_halves {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for WideSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for WideSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl Bits for WideSet {
    const BITS: u32 = 256;
    const NONE: Self = Self { low: 0, high: 0 };
    const FIRST: Self = Self { low: 1, high: 0 };

    #[inline]
    fn raised(self, places: u32) -> Self {
        let carried = match places.checked_sub(u128::BITS) {
            Some(further) => self.low.unbounded_shl(further),
            None => self.low.unbounded_shr(u128::BITS - places),
        };
        Self {
            low: self.low.unbounded_shl(places),
            high: self.high.unbounded_shl(places) | carried,
        }
    }

    #[inline]
    fn without_first(self) -> Self {
        let high = self.high.wrapping_sub((self.low == 0).into());
        self & Self { low: self.low.wrapping_sub(1), high }
    }

    #[inline]
    fn least(self) -> u8 {
        let above = if self.low == 0 { self.high.trailing_zeros() } else { 0 };
        (self.low.trailing_zeros() + above) as u8
    }

    #[inline]
    fn count(self) -> u32 {
        self.low.count_ones() + self.high.count_ones()
    }
}
