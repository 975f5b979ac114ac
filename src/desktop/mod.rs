//! What a toy does not need: positions as text, and sums of games that are chosen at run time.
//!
//! It uses the firmware library, and nothing there uses it.

mod any;
mod games;
pub mod notation;
