//! A typed game's position, as the choice of a move sees it.

use super::view::PositionView;
use crate::lookup::{Reliance, Walk, known};
use crate::{Answer, Convention, Error, Game, Outcome, Question, Solver};
use core::task::Poll;

type Position<S> = <<S as Source>::Game as Game>::Position;
type Move<S> = <<S as Source>::Game as Game>::Move;

/// Where the answers come from: a solver, or under `Lookup` the game alone.
pub(super) trait Source {
    type Game: Game;

    fn game(&self) -> &Self::Game;

    /// Opens the question or goes on with it.
    fn work_on(
        &mut self,
        position: Position<Self>,
        question: Question,
        budget: u32,
    ) -> Result<Poll<Answer<Move<Self>>>, Error>;
}

impl<G: Game> Source for &mut Solver<'_, G> {
    type Game = G;

    fn game(&self) -> &G {
        Solver::game(self)
    }

    #[inline]
    fn work_on(
        &mut self,
        position: G::Position,
        question: Question,
        budget: u32,
    ) -> Result<Poll<Answer<G::Move>>, Error> {
        // The caller may have put another question to the solver between two slices.
        if !self.is_asking(position, question) {
            self.start(position, question);
        }
        self.step(budget)
    }
}

impl<G: Game> Source for &G {
    type Game = G;

    fn game(&self) -> &G {
        self
    }

    fn work_on(
        &mut self,
        _: G::Position,
        _: Question,
        _: u32,
    ) -> Result<Poll<Answer<G::Move>>, Error> {
        Err(Error::NotCovered)
    }
}

pub(super) struct Asking<'a, S: Source, const VARIED: bool> {
    pub source: S,
    pub position: &'a Position<S>,
    pub convention: Convention,
}

impl<S: Source, const VARIED: bool> PositionView for Asking<'_, S, VARIED> {
    type Move = Move<S>;
    type Option = Position<S>;
    type Reply = Move<S>;

    const IS_VARIED: bool = VARIED;
    const RELIANCE: Reliance = S::Game::RELIANCE;

    fn next_move(&self, after: Option<Move<S>>) -> Option<Move<S>> {
        self.source.game().next_move(*self.position, after)
    }

    fn option(&self, mv: Move<S>) -> Option<Position<S>> {
        let game = self.source.game();
        Some(game.play(*self.position, mv)).filter(|&option| game.check(option).is_ok())
    }

    fn next_reply(&self, option: Position<S>, after: Option<Move<S>>) -> Option<Move<S>> {
        self.source.game().next_move(option, after)
    }

    #[inline]
    fn ends_game(&self, option: Position<S>, reply: Move<S>) -> bool {
        // A position that the game cannot hold has lost a part, which may have had moves.
        let left = self.source.game().play(option, reply);
        self.next_reply(left, None).is_none() && self.source.game().check(left).is_ok()
    }

    fn find_win(
        &mut self,
        walk: &mut Walk<Move<S>>,
        wants_all: bool,
        budget: u32,
    ) -> Result<Poll<bool>, Error> {
        let (position, convention) = (*self.position, self.convention);
        if const { Self::RELIANCE.never_searches() } {
            return walk.next_win(self.source.game(), &position, convention, &mut budget.max(1));
        }
        let ask = if wants_all { Question::WinningMoves } else { Question::WinningMove };
        Ok(self.source.work_on(position, ask(convention), budget)?.map(|found| walk.take(found)))
    }

    fn is_known_lost(&self) -> bool {
        // A copy, so that the opponent's address is not taken and its fields can share the stack.
        let position = *self.position;
        known::outcome(self.source.game(), &position, self.convention) == Some(Outcome::P)
    }

    fn probe(&mut self, option: Position<S>, may_search: bool) -> Poll<Option<Outcome>> {
        if !may_search || const { Self::RELIANCE.never_searches() } {
            return Poll::Ready(known::outcome(self.source.game(), &option, self.convention));
        }
        let step = self.source.work_on(option, Question::Outcome(self.convention), 1);
        step.map_or(Poll::Ready(None), |answer| answer.map(Answer::outcome))
    }
}
