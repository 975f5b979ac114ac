//! Reads symbols and numbers as people type them.

use super::error::{Cause, ParseError};

pub(super) const STARS: &[char] = &['*', '∗', '⋆', '＊'];
pub(super) const TIMES: &[char] = &['x', 'X', '×'];
pub(super) const DASHES: &[char] = &['-', '‐', '‑', '–', '—', '−'];

pub(super) const AMBIGUOUS_NUMBER: Cause = Cause::Other(
    "ambiguous: this could be one number or several; write 1000 or 1_000 for one, and `1 200` or `1, 200` for two",
);

/// Zero-width marks come along when text is pasted, and count as space.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    length: usize,
    pub rest: &'t str,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { length: text.len(), rest: text }
    }

    /// Skips space, and returns the offset of what follows.
    pub fn mark(&mut self) -> usize {
        self.rest = self.rest.trim_start_matches(is_space);
        self.length - self.rest.len()
    }

    pub fn peek(&mut self) -> Option<char> {
        self.mark();
        self.rest.chars().next()
    }

    pub fn is_at_digit(&mut self) -> bool {
        self.peek().is_some_and(|letter| letter.is_ascii_digit())
    }

    /// Takes the next symbol if it is one of these.
    pub fn eat(&mut self, symbols: &[char]) -> bool {
        self.mark();
        self.rest.strip_prefix(symbols).inspect(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, symbols: &[char], what: &'static str) -> Result<(), ParseError> {
        if self.eat(symbols) { Ok(()) } else { Err(Cause::Expected(what).at(self.mark())) }
    }

    /// Takes letters for as long as they are `wanted`, without skipping space first.
    pub fn run(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let (run, rest) = self.rest.split_at(self.rest.find(|letter| !wanted(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        run
    }

    pub fn number(&mut self, what: &'static str) -> Result<u64, ParseError> {
        let start = self.mark();
        if !self.is_at_digit() {
            return Err(Cause::Expected(what).at(start));
        }
        let digits = self.run(|letter| letter.is_ascii_digit() || letter == '_');
        if self.rest.starts_with(['.', 'e', 'E', '^']) {
            return Err(Cause::Expected("a whole number, written out in digits").at(start));
        }
        let mut digits = digits.bytes().filter(u8::is_ascii_digit);
        digits
            .try_fold(0u64, |number, digit| number.checked_mul(10)?.checked_add((digit - b'0').into()))
            .ok_or(Cause::Expected("a number of at most 18446744073709551615; this one is too large").at(start))
    }

    /// Whether `000` or `050` comes next, which only makes sense as a group of a longer number.
    pub fn is_at_digit_group(mut self) -> bool {
        self.mark();
        let digits = self.run(|letter| letter.is_ascii_digit());
        digits.len() == 3 && digits.starts_with('0')
    }

    /// Whether what comes next reads as one number with commas between its thousands.
    pub fn is_at_thousands(mut self) -> bool {
        self.mark();
        let mut groups = self.run(|letter| letter.is_ascii_digit() || letter == ',').trim_end_matches(',').split(',');
        let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
        leads && groups.clone().next().is_some() && groups.all(|group| group.len() == 3)
    }

    /// Reads one or more items between commas or spaces, in brackets or not. `item` is told if it
    /// follows a comma with no space. Returns whether there was a comma.
    pub fn list(
        &mut self,
        mut item: impl FnMut(&mut Self, bool) -> Result<(), ParseError>,
    ) -> Result<bool, ParseError> {
        let closer = [('(', ')'), ('[', ']')].into_iter().find(|&(opener, _)| self.eat(&[opener]));
        let (mut has_comma, mut is_joined) = (false, false);
        loop {
            item(self, is_joined)?;
            is_joined = self.rest.strip_prefix(',').is_some_and(|rest| !rest.starts_with(is_space));
            if self.eat(&[',']) {
                has_comma = true;
            } else if !self.is_at_digit() {
                break;
            }
        }
        closer.map_or(Ok(()), |(_, closer)| self.expect(&[closer], "a closing bracket")).map(|()| has_comma)
    }
}
