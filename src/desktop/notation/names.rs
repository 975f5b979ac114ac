//! Reads a game's name, and finds the one that was meant when it is misspelt.

use super::catalogue::{self, Listing};
use super::error::{Cause, ParseError};
use super::scanner::Scanner;
use super::symbols::{is_space, plain, spelled_out};
use alloc::{format, vec::Vec};
use arrayvec::ArrayVec;

/// No name is close to a word with more letters than this.
const LONGEST: usize = 24;

type Letters = ArrayVec<char, LONGEST>;

/// Each way to spell a name, with its game.
fn spellings() -> impl Iterator<Item = (&'static str, &'static Listing)> {
    catalogue::named_games().flat_map(|game| {
        game.aliases.iter().copied().chain([game.name()]).map(move |spelling| (spelling, game))
    })
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| letter != '-')
}

fn is_joiner(letter: char) -> bool {
    is_space(letter) || matches!(plain(letter), '-' | '_' | '\'')
}

/// What follows `name` at the start of `text`, whatever its case and punctuation.
fn strip_name<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let (mut typed, mut wanted) = (text.chars(), letters(name).peekable());
    while wanted.peek().is_some() {
        let letter = typed.find(|&letter| !is_joiner(letter))?;
        spelled_out(letter).all(|letter| wanted.next() == Some(letter)).then_some(())?;
    }
    (!typed.as_str().starts_with(char::is_alphabetic)).then_some(typed.as_str())
}

/// Reads a game's name.
pub(super) fn read(scanner: &mut Scanner<'_>) -> Result<&'static Listing, ParseError> {
    let start = scanner.mark();
    let matches =
        spellings().filter_map(|(name, game)| Some((strip_name(scanner.rest, name)?, game)));
    let (rest, game) = matches
        .min_by_key(|(rest, _)| rest.len())
        .ok_or_else(|| unknown(scanner.rest).at(start))?;
    scanner.rest = rest;
    Ok(game)
}

/// Whether a spaced dash comes next that is a minus before a game, and no edge to a named vertex.
pub(crate) fn is_at_minus(mut scanner: Scanner<'_>) -> bool {
    let is_dash = scanner.letter().is_some_and(is_space) && scanner.eat("-").is_some();
    let is_game = |mut at: Scanner<'_>| {
        at.eat("(");
        at.eat("*{").is_some()
            || (at.peek().is_some_and(char::is_alphabetic)
                && read(&mut at).is_ok()
                && at.letter().is_some_and(|it| is_space(it) || ":({".contains(it))
                && at.peek().is_some_and(|it| !"-,;+".contains(it)))
    };
    is_dash && is_game(scanner)
}

fn unknown(text: &str) -> Cause {
    let names = Vec::from_iter(catalogue::named_games().map(Listing::name)).join(", ");
    Cause::Written(match close_name(text) {
        Some(nearest) => format!("unknown game; did you mean `{nearest}`?"),
        None => format!("unknown game; the games are {names}"),
    })
}

/// The name that is closest to the first words of `text`, if any is close.
fn close_name(text: &str) -> Option<&'static str> {
    let phrase = text.split(|letter: char| !letter.is_alphabetic() && !is_joiner(letter)).next()?;
    let (mut typed, mut closest) = (Letters::new(), None);
    // Only some of the words may be the name, as in `crm x../...`.
    for word in phrase.split(char::is_whitespace).filter(|word| !word.is_empty()).take(LONGEST) {
        let word = word.chars().filter(|&letter| !is_joiner(letter)).flat_map(spelled_out);
        word.take(typed.remaining_capacity()).for_each(|letter| typed.push(letter));
        let close = spellings().filter_map(|(name, game)| Some((slips(&typed, name)?, game)));
        closest = close.min_by_key(|&(slips, _)| slips).or(closest);
    }
    Some(closest?.1.name())
}

/// How many slips of the hand turn `name` into `typed`; `None` if too many to be that name.
fn slips(typed: &[char], name: &str) -> Option<usize> {
    let name: Letters = letters(name).collect();
    let distance = edit_distance(typed, &name);
    let allowed = if typed.first() == name.first() { name.len() / 3 } else { 1 };
    let is_shortened = typed.len() >= 3 && name.starts_with(typed);
    (distance <= allowed || is_shortened).then_some(distance)
}

/// The fewest letters to add, drop, change or swap with a neighbour, to turn one word into another.
fn edit_distance(typed: &[char], name: &[char]) -> usize {
    // Place `n` of a row is the distance from `n` typed letters to the name's letters so far.
    let mut last: [u8; LONGEST + 1] = core::array::from_fn(|place| place as u8);
    let mut before_last = last;
    for (done, &letter) in name.iter().enumerate() {
        let mut row = [done as u8 + 1; LONGEST + 1];
        for (place, &other) in typed.iter().enumerate() {
            let mut best = (last[place] + u8::from(other != letter))
                .min(row[place] + 1)
                .min(last[place + 1] + 1);
            if done > 0 && place > 0 && (typed[place - 1], other) == (letter, name[done - 1]) {
                best = best.min(before_last[place - 1] + 1);
            }
            row[place + 1] = best;
        }
        (before_last, last) = (last, row);
    }
    last[typed.len()].into()
}
