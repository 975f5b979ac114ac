//! The games that the notation knows.

use crate::games::heaps::HeapRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Kind {
    Nim,
    Wythoff,
    Chomp,
    Subtraction,
    Octal,
    Named(HeapRules<'static>),
    Cram,
    NodeKayles,
    Nimber,
    Braces,
}

/// One of the [`games`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Listing {
    pub(super) kind: Kind,
    name: &'static str,
    example: &'static str,
    rules: &'static str,
}

impl Listing {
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
}

/// Every game that the notation knows.
pub fn games() -> impl Iterator<Item = Listing> {
    GAMES.iter().copied()
}

const fn game(kind: Kind, name: &'static str, example: &'static str, rules: &'static str) -> Listing {
    Listing { kind, name, example, rules }
}

#[rustfmt::skip]
static GAMES: [Listing; 16] = [
    game(Kind::Nim, "nim", "nim 3 5 6", "Take any number from one heap."),
    game(Kind::Wythoff, "wythoff", "wythoff 9 9", "Take any number from one of two heaps, or the same from both."),
    game(Kind::Chomp, "chomp", "chomp 4x7", "Bite a square and all to its right and below, but never the first."),
    game(Kind::Subtraction, "subtract", "subtract:1,3,4 10", "Take one of the listed numbers from a heap."),
    game(Kind::Octal, "octal", "octal:0.137 25 7", "Digit k: take k and leave no heap (1), one (2) or two (4)."),
    game(Kind::Named(HeapRules::KAYLES), "kayles", "kayles 11", "0.77: take one pin, or two side by side, from a row."),
    game(Kind::Named(HeapRules::DAWSONS_CHESS), "dawsons-chess", "dawsons-chess 16", "0.137: take a pin and its neighbours from a row."),
    game(Kind::Named(HeapRules::DAWSONS_KAYLES), "dawsons-kayles", "dawsons-kayles 16", "0.07: take two pins side by side from a row."),
    game(Kind::Named(HeapRules::TREBLECROSS), "treblecross", "treblecross 20", "0.007: take three pins side by side. A real strip of n cells is heap n + 2."),
    game(Kind::Named(HeapRules::OFFICERS), "officers", "officers 20", "0.6: take one from a heap and leave the rest in one heap or two."),
    game(Kind::Named(HeapRules::GRUNDYS_GAME), "grundys-game", "grundys-game 100", "Split a heap into two of different sizes."),
    game(Kind::Named(HeapRules::SUBTRACT_A_SQUARE), "subtract-a-square", "subtract-a-square 100", "Take a square number from a heap."),
    game(Kind::Cram, "cram", "cram ..x/.../...", "Cover two free cells side by side with a domino."),
    game(Kind::NodeKayles, "node-kayles", "node-kayles 0-1,1-2,5", "Take a vertex of a graph and its neighbours."),
    game(Kind::Nimber, "nimber", "*4", "Move to any smaller nimber."),
    game(Kind::Braces, "braces", "{0, *, {*2}}", "Move to one of the listed options."),
];

pub(super) fn listing(index: u8) -> &'static Listing {
    &GAMES[usize::from(index) % GAMES.len()]
}

pub(super) fn index_of(kind: Kind) -> u8 {
    GAMES.iter().take_while(|game| game.kind != kind).count() as u8
}

/// The games that are typed by name, each with its index.
pub(super) fn named_games() -> impl Iterator<Item = (u8, &'static Listing)> {
    (0..).zip(&GAMES).filter(|(_, game)| !matches!(game.kind, Kind::Nimber | Kind::Braces))
}
