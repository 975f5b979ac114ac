//! A game with a table.

use super::fingerprint::fingerprint;
use super::table::{Entry, Values};
use super::{Contents, Table};
use crate::answers::lookup::known::parts;
use crate::rules::forward::forward;
use crate::rules::memory::pack;
use crate::rules::value::quotient::Element;
use crate::rules::{Convention, Error, Game, Method, Nimber, Outcome, Pack, Settings};
use core::fmt;

/// The same game, which also knows what is in a [`Table`].
///
/// To a solver it is a [`Game`]: what the table does not cover is searched, as is the other
/// convention, and inside [`Lookup`](crate::Lookup) those are errors. For both conventions, put one
/// `Tabled` inside another. To an opponent it is a [`Source`](crate::play::Source) that answers by
/// the table alone.
#[derive(Clone, Copy)]
pub struct Tabled<G: Game> {
    game: G,
    /// That of the table, or `None` if the table is for other rules.
    convention: Option<Convention>,
    has_nimbers: bool,
    values: Values<G::Position>,
    /// The only one that the table names.
    first_start: Option<G::Position>,
    /// Reads who wins from this kind of table. It is chosen where the compiler can see the table,
    /// so that only that kind's code is linked.
    outcome: fn(&Self, G::Position) -> Option<Outcome>,
}

impl<G: Game> Tabled<G> {
    /// Compares the game's moves with those that the table was built from, in a few lines of play
    /// that the builder chose. If they differ, [`check`](Game::check) refuses every position
    /// with [`Error::WrongTable`], and so do the solver and a match.
    ///
    /// In a large game, rules that differ only in rare positions can pass. The opponent then gives
    /// that error where the table fails it, and `build::check` compares them all.
    // Inlined, so that the compiler sees which table this is.
    #[inline(always)]
    pub fn new(game: G, table: Table<G::Position>) -> Self {
        let is_for_game = table.header.fingerprint == fingerprint(&game, table.witnesses);
        let outcome = match table.contents() {
            Contents::LostPositions | Contents::Outcomes => Self::outcome_of_whole,
            Contents::Nimbers => Self::outcome_by_nimbers,
            Contents::Quotient => Self::outcome_by_quotient,
        };
        Self {
            game,
            convention: is_for_game.then_some(table.convention()),
            has_nimbers: table.contents() == Contents::Nimbers,
            values: table.values,
            first_start: table.witnesses.get(..pack::size::<G::Position>()).and_then(pack::read),
            outcome,
        }
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Who wins by the table alone, without the game's formulas.
    #[inline]
    pub(crate) fn outcome_in_table(
        &self,
        position: G::Position,
        convention: Convention,
    ) -> Option<Outcome> {
        (self.convention == Some(convention)).then(|| (self.outcome)(self, position))?
    }

    /// Whether the table was built from this start, in this convention.
    #[inline]
    pub(crate) fn is_first_start(&self, position: G::Position, convention: Convention) -> bool {
        self.convention == Some(convention) && self.first_start == Some(position)
    }

    #[inline]
    fn value(&self, position: G::Position) -> Option<u32> {
        self.values.get(bytemuck::bytes_of(&self.game.canonical(position).pack()))
    }

    fn outcome_of_whole(&self, position: G::Position) -> Option<Outcome> {
        Some(Entry(self.value(position)?).outcome())
    }

    fn outcome_by_nimbers(&self, position: G::Position) -> Option<Outcome> {
        let mut parts = parts(&self.game, position);
        let sum = parts.try_fold(0, |sum, part| Some(sum ^ self.value(part)?))?;
        Some(Nimber::new(sum.into()).outcome())
    }

    fn outcome_by_quotient(&self, position: G::Position) -> Option<Outcome> {
        let (quotient, list) = self.values.quotient_and_list()?;
        let product = parts(&self.game, position).try_fold(Element::IDENTITY, |product, part| {
            let packed = self.game.canonical(part).pack();
            let key = bytemuck::bytes_of(&packed);
            let element = if list.is_empty() {
                Entry(self.values.get(key)?).element()
            } else {
                find(list, key)?
            };
            Some(quotient.product(product, element))
        });
        Some(quotient.outcome(product?))
    }
}

/// A binary search in a quotient's list of parts.
#[inline]
fn find(list: &[u8], key: &[u8]) -> Option<Element> {
    let width = key.len() + size_of::<u16>();
    // Halving from a power of two needs no division by the width.
    let (mut stride, mut start) = (width, 0);
    while 2 * stride < list.len() {
        stride *= 2;
    }
    while stride >= width {
        let later = list.get(start + stride..).and_then(|later| later.get(..key.len()));
        start += if later.is_some_and(|later| later.iter().le(key)) { stride } else { 0 };
        stride /= 2;
    }
    let (found, element) = list.get(start..start + width)?.split_last_chunk()?;
    found.iter().eq(key).then_some(Element(u16::from_le_bytes(*element)))
}

impl<G: Game + fmt::Debug> fmt::Debug for Tabled<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabled").field("game", &self.game).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game + defmt::Format> defmt::Format for Tabled<G> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Tabled {{ game: {} }}", self.game);
    }
}

impl<G: Game> AsRef<G> for Tabled<G> {
    #[inline]
    fn as_ref(&self) -> &G {
        &self.game
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Tabled<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNE: bool = G::PRUNE;
    const METHOD: Method<Self> = Method { lookups: G::LOOKUPS.with_table(), ..Method::of::<G>() };

    forward!(game: rules, next_candidate, memory_to_lend);

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        if self.convention.is_none() { Err(Error::WrongTable) } else { self.game.check(position) }
    }

    #[inline]
    fn known_nimber(&self, position: G::Position) -> Option<Nimber> {
        self.game.known_nimber(position).or_else(|| {
            let has_nimbers = self.has_nimbers && self.convention.is_some();
            Some(Nimber::new(has_nimbers.then(|| self.value(position))??.into()))
        })
    }

    #[inline]
    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        // A solver adds up nimbers itself.
        let has_outcomes = !self.has_nimbers;
        self.game
            .known_outcome(position, convention)
            .or_else(|| has_outcomes.then(|| self.outcome_in_table(position, convention))?)
    }
}
