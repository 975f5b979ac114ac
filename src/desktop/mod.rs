//! The top layer: what a toy does not need. It may allocate.

pub mod analysis;
mod games;
pub mod notation;
mod position;
mod sliced;
mod solver;
mod threads;

use crate::graph::room;
