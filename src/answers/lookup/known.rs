//! What a game's formulas and tables say of one position, with no look at its options.

use crate::rules::{Convention, Game, Goal, Nimber, Outcome, Settings, tame};

/// Who wins.
#[inline(always)]
pub(crate) fn outcome<G: Game>(
    game: &G,
    position: &G::Position,
    convention: Convention,
) -> Option<Outcome> {
    outcome_and_goal(game, position, convention).0
}

/// Who wins, and what a winning move must do. Given the nimber, a formula can find the move in one
/// part of a sum.
#[inline(always)]
pub(crate) fn outcome_and_goal<G: Game>(
    game: &G,
    position: &G::Position,
    convention: Convention,
) -> (Option<Outcome>, Goal) {
    let mut nimber = Nimber::ZERO;
    let (outcome, has_nimber) = ask(game, position, convention, &mut nimber);
    (outcome, if has_nimber { Goal::Change(nimber) } else { Goal::Win(convention) })
}

/// The outcome, and whether it came from the nimber or the misère value, which is then in `found`.
///
/// The game is asked for the outcome first. If it always knows that, the compiler sees that the
/// flag is never set, which it cannot see of an `Option<Nimber>`, and links no table of nimbers.
#[inline(never)]
fn ask<G: Game>(
    game: &G,
    position: &G::Position,
    convention: Convention,
    found: &mut Nimber,
) -> (Option<Outcome>, bool) {
    if game.check(*position).is_err() {
        return (None, false);
    }
    // The rules come before a table, which may be for others.
    let end = || at_the_end(game, position, convention);
    if let Some(outcome) = G::LOOKUPS.has_table().then(end).flatten() {
        return (Some(outcome), false);
    } else if let Some(outcome) = game.known_outcome(*position, convention) {
        return (Some(outcome), false);
    }
    let is_normal = convention == Convention::Normal;
    if let Some(value) = if is_normal { nimber(game, position) } else { tame_value(game, position) }
    {
        *found = value;
        return (Some(value.outcome()), true);
    }
    (if G::LOOKUPS.has_table() { None } else { end() }, false)
}

/// Who has won, if there is no move.
#[inline]
pub(crate) fn at_the_end<G: Game>(
    game: &G,
    position: &G::Position,
    convention: Convention,
) -> Option<Outcome> {
    let outcome = if convention == Convention::Normal { Outcome::P } else { Outcome::N };
    game.next_move(*position, None).is_none().then_some(outcome)
}

/// The misère value, in a game that is declared tame.
#[inline(always)]
fn tame_value<G: Game>(game: &G, position: &G::Position) -> Option<Nimber> {
    let is_by_rule = G::IS_DECLARED_TAME && tame::is_needed(game, *position);
    is_by_rule.then(|| tame::value_by_parts(game, *position, |part| nimber(game, &part)))?
}

/// The nim-sum of the parts, or failing that what the game knows of the whole.
#[inline]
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
