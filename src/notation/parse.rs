//! Text to a stored position: the sum, and which game reads each of its parts.

use super::by_game::{chomp, cram, heaps, node_kayles, octal, subtraction, wythoff};
use super::catalogue::{self, Kind};
use super::error::{Cause, ECHOED_BYTES, ParseError};
use super::lists::{self, SEPARATORS};
use super::rules::encode;
use super::scanner::Scanner;
use super::store::{Entry, Header, Writer};
use super::symbols::closer_of;
use super::{MAX_TEXT_BYTES, braces, names, needs};
use crate::games::heaps::HeapRules;
use arrayvec::ArrayString;
use core::fmt::Write;

const MOST_PARTS: u32 = 100_000;

const NOTHING_TO_CLOSE: Cause = Cause::Other("unbalanced braces: nothing to close");

pub(super) struct Parser<'t, 'w> {
    scanner: Scanner<'t>,
    pub writer: Writer<'w>,
    heaps: u32,
    /// How much longer the text may become when its ranges are written out.
    spare_bytes: u64,
}

impl<'t, 'w> Parser<'t, 'w> {
    pub fn new(text: &'t str, words: &'w mut [u64]) -> Result<Self, ParseError> {
        let too_long = Cause::Limit { most: MAX_TEXT_BYTES, of: "bytes in a line" }.at(0);
        let spare_bytes = u64::from(MAX_TEXT_BYTES).checked_sub(text.len() as u64).ok_or(too_long)?;
        Ok(Self { scanner: Scanner::new(text), writer: Writer::new(words), heaps: 0, spare_bytes })
    }

    pub fn position(&mut self) -> Result<(), ParseError> {
        loop {
            self.skip_empty_cells();
            if self.writer.parts as u32 == MOST_PARTS {
                return Err(Cause::Limit { most: MOST_PARTS, of: "parts in a sum" }.at(self.scanner.mark()));
            }
            self.part()?;
            self.skip_empty_cells();
            if self.scanner.peek() == Some('}') {
                return Err(NOTHING_TO_CLOSE.at(self.scanner.mark()));
            } else if self.scanner.eat("+").is_none() {
                return self.end("`+` or the end of the position");
            }
        }
    }

    /// Reads a game with no position, as a part with no pieces.
    pub fn ruleset(&mut self) -> Result<(), ParseError> {
        let game = names::read(&mut self.scanner)?;
        self.heap_rules(catalogue::listing(game).kind, false, &mut octal::Code::new())?;
        self.finish_part(game, 0, self.writer.len, 0);
        self.skip_empty_cells();
        self.end("only a game, such as kayles or octal:0.137, with no position")
    }

    fn skip_empty_cells(&mut self) {
        while self.scanner.eat(SEPARATORS).is_some() {}
    }

    fn end(&mut self, expected: &'static str) -> Result<(), ParseError> {
        self.scanner.mark();
        if !self.scanner.rest.is_empty() {
            return Err(self.scanner.expected(expected));
        }
        // An open quote may be a CSV cell that goes on in the next line.
        if self.scanner.is_in_quotes() { Err(self.scanner.expected("a closing quote")) } else { Ok(()) }
    }

    fn finish_part(&mut self, game: u8, rules: usize, entries: usize, bytes: u64) {
        let (rules, entries, end) = (rules as u32, entries as u32, self.writer.len as u32);
        self.writer.push_header(Header::new(game, bytes, rules, entries, end));
    }

    /// Reads a part. Brackets may hold it all, as in `(nim 3)`, or its name, as in `[nim] 3`.
    fn part(&mut self) -> Result<(), ParseError> {
        refuse_numbers_with_no_game(self.scanner)?;
        let scanner = &mut self.scanner;
        let mut closer = scanner.eat("([").and_then(closer_of);
        let nimber = braces::read_nimber(scanner)?;
        let game = match scanner.peek() {
            _ if nimber.is_some() => catalogue::index_of(Kind::Nimber),
            Some('{') => catalogue::index_of(Kind::Braces),
            Some(letter) if letter.is_alphabetic() => {
                let game = names::read(scanner)?;
                closer.take_if(|closer| scanner.take_if(|letter| letter == *closer).is_some());
                game
            }
            Some('}') => return Err(NOTHING_TO_CLOSE.at(scanner.mark())),
            _ => return Err(scanner.expected("a position, such as nim 3 5 6, *4 or {0, *}")),
        };
        self.pieces(game, nimber)?;
        let Some(closer) = closer else { return Ok(()) };
        self.scanner.mark();
        self.scanner
            .take_if(|letter| letter == closer)
            .map(drop)
            .ok_or_else(|| self.scanner.expected("a closing bracket"))
    }

