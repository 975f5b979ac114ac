//! What is known of a position's value.

/// Values below this can be asked about, and ruled out, one at a time.
pub(super) const SMALL: u8 = 15;
/// The largest nimber that a cache entry holds.
pub(super) const LARGEST: u16 = 0x7FFF;

/// In misère play a lost position counts as 0 and a won one as "not 0".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Knowledge {
    Exactly(u64),
    /// A bit for each small value that it is not.
    NoneOf(u16),
}

impl Knowledge {
    pub const NOTHING: Self = Self::NoneOf(0);
    pub const WON: Self = Self::NoneOf(1);

    /// Only for what a search found, which is at most [`LARGEST`].
    #[inline(always)]
    pub fn pack(self) -> u16 {
        match self {
            Self::Exactly(value) => value as u16 | !LARGEST,
            Self::NoneOf(values) => values,
        }
    }

    #[inline(always)]
    pub fn unpack(packed: u16) -> Self {
        if Self::is_exact(packed) { Self::Exactly((packed & LARGEST).into()) } else { Self::NoneOf(packed) }
    }

    #[inline(always)]
    pub fn is_exact(packed: u16) -> bool {
        packed > LARGEST
    }
}

/// `value` if it is small, else [`SMALL`], which as a question means "what is it exactly?".
#[inline(always)]
pub(super) fn small(value: u64) -> u8 {
    if value < SMALL.into() { value as u8 } else { SMALL }
}

/// The bit of a small value; none for [`SMALL`].
#[inline(always)]
pub(super) fn bit(value: u8) -> u16 {
    (1 << (value % 16)) & LARGEST
}
