//! Links a game's tokens, finds each nimber, and checks that the two sides of a `|` are the same.
//!
//! Games are finished innermost first, as their closing braces come. Each gets a *form*: a number
//! for its set of options, looked up in a hash table. Two games then have the same tree exactly if
//! they have the same nimber and form, so sides are compared as sorted lists of such pairs.

use super::rules::{Symbol, Token};
use crate::desktop::any::sort_distinct;
use crate::desktop::notation::error::{Cause, ParseError};

/// The words of work space for each token.
pub(super) const WORK_WORDS: usize = 3;

const PARTIZAN: Cause =
    Cause::Other("the two sides differ, so the game is partizan; only impartial games are solved");
const SECOND_BAR: Cause = Cause::Other("expected only one `|` in a pair of braces");

/// The distinct game trees so far. Each is its sorted options, as pairs of nimber and form.
struct Forms<'w> {
    /// A hash table of ranges in the pool; at most half full, since a game takes two tokens.
    table: &'w mut [[u32; 2]],
    pool: &'w mut [[u64; 2]],
    used: usize,
}

impl Forms<'_> {
    /// Puts the options of the side that starts at token `index` in the pool at `start`. Returns
    /// where they end there, and the token that ends the side.
    fn collect(&mut self, tokens: &[Token], mut index: usize, start: usize) -> (usize, usize) {
        let mut end = start;
        while matches!(tokens[index].symbol.get(), Symbol::Nimber | Symbol::Open) {
            self.pool[end] = [tokens[index].nimber, tokens[index].form.into()];
            (end, index) = (end + 1, tokens[index].end as usize);
        }
        (start + sort_distinct(&mut self.pool[start..end]), index)
    }

    /// The form of the options that were collected last, which end at `end`.
    fn intern(&mut self, end: usize) -> u32 {
        let options = &self.pool[self.used..end];
        if options.iter().zip(0..).all(|(option, nimber)| *option == [nimber, 0]) {
            return 0;
        }
        let hash = crate::desktop::any::hash(options.as_flattened().iter().copied());
        let mut slot = hash as usize % self.table.len();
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

    /// Finishes the game between these braces, whose options are all finished.
    fn finish(
        &mut self,
        tokens: &mut [Token],
        open: usize,
        close: usize,
    ) -> Result<(), ParseError> {
        let (end, bar) = self.collect(tokens, open + 1, self.used);
        if bar != close {
            let (right_end, last) = self.collect(tokens, bar + 1, end);
            if last != close {
                return Err(SECOND_BAR.at(tokens[last].offset as usize));
            } else if self.pool[self.used..end] != self.pool[end..right_end] {
                return Err(PARTIZAN.at(tokens[bar].offset as usize));
            }
        }
        let (mut option, mut number) = (open + 1, 1);
        while option < bar {
            tokens[option].option_number = number;
            (option, number) = (tokens[option].end as usize, number + 1);
        }
        let options = self.pool[self.used..end].iter();
        let nimber = options.fold(0, |mex, option| mex + u64::from(option[0] == mex));
        tokens[open] =
            Token { nimber, end: close as u32 + 1, form: self.intern(end), ..tokens[open] };
        Ok(())
    }
}

/// The tokens must be balanced.
pub(super) fn evaluate(tokens: &mut [Token], work: &mut [u64]) -> Result<(), ParseError> {
    let (table, pool) = work.split_at_mut(tokens.len());
    table.fill(0);
    let (table, pool) = (bytemuck::cast_slice_mut(table), bytemuck::cast_slice_mut(pool));
    let (mut forms, mut open) = (Forms { table, pool, used: 0 }, 0);
    for index in 0..tokens.len() {
        (tokens[index].parent, tokens[index].end) = (open as u32, index as u32 + 1);
        match tokens[index].symbol.get() {
            Symbol::Open => open = index,
            Symbol::Close => {
                forms.finish(tokens, open, index)?;
                open = tokens[open].parent as usize;
            }
            Symbol::Nimber | Symbol::Bar => {}
        }
    }
    // An offset is no part of the rules: equal games typed in two places are the same game.
    tokens.iter_mut().for_each(|token| token.offset = 0);
    Ok(())
}
