//! The typed solver, and what wraps a game for it.

mod lookup;
mod misere;
pub mod search;
mod table_reader;
mod unsolved_parts;
