//! Node Kayles as text: `node-kayles 0-1,1-2,5`. Moves name vertices as they were typed.

mod edges;
mod families;
mod graph6;
mod labels;

use crate::Game;
use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::node_kayles::{Edges, NodeKayles, Vertices};
use arrayvec::ArrayVec;
use core::fmt::{self, Formatter};
use labels::Labels;

pub(crate) struct NodeKaylesNotation;

const LISTING: Listing = Listing::new(
    "node-kayles",
    "node-kayles 0-1,1-2,5",
    "Take a vertex of a graph and its neighbours.",
);

/// In a ruleset's words, the labels follow each vertex's neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LabelledGraph<'a> {
    edges: Edges<'a>,
    labels: Labels<'a>,
}

impl Notation for NodeKaylesNotation {
    type Variant = ();
    type Rules<'a> = LabelledGraph<'a>;
    type Position = u64;
    type Move = u8;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];

    fn rules((): (), words: &[u64]) -> Option<LabelledGraph<'_>> {
        let (neighbours, labels) = words.split_first_chunk()?;
        Some(LabelledGraph { edges: Edges(neighbours), labels: Labels(labels) })
    }

    fn game(graph: Self::Rules<'_>) -> impl Game<Position = u64, Move = u8> {
        NodeKayles(graph.edges)
    }

    fn read((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        let Reader { scanner, writer, files, .. } = reader;
        let mut labels = ArrayVec::new();
        let graph = if graph6::eat_prefix(scanner) {
            graph6::read(scanner)?
        } else if let Some(graph) = families::read(scanner)? {
            graph
        } else {
            edges::read(scanner, *files, &mut labels)?
        };
        writer.push_rules(graph.neighbours);
        labels.iter().for_each(|&label| writer.push_rules(label));
        writer.add_piece(&NodeKayles::new(&graph), graph.vertices());
        Ok(())
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (LabelledGraph { edges, labels }, left) = (part.rules, part.position);
        if left == 0 {
            return write_nimber(f, 0);
        }
        // Each edge from its lower end, and each lone vertex with no other end.
        let items = vertices(left, None).flat_map(|vertex| {
            let neighbours = edges.neighbours(vertex) & left;
            let ends = vertices(neighbours, Some(vertex)).map(Some);
            ends.chain((neighbours == 0).then_some(None)).map(move |end| {
                text(move |f| {
                    write!(f, "{}", labels.label(vertex))?;
                    end.map_or(Ok(()), |end| write!(f, "-{}", labels.label(end)))
                })
            })
        });
        write!(f, "{} ", part.ruleset)?;
        join(f, ",", items)
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        _: usize,
        vertex: u8,
    ) -> fmt::Result {
        write!(f, "take vertex {}", part.rules.labels.label(vertex))
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u8)> {
        let label = words.only_number(&[Label::Vertex, Label::Take, Label::To])?;
        Some((0, part.rules.labels.vertex(label)?))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (LabelledGraph { edges, labels }, left) = (part.rules, part.position);
        vertices(left, None).try_for_each(|vertex| {
            write!(f, "  vertex {:>2}:", labels.label(vertex))?;
            let mut neighbours = vertices(edges.neighbours(vertex) & left, None);
            neighbours.try_for_each(|other| write!(f, " {}", labels.label(other)))?;
            writeln!(f)
        })
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}

/// The vertices of a set that are above `after`.
fn vertices(set: u64, after: Option<u8>) -> impl Iterator<Item = u8> {
    core::iter::successors(Vertices(set).next_after(after), move |&vertex| {
        Vertices(set).next_after(Some(vertex))
    })
}
