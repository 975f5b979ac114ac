//! What is asked about a nimber, and what is known of it.
//!
//! All is in whole words, like the cells beside it, so that vector code has nothing to convert.

use bytemuck::{Pod, Zeroable};

/// Nimbers are below this, so that a set of them is a `u64`. Those of Cram are far below.
pub const LIMIT: u64 = 64;

/// A nimber, or any larger number for none. As an answer, none means "not the value asked about".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Known(u64);

impl Known {
    pub const NONE: Self = Self(LIMIT);

    #[inline]
    pub const fn new(nimber: u64) -> Self {
        Self(nimber)
    }

    /// What either knows of the same nimber.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub const fn is_some(self) -> bool {
        self.0 < LIMIT
    }

    #[inline]
    pub const fn or_zero(self) -> u64 {
        if self.is_some() { self.0 } else { 0 }
    }

    /// The set of just the nim-sum; empty unless both are known.
    #[inline]
    pub const fn sum_as_set(self, other: Self) -> u64 {
        ((self.is_some() & other.is_some()) as u64) << ((self.0 ^ other.0) % LIMIT)
    }

    #[inline]
    pub const fn get(self) -> Option<u64> {
        if self.is_some() { Some(self.0) } else { None }
    }
}

/// A bit for each of the values 0 to 7 that a nimber is not, or any larger number for none.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Excluded(u64);

impl Excluded {
    #[inline]
    pub const fn as_set(self) -> u64 {
        if self.0 <= 0xFF { self.0 } else { 0 }
    }
}

/// "Is the nimber this value?", or "what is it?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Asked(u64);

impl Asked {
    pub const EXACTLY: Self = Self(LIMIT);

    #[inline]
    pub fn whether(value: u64) -> Self {
        Self(value.min(LIMIT))
    }

    #[inline]
    pub fn value(self) -> Option<u64> {
        (self != Self::EXACTLY).then_some(self.0)
    }

    /// The question for the last piece of a sum, where the others add up to `sum`.
    #[inline]
    pub fn beside(self, sum: u64) -> Self {
        self.value().map_or(self, |value| Self(value ^ sum))
    }

    /// The set of just the value.
    #[inline]
    pub fn as_set(self) -> u64 {
        1u64.unbounded_shl(self.0 as u32)
    }

    /// Whether the answer is no, given a bit for each value that the nimber is not.
    #[inline]
    pub fn is_among(self, excluded: u64) -> bool {
        excluded & self.as_set() != 0
    }
}

/// A question about one connected piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Query {
    pub cells: u64,
    pub key: u64,
    pub asked: Asked,
}
