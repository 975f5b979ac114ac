//! Nim: take any number of tokens from one heap.
//!
//! A position is an array of heap sizes. Everything is solved by formula, at any size and in both
//! conventions, so the solver needs no memory. [`winning_move`] needs no solver at all.
//!
//! ```
//! use grundy::Convention;
//! use grundy::games::nim::{self, Take};
//!
//! assert_eq!(nim::winning_move(&[1, 3], Convention::Normal), Some(Take { heap: 1, count: 2 }));
//! assert_eq!(nim::winning_move(&[3, 5, 6], Convention::Normal), None);
//! ```

pub(crate) mod rules;

pub(crate) use rules::next_tame_take;
pub use rules::{Nim, Take, nimber, outcome, winning_move};
