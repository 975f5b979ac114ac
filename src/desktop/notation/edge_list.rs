//! A graph as it was typed or read from a file, before it is any game's.

use super::Listing;
use super::error::Cause;
use super::vertices::{Names, Vertex};
use crate::desktop::position::Part;
use crate::desktop::room;
use crate::rules::Error;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::ops::Range;

/// A graph for [`Files`](super::Files) to give.
///
/// It keeps what each game has made of it. So give the same one again, and it is solved only once.
/// Adding to it fails only with [`Error::OutOfMemory`].
#[derive(Default)]
pub struct EdgeList {
    /// What follows `@` where a `dag` is printed.
    pub file: String,
    /// Whether the edges have no direction, so that they are no `dag`.
    pub is_undirected: bool,
    /// Whether an edge that is listed in both directions is one edge. If not, Hackenbush refuses a
    /// file that lists every edge so, since those could be double edges.
    pub lists_both_ways: bool,
    pub(crate) edges: Vec<[Vertex; 2]>,
    lone: Vec<Vertex>,
    counted: Range<u64>,
    pub(crate) names: Names,
    parts: RefCell<Vec<(&'static str, Result<Part, Cause>)>>,
}

#[allow(clippy::missing_errors_doc, reason = "the type's page gives the one error")]
impl EdgeList {
    /// The vertex that this text stands for: digits are a number, and all else is a name. It is in
    /// the graph once it is added, alone or in an edge.
    pub fn vertex(&mut self, text: &str) -> Result<Vertex, Error> {
        self.names.add(text)
    }

    /// Adds an edge and its ends.
    pub fn add_edge(&mut self, from: Vertex, to: Vertex) -> Result<(), Error> {
        room::push(&mut self.edges, [from, to])
    }

    /// Adds a vertex, which need have no edge.
    pub fn add_vertex(&mut self, vertex: Vertex) -> Result<(), Error> {
        room::push(&mut self.lone, vertex)
    }

    /// Says that the graph has all vertices with these numbers, as a count in a file does.
    pub fn count_vertices(&mut self, numbers: Range<u32>) {
        self.counted = numbers.start.into()..numbers.end.into();
    }

    /// The edges, in the order in which they were added.
    pub fn edges(&self) -> &[[Vertex; 2]] {
        &self.edges
    }

    /// Every vertex. One that has several edges comes several times.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> {
        let listed = self.edges.as_flattened().iter().chain(&self.lone).copied();
        self.counted.clone().map(Vertex).chain(listed)
    }

    /// The names of the vertices that have one.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.list.iter().map(|name| &**name)
    }

    /// What this game has made of the graph, or else makes of it now.
    pub(crate) fn part_of(
        &self,
        listing: &Listing,
        make: impl FnOnce() -> Result<Part, Cause>,
    ) -> Result<Part, Cause> {
        let mut parts = self.parts.borrow_mut();
        let index = parts.iter().take_while(|(game, _)| *game != listing.name()).count();
        if index == parts.len() {
            parts.push((listing.name(), make()));
        }
        parts[index].1.clone()
    }
}

impl fmt::Debug for EdgeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EdgeList").field("edges", &self.edges).finish_non_exhaustive()
    }
}
