//! For build scripts and host tests. It needs the feature `build`, and uses `std`.

mod check;

pub use check::{CheckError, CheckReport, check};
