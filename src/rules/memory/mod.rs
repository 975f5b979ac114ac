//! Lent memory: values as bytes, bytes as tables, and how much a machine and a question take.

mod carve;
mod machine;
mod needed;
pub(crate) mod pack;
mod pack_macro;
mod stored;
mod word;

pub(crate) use carve::{carve, carve_one, view};
pub(crate) use needed::{entry_bytes, frame_bytes};
pub(crate) use pack_macro::impl_pack;
pub(crate) use stored::stored_enum;
pub(crate) use word::{NarrowWord, Word, widen, with_header, with_word, words_in};

pub use machine::Machine;
pub use needed::MemoryNeeded;
