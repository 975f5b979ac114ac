//! Positions as text, such as `nim 1 3 + wythoff 4 7`, and a solver for any of them.
//!
//! This is what the command, the C library and the web page run on. It links every game, so
//! firmware that knows its games is smaller with the typed [`Solver`](crate::Solver).
//!
//! ```
//! use grundy::{Convention, notation};
//!
//! let mut memory = [0; 4096];
//! let mut solver = notation::Solver::new(&mut memory);
//! solver.load("nim 1 3 + wythoff 4 7")?;
//! assert_eq!(solver.nimber()?.get(), 2);
//!
//! let mv = solver.winning_move(Convention::Normal)?.unwrap();
//! assert_eq!(solver.position().describe(mv)?.to_string(), "part 1: take 2 from heap 2");
//! assert_eq!(solver.position().after(mv)?.to_string(), "nim 1 1 + wythoff 4 7");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod braces;
mod by_game;
mod catalogue;
mod error;
mod lists;
mod mixed;
mod move_words;
mod names;
mod needs;
mod opponent;
mod overview;
mod parse;
mod picture;
mod position;
mod print;
mod rules;
mod scanner;
mod shape;
mod slots;
mod solver;
mod store;
mod symbols;
mod task;
mod wording;
mod worker;

pub use catalogue::{Listing, games};
pub use error::ParseError;
pub use opponent::Opponent;
pub use position::{Move, Position, Ruleset};
pub use solver::{Solver, bytes_needed};

/// The longest text, in bytes, that can be a position.
pub const MAX_TEXT_BYTES: u32 = 4 << 20;
