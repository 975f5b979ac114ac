//! A game that is declared tame.

use crate::rules::forward::forward;
use crate::rules::tame::is_needed;
use crate::rules::{Convention, Error, Game, Machine, MemoryNeeded, Method, Need, Settings};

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

impl<G> AsRef<G> for Tame<G> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.0
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Tame<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> =
        Method { is_declared_tame: true, is_tame: |_, _| Some(true), ..Method::of::<G>() };

    forward!(0: rules, next_candidate, known_nimber, known_outcome);

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        match self.0.is_tame(position) {
            Some(false) => Err(Error::NotTame),
            _ => self.0.check(position),
        }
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
