//! Text to a stored position: the sum, and which game reads each of its parts.

use super::catalogue::{self, GameId, Start};
use super::error::{Cause, ECHOED_BYTES, ParseError};
use super::lists::{self, SEPARATORS};
use super::scanner::Scanner;
use super::symbols::closer_of;
use super::{Files, MAX_TEXT_BYTES, Notation, Reader, names};
use crate::desktop::any::{Extent, Writer, with_kind};
use arrayvec::ArrayString;
use core::fmt::Write;

const MOST_PARTS: u32 = 100_000;

const NOTHING_TO_CLOSE: Cause = Cause::Other("unbalanced braces: nothing to close");

pub(super) struct Parser<'t, 'w>(Reader<'t, 'w>);

impl<'t, 'w> Parser<'t, 'w> {
    pub fn new(text: &'t str, words: &'w mut [u64]) -> Result<Self, ParseError> {
        let too_long = Cause::Limit { most: MAX_TEXT_BYTES, of: "bytes in a line" }.at(0);
        let spare_bytes =
            u64::from(MAX_TEXT_BYTES).checked_sub(text.len() as u64).ok_or(too_long)?;
        let (scanner, writer) = (Scanner::new(text), Writer::new(words));
        Ok(Self(Reader { scanner, writer, has_colon: false, heaps: 0, spare_bytes, files: None }))
    }

    pub fn with_files(self, files: &'t dyn Files) -> Self {
        Self(Reader { files: Some(files), ..self.0 })
    }

    pub fn position(mut self) -> Result<Extent, ParseError> {
        for _ in 0..MOST_PARTS {
            self.skip_empty_cells();
            self.part()?;
            self.skip_empty_cells();
            if self.0.scanner.peek() == Some('}') {
                return Err(NOTHING_TO_CLOSE.at(self.0.scanner.mark()));
            } else if self.0.scanner.eat("+").is_none() {
                return self.end("`+` or the end of the position");
            }
        }
        self.skip_empty_cells();
        Err(Cause::Limit { most: MOST_PARTS, of: "parts in a sum" }.at(self.0.scanner.mark()))
    }

    /// Reads a game with no position, as a part with no pieces.
    pub fn ruleset(mut self) -> Result<Extent, ParseError> {
        let game = names::read(&mut self.0.scanner)?;
        let name = self.begin_part(game);
        with_kind!(game.kind, N => {
            let (variant, _) = N::NAMES[name];
            N::read_rules(variant, &mut self.0)
        })?;
        self.0.writer.end_part();
        self.skip_empty_cells();
        self.end("only a game, such as kayles or octal:0.137, with no position")
    }

    fn skip_empty_cells(&mut self) {
        while self.0.scanner.eat(SEPARATORS).is_some() {}
    }

    fn end(self, expected: &'static str) -> Result<Extent, ParseError> {
        let Reader { mut scanner, writer, .. } = self.0;
        scanner.mark();
        if !scanner.rest.is_empty() {
            return Err(scanner.expected(expected));
        }
        // An open quote may be a CSV cell that goes on in the next line.
        if scanner.is_in_quotes() {
            Err(scanner.expected("a closing quote"))
        } else {
            Ok(writer.extent())
        }
    }

    /// Returns the index of the game's name.
    fn begin_part(&mut self, game: GameId) -> usize {
        self.0.has_colon = self.0.scanner.eat_before_comment(":").is_some();
        self.0.writer.begin_part(game);
        game.name.into()
    }

    /// Reads a part. Brackets may hold it all, as in `(nim 3)`, or its name, as in `[nim] 3`.
    fn part(&mut self) -> Result<(), ParseError> {
        refuse_numbers_with_no_game(self.0.scanner)?;
        let scanner = &mut self.0.scanner;
        let mut closer = scanner.eat("([").and_then(closer_of);
        let game = match scanner.peek() {
            Some(letter) if letter.is_alphabetic() => {
                let game = names::read(scanner)?;
                closer.take_if(|closer| scanner.take_if(|letter| letter == *closer).is_some());
                game
            }
            Some('}') => return Err(NOTHING_TO_CLOSE.at(scanner.mark())),
            symbol => symbol
                .and_then(game_starting_with)
                .ok_or_else(|| scanner.expected("a position, such as nim 3 5 6, *4 or {0, *}"))?,
        };
        let name = self.begin_part(game);
        with_kind!(game.kind, N => {
            let (variant, _) = N::NAMES[name];
            N::read(variant, &mut self.0)
        })?;
        self.0.writer.end_part();

        let (Some(closer), scanner) = (closer, &mut self.0.scanner) else { return Ok(()) };
        scanner.mark();
        let closed = scanner.take_if(|letter| letter == closer);
        closed.map(drop).ok_or_else(|| scanner.expected("a closing bracket"))
    }
}

fn game_starting_with(symbol: char) -> Option<GameId> {
    let starts_so = |start| matches!(start, Start::Symbol(symbols) if symbols.contains(symbol));
    catalogue::listed().find(|(_, listing)| starts_so(listing.start)).map(|(game, _)| game)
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
    let (mut numbers, mut count, mut is_cut) =
        (ArrayString::<{ ECHOED_BYTES - MORE.len() }>::new(), 0, false);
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
