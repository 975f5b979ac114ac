//! What a position's value must agree with: its options' values, and the game's formulas.

use crate::answers::lookup::known;
use crate::rules::{Convention, Game, Nimber, Settings};
use std::vec;

/// What a value stands for. In each case 0 is lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// The nimber, or the misère value.
    Value(Convention),
    /// 1 for every position that is won in misère play.
    MisereOutcome,
}

/// Whether the position's value follows from its own options' values. Where that holds of all that
/// play reaches, the values are right by induction.
///
/// `value_of` is asked about the position, then about each option in turn.
pub(super) fn follows<G: Game, Stop>(
    game: &G,
    position: G::Position,
    scale: Scale,
    mut value_of: impl FnMut(G::Position) -> Result<u32, Stop>,
) -> Result<bool, Stop> {
    let value = value_of(position)? as usize;
    let (mut is_taken, mut last) = (vec![false; value + 1], None);
    while let Some(mv) = game.next_move(position, last) {
        let option = value_of(game.play(position, mv))? as usize;
        if option <= value {
            is_taken[option] = true;
        }
        last = Some(mv);
    }
    let mex = is_taken.iter().take_while(|&&is_taken| is_taken).count();
    let right = match scale {
        Scale::Value(Convention::Normal) => mex,
        _ if last.is_none() => 1,
        Scale::Value(Convention::Misere) => mex,
        Scale::MisereOutcome => mex.min(1),
    };
    Ok(value == right)
}

/// The name of a formula that contradicts this value. A device asks those before its table.
pub(super) fn contradicting_formula<G: Game>(
    game: &G,
    position: G::Position,
    convention: Convention,
    value: u32,
) -> Option<&'static str> {
    let value = Nimber::new(value.into());
    let differs = |outcome| outcome != value.outcome();
    if game.known_outcome(position, convention).is_some_and(differs) {
        Some("`known_outcome`")
    } else if convention == Convention::Normal {
        game.known_nimber(position).filter(|&nimber| nimber != value).map(|_| "`known_nimber`")
    } else if G::IS_DECLARED_TAME {
        let by_rule = known::outcome(game, &position, convention);
        by_rule.is_some_and(differs).then_some("`Tame`, `is_fickle_part` or `known_nimber`")
    } else {
        None
    }
}
