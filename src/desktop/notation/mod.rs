//! Positions as text, such as `nim 1 3 + wythoff 4 7`, and a solver for any of them.
//!
//! This is what the command, the C library and the web page run on. It allocates and links every
//! game, so firmware that knows its games uses the typed [`Solver`](crate::Solver).
//!
//! ```
//! use grundy::{Convention, notation};
//!
//! let mut solver = notation::Solver::new(1 << 20);
//! solver.load("nim 1 3 + wythoff 4 7")?;
//! assert_eq!(solver.nimber()?.get(), 2);
//!
//! let mv = solver.winning_move(Convention::Normal)?.unwrap();
//! assert_eq!(solver.position().describe(mv)?.to_string(), "part 1: take 2 from heap 2");
//! assert_eq!(solver.position().after(mv)?.to_string(), "nim 1 1 + wythoff 4 7");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod catalogue;
pub(crate) mod cells;
mod edge_list;
pub(crate) mod error;
pub(crate) mod files;
mod graph6;
pub(crate) mod heap_lists;
pub(crate) mod layout;
pub(crate) mod lists;
pub(crate) mod move_words;
pub(crate) mod names;
mod parse;
pub(crate) mod scanner;
pub(crate) mod symbols;
pub(crate) mod typed_edges;
pub(crate) mod vertices;

pub(crate) use parse::Reader;

// This folder only reads them; they are public here, beside their text.
pub use super::position::{Move, Position, Ruleset};
pub use super::solver::{Genus, GenusFinder, Opponent, Solver, WantedQuotient, Working};
pub use catalogue::{Listing, games};
pub use edge_list::EdgeList;
pub use error::ParseError;
pub use files::Files;
pub use vertices::Vertex;

/// The longest text, in bytes, that can be a position.
pub const MAX_TEXT_BYTES: u32 = 4 << 20;
