//! How each game's positions and moves are read.

pub(super) mod chomp;
pub(super) mod cram;
mod graph6;
pub(super) mod heaps;
pub(super) mod node_kayles;
pub(super) mod octal;
pub(super) mod subtraction;
pub(super) mod wythoff;
