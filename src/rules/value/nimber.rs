//! Values of positions: nimbers, outcomes and the two conventions of play.

use core::fmt;
use core::ops::{BitXor, BitXorAssign};

/// The value of a position in normal play: the size of the Nim heap that it equals.
///
/// ```
/// use grundy::Nimber;
///
/// const SUM: Nimber = Nimber::new(4).nim_sum(Nimber::new(6));
/// const MEX: Nimber = Nimber::mex(&[Nimber::new(0), Nimber::new(3), Nimber::new(1)]);
/// assert_eq!((SUM.get(), MEX.get()), (2, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Nimber(u64);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The nimber of a Nim heap of this size.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The nimber as an integer.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The nimber of two games played side by side; `^` outside `const` code.
    #[must_use]
    pub const fn nim_sum(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// The least nimber that is not among `options`. Takes one pass for each 64 of the result.
    pub const fn mex(options: &[Self]) -> Self {
        let mut base = 0;
        loop {
            let mut seen = 0u64;
            let mut index = 0;
            while index < options.len() {
                let offset = options[index].0.wrapping_sub(base);
                if offset < 64 {
                    seen |= 1 << offset;
                }
                index += 1;
            }
            if seen != u64::MAX {
                return Self(base + seen.trailing_ones() as u64);
            }
            base += 64;
        }
    }

    /// Who wins a position of this value in normal play.
    pub const fn outcome(self) -> Outcome {
        if self.0 == 0 { Outcome::P } else { Outcome::N }
    }
}

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.nim_sum(other)
    }
}

impl BitXorAssign for Nimber {
    fn bitxor_assign(&mut self, other: Self) {
        *self = self.nim_sum(other);
    }
}

impl From<u64> for Nimber {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl From<Nimber> for u64 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub enum Outcome {
    /// The previous player wins: the player to move loses.
    P,
    /// The next player, the one to move, wins.
    N,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::P { "P" } else { "N" })
    }
}

/// What happens to the player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub enum Convention {
    /// That player loses: the last mover wins.
    #[default]
    Normal,
    /// That player wins: the last mover loses.
    Misere,
}
