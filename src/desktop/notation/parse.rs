//! Text to a position: the sum, and which game reads each of its parts.

use super::error::{Cause, ParseError};
use super::layout::{join, text};
use super::lists::{self, SEPARATORS};
use super::scanner::Scanner;
use super::symbols::closer_of;
use super::{Files, Listing, MAX_TEXT_BYTES, catalogue, names};
use crate::desktop::position::{Notation, Part, Position, Ruleset};
use crate::desktop::room;
use alloc::{format, vec::Vec};
use core::str::FromStr;

const MOST_PARTS: u32 = 100_000;
/// A byte of text takes at most about so many bytes as a position, apart from what asks first.
const BYTES_A_BYTE: usize = 32;

const NOTHING_TO_CLOSE: Cause = Cause::Other("unbalanced braces: nothing to close");

/// The text that a game reads its part from.
pub(crate) struct Reader<'t> {
    pub scanner: Scanner<'t>,
    /// The game whose name has been taken, and whether a `:` was taken with it.
    pub listing: &'static Listing,
    pub has_colon: bool,
    /// False where a game is read alone, and so has no pieces.
    pub wants_position: bool,
    /// The heaps in the whole position so far.
    pub heaps: u32,
    /// How much longer the text may become when its ranges are written out.
    pub spare_bytes: u64,
    /// Where `@FILE` is read from.
    pub files: Option<&'t dyn Files>,
    /// The parts so far.
    pub parts: Vec<Part>,
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text, None)?.position()
    }
}

impl Position {
    /// Reads a position that may name graphs as `@FILE`.
    ///
    /// # Errors
    /// If the text is not a position, or is past a limit.
    pub fn parse_with_files(text: &str, files: &dyn Files) -> Result<Self, ParseError> {
        Reader::new(text, Some(files))?.position()
    }
}

impl FromStr for Ruleset {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text, None)?.ruleset()
    }
}

impl Ruleset {
    /// Reads a game that may name its graph as `@FILE`.
    ///
    /// # Errors
    /// If the text is not a game, or is past a limit.
    pub fn parse_with_files(text: &str, files: &dyn Files) -> Result<Self, ParseError> {
        Reader::new(text, Some(files))?.ruleset()
    }
}

impl<'t> Reader<'t> {
    fn new(text: &'t str, files: Option<&'t dyn Files>) -> Result<Self, ParseError> {
        let too_long = Cause::Limit { most: MAX_TEXT_BYTES, of: "bytes in a line" }.at(0);
        let spare_bytes =
            u64::from(MAX_TEXT_BYTES).checked_sub(text.len() as u64).ok_or(too_long)?;
        let (scanner, listing) = (Scanner::new(text), &crate::desktop::games::LISTINGS[0][0]);
        let (has_colon, wants_position) = (false, true);
        Ok(Self {
            scanner,
            listing,
            has_colon,
            wants_position,
            heaps: 0,
            spare_bytes,
            files,
            parts: Vec::new(),
        })
    }

    /// The part that has been read.
    pub fn part<N: Notation>(
        &self,
        rules: N,
        pieces: impl IntoIterator<Item = N::Position>,
    ) -> Result<Part, ParseError> {
        Ok(Part::new(self.listing, rules, pieces))
    }

    fn ruleset(mut self) -> Result<Ruleset, ParseError> {
        self.wants_position = false;
        // With no position, a code alone can be nothing but an octal game's.
        let is_code = matches!(self.scanner.peek(), Some('0' | '4' | '.'));
        let mut name = Scanner::new("octal");
        let listing = names::read(if is_code { &mut name } else { &mut self.scanner })?;
        self.begin_part(listing);
        let part = listing.has_rules_alone.then(|| (listing.read)(&mut self)).transpose()?;
        self.skip_empty_cells();
        self.end("only a game, such as kayles or octal:0.137, with no position")?;
        Ok(Ruleset::new(listing, part.map(|part| part.rules)))
    }

