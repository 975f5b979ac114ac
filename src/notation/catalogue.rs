//! The games that the notation knows, and how their names are read.

use super::error::{Cause, ParseError};
use super::scanner::{DASHES, Scanner, is_space};
use crate::games::heaps::HeapRules;
use arrayvec::ArrayVec;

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
    game(Kind::Named(HeapRules::TREBLECROSS), "treblecross", "treblecross 20", "0.007: take three pins side by side from a row."),
    game(Kind::Named(HeapRules::OFFICERS), "officers", "officers 20", "0.6: take one from a heap and leave the rest in one heap or two."),
    game(Kind::Named(HeapRules::GRUNDYS_GAME), "grundys-game", "grundys-game 100", "Split a heap into two of different sizes."),
    game(Kind::Named(HeapRules::SUBTRACT_A_SQUARE), "subtract-a-square", "subtract-a-square 100", "Take a square number from a heap."),
    game(Kind::Cram, "cram", "cram ..x/.../...", "Cover two free cells side by side with a domino."),
    game(Kind::NodeKayles, "node-kayles", "node-kayles 0-1,1-2,5", "Take a vertex of a graph and its neighbours."),
    game(Kind::Nimber, "nimber", "*4", "Move to any smaller nimber."),
    game(Kind::Braces, "braces", "{0, *, {*2}}", "Move to one of the listed options."),
];

const ALIASES: [(&str, &str); 5] = [
    ("wythoffs", "wythoff"),
    ("wythoffs-game", "wythoff"),
    ("grundy", "grundys-game"),
    ("grundys", "grundys-game"),
    ("subtraction", "subtract"),
];

pub(super) fn listing(index: u8) -> &'static Listing {
    &GAMES[usize::from(index) % GAMES.len()]
}

pub(super) fn index_of(kind: Kind) -> u8 {
    GAMES.iter().take_while(|game| game.kind != kind).count() as u8
}

/// Each way to spell a name, with its game's index.
fn spellings() -> impl Iterator<Item = (&'static str, u8)> {
    (0..).zip(&GAMES).filter(|(_, game)| !matches!(game.kind, Kind::Nimber | Kind::Braces)).flat_map(|(index, game)| {
        let aliases = ALIASES.iter().filter(|(_, name)| *name == game.name).map(|&(alias, _)| alias);
        aliases.chain([game.name]).map(move |spelling| (spelling, index))
    })
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| letter != '-')
}

fn is_joiner(letter: char) -> bool {
    is_space(letter) || DASHES.contains(&letter) || matches!(letter, '_' | '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

/// What follows `name` at the start of `text`, whatever its case and punctuation.
fn strip_name<'t>(mut text: &'t str, name: &str) -> Option<&'t str> {
    for letter in letters(name) {
        text = text.trim_start_matches(is_joiner).strip_prefix([letter, letter.to_ascii_uppercase()])?;
    }
    (!text.starts_with(char::is_alphabetic)).then_some(text)
}

/// Reads a game's name, and returns its index.
pub(super) fn read_name(scanner: &mut Scanner<'_>) -> Result<u8, ParseError> {
    let start = scanner.mark();
    let matches = spellings().filter_map(|(name, index)| Some((strip_name(scanner.rest, name)?, index)));
    let (rest, index) = matches
        .min_by_key(|(rest, _)| rest.len())
        .ok_or_else(|| Cause::UnknownGame { nearest: nearest_name(*scanner) }.at(start))?;
    scanner.rest = rest;
    Ok(index)
}

fn nearest_name(mut scanner: Scanner<'_>) -> &'static str {
    const LONGEST: usize = 24;
    let word = scanner.run(|letter| letter.is_alphabetic() || is_joiner(letter));
    let word = word.chars().filter(|&letter| !is_joiner(letter)).map(|letter| letter.to_ascii_lowercase());
    let word: ArrayVec<char, LONGEST> = word.take(LONGEST).collect();
    // Edit distance, in which a letter left out costs half, so that a shortened name finds its game.
    let distance = |name: &str| {
        let mut row: ArrayVec<usize, { LONGEST + 1 }> = (0..=word.len()).map(|typed| 2 * typed).collect();
        for letter in letters(name) {
            let mut diagonal = row[0];
            row[0] += 1;
            for (place, &typed) in word.iter().enumerate() {
                let best = (diagonal + 2 * usize::from(typed != letter)).min(row[place] + 2).min(row[place + 1] + 1);
                diagonal = core::mem::replace(&mut row[place + 1], best);
            }
        }
        row[word.len()]
    };
    listing(spellings().min_by_key(|(name, _)| distance(name)).map_or(0, |(_, index)| index)).name
}
