//! Answers from formulas and tables alone, and a game that is given no other.

pub(crate) mod advice;
pub(crate) mod known;
mod walk;

pub(crate) use walk::Walk;

use crate::rules::forward::forward;
use crate::rules::{Game, Lookups, Machine, MemoryNeeded, MemoryUse, Method, Need, Settings};

/// The same game, solved by its formulas and tables alone. No search and no sweep is linked, and
/// the solver needs no memory.
///
/// A position is answered if the game knows it or each of its parts, or knows that one of its moves
/// wins. Any other gives [`Error::NotCovered`](crate::Error::NotCovered). A [`Match`](crate::play::Match) or an
/// [`Opponent`](crate::play::Opponent) can ask it with no solver.
///
/// ```
/// use grundy::games::wythoff::Wythoff;
/// use grundy::{Convention, Error, Lookup, Solver};
///
/// let mut solver = Solver::new(Lookup(Wythoff), &mut []);
/// assert!(solver.winning_move((1000, 2000), Convention::Misere)?.is_some());
/// assert_eq!(solver.nimber((9, 9))?.get(), 16);
/// assert_eq!(solver.nimber((1000, 2000)), Err(Error::NotCovered));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lookup<G>(pub G);

impl<G> AsRef<G> for Lookup<G> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.0
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Lookup<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method {
        lookups: if G::LOOKUPS.has_table() { Lookups::Tables } else { Lookups::Formulas },
        memory_use: MemoryUse::Search,
        ..Method::of::<G>()
    };

    forward!(0: rules, check, next_candidate, known_nimber, known_outcome);

    fn memory_to_lend(&self, _: G::Position, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::NONE)
    }
}