    fn position(mut self) -> Result<Position, ParseError> {
        /// A graph's rules take this much, however short their text.
        const BYTES_A_PART: usize = 2048;
        let text = self.scanner.rest;
        let count = text.split('+').take(MOST_PARTS as usize).count();
        if !room::is_free(text.len() * BYTES_A_BYTE + count * BYTES_A_PART) {
            return Err(Cause::OutOfMemory.at(0));
        }
        let mut closers = Vec::new();
        loop {
            self.skip_empty_cells();
            if self.parts.len() >= MOST_PARTS as usize {
                let limit = Cause::Limit { most: MOST_PARTS, of: "parts in a sum" };
                return Err(limit.at(self.scanner.mark()));
            }
            self.take_minus();
            let part = self.read_part(&mut closers)?;
            self.parts.push(part);
            while let Some(closer) = closers.last()
                && self.scanner.peek() == Some(*closer)
            {
                self.scanner.mark();
                self.scanner.advance();
                closers.pop();
            }
            self.skip_empty_cells();
            if self.scanner.peek() == Some('}') {
                return Err(NOTHING_TO_CLOSE.at(self.scanner.mark()));
            } else if self.scanner.eat("+").is_none() && !self.take_minus() {
                if !closers.is_empty() {
                    return Err(self.scanner.expected("a closing bracket"));
                }
                self.end("`+` or the end of the position")?;
                return Position::new(self.parts).or(Err(Cause::OutOfMemory.at(0)));
            }
        }
    }

    /// Each impartial game is its own negative, so a minus changes nothing. In a list of numbers,
    /// one before a digit is a slip.
    fn take_minus(&mut self) -> bool {
        let (mut ahead, is_in_list) = (self.scanner, self.listing.symbols.is_empty());
        let is_taken = ahead.eat("-").is_some() && !(is_in_list && ahead.is_at_digit());
        if is_taken {
            self.scanner = ahead;
        }
        is_taken
    }

    fn skip_empty_cells(&mut self) {
        while self.scanner.eat(SEPARATORS).is_some() {}
    }

    fn end(&self, expected: &'static str) -> Result<(), ParseError> {
        let mut scanner = self.scanner;
        scanner.mark();
        if !scanner.rest.is_empty() {
            return Err(scanner.expected(expected));
        }
        // An open quote may be a CSV cell that goes on in the next line.
        if scanner.is_in_quotes() { Err(scanner.expected("a closing quote")) } else { Ok(()) }
    }

    fn begin_part(&mut self, listing: &'static Listing) {
        (self.listing, self.has_colon) = (listing, self.scanner.eat_before_comment(":").is_some());
    }

    /// Brackets may hold parts, as in `(nim 3)`, or a name, as in `[nim] 3`. One that is still open
    /// after the name is added to `closers`.
    fn read_part(&mut self, closers: &mut Vec<char>) -> Result<Part, ParseError> {
        refuse_numbers_with_no_game(self.scanner)?;
        let scanner = &mut self.scanner;
        let mut closer = scanner.eat("([").and_then(closer_of);
        let listing = match scanner.peek() {
            Some(letter) if letter.is_alphabetic() => {
                let listing = names::read(scanner)?;
                closer.take_if(|closer| scanner.take_if(|letter| letter == *closer).is_some());
                listing
            }
            Some('}') => return Err(NOTHING_TO_CLOSE.at(scanner.mark())),
            symbol => catalogue::listed()
                .find(|listing| symbol.is_some_and(|symbol| listing.symbols.contains(symbol)))
                .ok_or_else(|| scanner.expected("a position, such as nim 3 5 6, *4 or {0, *}"))?,
        };
        self.begin_part(listing);
        closers.extend(closer);
        (listing.read)(self)
    }
}

/// Refuses a part such as `1 3` or `4x7`, and says which game to put before it.
fn refuse_numbers_with_no_game(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    const SHOWN: usize = 8;
    let start = scanner.mark();
    if !matches!(scanner.letter(), Some('0'..='9' | '(' | '[')) {
        return Ok(());
    } else if let Ok(Some(sides)) = lists::read_rectangle(&mut { scanner }) {
        let message = "expected a game before the board, as in `chomp {0}x{1}` or `cram {0}x{1}`";
        return Err(Cause::with_numbers(message, sides).at(start));
    }
    let mut numbers = Vec::new();
    let list = lists::read(&mut scanner, Scanner::is_at_digit, &mut |scanner, _| {
        scanner.number("").map(|number| numbers.push(number))
    });
    if list.is_err() || numbers.len() < 2 {
        return Ok(());
    }
    let shown = text(|f| join(f, " ", numbers.iter().take(SHOWN)));
    let more = if numbers.len() > SHOWN { " ..." } else { "" };
    let message = format!("expected a game before the numbers; did you mean `nim {shown}{more}`?");
    Err(Cause::Written(message).at(start))
}
