//! What the choice of a move asks about a position.

use super::choice::MoveChoice;
use crate::answers::lookup::Walk;
use crate::rules::{Error, Machine, Outcome};
use core::task::Poll;

/// A position with more moves is not seen to have only last ones, so that a step stays short.
pub(crate) const MOST_LAST_MOVES: usize = 16;

/// A position as the opponent sees it: of a game, or in the notation.
pub(crate) trait PositionView {
    type Move: Copy;
    /// The position after a move.
    type Option: Copy;
    /// A move in such a position.
    type Reply: Copy;

    /// Whether an answer can take a search.
    const SEARCHES: bool;
    /// Whether answers come from a built table, which may be for other rules.
    const HAS_TABLE: bool;

    fn next_move(&self, after: Option<Self::Move>) -> Option<Self::Move>;
    /// `None` if the game cannot hold the position.
    fn option(&self, mv: Self::Move) -> Option<Self::Option>;
    fn next_reply(&self, option: Self::Option, after: Option<Self::Reply>) -> Option<Self::Reply>;
    fn ends_game(&self, option: Self::Option, reply: Self::Reply) -> bool;
    /// Whether play is misère, and each move after a reply ends the game.
    fn wins_in_misere_play(&self, option: Self::Option, reply: Self::Reply) -> bool;

    /// Takes `walk` to a winning move, or with `wants_all` to the next of them. False if there is
    /// none. It takes any steps past the first off `budget`.
    fn find_win(
        &mut self,
        walk: &mut Walk<Self::Move>,
        wants_all: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error>;

    /// The steps to spend on finding more winning moves, once there is one.
    fn steps_for_variety(&self) -> u16;

    /// Whether there is a table of remoteness or of a strategy.
    fn is_guided(&self) -> bool {
        false
    }

    /// One step of the choice by that.
    fn guide(&self, _choice: &mut MoveChoice<Self::Move, Self::Option, Self::Reply>) {}

    /// What a formula or a table says of an option, or of where a reply to it leads.
    fn look_up(&self, _option: Self::Option, _reply: Option<Self::Reply>) -> Option<Outcome> {
        None
    }

    /// One step of a search for an option's outcome; `None` if that is out of reach.
    fn probe(&mut self, _option: Self::Option) -> Poll<Option<Outcome>> {
        Poll::Ready(None)
    }
}

/// Enough to list the winning moves of a small game, and too few for a player to notice.
pub(crate) const fn search_for_variety(machine: Machine) -> u16 {
    if machine.is_small() { 96 } else { u16::MAX }
}
