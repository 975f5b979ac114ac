//! A graph with tokens as text: `dag:0-1,0-2,1-2 0 0`, or `dag:@FILE 0`. Each token is a piece.

use crate::Game;
use crate::desktop::any::{Writer, sort_distinct};
use crate::desktop::notation::edge_lists::Visit;
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{join, text};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader, files, heap_lists};
use crate::games::dag::{Dag, Graph, GraphError, Slide};
use core::fmt::{self, Formatter};

pub(crate) struct DagNotation;

const LISTING: Listing = Listing::new(
    "dag",
    "dag:0-1,0-2,1-2 0 0",
    "Arcs, then the vertices that hold a token. Slide one token along an arc.",
);

/// Each vertex below the highest takes a word, used or not.
const LAST_VERTEX: u32 = (1 << 24) - 1;
const VERTEX_TOO_LARGE: Cause = Cause::Limit { most: LAST_VERTEX, of: "for a vertex's number" };
const AN_ARC: &str = "an arc, as in dag:0-1,0-2,1-2 0";
/// A token with more options is drawn with only so many.
const DRAWN_OPTIONS: usize = 30;

/// In a ruleset's words: the arcs, the values, the name, and then the lengths of those three.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct NamedGraph<'a> {
    graph: Graph<'a>,
    /// Of the file that it came from, which is printed in place of the arcs; or empty.
    name: &'a [u8],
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

/// Sorts the arcs that were pushed from word `first` on, and solves the graph behind them. Returns
/// the number of distinct arcs. Where the words do not fit, it only counts them.
fn solve(writer: &mut Writer<'_>, first: usize, vertices: usize) -> Result<usize, GraphError> {
    let (mut count, value_words) = (writer.len - first, vertices.div_ceil(2));
    if let Some((words, _)) = writer.written(first, value_words) {
        count = sort_distinct(words);
        for word in &mut words[..count] {
            *word = bytemuck::cast([(*word >> 32) as u32, *word as u32]);
        }
        writer.len = first + count;
    }
    if let Some((arcs, values)) = writer.written(first, value_words) {
        Graph::new(bytemuck::cast_slice(arcs), bytemuck::cast_slice_mut(values))?;
    }
    writer.len += value_words;
    Ok(count)
}

impl Notation for DagNotation {
    type Variant = ();
    type Rules<'a> = NamedGraph<'a>;
    type Position = [u32; 1];
    type Move = Slide;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];
    const KNOWS_EVERY_NIMBER: bool = true;

    fn rules((): (), words: &[u64]) -> Option<NamedGraph<'_>> {
        let (words, &[arcs, value_words, name_bytes]) = words.split_last_chunk()?;
        let (arcs, rest) = words.split_at_checked(arcs as usize)?;
        let (values, name) = rest.split_at_checked(value_words as usize)?;
        let graph =
            Graph { arcs: bytemuck::cast_slice(arcs), values: bytemuck::cast_slice(values) };
        Some(NamedGraph { graph, name: bytemuck::cast_slice(name).get(..name_bytes as usize)? })
    }

    fn game(named: Self::Rules<'_>) -> impl Game<Position = [u32; 1], Move = Slide> {
        Dag::new(named.graph)
    }

    fn read_rules((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        let Reader { scanner, writer, files, .. } = reader;
        let (start, first, mut vertices) = ({ *scanner }.mark(), writer.len, 0);
        let add = &mut |from: Option<u64>, to| {
            let Some(from) = from else { return Ok(()) };
            let (from, to) = (vertex(from)?, vertex(to)?);
            vertices = vertices.max(from.max(to) as usize + 1);
            writer.push_rules(u64::from(from) << 32 | u64::from(to));
            Ok(())
        };
        let name = if files::is_next(scanner) {
            files::read(scanner, *files, add)?
        } else {
            walk_arcs(scanner, add).map(|()| "")?
        };
        let arcs = solve(writer, first, vertices).map_err(|error| {
            let GraphError::Cycle(vertex) = error else {
                return Cause::Other(error.message()).at(start);
            };
            let message = "vertex {0} lies on a cycle, so the game need not end";
            Cause::WithNumbers(message, [vertex.into(), 0]).at(start)
        })?;
        for bytes in name.as_bytes().chunks(8) {
            writer.push_rules::<[u8; 8]>(core::array::from_fn(|at| *bytes.get(at).unwrap_or(&0)));
        }
        writer.push_rules([arcs, vertices.div_ceil(2), name.len()].map(|length| length as u64));
        Ok(())
    }

    fn read((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        Self::read_rules((), reader)?;
        let (mut ahead, mut fault) = (reader.scanner, Ok(()));
        ahead.eat(SEPARATORS);
        if !ahead.is_at_digit() && ahead.eat("([{").is_none() {
            return Err(ahead.expected("the vertices that hold a token, as in dag:0-1,1-2 0 0"));
        }
        let game = Dag::new(Graph { arcs: &[], values: &[] });
        heap_lists::read(reader, &mut |writer, number| match vertex(number) {
            Ok(vertex) => writer.add_piece(&game, [vertex]),
            Err(cause) => fault = Err(cause),
        })?;
        fault.map_err(|cause| cause.at(ahead.mark()))
    }

    fn write_rules(f: &mut Formatter<'_>, (): (), words: &[u64]) -> fmt::Result {
        let NamedGraph { graph, name } = Self::rules((), words).ok_or(fmt::Error)?;
        f.write_str(":")?;
        if !name.is_empty() {
            return files::write(f, core::str::from_utf8(name).or(Err(fmt::Error))?);
        }
        join(f, ",", graph.arcs.iter().map(|[from, to]| text(move |f| write!(f, "{from}-{to}"))))
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        heap_lists::write(f, part.ruleset, part.iter().map(|[vertex]| vertex.into()))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        index: usize,
        slide: Slide,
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
        let game = Dag::new(part.rules.graph);
        part.iter().zip(1u32..).try_for_each(|([vertex], token)| {
            write!(f, "  token {token} on {vertex} ->")?;
            let mut slides = game.moves([vertex]);
            slides.by_ref().take(DRAWN_OPTIONS).try_for_each(|slide| write!(f, " {}", slide.to))?;
            writeln!(f, "{}", slides.next().map_or("", |_| " ..."))
        })
    }
}
