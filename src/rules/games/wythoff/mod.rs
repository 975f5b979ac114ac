//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! A position is the pair of heap sizes. Outcomes and winning moves are exact for any `u64` heaps,
//! in both conventions, and need no memory. Nimbers come from [`crate::tables::wythoff`], and past
//! it from a sweep of about 2 bytes for each smaller position.
//!
//! The lost pairs are `(⌊kφ⌋, ⌊kφ⌋ + k)`, found in exact integers. Each row has an additive period,
//! `G(a, b + p) = G(a, b) + p` from some `b` on (Dress, Flammenkamp and Pink). A nimber lies between
//! `b - 2a` and `b + a` (Landman), so a repeat of `3a` columns proves it. The build does that for
//! rows up to 20, and a desktop uses them past column 4,096.
//!
//! ```
//! use grundy::Convention;
//! use grundy::games::wythoff::{self, Take};
//!
//! assert_eq!(wythoff::winning_move(4, 9, Convention::Normal), Some(Take { first: 0, second: 2 }));
//! ```

mod golden;
pub(crate) mod rows;
pub(crate) mod rules;
mod sweep;
pub(crate) mod table;

pub use rules::{Take, Wythoff, outcome, winning_move};
