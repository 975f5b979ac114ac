//! A game on heaps, with its quotient.

use super::quotient::HeapQuotient;
use crate::rules::forward::forward;
use crate::rules::games::heaps::{HeapRules, Period};
use crate::rules::value::quotient::Element;
use crate::rules::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Outcome};

/// A game whose positions are heaps. The trait is private, since it has no public path.
pub trait OnHeaps: Game {
    /// The size of each heap. It may add some of size 0.
    fn heaps(position: Self::Position) -> impl Iterator<Item = u64>;

    /// The next candidate for a win, where splits a period apart are all `lost` or all not.
    fn next_by_period(
        &self,
        position: Self::Position,
        after: Option<Self::Move>,
        _period: Option<Period>,
        _is_lost: impl Fn(Self::Position) -> bool,
    ) -> Option<Self::Move> {
        self.next_move(position, after)
    }
}

/// A heap game or a row of pins, which knows who wins in misère play as far as its quotient goes.
/// Larger heaps are searched. If the quotient is for other rules, every question and move gives
/// [`Error::WrongTable`]. One of format 1 does not name its rules, and is tested on 100 heaps.
///
/// ```
/// use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
/// use grundy::{Convention, Solver, misere};
///
/// let kayles = HeapGame::<4>::new(HeapRules::KAYLES).with_quotient(&misere::KAYLES);
/// let heaps = Heaps::new(&[1_000_000_000_000, 77, 25])?;
/// assert!(Solver::new(kayles, &mut []).winning_move(heaps, Convention::Misere)?.is_some());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WithQuotient<'q, G> {
    game: G,
    table: &'q HeapQuotient<'q>,
    is_for_game: bool,
}

impl<'q, G> WithQuotient<'q, G> {
    #[inline(always)]
    pub(crate) const fn new(game: G, rules: HeapRules<'_>, table: &'q HeapQuotient<'q>) -> Self {
        Self { game, table, is_for_game: table.is_for(rules) }
    }
}

impl<G: OnHeaps> WithQuotient<'_, G> {
    fn outcome(&self, position: G::Position) -> Option<Outcome> {
        let quotient = self.table.quotient();
        let product = G::heaps(position).try_fold(Element::IDENTITY, |product, heap| {
            Some(quotient.product(product, self.table.element(heap)?))
        });
        Some(quotient.outcome(product?))
    }
}

impl<G> AsRef<G> for WithQuotient<'_, G> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.game
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: OnHeaps> Game for WithQuotient<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method::of::<G>();

    forward!(game: rules, known_nimber);

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        if self.is_for_game { self.game.check(position) } else { Err(Error::WrongTable) }
    }

    #[inline]
    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        match convention {
            Convention::Normal => self.game.known_outcome(position, convention),
            Convention::Misere => self.is_for_game.then(|| self.outcome(position))?,
        }
    }

    fn next_candidate(
        &self,
        position: G::Position,
        after: Option<G::Move>,
        goal: Goal,
        table: &[u8],
    ) -> Option<G::Move> {
        if goal != Goal::Win(Convention::Misere) {
            return self.game.next_candidate(position, after, goal, table);
        }
        let is_lost = |option| self.outcome(option) == Some(Outcome::P);
        self.game.next_by_period(position, after, self.table.period(), is_lost)
    }

    fn memory_to_lend(
        &self,
        position: G::Position,
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        if need == Need::Outcome(Convention::Misere) && self.outcome(position).is_some() {
            return Some(MemoryNeeded::NONE);
        }
        self.game.memory_to_lend(position, need, machine)
    }
}
