//! The choice of a move by a table of remoteness or of a strategy.
//!
//! The builder has done the thinking: the best move is the one to the best position that the table
//! holds. So a win is the shortest, which in a game with cycles is what makes it end.

use super::score::{Rank, Score};
use super::{MoveChoice, Pass};
use crate::answers::lookup::advice;
use crate::play::Verdict;
use crate::rules::{Game, Remoteness, Settings};
use rand_core::Rng;

impl<M: Copy, P: Copy> MoveChoice<M, P, M> {
    /// Looks up one more option. `walk.count` is the grade of the best so far.
    pub fn follow_advice<G: Game<Position = P, Move = M>>(
        &mut self,
        game: &G,
        position: &P,
        searches: bool,
    ) {
        self.walk.mv = game.next_move(*position, self.walk.mv);
        let Some(mv) = self.walk.mv else { return self.conclude(game, position, searches) };
        let left = game.play(*position, mv);
        let Some(option) = game.advice(left, self.convention) else { return };
        let worth = option.remoteness.for_mover();
        let rank = if let Remoteness::Win(_) = worth { Rank::Wins } else { Rank::MayWin };
        // A strategy may hold the last move of a misère game and no other. The scan has a better one.
        if rank != Rank::Wins && game.next_move(left, None).is_none() {
            return;
        }
        let grade = advice::grade(option);
        let score = Score::new(rank, 0, (self.dice.next_u32() >> 16) as u16);
        if (grade, score) > (self.walk.count, self.best_score) {
            (self.best, self.walk.count, self.best_score) = (Some(mv), grade, score);
        }
    }

    fn conclude<G: Game<Position = P>>(&mut self, game: &G, position: &P, searches: bool) {
        let own = game.advice(*position, self.convention);
        self.verdict = advice::verdict(own, self.walk.count).map_or(Verdict::Unproved, Verdict::of);
        let holds_no_option = self.walk.count == 0;
        if self.verdict == Verdict::Unproved || (searches && holds_no_option) {
            // The position is outside the strategy, or is left to the search.
            self.best_score = Score::NONE;
            self.enter(if searches { Pass::Rate } else { Pass::Solve });
        } else {
            self.pass = Pass::Confirm;
        }
    }
}
