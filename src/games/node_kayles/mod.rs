//! Node Kayles: choose a vertex of a graph, and remove it with its neighbours.
//!
//! The rules hold the edges, on vertices 0 to 63. A position is a `u64` with a bit for each vertex
//! that is left, and a move is a vertex. Nimbers come from a search of each connected piece.
//! For firmware, [`SmallNodeKayles`] plays on up to 32 vertices with narrower positions.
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

mod edges;
mod families;
mod rules;
mod small;

pub(crate) use edges::{Edges, Vertices};
pub use rules::{Graph, NodeKayles};
pub use small::{SmallGraph, SmallNodeKayles};
