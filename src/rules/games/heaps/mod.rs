//! Games on heaps: octal games, subtraction games, Grundy's game and subtract-a-square.
//!
//! Nimbers come from a sweep of 2 bytes a heap. It stops as soon as it proves a period, and then
//! any `u64` heap is a remainder. Kayles, Dawson's chess and Dawson's Kayles have const
//! [`tables`](crate::tables), so in normal play they need no memory.
//!
//! ```
//! use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
//! use grundy::{Convention, Solver};
//!
//! let mut solver = Solver::new(HeapGame::<4>::new(HeapRules::KAYLES), &mut []);
//! let pins = Heaps::new(&[1_000_000_000_000, 7])?;
//! assert_eq!(solver.nimber(pins)?.get(), 1 ^ 2);
//! assert!(solver.winning_move(pins, Convention::Normal)?.is_some());
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod game;
mod misere;
pub(crate) mod moves;
pub(crate) mod period;
mod position;
pub(crate) mod quotient;
pub(crate) mod rules;
pub(crate) mod sweep;
pub(crate) mod table;
pub(crate) mod with_quotient;

pub use game::{HeapGame, TakeAndBreak};
pub use moves::HeapMove;
pub use period::Period;
pub use position::Heaps;
pub use rules::HeapRules;
