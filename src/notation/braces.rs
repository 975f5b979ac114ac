//! Games given by their options: `{0, *, {*2}}`. They are kept as the tokens that were typed.

use super::error::{Cause, ParseError};
use super::move_words::{Label, MoveWords, from_one};
use super::scanner::Scanner;
use super::store::{Writer, sort_distinct, words_in};
use crate::{Game, Nimber};
use bytemuck::{Pod, Zeroable};
use core::fmt;

const MOST_NESTING: u32 = 10_000;

const NIMBER: u32 = 0;
const OPEN: u32 = 1;
const BAR: u32 = 2;
const CLOSE: u32 = 3;

const PARTIZAN: Cause = Cause::Other("the two sides differ, so the game is partizan; only impartial games are solved");

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Token {
    nimber: u64,
    kind: u32,
    /// The token after the game that starts here.
    end: u32,
    parent: u32,
    /// An option's number, from 1; 0 right of a bar. Until its parent is checked, it is a bar's
    /// offset in the text, or a game's form: 0 for a nimber, else shared only by equal game trees.
    label: u32,
}

/// Reads `0`, `*` or `*4`, if that comes next.
pub(super) fn read_nimber(scanner: &mut Scanner<'_>) -> Result<Option<u64>, ParseError> {
    let start = scanner.mark();
    if scanner.eat("*").is_some() {
        return if scanner.is_at_digit() { scanner.number("").map(Some) } else { Ok(Some(1)) };
    }
    match scanner.is_at_digit().then(|| scanner.number("")).transpose()? {
        Some(number @ 1..) => {
            let message = "a bare {0} is a partizan game; write `*{0}` for the nimber, which is the game `nim {0}`";
            Err(Cause::WithNumbers(message, [number, 0]).at(start))
        }
        zero => Ok(zero),
    }
}

pub(super) fn write_nimber(f: &mut fmt::Formatter<'_>, nimber: u64) -> fmt::Result {
    match nimber {
        0 => f.write_str("0"),
        1 => f.write_str("*"),
        _ => write!(f, "*{nimber}"),
    }
}

/// Reads a game that starts with `{`, and writes its tokens.
pub(super) fn read(scanner: &mut Scanner<'_>, writer: &mut Writer<'_>) -> Result<(), ParseError> {
    let (start, mut depth, mut previous) = (writer.len, 0, OPEN);
    loop {
        let ends_option = matches!(previous, NIMBER | CLOSE);
        let needs_option = ends_option && scanner.eat(",").is_some();
        let offset = scanner.mark();
        let mut token = Token::zeroed();
        if !needs_option && scanner.eat("}").is_some() {
            (token.kind, depth) = (CLOSE, depth - 1);
        } else if !needs_option && scanner.eat("|").is_some() {
            (token.kind, token.label) = (BAR, offset as u32);
        } else if scanner.peek().is_none() {
            return Err(Cause::Other("unbalanced braces: expected `}`").at(offset));
        } else if ends_option && !needs_option {
            return Err(scanner.expected("`,` or `}` in braces"));
        } else if scanner.eat("{").is_some() {
            (token.kind, depth) = (OPEN, depth + 1);
            if depth > MOST_NESTING {
                return Err(Cause::Limit { most: MOST_NESTING, of: "nested braces" }.at(offset));
            }
        } else {
            token.nimber = read_nimber(scanner)?.ok_or_else(|| scanner.expected("an option: 0, *, *4 or {…}"))?;
        }
        writer.push(token);
        previous = token.kind;
        if depth == 0 {
            break;
        }
    }
    let count = (writer.len - start) / words_in::<Token>();
    let Some((tokens, spare)) = writer.written(start, count.saturating_mul(3)) else { return Ok(()) };
    let (table, pool) = spare.split_at_mut(count);
    table.fill(0);
    let forms = Forms { table: bytemuck::cast_slice_mut(table), pool: bytemuck::cast_slice_mut(pool), used: 0 };
    evaluate(bytemuck::cast_slice_mut(tokens), forms)
}

/// The distinct game trees so far. Each is its sorted options, as pairs of nimber and form.
struct Forms<'w> {
    /// A hash table of ranges in the pool; at most half full, since a game takes two tokens.
    table: &'w mut [[u32; 2]],
    pool: &'w mut [[u64; 2]],
    used: usize,
}

