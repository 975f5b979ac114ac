//! The opponent's move, and what is proved of it.

use crate::rules::{Error, Outcome};

/// What is proved of the opponent's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// It wins against any defence.
    Winning,
    /// Every move loses to best play, so none is better.
    Lost,
    /// Nothing: the level chose at random, or you asked for a best effort or the best so far.
    Unproved,
    /// It holds the draw, and no move wins. This happens only where a position can repeat.
    Drawn,
}

impl Verdict {
    /// For the best move in a position of this outcome, or of none.
    #[inline]
    pub(crate) const fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            Some(Outcome::N) => Self::Winning,
            Some(Outcome::P) => Self::Lost,
            None => Self::Drawn,
        }
    }
}

/// The opponent's move, which is always legal. The game can hold what it leaves, unless that is so
/// of no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Reply<M> {
    /// The move.
    pub mv: M,
    /// What is proved of it.
    pub verdict: Verdict,
    /// Why the solver gave up, if that is why nothing is proved. It tells which capacity is too
    /// small.
    pub error: Option<Error>,
}

impl<M> Reply<M> {
    /// Whether the move is proved best.
    pub const fn is_proved(&self) -> bool {
        !matches!(self.verdict, Verdict::Unproved)
    }
}
