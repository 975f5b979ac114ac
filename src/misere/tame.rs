//! The tame rule (Conway).
//!
//! A position's *misère value* is 1 if it has no move, and else the mex of its options' values; 0
//! is lost. A game is *tame* if each position is *firm*, with its nimber as its misère value, or
//! *fickle*, with the two being 0 and 1 in some order. A sum of tame games is tame, and is fickle
//! just if all its parts are. In Nim and in every subtraction game, the fickle heaps are those of
//! nimber 0 or 1.

use crate::forward::forward;
use crate::lookup::Reliance;
use crate::{Convention, Error, Game, Machine, MemoryNeeded, Method, Need, Nimber};

/// The same game, declared tame. The solver then plays it in misère play by its parts' nimbers,
/// with the time and the memory of normal play.
///
/// Nim, Wythoff's game, subtraction games and their sums are tame. Round any other built-in game,
/// every question gives [`Error::NotTame`].
///
/// For a game of your own it is a claim, which `build::check` tests. A part counts as fickle if its
/// nimber is 0 or 1, unless [`Game::is_fickle_part`] says otherwise.
///
/// ```
/// use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
/// use grundy::misere::Tame;
/// use grundy::{Convention, Outcome, Solver};
///
/// let matchsticks = Tame(HeapGame::<2>::new(HeapRules::subtraction(&[1, 2, 3])?));
/// let (heaps, mut memory) = (Heaps::new(&[5_000_000_000, 5001])?, [0; 512]);
/// let outcome = Solver::new(matchsticks, &mut memory).outcome(heaps, Convention::Misere)?;
/// assert_eq!(outcome, Outcome::P);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tame<G>(pub G);

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Tame<G> {
    type Position = G::Position;
    type Move = G::Move;

    const MACHINE: Machine = G::MACHINE;
    const PRUNE: bool = G::PRUNE;
    const METHOD: Method = G::METHOD;
    const HAS_BATCHES: bool = G::HAS_BATCHES;
    const RELIANCE: Reliance = G::RELIANCE;
    const IS_DECLARED_TAME: bool = true;

    forward!(0: play_and_split, next_candidate, known_nimber, known_outcome);
    forward!(0: next_batch, sweep);

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        match self.0.is_proved_tame(position) {
            Some(false) => Err(Error::NotTame),
            _ => self.0.check(position),
        }
    }

    #[inline]
    fn try_play(&self, position: G::Position, mv: G::Move) -> Result<G::Position, Error> {
        self.check(position).and_then(|()| self.0.try_play(position, mv))
    }

    fn is_proved_tame(&self, _: G::Position) -> Option<bool> {
        Some(true)
    }

    fn memory_to_lend(
        &self,
        position: G::Position,
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        let is_by_rule = need == Need::Outcome(Convention::Misere) && is_needed(self, position);
        self.0.memory_to_lend(position, if is_by_rule { Need::Nimber } else { need }, machine)
    }
}

/// The misère value of a tame position.
pub(crate) const fn misere_value(nimber: Nimber, is_fickle: bool) -> Nimber {
    Nimber::new(nimber.get() ^ is_fickle as u64)
}

/// Whether the rule holds here, and the game has no formula of its own.
#[inline]
pub(crate) fn is_needed<G: Game>(game: &G, position: G::Position) -> bool {
    game.is_proved_tame(position) == Some(true)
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
