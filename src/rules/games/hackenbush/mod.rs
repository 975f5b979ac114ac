//! Green Hackenbush: cut an edge, and all that no longer reaches the ground falls.
//!
//! The rules hold a graph of up to 64 edges, whose vertex 0 is the ground. A position is a `u64`
//! with a bit for each edge that stands, and a move is an edge's index. Normal play needs no
//! memory.
//!
//! An edge that alone holds up a branch of nimber `n` is worth `n + 1` (the colon principle). A cycle's
//! vertices count as one, and its edges as loops, worth 1 each (the fusion principle).
//!
//! ```
//! use grundy::games::hackenbush::{Bush, Hackenbush};
//! use grundy::{Convention, Solver};
//!
//! // A trunk with two branches and a loop.
//! let bush = Bush::from_edges(&[(0, 1), (1, 2), (1, 3), (3, 3)])?;
//! assert_eq!(bush.nimber(bush.edges()).get(), 4);
//! let mut solver = Solver::new(Hackenbush::new(&bush), &mut []);
//! assert_eq!(solver.winning_move(bush.edges(), Convention::Normal)?, Some(0));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

pub(crate) mod rules;

pub use rules::{Bush, Hackenbush};
