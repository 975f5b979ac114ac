//! The names of the games on heaps, and how each one's rules are read.

use super::{HeapNotation, Rules, alone, subtraction};
use crate::desktop::games::take_range::TakeRange;
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader, heap_lists};
use crate::desktop::position::{Notation, Part};
use crate::rules::games::breaking::BreakingRules;
use crate::rules::games::heaps::HeapRules;
use crate::rules::{Game, Invalid};
use alloc::string::String;

pub const LISTINGS: &[Listing] = &[
    Listing::new(
        ["subtract", "subtract:1,3,4 10", "Take one of the listed numbers from a heap."],
        subtract,
    )
    .with_aliases(&["subtraction"])
    .with_rules_alone(),
    Listing::new(
        ["octal", "octal:0.137 25 7", "Digit k: take k and leave no heap (1), one (2) or two (4)."],
        octal,
    )
    .with_rules_alone(),
    Listing::new(
        ["kayles", "kayles 11", "0.77: take one pin, or two side by side, from a row."],
        |reader| named(reader, HeapRules::KAYLES),
    )
    .with_rules_alone(),
    Listing::new(
        ["dawsons-chess", "dawsons-chess 16", "0.137: take a pin and its neighbours from a row."],
        |reader| named(reader, HeapRules::DAWSONS_CHESS),
    )
    .with_rules_alone(),
    Listing::new(
        ["dawsons-kayles", "dawsons-kayles 16", "0.07: take two pins side by side from a row."],
        |reader| named(reader, HeapRules::DAWSONS_KAYLES),
    )
    .with_rules_alone(),
    Listing::new(
        [
            "officers",
            "officers 20",
            "0.6: take one from a heap and leave the rest in one heap or two.",
        ],
        |reader| named(reader, HeapRules::OFFICERS),
    )
    .with_rules_alone(),
    Listing::new(
        ["grundys-game", "grundys-game 30", "Split a heap into two of different sizes."],
        |reader| named(reader, HeapRules::GRUNDYS_GAME),
    )
    .with_aliases(&["grundy", "grundys"])
    .with_rules_alone(),
    Listing::new(
        ["subtract-a-square", "subtract-a-square 100", "Take a square number from a heap."],
        |reader| named(reader, HeapRules::SUBTRACT_A_SQUARE),
    )
    .with_rules_alone(),
    Listing::new(
        [
            "hex",
            "hex:0.3F 10",
            "As octal, and bit 8 of a digit leaves three heaps. Digits in brackets repeat.",
        ],
        hex,
    )
    .with_rules_alone(),
    Listing::new(
        ["all-but", "all-but:2,3,7 9", "Take any number but the listed ones from a heap."],
        all_but,
    )
    .with_rules_alone(),
    Listing::new(
        ["laskers-nim", "laskers-nim 9", "4.(3): take any number from a heap, or split it in two."],
        |reader| part(reader, Rules::Breaking(BreakingRules::LASKERS_NIM)),
    )
    .with_rules_alone(),
];

type Read = Result<Part, ParseError>;

/// Reads the heaps, which follow the rules.
fn with_heaps(reader: &mut Reader<'_>, rules: HeapNotation) -> Read {
    let (start, sizes) = (reader.scanner.offset(), heap_lists::read(reader)?);
    if sizes.iter().max().is_some_and(|&largest| rules.game().check(alone(largest)).is_err()) {
        return Err(Cause::Limit { most: u32::MAX, of: "tokens in a heap of this game" }.at(start));
    }
    reader.part(rules, sizes.into_iter().map(alone))
}

fn part(reader: &mut Reader<'_>, rules: Rules<'_>) -> Read {
    with_heaps(reader, HeapNotation::new(rules))
}

fn named(reader: &mut Reader<'_>, rules: HeapRules<'_>) -> Read {
    part(reader, Rules::Heaps(rules))
}

