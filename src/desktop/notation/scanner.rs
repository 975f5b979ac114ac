//! Reads symbols and numbers as people type them.
//!
//! Every character is seen in its [`plain`] form. Space, quotes and comments may stand between any
//! two symbols. Quotes are counted, so that a reader can tell where a CSV cell ends.

use super::error::{Cause, Named, ParseError};
use super::symbols::{is_invisible, is_quote, is_space, plain};
use alloc::format;

/// A place in the text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'t> {
    text: &'t str,
    pub rest: &'t str,
    pub quotes_passed: u32,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, rest: text, quotes_passed: 0 }
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The very next character, even if it is space.
    pub fn letter(&self) -> Option<char> {
        self.rest.chars().next().map(plain)
    }

    pub fn previous_letter(&self) -> Option<char> {
        self.text.get(..self.offset())?.chars().next_back().map(plain)
    }

    /// The last character before any space.
    pub fn previous_symbol(&self) -> Option<char> {
        self.text.get(..self.offset())?.chars().rfind(|&letter| !is_space(letter)).map(plain)
    }

    /// Takes the very next character, if it is `wanted`.
    pub fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.letter().filter(|&letter| wanted(letter))?;
        self.advance();
        Some(letter)
    }

    pub fn advance(&mut self) {
        let mut letters = self.rest.chars();
        letters.next();
        self.rest = letters.as_str();
    }

    /// Takes characters for as long as they are `wanted`, and counts them.
    pub fn take_while(&mut self, wanted: fn(char) -> bool) -> usize {
        core::iter::from_fn(|| self.take_if(wanted)).count()
    }

    /// Takes this lower-case text, if it is the very next.
    pub fn take_text(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        let is_next = text.chars().all(|wanted| ahead.take_if(|letter| letter == wanted).is_some());
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn is_in_quotes(&self) -> bool {
        self.quotes_passed % 2 == 1
    }

    /// Skips space and quotes, but stops at a `#`.
    pub fn skip_blanks(&mut self) {
        while let Some(letter) =
            self.take_if(|letter| is_space(letter) || matches!(letter, '"' | '\''))
        {
            self.quotes_passed += u32::from(is_quote(letter));
        }
    }

    /// Skips space, quotes and comments, and returns the offset of what follows.
    pub fn mark(&mut self) -> usize {
        self.skip_blanks();
        while self.letter() == Some('#') && !self.is_at_spreadsheet_error() {
            while let Some(letter) = self.take_if(|letter| !matches!(letter, '\n' | '\r')) {
                // The quote that closes a CSV cell comes after a comment in that cell.
                self.quotes_passed += u32::from(self.is_in_quotes() && is_quote(letter));
            }
            self.skip_blanks();
        }
        self.offset()
    }

    /// `#N/A`, `#REF!` and their like stand where a number is missing, so they start no comment.
    fn is_at_spreadsheet_error(&self) -> bool {
        let code = self.rest.strip_prefix('#').unwrap_or_default();
        let after_capitals = code.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
        after_capitals.len() < code.len() && after_capitals.starts_with(['!', '?', '/'])
    }

    /// The next symbol.
    pub fn peek(&self) -> Option<char> {
        let mut ahead = *self;
        ahead.mark();
        ahead.letter()
    }

    pub fn is_at_digit(&self) -> bool {
        self.peek().is_some_and(|letter| letter.is_ascii_digit())
    }

    /// Takes the next symbol if it is one of these. If not, it stays where it is.
    pub fn eat(&mut self, symbols: &str) -> Option<char> {
        let mut ahead = *self;
        ahead.mark();
        ahead.eat_before_comment(symbols).inspect(|_| *self = ahead)
    }

    /// As [`eat`](Self::eat), for where a `#` may be a cell of a board.
    pub fn eat_before_comment(&mut self, symbols: &str) -> Option<char> {
        let mut ahead = *self;
        ahead.skip_blanks();
        ahead
            .take_if(|letter| symbols.chars().any(|symbol| symbol == letter))
            .inspect(|_| *self = ahead)
    }

    /// The error that the next symbol is not `what` it should be.
    pub fn expected(&self, what: &'static str) -> ParseError {
        let mut ahead = *self;
        let offset = ahead.mark();
        Cause::Expected { what, found: ahead.rest.chars().next() }.at(offset)
    }

    /// Takes the digits that are the very next, with any `_` among them. `None` if they overflow.
    pub fn digits(&mut self) -> Option<u64> {
        let mut number = Some(0u64);
        while let Some(letter) = self.take_if(|letter| letter.is_ascii_digit() || letter == '_') {
            if let Some(digit) = letter.to_digit(10) {
                number =
                    number.and_then(|number| number.checked_mul(10)?.checked_add(digit.into()));
            }
        }
        number
    }

    pub fn number(&mut self, what: &'static str) -> Result<u64, ParseError> {
        let start = self.mark();
        if !self.is_at_digit() {
            return Err(self.expected(what));
        }
        let number = self.digits();
        // Spreadsheets write 3 as 3.0 or 3.00, but 3.000 may be three thousand.
        let has_point = self.take_text(".00") || self.take_text(".0");
        let goes_on = self
            .letter()
            .is_some_and(|letter| matches!(letter, '.' | 'e' | '^') || letter.is_ascii_digit());
        if goes_on && (has_point || !self.rest.starts_with("..")) {
            return Err(Cause::Other("expected a whole number, written out in digits").at(start));
        }
        self.refuse_hidden_gap()?;
        number.ok_or(
            Cause::Other("a number can be at most 18446744073709551615; this one is too large")
                .at(start),
        )
    }

    /// The next number, for where a `#` may be a cell of a board. To read on from each such cell
    /// to the end of the line would take quadratic time.
    pub fn number_before_comment(&mut self) -> Option<u64> {
        self.skip_blanks();
        self.letter().filter(char::is_ascii_digit).and_then(|_| self.number("").ok())
    }

    /// After a digit, refuses another that only an invisible mark or an apostrophe parts from it.
    pub fn refuse_hidden_gap(&self) -> Result<(), ParseError> {
        let mut ahead = *self;
        ahead.take_while(|letter| is_invisible(letter) || letter == '\'');
        match self.rest.chars().next() {
            Some(mark) if ahead.letter().is_some_and(|letter| letter.is_ascii_digit()) => {
                let advice = "delete it, or put a space there";
                let message = format!("ambiguous: {} is between two digits; {advice}", Named(mark));
                Err(Cause::Written(message).at(self.offset()))
            }
            _ => Ok(()),
        }
    }
}
