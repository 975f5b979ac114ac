//! Chomp's sweeps, over the boards that fit inside a given one.

pub(crate) mod nimbers;
pub(crate) mod outcomes;
pub(crate) mod rank;
mod sets;
