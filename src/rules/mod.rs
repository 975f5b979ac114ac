//! The ground layer: what a game is. It has values, positions as bytes, the trait [`Game`], sums, and
//! each built-in game's moves, formulas, const tables and plain sweep.

pub(crate) mod forward;
mod game;
pub mod games;
pub(crate) mod memory;
mod method;
pub(crate) mod simd;
mod sum;
pub(crate) mod sweep;
pub(crate) mod tame;
pub(crate) mod value;

pub use game::{Game, Goal, TryPlay};
pub use memory::pack::{Bytes, Pack};
pub use memory::{Machine, MemoryNeeded};
pub(crate) use method::Settings;
pub use method::{Lookups, MemoryUse, Method, Sweep};
pub use sum::{Either, Parts, Sum};
pub use sweep::{Need, Progress, Swept};
pub use value::{Convention, Error, Invalid, Nimber, Outcome, Remoteness};
