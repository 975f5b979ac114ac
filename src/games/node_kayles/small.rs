//! Node Kayles on at most 32 vertices, in code that suits a small processor.

use super::Graph;
use crate::games::bits::Bits;
use crate::{Game, Invalid, Machine, MemoryNeeded, Need, Nimber};
use core::marker::PhantomData;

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

impl<S: Bits> SmallGraph<S> {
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

    #[inline]
    fn neighbours(&self, vertex: u8) -> u32 {
        self.neighbours[usize::from(vertex % 32)]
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

/// The rules of Node Kayles on a [`SmallGraph`]. A position is an `S`, with a bit for each vertex
/// that is left.
///
/// It has the moves of [`NodeKayles`](super::NodeKayles), in the same order. It takes less flash
/// and less memory for each position, but searches large graphs more slowly.
///
/// ```
/// use grundy::Solver;
/// use grundy::games::node_kayles::{SmallGraph, SmallNodeKayles};
///
/// static PATH: SmallGraph<u16> = match SmallGraph::from_edges(&[(0, 1), (1, 2)]) {
///     Ok(graph) => graph,
///     Err(invalid) => panic!("{}", invalid.message()),
/// };
/// let mut memory = [0; 256];
/// let mut solver = Solver::new(SmallNodeKayles::new(&PATH), &mut memory);
/// assert_eq!(solver.nimber(PATH.vertices())?.get(), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SmallNodeKayles<'a, S = u32>(&'a SmallGraph<S>);

impl<'a, S> SmallNodeKayles<'a, S> {
    /// The rules on this graph. A position's vertices that it lacks count as lone ones.
    pub const fn new(graph: &'a SmallGraph<S>) -> Self {
        Self(graph)
    }
}

/// The least vertex of the set that is at least `vertex`. A loop, since a Cortex-M0 cannot count
/// zeros.
fn first_from(vertices: u32, mut vertex: u8) -> Option<u8> {
    let mut later = vertices.unbounded_shr(vertex.into());
    while later != 0 && later & 1 == 0 {
        (later, vertex) = (later >> 1, vertex.wrapping_add(1));
    }
    (later != 0).then_some(vertex)
}

impl<S: Bits> Game for SmallNodeKayles<'_, S> {
    type Position = S;
    type Move = u8;

    #[inline]
    fn next_move(&self, vertices: S, after: Option<u8>) -> Option<u8> {
        first_from(vertices.to_u32(), after.map_or(0, |vertex| vertex.saturating_add(1)))
    }

    #[inline]
    fn play(&self, vertices: S, vertex: u8) -> S {
        vertices & !S::from_u32(1 << (vertex % 32) | self.0.neighbours(vertex))
    }

    /// Each pass follows the vertices that are reached but not yet followed, from the least up.
    fn split(&self, vertices: S) -> Option<(S, S)> {
        let all = vertices.to_u32();
        let (mut piece, mut followed, mut next) = (all & all.wrapping_neg(), 0, 0);
        while piece != all {
            if piece == followed {
                return Some((S::from_u32(piece), S::from_u32(all ^ piece)));
            }
            next = first_from(piece ^ followed, next).map_or(0, |vertex| {
                followed |= 1 << (vertex % 32);
                piece |= self.0.neighbours(vertex) & all;
                vertex
            });
        }
        None
    }

    #[inline]
    fn known_nimber(&self, vertices: S) -> Option<Nimber> {
        (vertices.without_first() == S::NONE).then_some(Nimber::new((vertices != S::NONE).into()))
    }

    fn memory_to_lend(&self, vertices: S, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(vertices.to_u32().count_ones()))
    }

    fn is_proved_tame(&self, _: Self::Position) -> Option<bool> {
        Some(false)
    }
}
