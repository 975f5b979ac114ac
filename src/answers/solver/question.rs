//! What a solver is asked, and what it answers.

use crate::rules::{Convention, Nimber, Outcome, Remoteness};

/// What to find out about a position; see [`Solver::start`](crate::Solver::start).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Question {
    /// Its nimber.
    Nimber,
    /// Who wins.
    Outcome(Convention),
    /// One winning move, whichever is cheapest to find.
    WinningMove(Convention),
    /// Every winning move: after each answer, `step` goes on to the next, and ends with `None`.
    WinningMoves(Convention),
    /// One move to a position of this nimber.
    MoveTo(Nimber),
    /// Every move to a position of this nimber, one by one as for `WinningMoves`.
    MovesTo(Nimber),
}

impl Question {
    /// The convention that it is asked in.
    pub const fn convention(self) -> Convention {
        match self {
            Self::Outcome(play) | Self::WinningMove(play) | Self::WinningMoves(play) => play,
            _ => Convention::Normal,
        }
    }

    /// Whether it asks for a list of moves.
    pub(crate) const fn wants_every_move(self) -> bool {
        matches!(self, Self::WinningMoves(_) | Self::MovesTo(_))
    }

    /// The nimber that a move must lead to.
    pub(crate) const fn target(self) -> Nimber {
        match self {
            Self::MoveTo(nimber) | Self::MovesTo(nimber) => nimber,
            Self::Nimber | Self::Outcome(_) | Self::WinningMove(_) | Self::WinningMoves(_) => {
                Nimber::ZERO
            }
        }
    }
}

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Answer<M> {
    /// The nimber.
    Nimber(Nimber),
    /// Who wins.
    Outcome(Outcome),
    /// A move, or `None` if there is no such move, or no further one.
    Move(Option<M>),
    /// How far the end is, which the notation's solver can be asked.
    Remoteness(Remoteness),
}

impl<M> Answer<M> {
    /// The nimber, if that was the question.
    pub fn nimber(self) -> Option<Nimber> {
        if let Self::Nimber(nimber) = self { Some(nimber) } else { None }
    }

    /// The outcome, if that was the question.
    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Outcome(outcome) = self { Some(outcome) } else { None }
    }

    /// The remoteness, if that was the question.
    pub fn remoteness(self) -> Option<Remoteness> {
        if let Self::Remoteness(remoteness) = self { Some(remoteness) } else { None }
    }

    /// The same answer, with any move converted.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Answer<N> {
        match self {
            Self::Nimber(nimber) => Answer::Nimber(nimber),
            Self::Outcome(outcome) => Answer::Outcome(outcome),
            Self::Move(mv) => Answer::Move(mv.map(convert)),
            Self::Remoteness(remoteness) => Answer::Remoteness(remoteness),
        }
    }

    /// The move, if one was asked for and there is one.
    pub fn mv(self) -> Option<M> {
        if let Self::Move(mv) = self { mv } else { None }
    }
}
