//! Node Kayles: choose a vertex of a graph, and remove it with its neighbours.
//!
//! The rules hold the edges, on vertices 0 to 63. A position is a `u64` with a bit for each vertex
//! that is left, and a move is a vertex. Nimbers come from a search of each connected piece.
//! For firmware, a [`SmallGraph`] has up to 32 vertices and shorter positions.
//!
//! ```
//! use grundy::Solver;
//! use grundy::games::node_kayles::{Graph, NodeKayles};
//!
//! let path = Graph::from_edges(&[(0, 1), (1, 2)])?;
//! let mut memory = [0; 1024];
//! assert_eq!(Solver::new(NodeKayles::new(&path), &mut memory).nimber(path.vertices())?.get(), 2);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

pub(crate) mod families;
mod graph;
mod rules;

pub(crate) use graph::Edges;
pub use graph::{Graph, SmallGraph};
pub use rules::{NodeKayles, SmallNodeKayles};
