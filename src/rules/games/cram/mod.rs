//! Cram: place a domino, either way round, on two free cells.
//!
//! The rules hold the board's size, of at most 64 cells, and a position holds which are free.
//! Nimbers come from a search that solves each connected piece on its own. [`SmallCram`] has the
//! same rules for a size that is fixed when it is compiled, with positions of half the length.
//!
//! It treats a piece's turned and mirrored forms as one, drops cells that make no difference, and
//! cancels equal pieces. A shape is 0 if a half turn maps it to itself and no domino overlaps its
//! image. `SmallCram` has only the first of those savings, so it suits a table with a small search.
//!
//! ```
//! use grundy::Solver;
//! use grundy::games::cram::Cram;
//!
//! let cram = Cram::new(4, 5)?;
//! let mut memory = [0; 16384];
//! assert_eq!(Solver::new(cram, &mut memory).nimber(cram.empty())?.get(), 2);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod grid;
mod rules;
mod small;

pub use rules::{Board, Cram, Domino};
pub use small::SmallCram;