    /// Reads and writes what follows a game's name.
    fn pieces(&mut self, game: u8, nimber: Option<u64>) -> Result<(), ParseError> {
        let (kind, rules) = (catalogue::listing(game).kind, self.writer.len);
        let (scanner, writer) = (&mut self.scanner, &mut self.writer);
        if !matches!(kind, Kind::Nimber | Kind::Subtraction) {
            scanner.eat_before_comment(":");
        }
        let (state, bytes) = match kind {
            Kind::Nimber => ([nimber.unwrap_or(0), 0], 0),
            Kind::Braces => braces::read(scanner, writer).map(|()| (encode(braces::Braces::START), 0))?,
            Kind::Wythoff => wythoff::read(scanner).map(|[a, b]| ([a, b], needs::wythoff(a, b)))?,
            Kind::Chomp => chomp::read(scanner).map(|board| (encode(board), needs::chomp(board)))?,
            Kind::Cram => cram::read(scanner, writer).map(|cells| ([cells, 0], needs::search(cells)))?,
            Kind::NodeKayles => node_kayles::read(scanner, writer).map(|set| ([set, 0], needs::search(set)))?,
            Kind::Nim | Kind::Named(_) | Kind::Octal | Kind::Subtraction => {
                let mut code = octal::Code::new();
                let known_rules = self.heap_rules(kind, true, &mut code)?;
                let entries = self.writer.len;
                let largest = heaps::read(&mut self.scanner, &mut self.writer, &mut self.heaps)?;
                let bytes = if kind == Kind::Nim { 0 } else { needs::heap(known_rules, largest) };
                self.finish_part(game, rules, entries, bytes);
                return Ok(());
            }
        };
        let entries = self.writer.len;
        self.writer.push(Entry::new(state));
        self.finish_part(game, rules, entries, bytes);
        Ok(())
    }

    /// Writes a code or a set. Returns the rules, if they are whole without the written words.
    fn heap_rules<'c>(
        &mut self,
        kind: Kind,
        has_heaps: bool,
        code: &'c mut octal::Code,
    ) -> Result<Option<HeapRules<'c>>, ParseError> {
        let (scanner, writer) = (&mut self.scanner, &mut self.writer);
        match kind {
            Kind::Named(rules) => Ok(Some(rules)),
            Kind::Octal => octal::read(scanner, writer, code).map(Some),
            Kind::Subtraction => subtraction::read(scanner, writer, has_heaps, &mut self.spare_bytes).map(|()| None),
            _ => Ok(None),
        }
    }
}

/// Refuses a part such as `1 3` or `4x7`, and says which game to put before it.
fn refuse_numbers_with_no_game(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    const MORE: &str = " ...";
    let start = scanner.mark();
    if !matches!(scanner.letter(), Some('0'..='9' | '(' | '[')) {
        return Ok(());
    } else if let Ok(Some(sides)) = lists::read_rectangle(&mut { scanner }) {
        let message = "expected a game before the board, as in `chomp {0}x{1}` or `cram {0}x{1}`";
        return Err(Cause::WithNumbers(message, sides).at(start));
    }
    let (mut numbers, mut count, mut is_cut) = (ArrayString::<{ ECHOED_BYTES - MORE.len() }>::new(), 0, false);
    let list = lists::read(&mut scanner, Scanner::is_at_digit, &mut |scanner, _| {
        let (number, mut longer) = (scanner.number("")?, numbers);
        is_cut = is_cut || write!(longer, "{}{number}", if count == 0 { "" } else { " " }).is_err();
        (numbers, count) = (if is_cut { numbers } else { longer }, count + 1);
        Ok(())
    });
    if list.is_err() || count < 2 {
        return Ok(());
    }
    let mut bytes = numbers.bytes().chain(MORE.bytes().filter(|_| is_cut));
    Err(Cause::NoGame(core::array::from_fn(|_| bytes.next().unwrap_or(0))).at(start))
}
