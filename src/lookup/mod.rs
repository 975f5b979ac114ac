//! Answers from formulas and tables alone, and a game that is given no other.

pub(crate) mod known;
mod walk;

pub(crate) use walk::Walk;

use crate::forward::forward;
use crate::solver::batch::Batch;
use crate::{Error, Game, Machine, MemoryNeeded, Method, Need, Swept};

/// The same game, solved by its formulas and tables alone. No search and no sweep is linked, and
/// the solver needs no memory.
///
/// A position is answered if the game knows it or each of its parts, or knows that one of its moves
/// wins. Any other gives [`Error::NotCovered`]. A [`Match`](crate::play::Match) or an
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

/// How far the solver relies on what a game knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reliance {
    /// It asks about each position as it meets it.
    Ordinary,
    /// It asks about all of a position's options before it searches one, since a table may hold
    /// only the lost positions.
    First,
    /// It never searches, and the game has only what is built in.
    Formulas,
    /// It never searches, and the game has a built table.
    Tables,
}

impl Reliance {
    pub(crate) const fn looks_ahead(self) -> bool {
        !matches!(self, Self::Ordinary)
    }

    pub(crate) const fn never_searches(self) -> bool {
        matches!(self, Self::Formulas | Self::Tables)
    }

    pub(crate) const fn has_table(self) -> bool {
        matches!(self, Self::First | Self::Tables)
    }

    pub(crate) const fn with_table(self) -> Self {
        if self.never_searches() { Self::Tables } else { Self::First }
    }

    /// For two games side by side.
    pub(crate) const fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Ordinary, Self::Ordinary) | (Self::Formulas, Self::Formulas) => self,
            _ if self.never_searches() && other.never_searches() => Self::Tables,
            _ => Self::First,
        }
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Lookup<G> {
    type Position = G::Position;
    type Move = G::Move;

    const MACHINE: Machine = G::MACHINE;
    const PRUNE: bool = G::PRUNE;
    const METHOD: Method = Method::Search;
    const HAS_BATCHES: bool = false;
    const RELIANCE: Reliance =
        if G::RELIANCE.has_table() { Reliance::Tables } else { Reliance::Formulas };
    const IS_DECLARED_TAME: bool = G::IS_DECLARED_TAME;

    forward!(0: rules, check, try_play, known_nimber, known_outcome);

    fn next_batch(
        &self,
        _: G::Position,
        _: Option<G::Move>,
    ) -> Option<Batch<G::Position, G::Move>> {
        None
    }

    fn memory_to_lend(&self, _: G::Position, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::NONE)
    }

    fn sweep(
        &self,
        _: Machine,
        _: G::Position,
        _: Need,
        _: &mut [u8],
        _: &mut u32,
    ) -> Result<Swept, Error> {
        Ok(Swept::Unavailable)
    }
}
