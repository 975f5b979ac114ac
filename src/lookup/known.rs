//! What a game's formulas and tables say of one position, with no look at its options.

use crate::misere::tame;
use crate::{Convention, Game, Goal, Nimber, Outcome};

/// Who wins. The outcome is asked for first, so a game that always knows it links no nimbers.
#[inline(never)]
pub(crate) fn outcome<G: Game>(
    game: &G,
    position: &G::Position,
    convention: Convention,
) -> Option<Outcome> {
    game.check(*position).ok()?;
    let is_normal = convention == Convention::Normal;
    let at_the_end = if is_normal { Outcome::P } else { Outcome::N };
    game.known_outcome(*position, convention)
        .or_else(|| Some(is_normal.then(|| nimber(game, position))??.outcome()))
        .or_else(|| Some(tame_value(game, position, convention)?.outcome()))
        .or_else(|| game.next_move(*position, None).is_none().then_some(at_the_end))
}

/// What a winning move must do. With the nimber, a formula can find the move in one part of a sum.
#[inline(always)]
pub(crate) fn goal<G: Game>(game: &G, position: &G::Position, convention: Convention) -> Goal {
    let needs_nimber =
        convention == Convention::Normal && game.known_outcome(*position, convention).is_none();
    let nimber = if needs_nimber { nimber(game, position) } else { None };
    nimber
        .or_else(|| tame_value(game, position, convention))
        .map_or(Goal::Win(convention), Goal::Change)
}

/// In misère play of a game that is declared tame, the misère value.
#[inline(always)]
fn tame_value<G: Game>(game: &G, position: &G::Position, convention: Convention) -> Option<Nimber> {
    let is_by_rule =
        G::IS_DECLARED_TAME && convention == Convention::Misere && tame::is_needed(game, *position);
    is_by_rule.then(|| tame::value_by_parts(game, *position, |part| nimber(game, &part)))?
}

/// The nim-sum of the parts, or failing that what the game knows of the whole.
#[inline(never)]
pub(crate) fn nimber<G: Game>(game: &G, position: &G::Position) -> Option<Nimber> {
    let (mut sum, mut parts) = (Nimber::ZERO, parts(game, *position));
    let mut next = parts.next();
    // One call serves the parts and the whole, which keeps one copy of it in flash.
    while let Some(part) = next {
        match game.known_nimber(part) {
            whole if part == *position => return whole,
            Some(nimber) => sum ^= nimber,
            None if game.known_outcome(part, Convention::Normal) == Some(Outcome::P) => {}
            None => {
                next = Some(*position);
                continue;
            }
        }
        next = parts.next();
    }
    Some(sum)
}

/// The parts that a table is asked about, not made canonical. Past 65,535, the rest are one part.
#[inline]
pub(crate) fn parts<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Position> {
    let (mut rest, mut splits_left) = (Some(position), u16::MAX);
    core::iter::from_fn(move || {
        let whole = rest?;
        let halves = if splits_left > 0 { game.split(whole) } else { None };
        (rest, splits_left) = (halves.map(|(_, rest)| rest), splits_left.saturating_sub(1));
        Some(halves.map_or(whole, |(part, _)| part))
    })
}
