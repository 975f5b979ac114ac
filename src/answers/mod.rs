//! The second layer: who wins, and by which move. It reads tables and quotients, and has the one
//! search.

pub(crate) mod lookup;
pub mod misere;
mod small_device;
pub(crate) mod solver;
pub(crate) mod tables;

pub use lookup::Lookup;
pub use small_device::SmallDevice;
pub use solver::{Answer, Question, Solver, Usage};
