//! Finds which method is at fault, by solving a small part of the game with the plain rules.

use super::claims::contradicting_formula;
use super::dice::Dice;
use super::error::{BuildError, Cause, packed};
use super::limits::Limits;
use super::solution::{Keys, Solution};
use crate::answers::lookup::known;
use crate::rules::memory::pack;
use crate::rules::{Convention, Error, Game};
use std::{format, string::String, vec::Vec};

const LIMITS: Limits = Limits { positions: 1 << 20, moves: 1 << 22, bytes: 1 << 28 };

/// The error for values that disagree at a position, if only with a formula.
pub(super) fn disagreement<G: Game>(
    solution: &Solution<'_, G>,
    position: G::Position,
    formula: Option<&'static str>,
) -> BuildError {
    slip_from(solution, solution.convention, [position]).unwrap_or_else(|| {
        let methods = formula.into_iter().chain(trusted_methods(solution));
        Cause::Disagreement { methods: methods.collect(), position: packed(position) }.into()
    })
}

/// A slip can also send the walk in circles, or through far more keys than the game has.
pub(super) fn failed_walk<G: Game>(
    solution: &Solution<'_, G>,
    starts: &[G::Position],
    error: BuildError,
) -> BuildError {
    let blamed = match &error.0 {
        _ if solution.has_only_real_keys() => None,
        Cause::Rules(Error::Cycle, key) => {
            pack::read(key).and_then(|key| false_cycle(solution, key))
        }
        Cause::TooManyPositions(_) | Cause::TooManyMoves(_) | Cause::TooMuchMemory { .. } => {
            slip_from(solution, solution.convention, endgames(solution.game, starts))
        }
        _ => None,
    };
    blamed.unwrap_or(error)
}

/// `None` if the plain rules have a cycle there too.
fn false_cycle<G: Game>(solution: &Solution<'_, G>, key: G::Position) -> Option<BuildError> {
    let plain = solution.another(solution.convention, Keys::AsTheyLie, LIMITS).solve(key);
    if let Err(BuildError(Cause::Rules(Error::Cycle, _))) = plain {
        return None;
    }
    slip_from(solution, solution.convention, [key]).or_else(|| {
        let methods = trusted_methods(solution).collect();
        Some(Cause::LongerGame { methods, key: packed(key) }.into())
    })
}

/// Positions a few moves before the end of random games.
fn endgames<G: Game>(game: &G, starts: &[G::Position]) -> impl Iterator<Item = G::Position> {
    const GAMES: usize = 64;
    const MOVES_BEFORE_END: usize = 3;
    /// Bounds the length of a game, and the moves that are chosen among.
    const MOST: usize = 256;
    let mut dice = Dice::new();
    (0..GAMES).filter_map(move |_| {
        let start = starts[dice.roll(starts.len())];
        let next = |&position: &G::Position| {
            game.check(position).ok()?;
            Some(game.play(position, dice.pick(game.moves(position).take(MOST))?))
        };
        let line = Vec::from_iter(core::iter::successors(Some(start), next).take(MOST));
        (line.len() < MOST).then(|| line[line.len().saturating_sub(1 + MOVES_BEFORE_END)])
    })
}

/// The methods that may have led the walk astray.
pub(super) fn trusted_methods<G: Game>(
    solution: &Solution<'_, G>,
) -> impl Iterator<Item = &'static str> {
    let may_split = solution.convention == Convention::Normal;
    [solution.has_merged.then_some("`canonical`"), may_split.then_some("`split`")]
        .into_iter()
        .flatten()
}

/// A method that is proved wrong at one of these positions, or at one that follows by play and by
/// the methods themselves. `None` if there is none, or those are too many.
pub(super) fn slip_from<G: Game>(
    solution: &Solution<'_, G>,
    convention: Convention,
    starts: impl IntoIterator<Item = G::Position>,
) -> Option<BuildError> {
    let mut plain = solution.another(convention, Keys::AsTheyLie, LIMITS);
    plain.order = Some(Vec::new());
    let mut tested = 0;
    for start in starts {
        plain.solve(start).ok()?;
        // Testing a position solves more, so the list grows.
        while let Some(&position) = plain.order.as_ref()?.get(tested) {
            if let Some((method, fault)) = slip_at(&mut plain, position).ok()? {
                return Some(BuildError::slip(method, position, fault));
            }
            tested += 1;
        }
    }
    None
}

fn slip_at<G: Game>(
    plain: &mut Solution<'_, G>,
    position: G::Position,
) -> Result<Option<(&'static str, String)>, BuildError> {
    let (game, convention, right) = (plain.game, plain.convention, plain.solve(position)?);
    let is_normal = convention == Convention::Normal;
    let scale = if is_normal { "nimber" } else { "misère value" };
    let truth = format!("play gives it the {scale} {right}");

    let form = game.canonical(position);
    let value = plain.solve(form)?;
    if value != right {
        let fault = format!("{truth}, but its form {:?} has {value}", packed(form));
        return Ok(Some(("`canonical`", fault)));
    }
    if is_normal {
        let parts = Vec::from_iter(known::parts(game, position));
        let sum = parts.iter().try_fold(0, |sum, &part| plain.solve(part).map(|it| sum ^ it))?;
        if sum != right {
            let parts = Vec::from_iter(parts.into_iter().map(packed));
            return Ok(Some(("`split`", format!("{truth}, but its parts {parts:?} have {sum}"))));
        }
    }
    Ok(contradicting_formula(game, position, convention, right).map(|formula| (formula, truth)))
}
