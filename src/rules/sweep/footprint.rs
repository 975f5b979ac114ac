//! The bytes that a table takes on a machine.

use crate::rules::memory::{Machine, words_in};

/// Adds up a table's parts, in the order in which its sweep carves them. It saturates.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    word_bytes: u64,
    pub bytes: u64,
}

impl Footprint {
    pub const fn on(machine: Machine) -> Self {
        Self { word_bytes: machine.word_bytes() as u64, bytes: 0 }
    }

    /// Values that are as large on every machine, and need no padding where they lie.
    pub const fn values<T>(self, count: u64) -> Self {
        Self {
            bytes: self.bytes.saturating_add(count.saturating_mul(size_of::<T>() as u64)),
            ..self
        }
    }

    /// A header of words, and the most padding that can come before it.
    pub const fn header<H>(self) -> Self {
        self.values::<u8>(self.word_bytes - 1).words(words_in::<H>())
    }

    /// Words that follow other words.
    pub const fn words(self, count: usize) -> Self {
        self.values::<u8>((count as u64).saturating_mul(self.word_bytes))
    }
}
