//! Finds and proves misère quotients (Plambeck and Siegel, arXiv math/0609825).
//!
//! `finder` takes a game's parts one at a time, each after its options. Most get an element that
//! the quotient has already. For the others, `lost` works out the exact set of lost sums, in the
//! form that `sets` gives it, and `monoid` reads the larger quotient off that set. `proof` shares
//! none of that code, and checks the finished table against the rules.
//!
//! `build.rs` mounts this folder for the ready-made quotients, so nothing here knows `Game`.

mod finder;
mod graph;
mod heaps;
mod limits;
mod lost;
mod memo;
mod monoid;
mod proof;
mod sets;

pub(crate) use finder::Finder;
pub(crate) use graph::{Unfinished, quotient_of};
pub use heaps::{FoundQuotient, HeapQuotientFinder};
pub(crate) use limits::Watch;
pub use limits::{QuotientError, QuotientLimit};
pub(crate) use proof::prove;
