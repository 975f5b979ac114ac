//! Chomp: bite a square off a bar, with every square to its right and below. The top left square
//! is poisoned and cannot be taken, so the game ends when it is alone.
//!
//! Nimbers come from [`crate::tables::chomp`], or from a sweep of one byte for each board that fits
//! inside the given one; outcomes take one bit each. Where that does not fit the lent memory,
//! boards with up to 2^20 smaller boards are searched, and larger ones are refused.
//!
//! An `r` x `c` bar holds `C(r + c, r)` boards. The sweep numbers them so that every bite leads to a
//! lower number, and needs about `90 + 4r(c + 2)` bytes more. For outcomes, each lost board marks
//! those that reach it. Hooks and two-row boards have formulas.

mod board;
mod choice;
mod rules;
mod sweep;
pub(crate) mod table;

pub use board::{Bite, Board};
pub use rules::Chomp;
