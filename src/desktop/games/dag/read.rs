//! Reads a graph's arcs, and the vertices of its tokens.

use super::arcs::Arcs;
use super::{DIGRAPH, NamedGraph, SOLVES_CYCLES, SolvedGraph};
use crate::desktop::notation::error::Cause;
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::names::is_at_minus;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{EdgeList, ParseError, Reader, Vertex, files, heap_lists, vertices};
use crate::desktop::position::{Part, encode};
use crate::desktop::room;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::any::Any;

/// Each vertex below the highest takes a word, used or not.
const LAST_VERTEX: u32 = (1 << 24) - 1;
const AN_ARC: &str = "an arc, as in dag:0-1,0-2,1-2 0";

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (start, listing) = ({ reader.scanner }.mark(), reader.listing);
    let list = match files::read(reader)? {
        Some(list) => list,
        None => read_arcs(&mut reader.scanner)?.into(),
    };
    let solves_cycles = SOLVES_CYCLES && listing.name() == DIGRAPH.name();
    let part = list.part_of(listing, || Ok(Part::new(listing, solve(&list, solves_cycles)?, [])));
    let part = part.map_err(|cause| cause.at(start))?;
    let graph: &NamedGraph =
        (&*part.rules as &dyn Any).downcast_ref().expect("it was made just above");
    let tokens = if reader.wants_position { read_tokens(reader, graph)? } else { Vec::new() };
    if !solves_cycles
        && let Some(&token) = tokens.iter().find(|&&at| graph.solved.reaches_cycle(at))
    {
        let [token, vertex] = [token, graph.solved.cycle_from(token)].map(|at| graph.show(at));
        let advice = if SOLVES_CYCLES {
            "write `digraph` to allow that"
        } else {
            "a microcontroller solves none"
        };
        let message = format!(
            "vertex {vertex} lies on a cycle, which the token on {token} can reach; {advice}"
        );
        return Err(Cause::Written(message).at(start));
    }
    Ok(Part { pieces: tokens.into_iter().map(encode).collect(), ..part })
}

/// Takes `-`, `->`, `>` or `→`.
fn eat_arrow(scanner: &mut Scanner<'_>) -> bool {
    !is_at_minus(*scanner)
        && scanner.eat("->→").inspect(|&first| _ = first == '-' && scanner.take_text(">")).is_some()
}

/// Reads arcs and paths, up to the first vertex that starts neither.
fn read_arcs(scanner: &mut Scanner<'_>) -> Result<EdgeList, ParseError> {
    let mut list = EdgeList::default();
    loop {
        let mut ahead = *scanner;
        ahead.eat(SEPARATORS);
        // A token is only looked at, so that its name does not become a vertex.
        let mut past = ahead;
        let first = vertices::read(&mut past, &mut vertices::Names::default(), AN_ARC);
        if first.is_err() || !eat_arrow(&mut { past }) {
            let has_arcs = !list.edges().is_empty();
            return if has_arcs { Ok(list) } else { first.and(Err(past.expected(AN_ARC))) };
        }
        let mut from = vertices::read(&mut ahead, &mut list.names, AN_ARC)?;
        while eat_arrow(&mut ahead) {
            let to = vertices::read(&mut ahead, &mut list.names, AN_ARC)?;
            list.add_edge(from, to).or(Err(Cause::OutOfMemory.at(ahead.offset())))?;
            from = to;
        }
        *scanner = ahead;
    }
}

fn solve(list: &EdgeList, solves_cycles: bool) -> Result<NamedGraph, Cause> {
    if list.is_undirected {
        return Err(Cause::Other(
            "the file does not say which way each edge leads; write a `digraph` with no `dir`, \
             or columns `source` and `target` with no type `Undirected`",
        ));
    }
    let last = list.vertices().filter_map(Vertex::number).max();
    let numbered = match last {
        Some(last) if last > LAST_VERTEX.into() => {
            return Err(Cause::Limit { most: LAST_VERTEX, of: "for a vertex's number" });
        }
        last => last.map_or(0, |last| last as u32 + 1),
    };
    let count = numbered as usize + list.names().len();
    let (file, names) = (list.file.clone(), list.names.clone());
    let has_vertex = room::zeroed(count).or(Err(Cause::OutOfMemory))?;
    let mut graph =
        NamedGraph { solved: SolvedGraph::default(), has_vertex, numbered, names, file };
    for vertex in list.vertices() {
        let index = graph.index(vertex);
        graph.has_vertex[index as usize] = true;
    }
    let indices = || list.edges().iter().map(|ends| ends.map(|end| graph.index(end)));
    let arcs = Arcs::new(count, &|visit| indices().for_each(visit));
    let solved = arcs.and_then(|arcs| SolvedGraph::new(arcs, solves_cycles));
    Ok(NamedGraph { solved: solved.or(Err(Cause::OutOfMemory))?, ..graph })
}

fn read_tokens(reader: &mut Reader<'_>, graph: &NamedGraph) -> Result<Vec<u32>, ParseError> {
    let mut ahead = reader.scanner;
    ahead.eat(SEPARATORS);
    let start = { ahead }.mark();
    let find = |name: &str, offset| {
        let shown = || String::from_iter(name.chars().filter(|letter| !letter.is_control()));
        let lacking = || Cause::Written(format!("the graph has no vertex {}", shown()));
        graph.find(name).ok_or_else(|| lacking().at(offset))
    };
    if graph.names.list.is_empty() && matches!(ahead.peek(), Some('0'..='9' | '(' | '[' | '{')) {
        let numbers = heap_lists::read(reader)?;
        return numbers.iter().map(|number| find(&number.to_string(), start)).collect();
    }
    let mut tokens = Vec::new();
    while let Some((name, offset)) = take_token(&mut reader.scanner, graph)? {
        heap_lists::count_heap(&mut reader.heaps, offset)?;
        tokens.push(find(&name, offset)?);
    }
    if tokens.is_empty() {
        return Err(ahead.expected("the vertices that hold a token, as in dag:0-1,1-2 0 0"));
    }
    Ok(tokens)
}

/// The next token's vertex, and its offset. Only a name with space or `+` needs brackets or quotes.
fn take_token(
    scanner: &mut Scanner<'_>,
    graph: &NamedGraph,
) -> Result<Option<(String, usize)>, ParseError> {
    if is_at_minus(*scanner) {
        return Ok(None);
    }
    let mut ahead = *scanner;
    ahead.eat(SEPARATORS);
    let quoted = ahead.rest.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (name, offset): (String, _) = match quoted.filter(|(name, _)| graph.find(name).is_some()) {
        Some((name, rest)) => {
            let offset = ahead.offset();
            ahead.rest = rest;
            (name.into(), offset)
        }
        None if ahead.peek() == Some('<') => {
            let offset = ahead.mark();
            (vertices::take_name(&mut ahead)?.unwrap_or_default(), offset)
        }
        None => {
            let (offset, ends) =
                (ahead.mark(), |it: char| it.is_whitespace() || "+,;\")]".contains(it));
            let name;
            (name, ahead.rest) =
                ahead.rest.split_at(ahead.rest.find(ends).unwrap_or(ahead.rest.len()));
            (name.into(), offset)
        }
    };
    if !name.is_empty() {
        *scanner = ahead;
    }
    Ok((!name.is_empty()).then_some((name, offset)))
}
