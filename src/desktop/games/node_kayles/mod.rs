//! Node Kayles as text: `node-kayles 0-1,1-2,5`. Moves name vertices as they were typed.

mod families;
mod graph6;

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::lists::sorted;
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::{Listing, ParseError, Reader, edge_lists};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::solver::engine::{Engine, typed};
use crate::rules::Game;
use crate::rules::games::bits::Bits;
use crate::rules::games::node_kayles::{Edges, Graph, NodeKayles};
use alloc::vec::Vec;
use alloc::{boxed::Box, rc::Rc};
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["node-kayles", "node-kayles 0-1,1-2,5", "Take a vertex of a graph and its neighbours."],
    read,
)];

const MOST_VERTICES: usize = 64;
const TOO_MANY_VERTICES: Cause = Cause::Other("a graph can have at most 64 vertices");

#[derive(PartialEq, Hash)]
struct LabelledGraph {
    graph: Graph,
    /// The number that each vertex was typed with. They rise, which is the order of moves.
    labels: Vec<u64>,
}

impl LabelledGraph {
    fn new(graph: Graph) -> Self {
        Self { graph, labels: Vec::from_iter(0..MOST_VERTICES as u64) }
    }

    fn label(&self, vertex: u8) -> u64 {
        self.labels[usize::from(vertex)]
    }

    fn vertex(&self, label: u64) -> Option<u8> {
        self.labels.binary_search(&label).ok().map(|vertex| vertex as u8)
    }
}

/// Reads a list of edges and lone vertices, which may have any numbers.
fn read_edges(reader: &mut Reader<'_>) -> Result<LabelledGraph, ParseError> {
    // The vertices are first numbered as they come.
    let (mut labels, mut typed) = (Vec::new(), Graph::new());
    edge_lists::walk(&mut reader.scanner, reader.files, &mut |joined_to, label| {
        let mut vertex = |label| {
            let place = labels.iter().take_while(|&&other| other != label).count();
            labels.extend((place == labels.len()).then_some(label));
            if place < MOST_VERTICES { Ok(place as u8) } else { Err(TOO_MANY_VERTICES) }
        };
        match joined_to {
            Some(other) => typed.add_edge(vertex(other)?, vertex(label)?),
            None => typed.add_vertex(vertex(label)?),
        }
        .map_err(Cause::Invalid)
    })?;
    let sorted = sorted(labels.to_vec());
    let place = |vertex| sorted.partition_point(|&label| label < labels[usize::from(vertex)]) as u8;
    let mut graph = Graph::new();
    for vertex in vertices(typed.vertices(), None) {
        let mut ends = vertices(typed.neighbours(vertex), None);
        let added = ends.try_for_each(|end| graph.add_edge(place(vertex), place(end)));
        added.and(graph.add_vertex(place(vertex))).expect("it is the same graph");
    }
    Ok(LabelledGraph { graph, labels: sorted })
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let rules = if graph6::eat_prefix(&mut reader.scanner) {
        LabelledGraph::new(graph6::read(&mut reader.scanner)?)
    } else if let Some(graph) = families::read(&mut reader.scanner)? {
        LabelledGraph::new(graph)
    } else {
        read_edges(reader)?
    };
    let start = rules.graph.vertices();
    reader.part(rules, [start])
}

impl Notation for LabelledGraph {
    type Position = u64;
    type Move = u8;

    fn game(&self) -> impl Game<Position = u64, Move = u8> {
        NodeKayles::new(&self.graph)
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        typed(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (rules, left) = (part.rules, part.position);
        if left == 0 {
            return write_nimber(f, 0);
        }
        // Each edge from its lower end, and each lone vertex with no other end.
        let items = vertices(left, None).flat_map(|vertex| {
            let neighbours = rules.graph.neighbours(vertex) & left;
            let ends = vertices(neighbours, Some(vertex)).map(Some);
            ends.chain((neighbours == 0).then_some(None)).map(move |end| {
                text(move |f| {
                    write!(f, "{}", rules.label(vertex))?;
                    end.map_or(Ok(()), |end| write!(f, "-{}", rules.label(end)))
                })
            })
        });
        write!(f, "{} ", part.name)?;
        join(f, ",", items)
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, vertex): (usize, u8),
    ) -> fmt::Result {
        write!(f, "take vertex {}", part.rules.label(vertex))
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u8)> {
        let label = words.only_number(&[Label::Vertex, Label::Take, Label::To])?;
        Some((0, part.rules.vertex(label)?))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (rules, left) = (part.rules, part.position);
        vertices(left, None).try_for_each(|vertex| {
            write!(f, "  vertex {:>2}:", rules.label(vertex))?;
            let mut neighbours = vertices(rules.graph.neighbours(vertex) & left, None);
            neighbours.try_for_each(|other| write!(f, " {}", rules.label(other)))?;
            writeln!(f)
        })
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}

/// The vertices of a set that are above `after`.
fn vertices(set: u64, after: Option<u8>) -> impl Iterator<Item = u8> {
    core::iter::successors(set.next_member(after), move |&vertex| set.next_member(Some(vertex)))
}
