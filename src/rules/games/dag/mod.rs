//! Any game as a graph with no cycle: a move slides one token along an arc.
//!
//! Vertices are numbered from 0. Each is solved once, when the graph is made, so normal play needs
//! no memory, and neither does misère play with one token. A [`GraphTable`] does that in `const`
//! code and stays in flash; [`Graph::new`] does it at run time, at any size.
//!
//! ```
//! use grundy::games::dag::{Dag, GraphTable, Slide};
//! use grundy::{Convention, Solver};
//!
//! static TABLE: GraphTable<'_, 3> = match GraphTable::new(&[[0, 1], [0, 2], [1, 2]]) {
//!     Ok(table) => table,
//!     Err(error) => panic!("{}", error.message()),
//! };
//! let mut solver = Solver::new(Dag::new(TABLE.graph()), &mut []);
//! assert_eq!(solver.winning_move([0, 1], Convention::Normal)?, Some(Slide { token: 0, to: 1 }));
//! # Ok::<(), grundy::Error>(())
//! ```

mod graph;
mod rules;
mod sort;

pub use graph::{Graph, GraphError, GraphTable};
pub use rules::{Dag, Slide};
