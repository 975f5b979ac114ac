//! A graph with tokens as text: `dag:0-1,0-2,1-2 0 0`, or `dag:@FILE 0`. Each token is a piece.

use crate::desktop::notation::edge_lists::Visit;
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{join, text};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader, files, heap_lists};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::room;
use crate::rules::Game;
use crate::rules::games::dag::{Dag, Graph, GraphError, Slide};
use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "dag",
        "dag:0-1,0-2,1-2 0 0",
        "Arcs, then the vertices that hold a token. Slide one token along an arc.",
    ],
    read,
)
.with_rules_alone()];

/// Each vertex below the highest takes a word, used or not.
const LAST_VERTEX: u32 = (1 << 24) - 1;
const VERTEX_TOO_LARGE: Cause = Cause::Limit { most: LAST_VERTEX, of: "for a vertex's number" };
const AN_ARC: &str = "an arc, as in dag:0-1,0-2,1-2 0";
/// A token with more options is drawn with only so many.
const DRAWN_OPTIONS: usize = 30;

#[derive(PartialEq, Hash)]
struct NamedGraph {
    arcs: Vec<[u32; 2]>,
    values: Vec<u32>,
    /// Of the file that it came from, which is printed in place of the arcs; or empty.
    name: String,
}

fn vertex(number: u64) -> Result<u32, Cause> {
    u32::try_from(number).ok().filter(|&vertex| vertex <= LAST_VERTEX).ok_or(VERTEX_TOO_LARGE)
}

/// Takes `-`, `->`, `>` or `→`.
fn eat_arrow(scanner: &mut Scanner<'_>) -> bool {
    scanner.eat("->→").inspect(|&first| _ = first == '-' && scanner.take_text(">")).is_some()
}

/// Reads arcs and paths, up to the first number that starts neither.
fn walk_arcs(scanner: &mut Scanner<'_>, visit: Visit<'_>) -> Result<(), ParseError> {
    let mut is_first = true;
    loop {
        let mut ahead = *scanner;
        ahead.eat(SEPARATORS);
        let (mut offset, number) = (ahead.mark(), ahead.number(AN_ARC));
        if number.is_err() || !eat_arrow(&mut { ahead }) {
            return if is_first { number.and(Err(ahead.expected(AN_ARC))) } else { Ok(()) };
        }
        let mut from = number?;
        while eat_arrow(&mut ahead) {
            let to = ahead.number(AN_ARC)?;
            visit(Some(from), to).map_err(|cause| cause.at(offset))?;
            (from, offset) = (to, ahead.offset());
        }
        (*scanner, is_first) = (ahead, false);
    }
}

fn read_graph(reader: &mut Reader<'_>) -> Result<NamedGraph, ParseError> {
    let (start, mut arcs) = ({ reader.scanner }.mark(), Vec::new());
    let add = &mut |from: Option<u64>, to| {
        let Some(from) = from else { return Ok(()) };
        room::push(&mut arcs, [vertex(from)?, vertex(to)?]).or(Err(Cause::OutOfMemory))
    };
    let name = if files::is_next(&reader.scanner) {
        files::read(&mut reader.scanner, reader.files, add)?
    } else {
        walk_arcs(&mut reader.scanner, add).map(|()| "")?
    };
    arcs.sort_unstable();
    arcs.dedup();
    let vertices = arcs.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
    let mut values = room::zeroed(vertices).or(Err(Cause::OutOfMemory.at(start)))?;
    let cause = match Graph::new(&arcs, &mut values) {
        Ok(_) => return Ok(NamedGraph { arcs, values, name: name.into() }),
        Err(GraphError::Cycle(vertex)) => {
            Cause::Written(format!("vertex {vertex} lies on a cycle, so the game need not end"))
        }
        Err(error) => Cause::Other(error.message()),
    };
    Err(cause.at(start))
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (graph, mut ahead) = (read_graph(reader)?, reader.scanner);
    ahead.eat(SEPARATORS);
    if reader.wants_position && !ahead.is_at_digit() && ahead.eat("([{").is_none() {
        return Err(ahead.expected("the vertices that hold a token, as in dag:0-1,1-2 0 0"));
    }
    let tokens = heap_lists::read(reader)?.into_iter().map(|number| Ok([vertex(number)?]));
    let tokens =
        tokens.collect::<Result<Vec<_>, Cause>>().map_err(|cause| cause.at(ahead.mark()))?;
    reader.part(graph, tokens)
}

impl Notation for NamedGraph {
    type Position = [u32; 1];
    type Move = Slide;

    fn game(&self) -> impl Game<Position = [u32; 1], Move = Slide> {
        Dag::new(Graph { arcs: &self.arcs, values: &self.values })
    }

    fn write_rules(&self, f: &mut Formatter<'_>, _: &str) -> fmt::Result {
        f.write_str(":")?;
        if !self.name.is_empty() {
            return files::write(f, &self.name);
        }
        join(f, ",", self.arcs.iter().map(|[from, to]| text(move |f| write!(f, "{from}-{to}"))))
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, part.iter().map(|[vertex]| vertex.into()))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, slide): (usize, Slide),
    ) -> fmt::Result {
        let [from] = part.get(index).ok_or(fmt::Error)?;
        write!(f, "slide token {} from {from} to {}", index + 1, slide.to)
    }

    /// Where a token goes, after its number, its vertex or both. A lone token needs neither.
    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Slide)> {
        use Label::{Bare, Counter, From, To, Vertex};
        let (&(Bare | To | Vertex, to), which) = words.about_no_heap()?.split_last()? else {
            return None;
        };
        let is_on = |index, from| part.get(index).is_some_and(|[at]| u64::from(at) == from);
        let index = match *which {
            [] => (part.count() == 1).then_some(0),
            [(Counter, token)] => from_one(token),
            [(Bare | From | Vertex, from)] => (0..part.count()).find(|&index| is_on(index, from)),
            [(Bare | Counter, token), (Bare | From | Vertex, from)] => {
                from_one(token).filter(|&index| is_on(index, from))
            }
            _ => None,
        };
        Some((index?, Slide { token: 0, to: to.try_into().ok()? }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let game = part.rules.game();
        part.iter().zip(1u32..).try_for_each(|([vertex], token)| {
            write!(f, "  token {token} on {vertex} ->")?;
            let mut slides = game.moves([vertex]);
            slides.by_ref().take(DRAWN_OPTIONS).try_for_each(|slide| write!(f, " {}", slide.to))?;
            writeln!(f, "{}", slides.next().map_or("", |_| " ..."))
        })
    }
}
