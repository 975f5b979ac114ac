//! A piece of any game that knows every nimber, as one game.
//!
//! A typed solver takes kilobytes of flash for each game. These games share one, which never
//! searches, and pay for it with a `match` in each call.

use super::piece::{Piece, Step};
use super::{Rules, State, decode, encode, with_rules};
use crate::desktop::notation::Notation;
use crate::{Convention, Game, Goal, Nimber, Outcome};

/// The rules, of a game whose notation [`KNOWS_EVERY_NIMBER`](Notation::KNOWS_EVERY_NIMBER).
pub(super) struct Formulas<'a>(pub Rules<'a>);

/// Evaluates `$answer` with the typed game and position. Other games' code is left out.
macro_rules! ask {
    ($formulas:expr, $state:expr, |$game:ident, $position:ident| $answer:expr) => {
        with_rules!($formulas.0, N, rules => {
            if N::KNOWS_EVERY_NIMBER {
                let ($game, $position) = (N::game(rules), decode($state)?);
                $answer
            } else {
                None
            }
        })
    };
}

impl Game for Formulas<'_> {
    type Position = State;
    type Move = Step;

    fn next_move(&self, state: State, after: Option<Step>) -> Option<Step> {
        Piece { rules: self.0, state }.next_step(after)
    }

    fn play(&self, state: State, step: Step) -> State {
        Piece { rules: self.0, state }.state_after(step)
    }

    fn is_legal(&self, state: State, step: Step) -> bool {
        Piece { rules: self.0, state }.is_legal(step)
    }

    fn known_nimber(&self, state: State) -> Option<Nimber> {
        ask!(self, state, |game, position| game.known_nimber(position))
    }

    fn known_outcome(&self, state: State, convention: Convention) -> Option<Outcome> {
        ask!(self, state, |game, position| game.known_outcome(position, convention))
    }

    fn next_candidate(
        &self,
        state: State,
        after: Option<Step>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Step> {
        ask!(self, state, |game, position| {
            game.next_candidate(position, after.and_then(decode), goal, &[]).map(encode)
        })
    }
}
