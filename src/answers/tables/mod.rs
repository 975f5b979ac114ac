//! Values that were computed at build time, read by `const fn`. An unused table is not linked.
//!
//! [`Table`] is one that your own build script writes with `build::TableBuilder`, for any game, and
//! [`Tabled`] plays by it. The functions read those that come with the crate.
//! `GRUNDY_WYTHOFF_HEAPS` (default `64`) and `GRUNDY_CHOMP_BOARD` (default `5x7`), read from the
//! environment when the crate is built, set the sizes; `0` leaves a table empty.
//!
//! ```
//! use grundy::tables;
//!
//! const VALUE: u64 = tables::wythoff(9, 9).unwrap().get();
//! assert_eq!(VALUE, 16);
//! assert_eq!(tables::kayles(1_000_000_000_000).get(), 1);
//! ```

pub(crate) mod fingerprint;
pub(crate) mod map;
pub(crate) mod table;
mod tabled;

pub use crate::rules::games::chomp::table::{chomp, chomp_winning_move};
pub use crate::rules::games::heaps::table::{HeapTable, dawsons_chess, dawsons_kayles, kayles};
pub use crate::rules::games::wythoff::rows::wythoff_row;
pub use crate::rules::games::wythoff::table::wythoff;
pub use table::{Contents, Table, TableError};
pub use tabled::Tabled;
