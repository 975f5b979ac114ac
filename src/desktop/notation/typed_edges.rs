//! Reads a graph: `0-1,1-2,5`, `[(0, 1), (1, 2)]`, `Oslo-Bern`, `graph6:Bw` or `@FILE`.

use super::error::{Cause, ParseError};
use super::lists::{self, Gap, SEPARATORS};
use super::scanner::Scanner;
use super::symbols::{can_part_thousands, closer_of};
use super::{EdgeList, Reader, files, graph6, names, vertices};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// No game takes a graph with more.
const MOST_LONE_VERTICES: usize = 256;
const A_VERTEX: &str = "a vertex, as in 0-1,1-2,5, or @ and a file's name";
const EDGE_OR_VERTICES: &str =
    "ambiguous: write {0}-{1} for an edge, or {0},{1} for lone vertices, each listed once";

pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Rc<EdgeList>, ParseError> {
    if let Some(list) = files::read(reader)? {
        return Ok(list);
    }
    let scanner = &mut reader.scanner;
    graph6::read(scanner)?.map_or_else(|| read_list(scanner), Ok).map(Rc::new)
}

fn is_at_numbered_item(scanner: &Scanner<'_>) -> bool {
    scanner.is_at_digit() || take_pair(&mut { *scanner }).is_some()
}

fn read_list(scanner: &mut Scanner<'_>) -> Result<EdgeList, ParseError> {
    refuse_list_of_two(*scanner)?;
    refuse_other_tuple(*scanner)?;
    let (mut layout, mut graph) = (Layout::default(), EdgeList::default());
    let is_at_item = |at: &Scanner<'_>| is_at_numbered_item(at) || vertices::is_at_name(*at);
    let list = lists::read(scanner, is_at_item, &mut |scanner, gap| {
        // In `0-1 dawsons-chess 5` a `+` is missing.
        let is_stray = gap == Gap::Space && graph.names.list.is_empty();
        if !is_at_numbered_item(scanner) && (is_stray || !vertices::is_at_name(*scanner)) {
            return Err(scanner.expected(if is_stray { "`,` or `+`" } else { A_VERTEX }));
        }
        read_item(scanner, gap, &mut layout, &mut graph)
    });
    layout.refuse_unmarked_edges().and(list)?;
    let mut ahead = *scanner;
    if ahead.eat(SEPARATORS).is_some() && ahead.peek().is_some_and(char::is_alphabetic) {
        return Err(ahead.expected("an edge, or brackets round a lone vertex's name, as in <Oslo>"));
    }
    Ok(graph)
}

/// Reads a lone vertex, an edge or a path.
fn read_item(
    scanner: &mut Scanner<'_>,
    gap: Gap,
    layout: &mut Layout,
    graph: &mut EdgeList,
) -> Result<(), ParseError> {
    let start = scanner.offset();
    let no_room = |_| Cause::OutOfMemory.at(start);
    if let Some(pair) = take_pair(scanner) {
        layout.add_edges(gap);
        let [from, to] = pair.map(|number| graph.names.of_number(number).map_err(no_room));
        return graph.add_edge(from?, to?).map_err(no_room);
    }
    // `1,000-2,000` has thousands, but `001-002,002-003` has not.
    let may_be_thousands =
        !layout.is_zero_padded && scanner.previous_letter().is_some_and(can_part_thousands);
    lists::refuse_digit_group(scanner, layout.previous.filter(|_| may_be_thousands))?;
    let mut joined_to = None;
    loop {
        scanner.mark();
        layout.is_zero_padded |= lists::is_at_digit_group(scanner);
        let vertex = vertices::read(scanner, &mut graph.names, A_VERTEX)?;
        layout.previous = vertex.number();
        joined_to.map_or(Ok(()), |from| graph.add_edge(from, vertex)).map_err(no_room)?;
        if !names::is_at_minus(*scanner) && scanner.eat("-").is_some() {
            // Graphviz and LaTeX double the dash.
            scanner.take_text("-");
            joined_to = Some(vertex);
            continue;
        }
        match vertex.number().filter(|_| joined_to.is_none()) {
            Some(number) => layout.add_lone(gap, number, start),
            None => layout.add_edges(gap),
        }
        return if joined_to.is_none() {
            graph.add_vertex(vertex).map_err(no_room)
        } else {
            Ok(())
        };
    }
}

