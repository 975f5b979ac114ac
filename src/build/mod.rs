//! For build scripts and host tests. It needs the feature `build`, and uses `std`.

mod check;
pub(crate) mod quotient;

pub use check::{CheckError, CheckReport, check};
pub use quotient::{FoundQuotient, HeapQuotientFinder, QuotientError, QuotientLimit};
