//! Reads a graph by its family's name: `path:9`, `cycle:9`, `grid:3x5`, `petersen:5,2`, `queens:8`.

use super::{MOST_VERTICES, too_many_vertices};
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{EdgeList, Vertex, vertices};
use crate::rules::Invalid;
use crate::rules::games::node_kayles::families::Family;

type Choose = fn(u16, u16) -> Family;

/// The name, the symbols before a second number if there is one, and what is expected.
const FAMILIES: [(&str, &str, &str, Choose); 5] = [
    ("path", "", "a length, as in path:9", |columns, _| Family::Grid { rows: 1, columns }),
    ("cycle", "", "a length, as in cycle:9", |length, _| Family::Cycle { length }),
    ("grid", "x*,", "rows and columns, as in grid:3x5", |rows, columns| Family::Grid {
        rows,
        columns,
    }),
    ("petersen", ",", "a ring's length and a step, as in petersen:5,2", |ring, step| {
        Family::Petersen { ring, step }
    }),
    ("queens", "", "a board's side, as in queens:8", |side, _| Family::Queens { side }),
];

/// `None` if no family's name comes next.
pub fn read(scanner: &mut Scanner<'_>) -> Result<Option<EdgeList>, ParseError> {
    let mut ahead = *scanner;
    ahead.eat(SEPARATORS);
    let (start, is_edge) = (ahead.mark(), vertices::is_at_name(ahead));
    let family = FAMILIES.iter().find(|family| !is_edge && ahead.take_text(family.0));
    let Some(&(_, between, what, choose)) = family else { return Ok(None) };
    ahead.eat(":");
    let (first, mut second) = (ahead.number(what)?, 0);
    if !between.is_empty() {
        ahead.eat(between).ok_or_else(|| ahead.expected(what))?;
        second = ahead.number(what)?;
    }
    *scanner = ahead;
    let [first, second] = [first, second].map(|number| number.try_into().unwrap_or(u16::MAX));
    edges_of(choose(first, second)).map(Some).map_err(|cause| cause.at(start))
}

fn edges_of(family: Family) -> Result<EdgeList, Cause> {
    let (count, mut graph) = (family.vertices(), EdgeList::default());
    if count == 0 {
        return Err(Cause::Invalid(Invalid::NoSuchGraph));
    } else if count as usize > MOST_VERTICES {
        return Err(too_many_vertices());
    }
    graph.count_vertices(0..count);
    for b in 0..count as u16 {
        for a in (0..b).filter(|&a| family.joins(a, b)) {
            graph.add_edge(Vertex(a.into()), Vertex(b.into())).or(Err(Cause::OutOfMemory))?;
        }
    }
    Ok(graph)
}
