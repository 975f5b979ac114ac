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

mod catalogue;
pub(crate) mod cells;
pub(crate) mod edge_lists;
pub(crate) mod error;
pub(crate) mod files;
mod game;
pub(crate) mod heap_lists;
pub(crate) mod layout;
mod list;
pub(crate) mod lists;
mod load;
pub(crate) mod move_words;
mod names;
mod parse;
mod print;
pub(crate) mod scanner;
pub(crate) mod symbols;
mod wording;

pub(crate) use catalogue::GameId;
pub(crate) use game::{Notation, Pieces, Reader, Tameness};
pub(crate) use list::each_game;

// This folder only reads and writes them; they are public here, beside their text.
pub use crate::desktop::any::{Move, Opponent, Position, Ruleset, Solver};
pub use catalogue::{Listing, games};
pub use error::ParseError;
#[doc(hidden)]
pub use files::Files;
pub use load::bytes_needed;

/// The longest text, in bytes, that can be a position.
pub const MAX_TEXT_BYTES: u32 = 4 << 20;
