//! Reads the tables that `build::TableBuilder` writes.

pub(crate) mod entry;
pub(crate) mod fingerprint;
pub(crate) mod header;
pub(crate) mod map;
mod narrower;
pub(crate) mod storage;
pub(crate) mod table;

pub use narrower::Narrower;
pub use storage::{Reader, Storage};
pub use table::{Contents, Table, TableError};
