//! The names of the games, with their rules in a line and an example.

use super::{ParseError, Reader};
use crate::desktop::games::LISTINGS;
use crate::desktop::position::Part;

/// Reads what follows a game's name.
pub(crate) type Read = fn(&mut Reader<'_>) -> Result<Part, ParseError>;

/// One of the [`games`].
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    name: &'static str,
    example: &'static str,
    rules: &'static str,
    pub(super) read: Read,
    pub(super) aliases: &'static [&'static str],
    /// For a game that is typed with no name, the characters that it can start with.
    pub(super) symbols: &'static str,
    /// Whether its rules can be read with no position.
    pub(super) has_rules_alone: bool,
}

impl Listing {
    pub(crate) const fn new([name, example, rules]: [&'static str; 3], read: Read) -> Self {
        Self { name, example, rules, read, aliases: &[], symbols: "", has_rules_alone: false }
    }

    pub(crate) const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) const fn starting_with(self, symbols: &'static str) -> Self {
        Self { symbols, ..self }
    }

    /// For a game whose `read` heeds [`Reader::wants_position`].
    pub(crate) const fn with_rules_alone(self) -> Self {
        Self { has_rules_alone: true, ..self }
    }

    /// The name, as the notation prints it. A game that is typed with no name has its pattern, as `*n`.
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
}

pub(super) fn listed() -> impl Iterator<Item = &'static Listing> {
    LISTINGS.iter().copied().flatten()
}

/// The games that are typed by name.
pub(super) fn named_games() -> impl Iterator<Item = &'static Listing> {
    listed().filter(|listing| listing.symbols.is_empty())
}

/// Every game that the notation knows.
pub fn games() -> impl Iterator<Item = Listing> {
    named_games().chain(listed().filter(|listing| !listing.symbols.is_empty())).copied()
}
