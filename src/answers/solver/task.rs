//! An open question: the position's own value, then the search among its moves.
//!
//! The game offers candidate moves, and each is evaluated before it is given out. So a formula may
//! offer too many, but can never make a wrong move an answer.
//!
//! `#[inline(always)]` here keeps the search out of the flash of a game that a formula solves.

use super::evaluator::{Evaluator, Query};
use super::fallback::{Fallback, Mode, is_past_capacity};
use super::table_lookup::TableLookup;
use super::tally::{has_moves_in_several_parts, may_split, parts};
use super::tame_rule::{TameRule, TameStep};
use super::{Answer, Question};
use crate::rules::{Error, Game, Goal, MemoryUse, Nimber, Outcome, Settings};
use core::task::Poll;

/// An open question.
// In the compiler's own order of fields, a Cortex-M0 links 600 bytes of `memcpy` to fill it.
#[repr(C)]
pub(super) struct Task<P, M> {
    pub question: Question,
    /// What is being evaluated: the position itself, or the option that `candidate` leads to.
    query: Query<P>,
    /// Set once the position itself is evaluated.
    goal: Option<Goal>,
    pub position: P,
    /// Set if the position is a sum, and the question is about winning it.
    fallback: Option<Fallback>,
    candidate: Option<M>,
    is_evaluating: bool,
    /// In a sum with a part that is too hard, the index of the part that candidates come from.
    part: Option<u8>,
    /// Why some moves were passed over. If no other will do, it is the answer.
    failure: Option<Error>,
    /// Set while the query waits for what the game knows of its position and that one's options.
    table_lookup: Option<TableLookup<M>>,
    pub tame_rule: TameRule,
}

impl<P: Copy, M: Copy> Task<P, M> {
    #[inline(always)]
    pub fn new<G: Game>(
        question: Question,
        position: P,
        hoped: Option<u64>,
        mode: Option<Mode>,
        tame_rule: TameRule,
    ) -> Self {
        Self {
            question,
            position,
            query: Query { position, hoped, may_search: true },
            goal: None,
            candidate: None,
            is_evaluating: true,
            fallback: mode.map(Fallback::new),
            part: None,
            failure: None,
            tame_rule,
            table_lookup: TableLookup::open::<G>(hoped.is_some() || mode.is_some()),
        }
    }

    #[inline(always)]
    pub fn advance<G: Game<Position = P, Move = M>>(
        &mut self,
        evaluator: &mut Evaluator<'_, G>,
        budget: &mut u32,
    ) -> Result<Poll<Answer<M>>, Error> {
        // `may_split` lets the compiler drop the fallback's code from a game that never splits.
        // A microcontroller's table is for what its search cannot do, and takes the fallback's
        // flash.
        let has_table_instead = const {
            G::LOOKUPS.looks_ahead()
                && G::MACHINE.is_small()
                && matches!(G::MEMORY_USE, MemoryUse::Search)
        };
        let falls_back = !has_table_instead
            && self.fallback.is_some()
            && may_split(&evaluator.game, || Some(self.position));
        loop {
            if let (Some(goal), false) = (self.goal, self.is_evaluating) {
                match self.next_option(evaluator, goal, falls_back) {
                    Next::Option(option) => {
                        (self.query.position, self.is_evaluating) = (option, true);
                        if self.tame_rule.is_on::<G>() {
                            (self.tame_rule, self.table_lookup) =
                                (TameRule::Whole, TableLookup::open::<G>(false));
                        } else if const { G::LOOKUPS.looks_ahead() } {
                            self.table_lookup =
                                TableLookup::open::<G>(self.question.target().get() == 0);
                        }
                    }
                    Next::End => {
                        return self.failure.map_or(Ok(Poll::Ready(Answer::Move(None))), Err);
                    }
                    Next::Skip if *budget > 1 => {
                        *budget -= 1;
                        continue;
                    }
                    Next::Skip => {
                        *budget = 0;
                        return Ok(Poll::Pending);
                    }
                }
            }
            let mut value = match self.evaluate(evaluator, falls_back, budget) {
                Ok(Poll::Pending) => return Ok(Poll::Pending),
                Ok(Poll::Ready(value)) => value,
                Err(Error::NotCovered) if G::LOOKUPS.never_searches() && self.goal.is_some() => {
                    (self.failure, self.is_evaluating) = (Some(Error::NotCovered), false);
                    continue;
                }
                Err(error) if falls_back && self.leave_part(error) => continue,
                Err(error) => return Err(error),
            };
            if let (true, Some(nimber)) = (self.tame_rule.is_on::<G>(), value) {
                let game = &evaluator.game;
                let whole = self.candidate.map_or(self.position, |mv| game.play(self.position, mv));
                match self.tame_rule.absorb(game, (whole, self.query.position), nimber)? {
                    TameStep::Value(misere_value) => value = Some(misere_value),
                    TameStep::Needs(part) => {
                        (self.query.position, self.table_lookup) =
                            (part, TableLookup::open::<G>(false));
                        continue;
                    }
                }
            }
            self.is_evaluating = false;
            let won_part = self
                .fallback
                .as_mut()
                .filter(|_| falls_back)
                .and_then(|fallback| fallback.aside.take());
            debug_assert!(value.is_some() || self.question != Question::Nimber);
            let is_hit = value == Some(self.question.target().get());
            return Ok(Poll::Ready(match (self.question, value) {
                (Question::Nimber, Some(value)) => Answer::Nimber(Nimber::new(value)),
                (Question::Outcome(_), _) => {
                    Answer::Outcome(if is_hit { Outcome::P } else { Outcome::N })
                }
                // No option has the position's own value, so there `candidate` is rightly none.
                _ if is_hit => Answer::Move(self.candidate),
                _ if self.goal.is_some() => continue,
                _ => {
                    let change =
                        |value| Goal::Change(Nimber::new(value ^ self.question.target().get()));
                    self.goal = Some(value.map_or(Goal::Win(evaluator.convention()), change));
                    if self.tame_rule.is_on::<G>() {
                        // Each option's exact nimber is needed.
                        continue;
                    }
                    // The move is most likely in the table, or a search has left it in the cache:
                    // look there first.
                    let is_at_hand = G::LOOKUPS.looks_ahead() || evaluator.has_cache();
                    self.query.may_search = self.question.wants_every_move() || !is_at_hand;
                    self.query.hoped = Some(self.question.target().get());
                    if falls_back {
                        self.narrow(&evaluator.game, won_part);
                    }
                    continue;
                }
            }));
        }
    }

