//! Links a game's tokens, finds each nimber, and checks that the two sides of a `|` are the same.
//!
//! Games are finished innermost first, as their closing braces come. Each gets a *form*: a number
//! for its set of options. Two games then have the same tree exactly if they have the same nimber
//! and form, so sides are compared as sorted lists of such pairs.

use super::rules::{Braces, Symbol, Token};
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::layout::text;
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::vertices::Names;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::mem::take;

const MOST_NESTING: u32 = 10_000;
const MOST_TERMS: u32 = 100;

const PARTIZAN: Cause =
    Cause::Other("the two sides differ, so the game is partizan; only impartial games are solved");
const SECOND_BAR: Cause = Cause::Other("expected only one `|` in a pair of braces");

/// Games, each as its nimber and form. A game that is a nimber has form 0.
type Options = Vec<[u64; 2]>;

/// A game whose closing brace has not come yet.
#[derive(Default)]
struct Open {
    first_token: usize,
    /// Those since its opening brace or its bar.
    options: Options,
    /// The plus signs in the last of them, and whether a term is still to come.
    signs: u32,
    is_adding: bool,
    /// Those before the bar, and its offset in the text.
    left: Option<(Options, usize)>,
}

#[derive(Default)]
pub(super) struct Linker {
    tokens: Vec<Token>,
    open: Vec<Open>,
    /// A graph's names number any texts, and a map of another type takes kilobytes of flash.
    forms: Names,
}

fn distinct(options: Options) -> Options {
    let mut options = sorted(options);
    options.dedup();
    options
}

impl Linker {
    /// Takes the token at this offset. The first must open a brace, and none may follow the game.
    pub fn add(&mut self, symbol: Symbol, nimber: u64, offset: usize) -> Result<(), ParseError> {
        let (index, parent) = (self.tokens.len(), self.open.last_mut());
        let mut token = Token { symbol, nimber, end: index as u32 + 1, ..Token::default() };
        if let Some(open) = parent.as_ref().filter(|open| open.left.is_none() && !open.is_adding)
            && matches!(symbol, Symbol::Nimber | Symbol::Open)
        {
            (token.parent, token.option_number) =
                (open.first_token as u32, open.options.len() as u32 + 1);
        }
        self.tokens.push(token);
        let no_room = Cause::OutOfMemory.at(offset);
        match (symbol, parent) {
            (Symbol::Nimber, _) => self.add_term([nimber, 0]).ok_or(no_room)?,
            (Symbol::Plus, Some(open)) if open.signs + 1 == MOST_TERMS => {
                return Err(Cause::Limit { most: MOST_TERMS, of: "terms" }.at(offset));
            }
            (Symbol::Plus, Some(open)) => (open.signs, open.is_adding) = (open.signs + 1, true),
            (Symbol::Bar, Some(Open { left: Some(_), .. })) => return Err(SECOND_BAR.at(offset)),
            (Symbol::Bar, Some(open)) => open.left = Some((take(&mut open.options), offset)),
            (Symbol::Close, _) => self.close(no_room)?,
            _ => self.open.push(Open { first_token: index, ..Open::default() }),
        }
        let limit = Cause::Limit { most: MOST_NESTING, of: "nested braces" };
        if self.open.len() > MOST_NESTING as usize { Err(limit.at(offset)) } else { Ok(()) }
    }

    fn close(&mut self, no_room: ParseError) -> Result<(), ParseError> {
        let Open { first_token, options, left, .. } = self.open.pop().unwrap_or_default();
        let options = distinct(options);
        if let Some((left, bar)) = left
            && distinct(left) != options
        {
            return Err(PARTIZAN.at(bar));
        }
        let nimber = options.iter().fold(0, |mex, option| mex + u64::from(option[0] == mex));
        let is_nimber = options.iter().zip(0..).all(|(option, nimber)| *option == [nimber, 0]);
        let form = if is_nimber { Some(0) } else { self.form(&options) };
        let end = self.tokens.len() as u32;
        self.tokens[first_token] = Token { nimber, end, ..self.tokens[first_token] };
        form.and_then(|form| self.add_term([nimber, form])).ok_or(no_room)
    }

    /// `None`, here and below, if memory runs out.
    fn form(&mut self, options: &[[u64; 2]]) -> Option<u64> {
        let name =
            text(|f| options.as_flattened().iter().try_for_each(|number| write!(f, "{number},")));
        Some(self.forms.add(&name.to_string()).ok()?.name_index()? as u64 + 1)
    }

    /// Makes a finished game an option, or adds it to the last.
    fn add_term(&mut self, mut term: [u64; 2]) -> Option<()> {
        let Some(mut parent) = self.open.pop() else { return Some(()) };
        if take(&mut parent.is_adding) {
            let earlier = parent.options.pop().unwrap_or_default();
            // No set of options has one twice, so this form is a sum's alone.
            let [low, high] = [earlier.min(term), earlier.max(term)];
            term = [earlier[0] ^ term[0], self.form(&[low, low, high])?];
        } else {
            parent.signs = 0;
        }
        parent.options.push(term);
        self.open.push(parent);
        Some(())
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The nimber after the last option, if that is one, and follows any option before it.
    pub fn next_in_run(&self) -> Option<u64> {
        match self.open.last()?.options[..] {
            [[last, 0]] => last.checked_add(1),
            [.., [before, 0], [last, 0]] if before.checked_add(1) == Some(last) => {
                last.checked_add(1)
            }
            _ => None,
        }
    }

    /// The game, once its last brace is closed.
    pub fn finish(&mut self) -> Option<Braces> {
        self.open.is_empty().then(|| Braces(take(&mut self.tokens)))
    }
}