fn subtract(reader: &mut Reader<'_>) -> Read {
    for (name, rules) in
        [("primes", BreakingRules::PRIMES), ("fibonacci", BreakingRules::FIBONACCI)]
    {
        let mut ahead = reader.scanner;
        ahead.mark();
        if ahead.take_text(name) && !ahead.letter().is_some_and(char::is_alphanumeric) {
            reader.scanner = ahead;
            return part(reader, Rules::Breaking(rules));
        }
    }
    /// With no larger take, a sweep proves the period at once.
    const SWEPT_TAKES: u64 = 64;
    let (start, ranges) = ({ reader.scanner }.mark(), subtraction::read(reader)?);
    let wants_position = reader.wants_position;
    let mut members = || subtraction::members(&ranges, &mut reader.spare_bytes);
    let set = match ranges[..] {
        // A report on the game alone needs its sweep.
        [[least, most]] if most > SWEPT_TAKES => {
            let Some(Ok(set)) = (!wants_position).then(members) else {
                let heaps = heap_lists::read(reader)?;
                return reader.part(TakeRange { least, most }, heaps);
            };
            set
        }
        _ => members().map_err(|cause| cause.at(start))?,
    };
    with_heaps(reader, HeapNotation::Subtraction(set))
}

fn all_but(reader: &mut Reader<'_>) -> Read {
    if !reader.has_colon {
        return Err(reader.scanner.expected("`:` and a set, as in all-but:2,3,7"));
    }
    let (start, ranges) = ({ reader.scanner }.mark(), subtraction::read(reader)?);
    let set = subtraction::members(&ranges, &mut reader.spare_bytes);
    with_heaps(reader, HeapNotation::AllBut(set.map_err(|cause| cause.at(start))?))
}

/// Takes digits in brackets, if those are the very next.
fn take_brackets(scanner: &mut Scanner<'_>) -> bool {
    let mut ahead = *scanner;
    let are_there = ahead.take_if(|letter| "([".contains(letter)).is_some()
        && ahead.take_while(|letter| letter.is_alphanumeric()) > 0
        && ahead.take_if(|letter| ")]".contains(letter)).is_some();
    *scanner = if are_there { ahead } else { *scanner };
    are_there
}

/// Takes a code, and gives it in ASCII, with capitals and round brackets.
fn read_code(scanner: &mut Scanner<'_>, may_repeat: bool) -> Result<String, ParseError> {
    let mut letters = *scanner;
    scanner.take_while(|letter| letter.is_alphanumeric() || letter == '.');
    if may_repeat {
        take_brackets(scanner);
    }
    scanner.refuse_hidden_gap()?;
    let typed = core::iter::from_fn(|| {
        (letters.offset() < scanner.offset()).then(|| letters.take_if(|_| true))?
    });
    let usual = |letter: char| match letter {
        '[' => '(',
        ']' => ')',
        _ if letter.is_ascii() => letter.to_ascii_uppercase(),
        _ => '?',
    };
    Ok(typed.map(usual).collect())
}

fn hex(reader: &mut Reader<'_>) -> Read {
    let (start, code) = (reader.scanner.mark(), read_code(&mut reader.scanner, true)?);
    let rules = BreakingRules::code(&code).map_err(|invalid| Cause::Invalid(invalid).at(start))?;
    part(reader, Rules::Breaking(rules))
}

/// In `octal:0.77(3)` the 3 is a heap, unless no heap is wanted.
fn is_repeating(Reader { scanner, wants_position, .. }: &Reader<'_>) -> bool {
    let mut ahead = *scanner;
    ahead.mark();
    ahead.take_while(|letter| letter.is_ascii_digit() || letter == '.');
    let has_no_digit = ahead.previous_letter() == Some('.');
    take_brackets(&mut ahead) && {
        ahead.eat(",;([");
        has_no_digit || !wants_position || ahead.is_at_digit()
    }
}

fn octal(reader: &mut Reader<'_>) -> Read {
    let (is_repeating, scanner) = (is_repeating(reader), &mut reader.scanner);
    scanner.eat(":,;");
    let is_spaced = scanner.letter().is_some_and(char::is_whitespace);
    let (start, mut digits) = (scanner.mark(), *scanner);
    let code = read_code(scanner, is_repeating)?;
    digits.take_while(|letter| letter != '.');
    digits.advance();
    digits.take_while(|letter| letter.is_digit(8) || "([".contains(letter));
    let rules = match is_repeating {
        true if code.contains(|digit: char| digit.is_alphanumeric() && !digit.is_digit(8)) => {
            Err(Invalid::OctalDigit)
        }
        true => BreakingRules::code(&code).map(Rules::Breaking),
        // In `octal: 5`, the 5 is a heap.
        false if is_spaced && !code.contains('.') => Err(Invalid::EmptyCode),
        false => HeapRules::octal(&code).map(Rules::Heaps),
    };
    let place = |invalid| if invalid == Invalid::OctalDigit { digits.offset() } else { start };
    part(reader, rules.map_err(|invalid| Cause::Invalid(invalid).at(place(invalid)))?)
}
