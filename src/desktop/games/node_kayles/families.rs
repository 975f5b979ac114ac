//! Reads a graph by its family's name: `path:9`, `cycle:9`, `grid:3x5`, `petersen:5,2`, `queens:8`.

use super::TOO_MANY_VERTICES;
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::{SEPARATORS, side};
use crate::desktop::notation::scanner::Scanner;
use crate::rules::Invalid;
use crate::rules::games::node_kayles::Graph;

type Build = fn(u8, u8) -> Result<Graph, Invalid>;

/// The name, the symbols before a second number if there is one, and what is expected.
const FAMILIES: [(&str, &str, &str, Build); 5] = [
    ("path", "", "a length, as in path:9", |length, _| Graph::path(length)),
    ("cycle", "", "a length, as in cycle:9", |length, _| Graph::cycle(length)),
    ("grid", "x*,", "rows and columns, as in grid:3x5", Graph::grid),
    ("petersen", ",", "a ring's length and a step, as in petersen:5,2", Graph::petersen),
    ("queens", "", "a board's side, as in queens:8", |side, _| Graph::queens(side)),
];

/// `None` if no family's name comes next.
pub fn read(scanner: &mut Scanner<'_>) -> Result<Option<Graph>, ParseError> {
    let mut ahead = *scanner;
    ahead.eat(SEPARATORS);
    let start = ahead.mark();
    let Some(&(_, between, what, build)) = FAMILIES.iter().find(|family| ahead.take_text(family.0))
    else {
        return Ok(None);
    };
    ahead.eat(":");
    let (first, mut second) = (ahead.number(what)?, 0);
    if !between.is_empty() {
        ahead.eat(between).ok_or_else(|| ahead.expected(what))?;
        second = ahead.number(what)?;
    }
    *scanner = ahead;
    build(side(first), side(second)).map(Some).map_err(|invalid| match invalid {
        Invalid::VertexTooLarge => TOO_MANY_VERTICES.at(start),
        _ => Cause::Invalid(invalid).at(start),
    })
}
