//! The search for a move to a position that is known to be lost.
//!
//! Such a move wins whatever else is unknown, so a table of some lost positions can never give a
//! wrong answer. That no move wins follows only if every option is known to be won.

use super::known;
use crate::answers::Answer;
use crate::rules::{Convention, Error, Game, Goal, Outcome, Settings};
use core::task::Poll;

/// The moves that are tried in a position that is not known to be won.
const MOST_TRIED: u32 = 1 << 16;

/// A walk through a position's moves.
#[derive(Debug)]
pub struct Walk<M> {
    /// Whether a move that it has passed might win, for all that is known.
    has_gap: bool,
    /// The moves that it has passed.
    pub count: u32,
    /// The move that it has come to.
    pub mv: Option<M>,
}

impl<M: Copy> Walk<M> {
    #[inline]
    pub const fn new() -> Self {
        Self { mv: None, count: 0, has_gap: false }
    }

    /// Whether it may go on where the position is not known to be won.
    #[inline]
    pub const fn is_within_limit(&self) -> bool {
        self.count < MOST_TRIED
    }

    /// Goes to the move that a solver found. False if it found none.
    #[inline]
    pub fn take(&mut self, answer: Answer<M>) -> bool {
        self.mv = answer.mv();
        self.mv.is_some()
    }

    /// Goes on to the next move that is known to win. False if it is known that no further one
    /// does. Each move takes one step.
    #[inline(always)]
    pub fn next_win<G: Game<Move = M>>(
        &mut self,
        game: &G,
        position: &G::Position,
        convention: Convention,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        let (own, goal) = known::outcome_and_goal(game, position, convention);
        if own == Some(Outcome::P) {
            return Ok(Poll::Ready(false));
        }
        let goal = match goal {
            Goal::Change(value) if G::IS_DECLARED_TAME && convention == Convention::Misere => {
                Goal::TameChange(value)
            }
            _ => goal,
        };
        while *budget > 0 {
            *budget -= 1;
            if own.is_none() && !self.is_within_limit() {
                return Err(Error::NotCovered);
            }
            self.count = self.count.wrapping_add(1);
            self.mv = game.next_candidate(*position, self.mv, goal, &[]);
            let Some(mv) = self.mv else {
                return if self.has_gap { Err(Error::NotCovered) } else { Ok(Poll::Ready(false)) };
            };
            match known::outcome(game, &game.play(*position, mv), convention) {
                Some(Outcome::P) => return Ok(Poll::Ready(true)),
                Some(Outcome::N) => {}
                None => self.has_gap = true,
            }
        }
        Ok(Poll::Pending)
    }
}
