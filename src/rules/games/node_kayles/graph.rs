//! Graphs of up to 64 vertices, as each vertex's set of neighbours.

use crate::rules::Invalid;
use crate::rules::games::bits::{BitRow, Bits};
use core::marker::PhantomData;

/// A [`Graph`] or a [`SmallGraph`]. The trait is private, since it has no public path.
pub trait Edges {
    /// A set of vertices, with a bit for each.
    type Set: Bits;

    /// The vertices that an edge joins to this one.
    fn neighbours(&self, vertex: u8) -> Self::Set;

    /// One set for all those that the graph's symmetries map onto each other, if it knows any.
    #[inline]
    fn least_image(&self, vertices: Self::Set) -> Self::Set {
        vertices
    }

    /// The connected piece that holds the first vertex, and the rest if there is any.
    #[inline]
    fn split(&self, vertices: Self::Set) -> Option<(Self::Set, Self::Set)> {
        let mut unreached = vertices.without_first();
        // The vertices that are reached but not yet followed.
        let mut frontier = vertices ^ unreached;
        while unreached != Bits::NONE {
            if frontier == Bits::NONE {
                return Some((vertices ^ unreached, unreached));
            }
            let reached = unreached & self.neighbours(frontier.least());
            (unreached, frontier) = (unreached ^ reached, frontier.without_first() | reached);
        }
        None
    }
}

/// A graph with no loops, on some of the vertices 0 to 63.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Graph {
    neighbours: [u64; 64],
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

impl Edges for Graph {
    type Set = u64;

    #[inline]
    fn neighbours(&self, vertex: u8) -> u64 {
        self.neighbours[usize::from(vertex % 64)]
    }
}

/// A [`Graph`] whose sets of vertices fit `S`: a `u8`, a `u16` or a `u32`.
///
/// Make it a `static`. It then takes 132 bytes of flash, and the wide graph takes none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SmallGraph<S = u32> {
    neighbours: [u32; 32],
    vertices: u32,
    set: PhantomData<S>,
}

impl<S: BitRow> SmallGraph<S> {
    /// The same graph, with narrow sets.
    ///
    /// # Errors
    /// If `S` has no bit for one of its vertices.
    pub const fn new(graph: &Graph) -> Result<Self, Invalid> {
        const { assert!(S::BITS <= 32, "a SmallGraph's sets are u8, u16 or u32") };
        if graph.vertices() >> S::BITS != 0 {
            return Err(Invalid::SetTooNarrow);
        }
        let (mut neighbours, mut vertex) = ([0; 32], 0);
        while vertex < neighbours.len() {
            neighbours[vertex] = graph.neighbours[vertex] as u32;
            vertex += 1;
        }
        Ok(Self { neighbours, vertices: graph.vertices() as u32, set: PhantomData })
    }

    /// The graph of these edges and their ends.
    ///
    /// # Errors
    /// As for [`Graph::from_edges`] and [`new`](Self::new).
    pub const fn from_edges(edges: &[(u8, u8)]) -> Result<Self, Invalid> {
        match Graph::from_edges(edges) {
            Ok(graph) => Self::new(&graph),
            Err(invalid) => Err(invalid),
        }
    }
}

impl<S: BitRow> Edges for SmallGraph<S> {
    type Set = S;

    #[inline]
    fn neighbours(&self, vertex: u8) -> S {
        S::from_u32(self.neighbours[usize::from(vertex % 32)])
    }
}

// A `const fn` cannot convert to a generic type.
macro_rules! starting_position {
    ($($set:ty)*) => {$(
        impl SmallGraph<$set> {
            /// A bit for each vertex: the starting position.
            pub const fn vertices(&self) -> $set {
                self.vertices as $set
            }
        }
    )*};
}

starting_position!(u8 u16 u32);
