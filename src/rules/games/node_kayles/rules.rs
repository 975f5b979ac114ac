//! The moves of Node Kayles.

use super::{Edges, Graph, SmallGraph};
use crate::rules::games::bits::Bits;
use crate::rules::{Game, Machine, MemoryNeeded, Method, Need, Nimber};

/// The rules of Node Kayles on a [`Graph`], or on a [`SmallGraph`], whose positions are shorter.
///
/// ```
/// use grundy::Solver;
/// use grundy::games::node_kayles::{NodeKayles, SmallGraph};
///
/// static PATH: SmallGraph<u16> = match SmallGraph::from_edges(&[(0, 1), (1, 2)]) {
///     Ok(graph) => graph,
///     Err(invalid) => panic!("{}", invalid.message()),
/// };
/// let mut memory = [0; 256];
/// assert_eq!(Solver::new(NodeKayles::new(&PATH), &mut memory).nimber(PATH.vertices())?.get(), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NodeKayles<'a, G = Graph>(&'a G);

/// Node Kayles on a [`SmallGraph`].
pub type SmallNodeKayles<'a, S = u32> = NodeKayles<'a, SmallGraph<S>>;

impl<'a, G: Edges> NodeKayles<'a, G> {
    /// The rules on this graph. A position's vertices that it lacks count as lone ones.
    pub const fn new(graph: &'a G) -> Self {
        Self(graph)
    }
}

impl<G> Clone for NodeKayles<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for NodeKayles<'_, G> {}

impl<G: Edges> Game for NodeKayles<'_, G> {
    type Position = G::Set;
    type Move = u8;

    // For a small graph, the lists of options would need more stack than a toy can lend.
    const PRUNE: bool = G::Set::BITS > 32;
    const METHOD: Method<Self> = Method::NOT_TAME;

    #[inline]
    fn next_move(&self, vertices: G::Set, after: Option<u8>) -> Option<u8> {
        vertices.next_member(after)
    }

    #[inline]
    fn play(&self, vertices: G::Set, vertex: u8) -> G::Set {
        let taken = G::Set::FIRST.raised(u32::from(vertex) % G::Set::BITS);
        vertices & !(taken | self.0.neighbours(vertex))
    }

    #[inline]
    fn split(&self, vertices: G::Set) -> Option<(G::Set, G::Set)> {
        self.0.split(vertices)
    }

    #[inline]
    fn known_nimber(&self, vertices: G::Set) -> Option<Nimber> {
        let nimber = Nimber::new((vertices != Bits::NONE).into());
        (vertices.without_first() == Bits::NONE).then_some(nimber)
    }

    fn memory_to_lend(&self, vertices: G::Set, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(vertices.count()))
    }

    #[inline]
    fn part_cost(&self, part: G::Set) -> u32 {
        if Self::PRUNE { part.count().pow(2) } else { 0 }
    }
}
