//! Reads the symbols of a game in braces, and writes out any `...` among them.

use super::evaluate::Linker;
use super::rules::{Braces, Symbol};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::heap_lists::read_nimber;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::symbols::closer_of;
use crate::desktop::notation::{MAX_TEXT_BYTES, ParseError, Reader};
use crate::desktop::room;

const UNCLEAR_DOTS: Cause =
    Cause::Other("`...` needs nimbers that rise by 1, as in {0, *, ..., *4}");

/// With `is_mex`, a bare number is a nimber, and the outermost brackets may be of any kind.
pub(super) fn read(reader: &mut Reader<'_>, is_mex: bool) -> Result<Braces, ParseError> {
    let Reader { scanner, spare_bytes, .. } = reader;
    let (mut linker, start) = (Linker::default(), scanner.mark());
    let closer = scanner.eat("{([").and_then(closer_of);
    let closer = closer.ok_or_else(|| scanner.expected("a set, as in mex{0, 1, 3}"))?;
    linker.add(Symbol::Open, 0, start)?;
    let mut previous = Symbol::Open;
    loop {
        let ends_term = matches!(previous, Symbol::Nimber | Symbol::Close);
        let has_comma = ends_term && scanner.eat(",").is_some();
        let (offset, may_end) = (scanner.mark(), !has_comma && previous != Symbol::Plus);
        let closer = if linker.depth() == 1 { closer } else { '}' };
        let (symbol, nimber) = if may_end && scanner.take_if(|it| it == closer).is_some() {
            (Symbol::Close, 0)
        } else if may_end && scanner.eat("|").is_some() {
            (Symbol::Bar, 0)
        } else if may_end && ends_term && scanner.eat("+-").is_some() {
            (Symbol::Plus, 0)
        } else if take_dots(scanner) {
            scanner.eat(",");
            let last = read_term(scanner, is_mex)?;
            let first = linker.next_in_run().filter(|&first| ends_term && first <= last);
            let between = first.ok_or(UNCLEAR_DOTS.at(offset))?..last;
            allow(between.end - between.start, spare_bytes).map_err(|it| it.at(offset))?;
            between
                .into_iter()
                .try_for_each(|nimber| linker.add(Symbol::Nimber, nimber, offset))?;
            (Symbol::Nimber, last)
        } else if scanner.peek().is_none() {
            return Err(Cause::Other("unbalanced braces: expected `}`").at(offset));
        } else if ends_term && !has_comma {
            return Err(scanner.expected("`,` or `}` in braces"));
        } else {
            // Each impartial game is its own negative.
            scanner.eat("-");
            match scanner.eat("{") {
                Some(_) => (Symbol::Open, 0),
                None => (Symbol::Nimber, read_term(scanner, is_mex && previous != Symbol::Plus)?),
            }
        };
        linker.add(symbol, nimber, offset)?;
        if let Some(braces) = linker.finish() {
            return Ok(braces);
        }
        previous = symbol;
    }
}

fn take_dots(scanner: &mut Scanner<'_>) -> bool {
    scanner.take_while(|letter| matches!(letter, '.' | '…' | '⋯')) > 0
}

/// A bare number may not follow a sign, which could be meant as that of arithmetic or of a range.
fn read_term(scanner: &mut Scanner<'_>, may_be_bare: bool) -> Result<u64, ParseError> {
    if may_be_bare && scanner.is_at_digit() && scanner.previous_symbol() != Some('-') {
        return scanner.number("");
    }
    read_nimber(scanner)?.ok_or_else(|| scanner.expected("an option: 0, *, *4 or {…}"))
}

/// So many nimbers must fit the line when it is printed, and the memory.
fn allow(count: u64, spare_bytes: &mut u64) -> Result<(), Cause> {
    /// The most that one takes as text, and about a quarter of what it takes as a token.
    const BYTES: u32 = 32;
    let count = u32::try_from(count).unwrap_or(u32::MAX);
    let bytes = count.saturating_mul(BYTES);
    let limit = Cause::Limit { most: MAX_TEXT_BYTES, of: "bytes in a line" };
    *spare_bytes = spare_bytes.checked_sub(bytes.into()).ok_or(limit)?;
    room::is_free(4 * bytes as usize).then_some(()).ok_or(Cause::OutOfMemory)
}
