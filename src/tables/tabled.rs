//! A game with a table.

use super::fingerprint::fingerprint;
use super::table::Entry;
use super::{Contents, Table};
use crate::forward::forward;
use crate::lookup::Reliance;
use crate::lookup::known::parts;
use crate::misere::Element;
use crate::solver::batch::Batch;
use crate::{Convention, Error, Game, Machine, Method, Nimber, Outcome, Pack};
use core::fmt;

/// The same game, which also knows what is in a [`Table`].
///
/// What the table does not cover is searched, as is the other convention. Inside
/// [`Lookup`](crate::Lookup) it is unproved instead. For both conventions, put one `Tabled` inside
/// another.
#[derive(Clone, Copy)]
pub struct Tabled<G: Game> {
    game: G,
    table: Table<G::Position>,
}

impl<G: Game> Tabled<G> {
    /// Compares the game's moves with those that the table was built from, in a few lines of play
    /// with at most 512 moves in all. If they differ, [`check`](Game::check) refuses every position
    /// with [`Error::WrongTable`], and so do the solver and a match.
    ///
    /// Rules that differ only in rare positions can pass. `build::check` compares them all.
    // Inlined, so that the compiler sees which table this is.
    #[inline(always)]
    pub fn new(game: G, table: Table<G::Position>) -> Self {
        let is_for_game = table.sections().is_some_and(|(header, witnesses, _)| {
            header.fingerprint == fingerprint(&game, witnesses)
        });
        Self { game, table: if is_for_game { table } else { table.refused() } }
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    #[inline]
    fn value(&self, position: G::Position) -> Option<u32> {
        self.table.value(bytemuck::bytes_of(&self.game.canonical(position).pack()))
    }

    /// Who wins in the table's convention, unless it holds nimbers. A game that never splits links
    /// no code for quotients.
    #[inline]
    fn outcome(&self, position: G::Position) -> Option<Outcome> {
        match self.table.contents() {
            Contents::Nimbers => None,
            Contents::Quotient if self.game.split(position).is_some() => {
                self.outcome_by_quotient(position)
            }
            _ => Some(Entry(self.value(position)?).outcome()),
        }
    }

    #[inline]
    fn outcome_by_quotient(&self, position: G::Position) -> Option<Outcome> {
        let (quotient, list) = self.table.quotient_and_list()?;
        let product = parts(&self.game, position).try_fold(Element::IDENTITY, |product, part| {
            let packed = self.game.canonical(part).pack();
            let key = bytemuck::bytes_of(&packed);
            let element = if list.is_empty() {
                Entry(self.table.value(key)?).element()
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
        f.debug_struct("Tabled").field("game", &self.game).field("table", &self.table).finish()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game + defmt::Format> defmt::Format for Tabled<G> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Tabled {{ game: {}, table: {} }}", self.game, self.table);
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default here would hide the game's own method")]
impl<G: Game> Game for Tabled<G> {
    type Position = G::Position;
    type Move = G::Move;

    const MACHINE: Machine = G::MACHINE;
    const PRUNE: bool = G::PRUNE;
    const METHOD: Method = G::METHOD;
    const HAS_BATCHES: bool = false;
    const RELIANCE: Reliance = G::RELIANCE.with_table();
    const IS_DECLARED_TAME: bool = G::IS_DECLARED_TAME;

    forward!(game: rules, memory_to_lend, sweep);

    #[inline]
    fn check(&self, position: G::Position) -> Result<(), Error> {
        if self.table.is_refused() { Err(Error::WrongTable) } else { self.game.check(position) }
    }

    #[inline]
    fn try_play(&self, position: G::Position, mv: G::Move) -> Result<G::Position, Error> {
        self.check(position).and_then(|()| self.game.try_play(position, mv))
    }

    #[inline]
    fn known_nimber(&self, position: G::Position) -> Option<Nimber> {
        self.game.known_nimber(position).or_else(|| {
            let has_nimbers = self.table.contents() == Contents::Nimbers;
            Some(Nimber::new(has_nimbers.then(|| self.value(position))??.into()))
        })
    }

    #[inline]
    fn known_outcome(&self, position: G::Position, convention: Convention) -> Option<Outcome> {
        self.game
            .known_outcome(position, convention)
            .or_else(|| (self.table.convention() == convention).then(|| self.outcome(position))?)
    }

    /// A batch would not ask the table.
    fn next_batch(
        &self,
        _: G::Position,
        _: Option<G::Move>,
    ) -> Option<Batch<G::Position, G::Move>> {
        None
    }
}
