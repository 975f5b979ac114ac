//! Draws and remoteness, for any game whose positions fit memory. It needs the feature `build` or
//! `desktop`.
//!
//! ```
//! use grundy::games::chomp::{Board, Chomp};
//! use grundy::graph::GameGraph;
//! use grundy::{Convention, Remoteness};
//!
//! let mut graph = GameGraph::new(Chomp, Convention::Normal, 1 << 20);
//! assert_eq!(graph.remoteness(Board::rectangle(4, 7)?)?, Remoteness::Win(17));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod backward;
mod game_graph;
mod nodes;
pub(crate) mod room;

pub use game_graph::GameGraph;
