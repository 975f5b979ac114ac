//! Links a game's tokens, finds each nimber, and checks that the two sides of a `|` are the same.
//!
//! Games are finished innermost first, as their closing braces come. Each gets a *form*: a number
//! for its set of options. Two games then have the same tree exactly if they have the same nimber
//! and form, so sides are compared as sorted lists of such pairs.

use super::rules::{Braces, Symbol, Token};
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::sorted;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem::take;

const MOST_NESTING: u32 = 10_000;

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
    /// Those before the bar, and its offset in the text.
    left: Option<(Options, usize)>,
}

#[derive(Default)]
pub(super) struct Linker {
    tokens: Vec<Token>,
    open: Vec<Open>,
    forms: BTreeMap<Options, u64>,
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
        if let Some(open) = parent.as_ref().filter(|open| open.left.is_none())
            && matches!(symbol, Symbol::Nimber | Symbol::Open)
        {
            (token.parent, token.option_number) =
                (open.first_token as u32, open.options.len() as u32 + 1);
        }
        self.tokens.push(token);
        match (symbol, parent) {
            (Symbol::Nimber, Some(open)) => open.options.push([nimber, 0]),
            (Symbol::Bar, Some(Open { left: Some(_), .. })) => return Err(SECOND_BAR.at(offset)),
            (Symbol::Bar, Some(open)) => open.left = Some((take(&mut open.options), offset)),
            (Symbol::Close, _) => self.close()?,
            _ => self.open.push(Open { first_token: index, ..Open::default() }),
        }
        let limit = Cause::Limit { most: MOST_NESTING, of: "nested braces" };
        if self.open.len() > MOST_NESTING as usize { Err(limit.at(offset)) } else { Ok(()) }
    }

    fn close(&mut self) -> Result<(), ParseError> {
        let Open { first_token, options, left } = self.open.pop().unwrap_or_default();
        let options = distinct(options);
        if let Some((left, bar)) = left
            && distinct(left) != options
        {
            return Err(PARTIZAN.at(bar));
        }
        let nimber = options.iter().fold(0, |mex, option| mex + u64::from(option[0] == mex));
        let is_nimber = options.iter().zip(0..).all(|(option, nimber)| *option == [nimber, 0]);
        let new_form = self.forms.len() as u64 + 1;
        let form = if is_nimber { 0 } else { *self.forms.entry(options).or_insert(new_form) };
        let end = self.tokens.len() as u32;
        self.tokens[first_token] = Token { nimber, end, ..self.tokens[first_token] };
        self.open.last_mut().into_iter().for_each(|parent| parent.options.push([nimber, form]));
        Ok(())
    }

    /// The game, once its last brace is closed.
    pub fn finish(&mut self) -> Option<Braces> {
        self.open.is_empty().then(|| Braces(take(&mut self.tokens)))
    }
}
