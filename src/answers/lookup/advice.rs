//! What a table of remoteness or of a strategy proves of a position.
//!
//! Such a table holds lost and drawn positions, and the won ones that a lost toy is to leave. Any
//! other position is won if it has a move to a lost one. A missing key proves nothing.

use super::known;
use crate::rules::value::remoteness::{Advice, Guidance};
use crate::rules::{Convention, Error, Game, Outcome, Remoteness, Settings};

/// How good a move to this option is; above 0. Of two that are worth the same, the better keeps to
/// the strategy.
#[inline]
pub(crate) fn grade(option: Advice) -> u32 {
    option.remoteness.for_mover().worth() << 1 | u32::from(option.may_leave)
}

/// Who wins, or `Some(None)` for a draw, if the option of this grade is sure to be as good as any.
/// `own` is the advice on the position itself.
#[inline]
pub(crate) fn verdict(own: Option<Advice>, grade: u32) -> Option<Option<Outcome>> {
    let (worth, draw) = (grade >> 1, Remoteness::Draw.worth());
    // Where the toy may move, the human is to move next, and a hint need not keep to the strategy.
    let may_play = grade & 1 == 1 || own.is_some_and(|own| own.may_leave);
    match own.map(|own| own.remoteness) {
        _ if worth > draw && may_play => Some(Some(Outcome::N)),
        Some(Remoteness::Draw) if worth == draw && may_play => Some(None),
        Some(Remoteness::Loss(_)) => Some(Some(Outcome::P)),
        _ => None,
    }
}

/// The best of the options that the table holds, and the move to it.
pub(crate) fn best_option<G: Game>(
    game: &G,
    position: G::Position,
    convention: Convention,
) -> Option<(G::Move, Advice)> {
    let advised = |mv| Some((mv, game.advice(game.play(position, mv), convention)?));
    game.moves(position).filter_map(advised).max_by_key(|&(_, option)| grade(option))
}

pub(crate) fn remoteness<G: Game>(
    game: &G,
    position: G::Position,
    convention: Convention,
) -> Result<Remoteness, Error> {
    game.check(position)?;
    if known::at_the_end(game, &position, convention).is_some() {
        return Ok(Remoteness::at_end(convention));
    }
    // A strategy may lack the option that wins soonest.
    let most_moves = match game.guidance(convention) {
        Some(Guidance::Remoteness) => u32::MAX,
        Some(Guidance::TimedStrategy) => 2,
        _ => return Err(Error::NotCovered),
    };
    let by_option = || {
        let (_, option) = best_option(game, position, convention)?;
        let worth = option.remoteness.for_mover();
        matches!(worth, Remoteness::Win(moves) if moves <= most_moves).then_some(worth)
    };
    let own = game.advice(position, convention).map(|own| own.remoteness);
    own.or_else(by_option).ok_or(Error::NotCovered)
}
