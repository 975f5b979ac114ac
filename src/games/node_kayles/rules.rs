//! Graphs, and the moves of Node Kayles.

use super::{Edges, Vertices};
use crate::{Game, Invalid, Machine, MemoryNeeded, Need, Nimber};

/// A graph with no loops, on some of the vertices 0 to 63.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Graph {
    pub(crate) neighbours: [u64; 64],
    vertices: u64,
}

impl Graph {
    /// The graph with no vertices.
    pub const fn new() -> Self {
        Self { neighbours: [0; 64], vertices: 0 }
    }

    /// The graph of these edges and their ends.
    ///
    /// # Errors
    /// As for [`add_edge`](Self::add_edge).
    pub const fn from_edges(mut edges: &[(u8, u8)]) -> Result<Self, Invalid> {
        let mut graph = Self::new();
        while let [(a, b), rest @ ..] = edges {
            if let Err(invalid) = graph.add_edge(*a, *b) {
                return Err(invalid);
            }
            edges = rest;
        }
        Ok(graph)
    }

    /// Adds a vertex, if it is not there already.
    ///
    /// # Errors
    /// If it is above 63.
    pub const fn add_vertex(&mut self, vertex: u8) -> Result<(), Invalid> {
        if vertex > 63 {
            return Err(Invalid::VertexTooLarge);
        }
        self.vertices |= 1 << vertex;
        Ok(())
    }

    /// Adds an edge and its ends.
    ///
    /// # Errors
    /// If an end is above 63, or the two are the same.
    pub const fn add_edge(&mut self, a: u8, b: u8) -> Result<(), Invalid> {
        if a > 63 || b > 63 {
            return Err(Invalid::VertexTooLarge);
        } else if a == b {
            return Err(Invalid::Loop);
        }
        self.vertices |= 1 << a | 1 << b;
        self.neighbours[a as usize] |= 1 << b;
        self.neighbours[b as usize] |= 1 << a;
        Ok(())
    }

    /// A bit for each vertex: the starting position.
    pub const fn vertices(&self) -> u64 {
        self.vertices
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

/// The rules of Node Kayles on one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NodeKayles<'a>(pub(crate) Edges<'a>);

impl<'a> NodeKayles<'a> {
    /// The rules on this graph. A position's vertices that it lacks count as lone ones.
    pub const fn new(graph: &'a Graph) -> Self {
        Self(Edges(&graph.neighbours))
    }
}

impl Game for NodeKayles<'_> {
    type Position = u64;
    type Move = u8;

    const PRUNE: bool = true;

    #[inline]
    fn next_move(&self, vertices: u64, after: Option<u8>) -> Option<u8> {
        Vertices(vertices).next_after(after)
    }

    #[inline]
    fn play(&self, vertices: u64, vertex: u8) -> u64 {
        vertices & !(1 << (vertex % 64) | self.0.neighbours(vertex))
    }

    #[inline]
    fn split(&self, vertices: u64) -> Option<(u64, u64)> {
        self.0.split(vertices)
    }

    #[inline]
    fn known_nimber(&self, vertices: u64) -> Option<Nimber> {
        (vertices.count_ones() < 2).then_some(Nimber::new(vertices.count_ones().into()))
    }

    fn memory_to_lend(&self, vertices: u64, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(vertices.count_ones()))
    }

    #[inline]
    fn part_cost(&self, part: u64) -> u32 {
        part.count_ones().pow(2)
    }

    fn is_proved_tame(&self, _: Self::Position) -> Option<bool> {
        Some(false)
    }
}
