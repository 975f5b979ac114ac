//! What is asked about a position's nimber, and what is known of it.
//!
//! These run for each option of a search, so they are always inlined.

use bytemuck::Contiguous;

/// The largest nimber that a cache entry holds.
pub(super) const LARGEST: u16 = 0x7FFF;

/// A value from 0 to 14. Only these are asked about, and ruled out, one at a time.
// As an enum it leaves the other values of its byte to the enums that hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
#[rustfmt::skip]
#[allow(dead_code, reason = "`new` makes them")]
pub(super) enum Small { V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14 }

impl Small {
    /// How many there are, and so the least value that is not small.
    pub const COUNT: u8 = Self::MAX_VALUE + 1;

    #[inline]
    pub fn new(value: u64) -> Option<Self> {
        Self::from_integer(value.min(Self::COUNT.into()) as u8)
    }

    #[inline]
    pub fn get(self) -> u64 {
        self as u64
    }
}

/// What the search is to find out about a part's nimber.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asked {
    /// Whether it is this value.
    Whether(Small),
    /// What it is.
    Exactly,
}

impl Asked {
    pub const WHO_WINS: Self = Self::Whether(Small::V0);

    /// The easiest question that tells whether the nimber is `value`.
    #[inline]
    pub fn about(value: u64) -> Self {
        Small::new(value).map_or(Self::Exactly, Self::Whether)
    }

    /// A number below 16, from which [`about`](Self::about) gives the question back.
    #[inline]
    pub fn code(self) -> u8 {
        match self {
            Self::Whether(value) => value as u8,
            Self::Exactly => Small::COUNT,
        }
    }
}

/// A set of [`Small`] values, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SmallSet(u16);

impl SmallSet {
    pub const EMPTY: Self = Self(0);

    /// Just `value`, or nothing if that is not small.
    #[inline]
    pub fn of(value: u64) -> Self {
        Self(1 << value.min(Small::COUNT.into()) & LARGEST)
    }

    /// The small ones of a set of values that has a bit for each.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits as u16 & LARGEST)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    #[inline]
    pub fn contains(self, value: Small) -> bool {
        self.0 >> value as u8 & 1 == 1
    }

    /// Whether the answer is "no", given that these values are ruled out.
    #[inline]
    pub fn refutes(self, asked: Asked) -> bool {
        // No set has the bit of `Exactly`, which saves a branch.
        self.0 >> asked.code() & 1 == 1
    }

    /// The least value that is not in the set, if that is small.
    #[inline(always)]
    pub fn least_missing(self) -> Option<Small> {
        // A Cortex-M0 would link a routine for `trailing_ones`.
        let (mut value, mut rest) = (0, self.0);
        while rest & 1 == 1 {
            (value, rest) = (value + 1, rest >> 1);
        }
        Small::from_integer(value)
    }

    #[inline]
    pub fn count_missing_below(self, value: Small) -> usize {
        (!self.0 & ((1 << value as u8) - 1)).count_ones() as usize
    }
}

/// What is known of a nimber. In misère play a lost position counts as 0 and a won one as "not 0".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NimberBounds {
    Exactly(u64),
    NoneOf(SmallSet),
}

impl NimberBounds {
    pub const UNKNOWN: Self = Self::NoneOf(SmallSet::EMPTY);
    pub const WON: Self = Self::NoneOf(SmallSet(1));

    /// Only for what a search found, which is at most [`LARGEST`].
    #[inline(always)]
    pub fn packed(self) -> PackedBounds {
        match self {
            Self::Exactly(value) => {
                debug_assert!(value <= LARGEST.into());
                PackedBounds(value as u16 | PackedBounds::EXACT)
            }
            Self::NoneOf(values) => PackedBounds(values.0),
        }
    }
}

/// [`NimberBounds`] in 16 bits: a flag, then the nimber if it is set, else the values ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedBounds(u16);

impl PackedBounds {
    const EXACT: u16 = !LARGEST;
    /// All zeros, as in an empty cache entry.
    pub const UNKNOWN: Self = Self(0);

    #[inline]
    pub fn from_bytes(bytes: [u8; 2]) -> Self {
        Self(u16::from_le_bytes(bytes))
    }

    #[inline]
    pub fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    #[inline]
    pub fn is_exact(self) -> bool {
        self.0 & Self::EXACT != 0
    }

    #[inline(always)]
    pub fn get(self) -> NimberBounds {
        if self.is_exact() {
            NimberBounds::Exactly((self.0 & LARGEST).into())
        } else {
            NimberBounds::NoneOf(SmallSet(self.0))
        }
    }
}

impl crate::rules::Pack for SmallSet {
    type Bytes = [u8; 2];

    #[inline]
    fn pack(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    #[inline]
    fn unpack(bytes: [u8; 2]) -> Option<Self> {
        Some(Self(u16::from_le_bytes(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_values_are_ruled_out() {
        let mut set = SmallSet::EMPTY;
        for value in [0, 1, 3, 14, 15, 16, 258, 1 << 32 | 2] {
            set.add(SmallSet::of(value));
        }
        for value in 0..300 {
            assert_eq!(set.refutes(Asked::about(value)), [0, 1, 3, 14].contains(&value));
        }
        assert_eq!(set.least_missing(), Some(Small::V2));
        assert_eq!(set.count_missing_below(Small::V5), 2);
        (0..15).for_each(|value| set.add(SmallSet::of(value)));
        assert_eq!(set.least_missing(), None);
    }

    #[test]
    fn packing_tells_a_nimber_from_a_set() {
        let [zero, largest] = [0, LARGEST.into()].map(NimberBounds::Exactly);
        for bounds in [zero, largest, NimberBounds::WON, NimberBounds::NoneOf(SmallSet(LARGEST))] {
            assert_eq!(bounds.packed().get(), bounds);
            assert_ne!(bounds.packed(), PackedBounds::UNKNOWN);
        }
    }
}
