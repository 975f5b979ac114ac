//! What the solver tries first in a game with a table: the position itself, then its options.

use super::evaluator::Query;
use crate::answers::lookup::{Walk, known};
use crate::rules::{Convention, Error, Game, Goal, Outcome, Settings};
use core::task::Poll;

pub(super) struct TableLookup<M> {
    /// Whether it is enough to learn that the position is won.
    is_about_winning: bool,
    walk: Walk<M>,
}

impl<M: Copy> TableLookup<M> {
    /// `None` in a game with no table.
    #[inline]
    pub fn open<G: Game>(is_about_winning: bool) -> Option<Self> {
        G::LOOKUPS.looks_ahead().then(|| Self { is_about_winning, walk: Walk::new() })
    }

    /// The position's value, or `None` if it is only known to be won.
    ///
    /// # Errors
    /// [`Error::NotCovered`] if it takes a search.
    #[inline]
    pub fn step<G: Game<Move = M>>(
        &mut self,
        game: &G,
        query: &Query<G::Position>,
        convention: Convention,
        budget: &mut u32,
    ) -> Result<Poll<Option<u64>>, Error> {
        if *budget == 0 {
            return Ok(Poll::Pending);
        }
        let position = &query.position;
        game.check(*position)?;
        let (outcome, goal) = known::outcome_and_goal(game, position, convention);
        if outcome.is_none() && self.is_about_winning && query.may_search {
            let is_won = self.walk.next_win(game, position, convention, budget)?;
            return Ok(is_won.map(|is_won| (!is_won).then_some(0)));
        }
        *budget -= 1;
        Ok(Poll::Ready(match (outcome.ok_or(Error::NotCovered)?, goal) {
            (Outcome::P, _) => Some(0),
            (Outcome::N, Goal::Change(nimber)) => Some(nimber.get()),
            (Outcome::N, _) if self.is_about_winning => None,
            (Outcome::N, _) => Some(known::nimber(game, position).ok_or(Error::NotCovered)?.get()),
        }))
    }
}
