//! The tame rule (Conway).
//!
//! A position's *misère value* is 1 if it has no move, and else the mex of its options' values; 0
//! is lost. A game is *tame* if each position is *firm*, with its nimber as its misère value, or
//! *fickle*, with the two being 0 and 1 in some order. A sum of tame games is tame, and is fickle
//! just if all its parts are. In Nim and in every subtraction game, the fickle heaps are those of
//! nimber 0 or 1.

use super::{Convention, Game, Nimber, Settings};

/// The misère value of a tame position.
pub(crate) const fn misere_value(nimber: Nimber, is_fickle: bool) -> Nimber {
    Nimber::new(nimber.get() ^ is_fickle as u64)
}

/// Whether the rule holds here, and the game has no formula of its own.
#[inline]
pub(crate) fn is_needed<G: Game>(game: &G, position: G::Position) -> bool {
    game.is_tame(position) == Some(true)
        && game.known_outcome(position, Convention::Misere).is_none()
}

/// The parts that are each firm or fickle.
pub(crate) fn parts<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Position> {
    let mut rest = Some(position);
    core::iter::from_fn(move || {
        let halves = game.split_for_tame_rule(rest?);
        let whole = core::mem::replace(&mut rest, halves.map(|(_, rest)| rest));
        halves.map(|(part, _)| part).or(whole)
    })
}

/// The misère value of a tame position, if `nimber_of` has each part's nimber.
pub(crate) fn value_by_parts<G: Game>(
    game: &G,
    position: G::Position,
    mut nimber_of: impl FnMut(G::Position) -> Option<Nimber>,
) -> Option<Nimber> {
    let (mut sum, mut is_fickle) = (Nimber::ZERO, true);
    for part in parts(game, position) {
        let nimber = nimber_of(part)?;
        (sum, is_fickle) = (sum ^ nimber, is_fickle && game.is_fickle_part(part, nimber));
    }
    Some(misere_value(sum, is_fickle))
}
