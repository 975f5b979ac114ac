//! The typed solver, and what wraps a game for it.

mod lookup;
mod misere;
pub mod search;
mod unsolved_parts;
