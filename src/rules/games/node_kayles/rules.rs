//! The moves of Node Kayles.

use super::{Edges, Graph, SmallGraph};
use crate::rules::games::bits::Bits;
use crate::rules::games::heaps::table::dawsons_chess;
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

    /// In a smaller graph the search solves paths and cycles at once, and pieces are few.
    const IS_LARGE: bool = G::Set::BITS > 64;

    fn pieces(&self, vertices: G::Set) -> impl Iterator<Item = G::Set> {
        let halves = |rest: G::Set| {
            (rest != Bits::NONE).then(|| self.0.split(rest).unwrap_or((rest, Bits::NONE)))
        };
        core::iter::successors(halves(vertices), move |&(_, rest)| halves(rest))
            .map(|(piece, _)| piece)
    }

    /// If no vertex has three neighbours, whether one has fewer than two.
    fn has_end(&self, vertices: G::Set) -> Option<bool> {
        let (mut rest, mut has_end) = (vertices, false);
        while rest != Bits::NONE {
            let degree = (self.0.neighbours(rest.least()) & vertices).count();
            (rest, has_end) =
                ((degree <= 2).then_some(rest.without_first())?, has_end || degree < 2);
        }
        Some(has_end)
    }

    /// A path is a row of Dawson's chess, and every move in a cycle leaves a path.
    fn nimber_of_paths_and_cycles(&self, vertices: G::Set) -> Option<Nimber> {
        self.has_end(vertices)?;
        self.pieces(vertices).try_fold(Nimber::ZERO, |sum, piece| {
            let count = u64::from(piece.count());
            let of_cycle = || Nimber::mex(&[dawsons_chess(count - 3)]);
            Some(sum ^ if self.has_end(piece)? { dawsons_chess(count) } else { of_cycle() })
        })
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
        let halves = self.0.split(vertices)?;
        if !Self::IS_LARGE {
            return Some(halves);
        }
        // A search keeps only 32 parts apart, so all that the formula covers go as one.
        let thin = self.pieces(vertices).filter(|&piece| self.has_end(piece).is_some());
        let thin = thin.fold(Bits::NONE, |all: G::Set, piece| all | piece);
        Some(if thin == Bits::NONE || thin == vertices { halves } else { (thin, vertices ^ thin) })
    }

    #[inline]
    fn canonical(&self, vertices: G::Set) -> G::Set {
        self.0.least_image(vertices)
    }

    #[inline]
    fn known_nimber(&self, vertices: G::Set) -> Option<Nimber> {
        let nimber = Nimber::new((vertices != Bits::NONE).into());
        let is_trivial = vertices.without_first() == Bits::NONE;
        if Self::IS_LARGE {
            self.nimber_of_paths_and_cycles(vertices)
        } else {
            is_trivial.then_some(nimber)
        }
    }

    fn memory_to_lend(&self, vertices: G::Set, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(vertices.count()))
    }

    #[inline]
    fn part_cost(&self, part: G::Set) -> u32 {
        if Self::PRUNE { part.count().pow(2) } else { 0 }
    }
}
