//! How the solver is to go about a game. None of it changes an answer.

use super::value::remoteness::{Advice, Guidance};
use super::{Convention, Error, Game, Machine, Need, Swept};

/// Answers by filling a table from the smallest position up, which is called a *sweep*.
///
/// It is given the game, the machine, a position, what is needed of that, the table and a budget.
/// The table keeps its contents between calls. When it is new, its first 16 bytes are zero and the
/// rest are arbitrary. A sweep takes the work that it does off the budget, and returns when that is
/// spent. It gives an error only where a search would too, and else [`Swept::Unavailable`].
pub type Sweep<G> =
    fn(&G, Machine, <G as Game>::Position, Need, &mut [u8], &mut u32) -> Result<Swept, Error>;

/// How the solver goes about a game; see [`Game::METHOD`].
///
/// Most games keep [`SEARCH`](Self::SEARCH). [`Tabled`](crate::tables::Tabled),
/// [`Lookup`](crate::Lookup), [`Tame`](crate::misere::Tame) and
/// [`SmallDevice`](crate::SmallDevice) each change one thing in the method of the game that they
/// hold. A wrapper of your own passes it on:
///
/// ```
/// use grundy::games::chomp::{Board, Chomp};
/// use grundy::{Game, Method, Solver};
///
/// struct Mine<G>(G);
///
/// impl<G> AsRef<G> for Mine<G> {
///     fn as_ref(&self) -> &G {
///         &self.0
///     }
/// }
///
/// impl<G: Game> Game for Mine<G> {
///     type Position = G::Position;
///     type Move = G::Move;
///
///     const METHOD: Method<Self> = Method::of::<G>();
///
///     fn next_move(&self, position: G::Position, after: Option<G::Move>) -> Option<G::Move> {
///         self.0.next_move(position, after)
///     }
///
///     fn play(&self, position: G::Position, mv: G::Move) -> G::Position {
///         self.0.play(position, mv)
///     }
/// }
///
/// // A search of these 3,003 boards would take 30 KB.
/// let mut memory = [0; 4096];
/// assert_eq!(Solver::new(Mine(Chomp), &mut memory).nimber(Board::rectangle(6, 8)?)?.get(), 32);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Method<G: Game + ?Sized> {
    /// The machine that the solver works as.
    pub machine: Machine,
    /// How far the solver relies on [`Game::known_nimber`] and [`Game::known_outcome`].
    pub lookups: Lookups,
    /// Whether there is a sweep, and so how the lent memory is shared.
    pub memory_use: MemoryUse,
    /// The sweep, if `memory_use` says that there is one.
    pub sweep: Sweep<G>,
    /// Whether a microcontroller links the tame rule. A desktop always has it.
    pub is_declared_tame: bool,
    /// Whether a position and all that follow it are tame; `None` if that is not known.
    pub is_tame: fn(&G, G::Position) -> Option<bool>,
    /// Like [`Game::split`], down to the parts that [`Game::is_fickle_part`] takes.
    pub split_for_tame_rule: Split<G>,
    /// Whether the game has a table of remoteness or of a strategy.
    pub(crate) guidance: fn(&G, Convention) -> Option<Guidance>,
    /// What that says of a position.
    pub(crate) advice: fn(&G, G::Position, Convention) -> Option<Advice>,
}

type Split<G> = fn(&G, Position<G>) -> Option<(Position<G>, Position<G>)>;
type Position<G> = <G as Game>::Position;

impl<G: Game + ?Sized> Method<G> {
    /// Search wherever the game has no formula.
    pub const SEARCH: Self = Self {
        machine: Machine::THIS,
        lookups: Lookups::Ordinary,
        memory_use: MemoryUse::Search,
        sweep: |_, _, _, _, _, _| Ok(Swept::Unavailable),
        is_declared_tame: false,
        is_tame: |_, _| None,
        split_for_tame_rule: G::split,
        guidance: |_, _| None,
        advice: |_, _, _| None,
    };

    /// For a built-in game that is not known to be tame, so that `Tame` refuses it.
    pub(crate) const NOT_TAME: Self = Self { is_tame: |_, _| Some(false), ..Self::SEARCH };

    /// The same method, which tries this sweep before it searches.
    #[must_use]
    pub const fn with_sweep(self, sweep: Sweep<G>) -> Self {
        Self { memory_use: MemoryUse::Sweep, sweep, ..self }
    }

    /// The method of the game that `G` wraps.
    pub const fn of<Inner: Game<Position = G::Position>>() -> Self
    where
        G: AsRef<Inner>,
    {
        Self {
            machine: Inner::MACHINE,
            lookups: Inner::LOOKUPS,
            memory_use: Inner::MEMORY_USE,
            sweep: |game, machine, position, need, table, budget| {
                game.as_ref().sweep(machine, position, need, table, budget)
            },
            is_declared_tame: Inner::IS_DECLARED_TAME,
            is_tame: |game, position| game.as_ref().is_tame(position),
            split_for_tame_rule: |game, position| game.as_ref().split_for_tame_rule(position),
            guidance: |game, convention| game.as_ref().guidance(convention),
            advice: |game, position, convention| game.as_ref().advice(position, convention),
        }
    }
}

/// A game's [`Method`], field by field. To name the whole of it at run time would link every
/// function in it.
pub(crate) trait Settings: Game {
    const MACHINE: Machine = Self::METHOD.machine;
    const LOOKUPS: Lookups = Self::METHOD.lookups;
    const MEMORY_USE: MemoryUse = Self::METHOD.memory_use;
    const IS_DECLARED_TAME: bool = Self::METHOD.is_declared_tame;

    #[inline]
    fn sweep(
        &self,
        machine: Machine,
        position: Self::Position,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        (const { Self::METHOD.sweep })(self, machine, position, need, table, budget)
    }

    #[inline]
    fn is_tame(&self, position: Self::Position) -> Option<bool> {
        (const { Self::METHOD.is_tame })(self, position)
    }

    #[inline]
    fn split_for_tame_rule(
        &self,
        position: Self::Position,
    ) -> Option<(Self::Position, Self::Position)> {
        (const { Self::METHOD.split_for_tame_rule })(self, position)
    }

    #[inline]
    fn guidance(&self, convention: Convention) -> Option<Guidance> {
        (const { Self::METHOD.guidance })(self, convention)
    }

    #[inline]
    fn advice(&self, position: Self::Position, convention: Convention) -> Option<Advice> {
        (const { Self::METHOD.advice })(self, position, convention)
    }
}

impl<G: Game + ?Sized> Settings for G {}

/// What a game uses the lent memory for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MemoryUse {
    /// All of it for the search's stack and cache.
    Search,
    /// All of it for a sweep's table; a search takes it over where the sweep is unavailable.
    Sweep,
    /// Half for each, as a sum needs.
    Both,
}

/// How far the solver relies on what a game knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Lookups {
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

impl Lookups {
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
