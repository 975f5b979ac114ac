//! Words of lent memory that threads share. Only the command has threads, and so needs atomics.
//!
//! Each word says something true by itself, so no access needs to be ordered with another.

#[cfg(feature = "cli")]
mod imp {
    use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use zerocopy::FromBytes;

    pub const MOST_THREADS: usize = 64;

    pub type Word = AtomicU64;

    /// The words must be aligned to 8 bytes, which on some machines a `u64` need not be.
    pub fn share(words: &mut [u64]) -> &[Word] {
        <[Word]>::mut_from_bytes(bytemuck::cast_slice_mut(words)).expect("the words are aligned")
    }

    #[inline(always)]
    pub fn load(word: &Word) -> u64 {
        word.load(Relaxed)
    }

    #[inline(always)]
    pub fn store(word: &Word, value: u64) {
        word.store(value, Relaxed);
    }
}

#[cfg(not(feature = "cli"))]
mod imp {
    use core::cell::Cell;

    pub const MOST_THREADS: usize = 1;

    pub type Word = Cell<u64>;

    pub fn share(words: &mut [u64]) -> &[Word] {
        Cell::from_mut(words).as_slice_of_cells()
    }

    #[inline(always)]
    pub fn load(word: &Word) -> u64 {
        word.get()
    }

    #[inline(always)]
    pub fn store(word: &Word, value: u64) {
        word.set(value);
    }
}

pub(super) use imp::{MOST_THREADS, Word, load, share, store};