impl Forms<'_> {
    /// Puts one side's options in the pool at `start`, and numbers them. Returns where they end
    /// there, and the token that ends the side.
    fn collect(&mut self, tokens: &mut [Token], mut index: usize, start: usize) -> (usize, usize) {
        let mut end = start;
        while matches!(tokens[index].kind, NIMBER | OPEN) {
            self.pool[end] = [tokens[index].nimber, tokens[index].label.into()];
            end += 1;
            tokens[index].label = if start == self.used { (end - start) as u32 } else { 0 };
            index = tokens[index].end as usize;
        }
        (start + sort_distinct(&mut self.pool[start..end]), index)
    }

    /// The form of the options that were collected last, which end at `end`.
    fn intern(&mut self, end: usize) -> u32 {
        let options = &self.pool[self.used..end];
        if options.iter().zip(0..).all(|(option, nimber)| *option == [nimber, 0]) {
            return 0;
        }
        let mix = |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (options.as_flattened().iter().fold(1, mix) >> 32) as usize % self.table.len();
        loop {
            let [start, known_end] = self.table[slot];
            if known_end == 0 {
                self.table[slot] = [self.used as u32, end as u32];
                self.used = end;
                return end as u32;
            } else if self.pool[start as usize..known_end as usize] == *options {
                return known_end;
            }
            slot = (slot + 1) % self.table.len();
        }
    }
}

/// Links balanced tokens, gives each game its nimber, and checks that its sides are the same.
fn evaluate(tokens: &mut [Token], mut forms: Forms<'_>) -> Result<(), ParseError> {
    let mut open = 0;
    for index in 0..tokens.len() {
        (tokens[index].parent, tokens[index].end) = (open as u32, index as u32 + 1);
        if tokens[index].kind == OPEN {
            open = index;
        } else if tokens[index].kind == CLOSE {
            let (end, bar) = forms.collect(tokens, open + 1, forms.used);
            if bar != index {
                let (right_end, last) = forms.collect(tokens, bar + 1, end);
                if last != index {
                    return Err(
                        Cause::Other("expected only one `|` in a pair of braces").at(tokens[last].label as usize)
                    );
                } else if forms.pool[forms.used..end] != forms.pool[end..right_end] {
                    return Err(PARTIZAN.at(tokens[bar].label as usize));
                }
                tokens[bar].label = 0;
            }
            let mex = forms.pool[forms.used..end].iter().fold(0, |mex, option| mex + u64::from(option[0] == mex));
            tokens[open] = Token { nimber: mex, end: index as u32 + 1, label: forms.intern(end), ..tokens[open] };
            open = tokens[open].parent as usize;
        }
    }
    Ok(())
}

/// A position is `(token + 1, 0)` for a game in braces, and `(0, n)` for a nimber. A move is the
/// option's token, or the smaller nimber.
#[derive(Clone, Copy)]
pub(super) struct Braces<'a>(pub &'a [Token]);

impl Braces<'_> {
    pub const START: (u64, u64) = (1, 0);

    fn token(self, index: u64) -> Option<Token> {
        self.0.get(usize::try_from(index).ok()?).copied()
    }

    pub fn option_number(self, mv: u64) -> u32 {
        self.token(mv).map_or(0, |token| token.label)
    }

    /// Reads `choose option 2`.
    pub fn read_move(self, words: &MoveWords) -> Option<u64> {
        self.moves(Self::START).nth(from_one(words.only_number(&[Label::Option, Label::Take])?)?)
    }

    pub fn write(self, f: &mut fmt::Formatter<'_>, (game, nimber): (u64, u64)) -> fmt::Result {
        let Some(first) = self.token(game.wrapping_sub(1)) else { return write_nimber(f, nimber) };
        let mut previous = OPEN;
        for token in &self.0[game as usize - 1..first.end as usize] {
            f.write_str(match (previous, token.kind) {
                (OPEN, _) | (_, CLOSE) => "",
                (BAR, _) | (_, BAR) => " ",
                _ => ", ",
            })?;
            match token.kind {
                OPEN => f.write_str("{"),
                BAR => f.write_str("|"),
                CLOSE => f.write_str("}"),
                _ => write_nimber(f, token.nimber),
            }?;
            previous = token.kind;
        }
        Ok(())
    }
}

impl Game for Braces<'_> {
    type Position = (u64, u64);
    type Move = u64;

    fn next_move(&self, position: (u64, u64), after: Option<u64>) -> Option<u64> {
        let next = match (position.0, after) {
            (0, Some(after)) => after.checked_add(1)?,
            (_, Some(after)) => self.token(after)?.end.into(),
            (first, None) => first,
        };
        self.is_legal(position, next).then_some(next)
    }

    fn play(&self, (game, _): (u64, u64), mv: u64) -> (u64, u64) {
        match self.token(mv).filter(|_| game > 0) {
            Some(Token { kind: OPEN, .. }) => (mv + 1, 0),
            token => (0, token.map_or(mv, |token| token.nimber)),
        }
    }

    fn is_legal(&self, (game, nimber): (u64, u64), mv: u64) -> bool {
        let is_option = |token: Token| mv >= game && u64::from(token.parent) + 1 == game && token.label > 0;
        if game == 0 { mv < nimber } else { self.token(mv).is_some_and(is_option) }
    }

    fn known_nimber(&self, (game, nimber): (u64, u64)) -> Option<Nimber> {
        Some(Nimber::new(self.token(game.wrapping_sub(1)).map_or(nimber, |token| token.nimber)))
    }
}
