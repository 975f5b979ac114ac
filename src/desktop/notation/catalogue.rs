//! The names of the games, with their rules in a line and an example.

use super::Notation;
use crate::desktop::any::{Kind, with_kind};

/// One of the [`games`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Listing {
    name: &'static str,
    example: &'static str,
    rules: &'static str,
    pub(super) start: Start,
}

/// How a part of this game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Start {
    Name {
        aliases: &'static [&'static str],
    },
    /// With one of these characters, which the game reads itself.
    Symbol(&'static str),
}

impl Listing {
    pub(crate) const fn new(
        name: &'static str,
        example: &'static str,
        rules: &'static str,
    ) -> Self {
        Self { name, example, rules, start: Start::Name { aliases: &[] } }
    }

    pub(crate) const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { start: Start::Name { aliases }, ..self }
    }

    /// For a game that is typed with no name, and starts with one of these characters.
    pub(crate) const fn starting_with(self, symbols: &'static str) -> Self {
        Self { start: Start::Symbol(symbols), ..self }
    }

    /// The name, as the notation prints it.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The rules in a line.
    pub const fn rules(&self) -> &'static str {
        self.rules
    }

    /// A position.
    pub const fn example(&self) -> &'static str {
        self.example
    }

    fn has_name(&self) -> bool {
        matches!(self.start, Start::Name { .. })
    }
}

/// An entry of the list of games, and the index of one of its names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId {
    pub kind: Kind,
    pub name: u8,
}

impl GameId {
    pub fn listing(self) -> Option<&'static Listing> {
        with_kind!(self.kind, N => N::NAMES.get(usize::from(self.name)).map(|(_, listing)| listing))
    }
}

pub(super) fn listed() -> impl Iterator<Item = (GameId, &'static Listing)> {
    let kinds = Kind::ALL.iter().filter(|&&kind| with_kind!(kind, N => N::IS_LISTED));
    kinds.flat_map(|&kind| {
        (0..).map(move |name| GameId { kind, name }).map_while(|game| Some((game, game.listing()?)))
    })
}

/// The games that are typed by name.
pub(super) fn named_games() -> impl Iterator<Item = &'static Listing> {
    listed().map(|(_, listing)| listing).filter(|listing| listing.has_name())
}

/// Every game that the notation knows.
pub fn games() -> impl Iterator<Item = Listing> {
    let others = listed().map(|(_, listing)| listing).filter(|listing| !listing.has_name());
    named_games().chain(others).copied()
}
