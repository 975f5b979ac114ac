//! Take-and-break games as text: `hex:0.3F 10`, `octal:0.1(03) 9`, `subtract:primes 9`,
//! `all-but:2,3,7 9` and `laskers-nim 9`.
//!
//! The names `octal` and `subtract` are those of the other heap games, which hand such a part over.

use crate::desktop::games::heaps::{octal, subtraction};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::{self, ListMove};
use crate::desktop::notation::layout::{draw_heaps, join};
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader, Tameness};
use crate::games::breaking::rules::Kind;
use crate::games::breaking::{Break, BreakingGame, BreakingRules};
use crate::games::heaps::Heaps;
use crate::games::heaps::rules::MAX_DIGITS;
use crate::{Game, Invalid};
use arrayvec::ArrayString;
use core::fmt::{self, Formatter};

/// A piece is one heap. Its other places take the heaps that a move breaks off.
pub(crate) struct BreakingNotation<const HAS_OWN_NAMES: bool>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    Hex,
    AllBut,
    Laskers,
    Octal,
    Primes,
    Fibonacci,
}

const OWN_NAMES: &[(Variant, Listing)] = &[
    (
        Variant::Hex,
        Listing::new(
            "hex",
            "hex:0.3F 10",
            "As octal, and bit 8 of a digit leaves three heaps. Digits in brackets repeat.",
        ),
    ),
    (
        Variant::AllBut,
        Listing::new(
            "all-but",
            "all-but:2,3,7 9",
            "Take any number but the listed ones from a heap.",
        ),
    ),
    (
        Variant::Laskers,
        Listing::new(
            "laskers-nim",
            "laskers-nim 9",
            "4.(3): take any number from a heap, or split it in two.",
        ),
    ),
];

const SHARED_NAMES: &[(Variant, Listing)] = &[
    (
        Variant::Octal,
        Listing::new(
            "octal",
            "octal:0.1(03) 9",
            "An octal code whose digits in brackets repeat for ever.",
        ),
    ),
    (
        Variant::Primes,
        Listing::new("subtract", "subtract:primes 9", "Take a prime number from a heap."),
    ),
    (
        Variant::Fibonacci,
        Listing::new("subtract", "subtract:fibonacci 9", "Take a Fibonacci number from a heap."),
    ),
];

impl BreakingNotation<false> {
    /// Makes the part one of these games, and says which, if a named set follows `subtract`.
    pub fn take_over_set(reader: &mut Reader<'_, '_>) -> Option<Variant> {
        let mut ahead = reader.scanner;
        ahead.mark();
        let name = ["primes", "fibonacci"].iter().position(|name| ahead.take_text(name))?;
        ahead.letter().is_none_or(|letter| !letter.is_alphanumeric()).then(|| {
            reader.scanner = ahead;
            Self::take_over(reader, 1 + name as u8)
        })
    }

    /// The same, if a repeating code follows `octal`. In `octal:0.77(3)` the 3 is a heap, unless no
    /// heap is wanted.
    pub fn take_over_code(reader: &mut Reader<'_, '_>, has_heaps: bool) -> Option<Variant> {
        let mut ahead = reader.scanner;
        ahead.mark();
        ahead.take_while(|letter| letter.is_ascii_digit() || letter == '.');
        let has_no_digit = ahead.previous_letter() == Some('.');
        let is_repeating = take_brackets(&mut ahead) && {
            ahead.eat(",;([");
            has_no_digit || !has_heaps || ahead.is_at_digit()
        };
        is_repeating.then(|| Self::take_over(reader, 0))
    }

    fn take_over(reader: &mut Reader<'_, '_>, name: u8) -> Variant {
        reader.writer.hand_over_as::<Self>(name);
        SHARED_NAMES[usize::from(name)].0
    }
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

/// Stores the code in its usual spelling, with a digit before the point and round brackets.
fn read_code(
    Reader { scanner, writer, .. }: &mut Reader<'_, '_>,
    is_octal: bool,
) -> Result<bool, ParseError> {
    let (start, mut letters) = (scanner.mark(), *scanner);
    scanner.take_while(|letter| letter.is_alphanumeric() || letter == '.');
    take_brackets(scanner);
    scanner.refuse_hidden_gap()?;
    let mut code = ArrayString::<{ "0.()".len() + MAX_DIGITS }>::new();
    code.push_str(if letters.letter() == Some('.') { "0" } else { "" });
    while let Some(letter) = letters.letter().filter(|_| letters.offset() < scanner.offset()) {
        if is_octal && letter.is_alphanumeric() && !letter.is_digit(8) {
            return Err(Cause::Invalid(Invalid::OctalDigit).at(letters.offset()));
        }
        let usual = match letter {
            '[' => '(',
            ']' => ')',
            _ => letter.to_ascii_uppercase(),
        };
        code.try_push(usual).or(Err(Cause::Invalid(Invalid::CodeTooLong).at(start)))?;
        letters.advance();
    }
    let rules = BreakingRules::code(&code).map_err(|invalid| Cause::Invalid(invalid).at(start))?;
    octal::store(writer, code.bytes());
    Ok(rules == BreakingRules::LASKERS_NIM)
}

/// Says whether they are those of Lasker's Nim.
fn read_rules(
    variant: Variant,
    reader: &mut Reader<'_, '_>,
    has_heaps: bool,
) -> Result<bool, ParseError> {
    match variant {
        Variant::Hex | Variant::Octal => read_code(reader, variant == Variant::Octal),
        Variant::AllBut if !reader.has_colon => {
            Err(reader.scanner.expected("`:` and a set, as in all-but:2,3,7"))
        }
        Variant::AllBut => subtraction::read(reader, has_heaps).map(|()| false),
        Variant::Laskers | Variant::Primes | Variant::Fibonacci => Ok(variant == Variant::Laskers),
    }
}

impl<const HAS_OWN_NAMES: bool> Notation for BreakingNotation<HAS_OWN_NAMES> {
    type Variant = Variant;
    type Rules<'a> = BreakingRules<'a>;
    type Position = Heaps<3>;
    type Move = Break;

