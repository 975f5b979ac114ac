//! Node Kayles as text: `node-kayles 0-1,1-2,5`. Moves name vertices as they were typed.

mod families;
mod symmetries;
mod wide_set;

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{join, text, write_nimber};
use crate::desktop::notation::move_words::{Label, MoveWords};
use crate::desktop::notation::vertices::Names;
use crate::desktop::notation::{EdgeList, Listing, ParseError, Reader, Vertex, typed_edges};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::solver::{Engine, shared::pruned};
use crate::rules::games::bits::Bits;
use crate::rules::games::node_kayles::{Edges, NodeKayles};
use crate::rules::{Game, Invalid, Machine};
use alloc::{boxed::Box, format, rc::Rc, string::ToString, vec, vec::Vec};
use core::fmt::{self, Formatter};
use core::hash::Hash;
use wide_set::WideSet;

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["node-kayles", "node-kayles 0-1,1-2,5", "Take a vertex of a graph and its neighbours."],
    read,
)];

/// A microcontroller has no flash for a second search.
const MOST_VERTICES: usize = if Machine::THIS.is_small() { 64 } else { 256 };

fn too_many_vertices() -> Cause {
    let message = "a graph of Node Kayles can have at most {0} vertices; \
                   a longer path is a heap of dawsons-chess";
    Cause::with_numbers(message, [MOST_VERTICES as u64, 0])
}

/// A graph whose sets of vertices are of type `S`.
#[derive(PartialEq, Hash)]
struct LabelledGraph<S> {
    neighbours: Vec<S>,
    /// Where each vertex goes in some of the graph's symmetries.
    symmetries: Vec<Vec<u8>>,
    /// What each vertex was typed as. They rise, which is the order of moves.
    labels: Vec<Vertex>,
    names: Names,
}

impl<S: Bits> Edges for LabelledGraph<S> {
    type Set = S;

    #[inline]
    fn neighbours(&self, vertex: u8) -> S {
        self.neighbours.get(usize::from(vertex)).copied().unwrap_or(S::NONE)
    }

    /// Only large sets are worth it: their images are met, and each has much under it.
    #[inline]
    fn least_image(&self, set: S) -> S {
        if self.symmetries.is_empty() || 5 * set.count() < 2 * self.labels.len() as u32 {
            return set;
        }
        symmetries::least_image(set, &self.symmetries)
    }
}

impl<S: Bits + Hash + 'static> LabelledGraph<S> {
    fn part(
        listing: &'static Listing,
        list: &EdgeList,
        labels: Vec<Vertex>,
    ) -> Result<Part, Cause> {
        let mut neighbours = vec![S::NONE; labels.len()];
        for &[from, to] in list.edges() {
            if from == to {
                let looped = list.names.show(from);
                return Err(Cause::Written(format!(
                    "{}; {looped}-{looped} does not",
                    Invalid::Loop
                )));
            }
            let [from, to] = [from, to].map(|end| labels.partition_point(|&label| label < end));
            neighbours[from] = neighbours[from] | S::FIRST.raised(to as u32);
            neighbours[to] = neighbours[to] | S::FIRST.raised(from as u32);
        }
        let start = S::below(labels.len() as u32);
        let symmetries =
            if Machine::THIS.is_small() { Vec::new() } else { symmetries::find(&neighbours) };
        Ok(Part::new(
            listing,
            Self { neighbours, symmetries, labels, names: list.names.clone() },
            [start],
        ))
    }

    fn label(&self, vertex: u8) -> impl fmt::Display {
        self.names.show(self.labels[usize::from(vertex)])
    }
}

fn part(listing: &'static Listing, list: &EdgeList) -> Result<Part, Cause> {
    let mut labels = Vec::new();
    for vertex in list.vertices() {
        match labels.binary_search(&vertex) {
            Err(_) if labels.len() == MOST_VERTICES => return Err(too_many_vertices()),
            Err(place) => labels.insert(place, vertex),
            Ok(_) => {}
        }
    }
    if MOST_VERTICES > 64 && labels.len() > 64 {
        LabelledGraph::<WideSet>::part(listing, list, labels)
    } else {
        LabelledGraph::<u64>::part(listing, list, labels)
    }
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let (start, listing) = ({ reader.scanner }.mark(), reader.listing);
    let list = match families::read(&mut reader.scanner)? {
        Some(list) => list.into(),
        None => typed_edges::read(reader)?,
    };
    list.part_of(listing, || part(listing, &list)).map_err(|cause| cause.at(start))
}

impl<S: Bits + Hash + 'static> Notation for LabelledGraph<S> {
    type Position = S;
    type Move = u8;

    fn game(&self) -> impl Game<Position = S, Move = u8> {
        NodeKayles::new(self)
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        pruned(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (rules, left) = (part.rules, part.position);
        if left == S::NONE {
            return write_nimber(f, 0);
        }
        // Each edge from its lower end, and each lone vertex with no other end.
        let items = vertices(left, None).flat_map(|vertex| {
            let neighbours = rules.neighbours(vertex) & left;
            let ends = vertices(neighbours, Some(vertex)).map(Some);
            ends.chain((neighbours == S::NONE).then_some(None)).map(move |end| {
                text(move |f| match end {
                    Some(end) => write!(f, "{}-{}", rules.label(vertex), rules.label(end)),
                    None => {
                        write!(f, "{}", rules.names.show_lone(rules.labels[usize::from(vertex)]))
                    }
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
        let number = words.only_number(&[Label::Vertex, Label::Take, Label::To])?;
        let label = part.rules.names.find(&number.to_string())?;
        Some((0, part.rules.labels.binary_search(&label).ok()? as u8))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let (rules, left) = (part.rules, part.position);
        vertices(left, None).try_for_each(|vertex| {
            write!(f, "  vertex {:>2}:", rules.label(vertex).to_string())?;
            let mut neighbours = vertices(rules.neighbours(vertex) & left, None);
            neighbours.try_for_each(|other| write!(f, " {}", rules.label(other)))?;
            writeln!(f)
        })
    }

    fn has_names(&self) -> bool {
        !self.names.list.is_empty()
    }

    fn rejoin(first: S, second: S) -> Option<S> {
        Some(first | second)
    }
}

/// The vertices of a set that are above `after`.
fn vertices(set: impl Bits, after: Option<u8>) -> impl Iterator<Item = u8> {
    core::iter::successors(set.next_member(after), move |&vertex| set.next_member(Some(vertex)))
}
