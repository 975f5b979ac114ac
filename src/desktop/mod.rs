//! The top layer: what a toy does not need. It may allocate.

pub mod analysis;
#[cfg(feature = "build")]
pub mod export;
mod games;
pub mod notation;
mod position;
mod sliced;
mod solver;
mod threads;

use crate::graph::room;
