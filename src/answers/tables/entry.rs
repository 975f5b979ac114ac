//! What the numbers in a table's map stand for, where they are not nimbers.

use crate::rules::value::quotient::Element;
use crate::rules::value::remoteness::Advice;
use crate::rules::{Convention, Outcome, Remoteness};

/// Its lowest bit is set if the position is won, and in a quotient's table the others are the
/// element.
#[derive(Clone, Copy)]
pub(crate) struct Entry(pub u32);

impl Entry {
    #[cfg(feature = "build")]
    pub fn new(element: Element, outcome: Outcome) -> Self {
        Self(u32::from(element.0) << 1 | u32::from(outcome == Outcome::N))
    }

    #[inline]
    pub const fn outcome(self) -> Outcome {
        if self.0 & 1 == 0 { Outcome::P } else { Outcome::N }
    }

    #[inline]
    pub const fn element(self) -> Element {
        Element((self.0 >> 1) as u16)
    }
}

/// The two lowest bits of an `Advice`. The others are half its moves, since who wins tells whether
/// those are odd.
const LOST: u32 = 0;
const WON: u32 = 1;
#[cfg(feature = "build")]
const LOST_AND_ONLY_FACED: u32 = 2;

impl Advice {
    /// Drawn positions are many and need no moves, so they have a map of their own.
    #[cfg(feature = "build")]
    pub(crate) const fn to_value(self) -> u32 {
        match self.remoteness {
            Remoteness::Loss(moves) if self.may_leave => (moves / 2) << 2 | LOST,
            Remoteness::Loss(moves) => (moves / 2) << 2 | LOST_AND_ONLY_FACED,
            Remoteness::Win(moves) => (moves / 2) << 2 | WON,
            Remoteness::Draw => !self.may_leave as u32,
        }
    }

    #[inline]
    pub(crate) const fn from_value(value: u32, convention: Convention) -> Self {
        let (moves, role) = (2 * (value >> 2) + ((value ^ convention as u32) & 1), value & 3);
        let remoteness = if role == WON { Remoteness::Win(moves) } else { Remoteness::Loss(moves) };
        Self { remoteness, may_leave: role == LOST || role == WON }
    }

    #[inline]
    pub(crate) const fn of_draw(value: u32) -> Self {
        Self { remoteness: Remoteness::Draw, may_leave: value == 0 }
    }
}
