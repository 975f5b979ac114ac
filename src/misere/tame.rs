//! The tame rule (Conway, On Numbers and Games, chapter 12).
//!
//! A position's *misère value* is 1 if it has no move, and else the mex of its options' values; 0
//! is lost. A game is *tame* if each position is *firm*, with its nimber as its misère value, or
//! *fickle*, with the two being 0 and 1 in some order. A sum of tame games is tame, and is fickle
//! just if all its parts are. In Nim and in every subtraction game, the fickle heaps are those of
//! nimber 0 or 1.

use crate::Nimber;

/// The misère value of a tame position.
pub(crate) const fn misere_value(nimber: Nimber, is_fickle: bool) -> Nimber {
    Nimber::new(nimber.get() ^ is_fickle as u64)
}
