//! For build scripts and host tests. It needs the feature `build`, and uses `std`.

mod check;
mod map;
pub(crate) mod quotient;
mod table;

pub use check::{CheckError, CheckReport, check};
pub use quotient::{FoundQuotient, HeapQuotientFinder, QuotientError, QuotientLimit};
pub use table::{BuildError, Report, TableBuilder, ToyMoves};