    /// Works on the query: by lookups if the game has a table, and then by the evaluator.
    #[inline(always)]
    fn evaluate<G: Game<Position = P, Move = M>>(
        &mut self,
        evaluator: &mut Evaluator<'_, G>,
        falls_back: bool,
        budget: &mut u32,
    ) -> Result<Poll<Option<u64>>, Error> {
        if const { G::LOOKUPS.looks_ahead() }
            && let Some(table_lookup) = &mut self.table_lookup
        {
            match table_lookup.step(&evaluator.game, &self.query, evaluator.convention(), budget) {
                // With no search so far, the cache has nothing to add.
                Err(Error::NotCovered) if !self.query.may_search && !evaluator.has_searched() => {
                    return Ok(Poll::Ready(None));
                }
                Err(Error::NotCovered) => self.table_lookup = None,
                found => return found,
            }
        }
        if const { G::LOOKUPS.never_searches() } {
            return Err(Error::NotCovered);
        }
        evaluator.evaluate(&self.query, self.fallback.as_mut().filter(|_| falls_back), budget)
    }

    /// If the value came without some part's nimber, looks only where that is not needed.
    fn narrow<G: Game<Position = P, Move = M>>(&mut self, game: &G, won_part: Option<u8>) {
        if let Some(error) = self.fallback.as_ref().and_then(|fallback| fallback.first_error)
            && (won_part.is_none() || has_moves_in_several_parts(game, self.position))
        {
            // A move elsewhere might win too, but only the missing nimber tells.
            (self.part, self.failure) = (Some(won_part.unwrap_or(0)), Some(error));
        }
    }

    /// Moves on to the next candidate.
    #[inline(always)]
    fn next_option<G: Game<Position = P, Move = M>>(
        &mut self,
        evaluator: &Evaluator<'_, G>,
        goal: Goal,
        falls_back: bool,
    ) -> Next<P> {
        let game = &evaluator.game;
        let part = self.part.filter(|_| falls_back);
        let Some(source) =
            part.map_or(Some(self.position), |part| parts(game, self.position).nth(part.into()))
        else {
            return Next::End;
        };
        // A part that was given up and yet has a nimber is lost, so another part has the move.
        let is_lost = |part| {
            matches!(goal, Goal::Change(_))
                && self.fallback.as_ref().is_some_and(|fallback| fallback.is_given_up(part))
        };
        self.candidate = if part.is_some_and(is_lost) {
            None
        } else if let (true, Goal::Change(value)) = (self.tame_rule.is_on::<G>(), goal) {
            game.next_candidate(source, self.candidate, Goal::TameChange(value), evaluator.table())
        } else {
            game.next_candidate(source, self.candidate, goal, evaluator.table())
        };
        match (self.candidate, part) {
            // `split` may have put the part in another place.
            (Some(mv), Some(_)) if !game.is_legal(self.position, mv) => {}
            (Some(mv), _) => {
                let option = game.play(self.position, mv);
                if game.check(option) != Err(Error::TooManyParts) {
                    return Next::Option(option);
                }
                self.failure = Some(Error::TooManyParts);
            }
            (None, _) if !self.query.may_search => self.query.may_search = true,
            (None, Some(part)) if matches!(goal, Goal::Change(_)) => self.part = Some(part + 1),
            (None, _) => return Next::End,
        }
        Next::Skip
    }

    /// After an option of a sum was too hard, looks in the parts one by one, and leaves each that
    /// fails so. A lost part needs no nimbers, for the move then lies in another. False if this
    /// cannot help.
    fn leave_part(&mut self, error: Error) -> bool {
        // A list would get some of its moves twice.
        if !is_past_capacity(error)
            || !matches!(self.goal, Some(Goal::Change(_)))
            || self.question.wants_every_move()
        {
            return false;
        }
        self.failure.get_or_insert(error);
        self.part = Some(self.part.map_or(0, |part| part + 1));
        (self.candidate, self.is_evaluating, self.query.may_search) = (None, false, true);
        true
    }
}

/// What comes of looking at the next candidate.
enum Next<P> {
    /// The position that it leads to.
    Option(P),
    /// Nothing to evaluate this time.
    Skip,
    /// There are no more.
    End,
}