/// Takes `(0, 1)`, in any brackets, if that comes next.
fn take_pair(scanner: &mut Scanner<'_>) -> Option<[u64; 2]> {
    let mut ahead = *scanner;
    let closer = closer_of(ahead.eat("([{")?)?;
    let first = ahead.number("").ok()?;
    ahead.eat(SEPARATORS);
    let second = ahead.number("").ok()?;
    ahead.eat(SEPARATORS);
    ahead.mark();
    ahead.take_if(|letter| letter == closer)?;
    *scanner = ahead;
    Some([first, second])
}

/// A whole graph of `(0, 1)` is an edge, but `[0, 1]` is as likely to be a list of vertices.
fn refuse_list_of_two(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    scanner.eat(SEPARATORS);
    let (start, is_round) = (scanner.mark(), scanner.letter() == Some('('));
    let Some(pair) = take_pair(&mut scanner).filter(|_| !is_round) else { return Ok(()) };
    scanner.eat(SEPARATORS);
    take_pair(&mut scanner).map(drop).ok_or(Cause::with_numbers(EDGE_OR_VERTICES, pair).at(start))
}

/// `[(0, 1, 5)]` may be an edge with a weight, so it is not read as three vertices.
fn refuse_other_tuple(mut scanner: Scanner<'_>) -> Result<(), ParseError> {
    scanner.eat(SEPARATORS);
    let is_in_list = scanner.eat("([{").is_some();
    let start = scanner.mark();
    if is_in_list
        && take_pair(&mut scanner).is_none()
        && scanner.eat("([{").is_some()
        && scanner.is_at_digit()
    {
        return Err(Cause::Other("expected an edge of two vertices, as in (0, 1)").at(start));
    }
    Ok(())
}

/// Tells whether a list's lone vertices may be edges with no dashes, as in `0 1 1 2` or `0,1 1,2`.
#[derive(Default)]
struct Layout {
    has_edges: bool,
    has_separators: bool,
    /// Whether two lone vertices stand side by side with only space between them.
    has_spaced_pair: bool,
    repeats_a_lone_vertex: bool,
    is_zero_padded: bool,
    lone: Vec<u64>,
    /// The last number that was read.
    previous: Option<u64>,
    /// The last item and its offset, if it is a lone vertex.
    last: Option<(u64, usize)>,
    /// The error that shows the first two lone vertices that stand side by side.
    ambiguity: Option<ParseError>,
}

impl Layout {
    fn add_edges(&mut self, gap: Gap) {
        self.has_separators |= matches!(gap, Gap::Comma | Gap::Semicolon);
        (self.has_edges, self.last) = (true, None);
    }

    fn add_lone(&mut self, gap: Gap, label: u64, offset: usize) {
        self.has_separators |= matches!(gap, Gap::Comma | Gap::Semicolon);
        self.repeats_a_lone_vertex |= self.lone.contains(&label);
        self.lone.extend((self.lone.len() <= MOST_LONE_VERTICES).then_some(label));
        if let Some((previous, start)) = self.last.replace((label, offset)) {
            self.has_spaced_pair |= gap == Gap::Space;
            self.ambiguity
                .get_or_insert(Cause::with_numbers(EDGE_OR_VERTICES, [previous, label]).at(start));
        }
    }

    fn refuse_unmarked_edges(&self) -> Result<(), ParseError> {
        let may_be_edges = if self.has_spaced_pair {
            self.has_separators
                || self.repeats_a_lone_vertex
                || (!self.has_edges && self.lone.len().is_multiple_of(2))
        } else {
            self.repeats_a_lone_vertex && !self.has_edges
        };
        self.ambiguity.clone().filter(|_| may_be_edges).map_or(Ok(()), Err)
    }
}
