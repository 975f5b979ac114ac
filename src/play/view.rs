//! What the choice of a move asks about a position.

use crate::lookup::{Reliance, Walk};
use crate::{Error, Outcome};
use core::task::Poll;

/// A position as the opponent sees it: of a game, or in the notation.
pub(crate) trait PositionView {
    type Move: Copy;
    /// The position after a move.
    type Option: Copy;
    /// A move in such a position.
    type Reply: Copy;

    /// Whether to choose at random among equally good moves.
    const IS_VARIED: bool = false;
    const RELIANCE: Reliance = Reliance::Ordinary;
    /// Whether moves are rated in a pass of their own. The other way stays so that seeded games do.
    const SAMPLES: bool = Self::IS_VARIED || Self::RELIANCE.looks_ahead();

    fn next_move(&self, after: Option<Self::Move>) -> Option<Self::Move>;
    /// `None` if the game cannot hold the position.
    fn option(&self, mv: Self::Move) -> Option<Self::Option>;
    fn next_reply(&self, option: Self::Option, after: Option<Self::Reply>) -> Option<Self::Reply>;
    fn ends_game(&self, option: Self::Option, reply: Self::Reply) -> bool;

    /// Takes `walk` to a winning move, or with `wants_all` to the next of them. False if there is
    /// none.
    fn find_win(
        &mut self,
        walk: &mut Walk<Self::Move>,
        wants_all: bool,
        budget: u32,
    ) -> Result<Poll<bool>, Error>;

    /// Whether a formula or a table says that the position is lost.
    fn is_known_lost(&self) -> bool {
        false
    }

    /// One step towards an option's outcome; `None` if that is out of reach.
    fn probe(&mut self, _option: Self::Option, _may_search: bool) -> Poll<Option<Outcome>> {
        Poll::Ready(None)
    }
}
