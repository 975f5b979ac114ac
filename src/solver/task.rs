//! An open question: the position's own value, then the search among its moves.

use super::evaluator::{Evaluator, Query};
use super::{Answer, Question};
use crate::{Error, Game, Goal, Nimber, Outcome};
use core::task::Poll;

/// An open question.
pub(super) struct Task<P, M> {
    pub question: Question,
    pub position: P,
    /// What is being evaluated: the position itself, or the option that `candidate` leads to.
    pub query: Query<P>,
    /// Set once the position itself is evaluated.
    pub goal: Option<Goal>,
    pub candidate: Option<M>,
    pub is_evaluating: bool,
}

impl<P: Copy, M: Copy> Task<P, M> {
    pub fn wants_every_move(&self) -> bool {
        matches!(self.question, Question::WinningMoves(_) | Question::MovesTo(_))
    }

    fn target(&self) -> u64 {
        if let Question::MoveTo(nimber) | Question::MovesTo(nimber) = self.question { nimber.get() } else { 0 }
    }

    pub fn advance(
        &mut self,
        evaluator: &mut Evaluator<'_, impl Game<Position = P, Move = M>>,
        budget: &mut u32,
    ) -> Result<Poll<Answer<M>>, Error> {
        loop {
            if let (Some(goal), false) = (self.goal, self.is_evaluating) {
                self.candidate = evaluator.game.next_candidate(self.position, self.candidate, goal, evaluator.table());
                match self.candidate {
                    Some(mv) => self.query.position = evaluator.game.play(self.position, mv),
                    None if self.query.may_search => return Ok(Poll::Ready(Answer::Move(None))),
                    None => {
                        self.query.may_search = true;
                        continue;
                    }
                }
                self.is_evaluating = true;
            }
            let Poll::Ready(value) = evaluator.evaluate(&self.query, budget)? else { return Ok(Poll::Pending) };
            self.is_evaluating = false;
            let is_hit = value == Some(self.target());
            return Ok(Poll::Ready(match self.question {
                Question::Nimber => Answer::Nimber(Nimber::new(value.ok_or(Error::Idle)?)),
                Question::Outcome(_) => Answer::Outcome(if is_hit { Outcome::P } else { Outcome::N }),
                // No option has the value of the position itself, so there `candidate` is rightly none.
                _ if is_hit => Answer::Move(self.candidate),
                _ if self.goal.is_some() => continue,
                _ => {
                    let change = |value| Goal::Change(Nimber::new(value ^ self.target()));
                    self.goal = Some(value.map_or(Goal::Win(evaluator.convention()), change));
                    // A search has most likely left the move in the cache: look there first.
                    self.query.may_search = self.wants_every_move() || !evaluator.has_cache();
                    self.query.hoped = Some(self.target());
                    continue;
                }
            }));
        }
    }
}
