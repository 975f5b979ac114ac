//! Chomp's sweeps, over the boards that fit inside a given one: the table's outline.
//!
//! A table is a [`label`], the place where its sweep stopped, the counts that [`rank`] a board,
//! and then an entry for each board.

mod far;
pub(crate) mod label;
pub(crate) mod nimbers;
pub(crate) mod outcomes;
pub(crate) mod rank;
mod sets;
