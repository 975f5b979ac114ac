//! Treblecross on a strip: both players put an x in a free cell, and three in a row wins.
//!
//! An x within two cells of another hands over that win, so it does not count as a move, and who
//! has no other move has lost. A position is a `u64` with a bit for each x, and a move is a cell.
//! A stretch of `n` safe cells is heap `n + 2` of the octal game 0.007.
//!
//! ```
//! use grundy::games::treblecross::Treblecross;
//! use grundy::{Convention, Solver};
//!
//! let strip = Treblecross::new(7)?;
//! assert_eq!(Solver::new(strip, &mut []).winning_move(0, Convention::Normal)?, Some(3));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

pub(crate) mod rules;

pub use rules::Treblecross;
