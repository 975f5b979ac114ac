//! A typed game's position and its source of answers, as the choice of a move sees them.

use super::Source;
use super::choice::MoveChoice;
use super::view::{self, PositionView};
use crate::answers::lookup::Walk;
use crate::rules::{Convention, Error, Game, Outcome, Settings};
use core::task::Poll;

pub(super) type Position<S> = <<S as Source>::Rules as Game>::Position;
pub(super) type Move<S> = <<S as Source>::Rules as Game>::Move;
pub(super) type Choice<G> = MoveChoice<<G as Game>::Move, <G as Game>::Position, <G as Game>::Move>;

pub(super) struct Asking<'a, S: Source> {
    pub source: &'a mut S,
    pub position: &'a Position<S>,
    pub convention: Convention,
}

impl<S: Source> PositionView for Asking<'_, S> {
    type Move = Move<S>;
    type Option = Position<S>;
    type Reply = Move<S>;

    const SEARCHES: bool = S::SEARCHES;
    const HAS_TABLE: bool = S::Rules::LOOKUPS.has_table();

    fn next_move(&self, after: Option<Move<S>>) -> Option<Move<S>> {
        self.next_reply(*self.position, after)
    }

    fn option(&self, mv: Move<S>) -> Option<Position<S>> {
        Some(self.source.rules().play(*self.position, mv))
            .filter(|&option| self.source.holds(option))
    }

    fn next_reply(&self, option: Position<S>, after: Option<Move<S>>) -> Option<Move<S>> {
        self.source.rules().next_move(option, after)
    }

    #[inline]
    fn ends_game(&self, option: Position<S>, reply: Move<S>) -> bool {
        // A position that the game cannot hold has lost a part, which may have had moves.
        let left = self.source.rules().play(option, reply);
        self.next_reply(left, None).is_none() && self.source.holds(left)
    }

    fn wins_in_misere_play(&self, option: Position<S>, reply: Move<S>) -> bool {
        self.source.wins_in_misere_play(&option, reply, self.convention)
    }

    fn find_win(
        &mut self,
        walk: &mut Walk<Move<S>>,
        wants_all: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        self.source.find_win(self.position, self.convention, walk, wants_all, budget)
    }

    fn steps_for_variety(&self) -> u16 {
        if S::SEARCHES { view::search_for_variety(S::Rules::MACHINE) } else { u16::MAX }
    }

    fn is_guided(&self) -> bool {
        self.source.is_guided(self.convention)
    }

    fn guide(&self, choice: &mut Choice<S::Rules>) {
        self.source.guide(choice, self.position, self.convention);
    }

    fn look_up(&self, option: Position<S>, reply: Option<Move<S>>) -> Option<Outcome> {
        let position = reply.map_or(option, |reply| self.source.rules().play(option, reply));
        self.source.look_up(&position, self.convention)
    }

    fn probe(&mut self, option: Position<S>) -> Poll<Option<Outcome>> {
        self.source.probe(&option, self.convention)
    }
}