    const NAMES: &'static [(Variant, Listing)] =
        if HAS_OWN_NAMES { OWN_NAMES } else { SHARED_NAMES };
    const IS_LISTED: bool = HAS_OWN_NAMES;

    fn rules(variant: Variant, words: &[u64]) -> Option<BreakingRules<'_>> {
        match variant {
            Variant::Hex | Variant::Octal => BreakingRules::code(octal::stored(words)).ok(),
            Variant::AllBut => Some(BreakingRules(Kind::AllBut(words))),
            Variant::Laskers => Some(BreakingRules::LASKERS_NIM),
            Variant::Primes => Some(BreakingRules::PRIMES),
            Variant::Fibonacci => Some(BreakingRules::FIBONACCI),
        }
    }

    fn game(rules: Self::Rules<'_>) -> impl Game<Position = Heaps<3>, Move = Break> {
        BreakingGame::new(rules)
    }

    fn read(variant: Variant, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        // A heap needs the same memory in all the other games.
        let is_laskers = read_rules(variant, reader, true)?;
        let game = BreakingGame::new(if is_laskers {
            BreakingRules::LASKERS_NIM
        } else {
            BreakingRules::PRIMES
        });
        let (start, mut fits) = (reader.scanner.offset(), true);
        heap_lists::read(reader, &mut |writer, size| {
            fits &= game.check(alone(size)).is_ok();
            writer.add_piece(&game, alone(size));
        })?;
        let too_large = Cause::Limit { most: u32::MAX, of: "tokens in a heap of this game" };
        if fits { Ok(()) } else { Err(too_large.at(start)) }
    }

    fn read_rules(variant: Variant, reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        read_rules(variant, reader, false).map(drop)
    }

    fn write_rules(f: &mut Formatter<'_>, variant: Variant, words: &[u64]) -> fmt::Result {
        match variant {
            Variant::Hex | Variant::Octal => write!(f, ":{}", octal::stored(words)),
            Variant::AllBut => f.write_str(":").and_then(|()| join(f, ",", words)),
            Variant::Laskers => Ok(()),
            Variant::Primes => f.write_str(":primes"),
            Variant::Fibonacci => f.write_str(":fibonacci"),
        }
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        heap_lists::write(f, part.ruleset, part.iter().map(size))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        mv: Break,
    ) -> fmt::Result {
        let (Break { take, split, third, .. }, heap) = (mv, index + 1);
        let size = size(part.get(index).ok_or(fmt::Error)?);
        let largest = size - take - split - u64::from(third);
        match (third, take) {
            (0, _) => ListMove { index, take, split: (split > 0).then_some(split) }.write(f, size),
            (_, 0) => write!(f, "split heap {heap} into {third}, {split} and {largest}"),
            _ => write!(f, "take {take} from heap {heap}, leaving {third}, {split} and {largest}"),
        }
    }

    /// Of three heaps that are left, the smallest is set aside. The rest is a move that leaves two.
    fn read_move(mut words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Break)> {
        let mut third = 0;
        if let [.., (Label::Leave | Label::To, a), (_, b), (_, c)] = &mut words.numbers[..] {
            let mut left = [*a, *b, *c];
            left.sort_unstable();
            [third, *a, *b] = left;
            words.numbers.pop();
        }
        let size_of = |index| size(part.get(index)?).checked_sub(third);
        let ListMove { index, take, split } = ListMove::read(words, part.count(), &size_of)?;
        Some((
            index,
            Break { heap: 0, take, split: split.unwrap_or(0), third: third.try_into().ok()? },
        ))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, part.iter().map(size))
    }

    fn nth_piece(left: Heaps<3>, index: usize) -> Option<Heaps<3>> {
        let [largest, split, third] = *left.sizes();
        [third, split].into_iter().filter(|&size| size > 0).chain([largest]).nth(index).map(alone)
    }

    fn tameness(rules: Self::Rules<'_>, _: Heaps<3>) -> Tameness {
        if rules.is_subtraction() { Tameness::LikeNim } else { Tameness::Unknown }
    }
}

fn alone(size: u64) -> Heaps<3> {
    Heaps::from_sizes([size, 0, 0])
}

fn size(heap: Heaps<3>) -> u64 {
    heap.sizes()[0]
}
