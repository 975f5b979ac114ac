//! The word that a sweep lays its table out in: a machine's own `usize`, or 32 bits where a 64-bit
//! host works as a narrower machine.
//!
//! Only what is stored is narrow. Arithmetic is done in `usize`, so one body of code serves both.

use super::{carve, carve_one};
use bytemuck::Pod;

/// An unsigned integer that is no wider than `usize`.
pub(crate) trait Word: Pod {
    const BITS: usize = 8 * size_of::<Self>();
    /// The largest value, which is also a full set of bits.
    const MAX: usize = usize::MAX >> (usize::BITS as usize - Self::BITS);
    /// Whether [`with_word`] chose it for a machine that [is wide](super::Machine::is_wide).
    const IS_WIDE: bool = Self::BITS >= 64;

    /// Keeps the low bits.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;

    /// Sets these bits too.
    #[inline]
    fn insert(&mut self, bits: usize) {
        *self = Self::new(self.get() | bits);
    }
}

impl Word for usize {
    #[inline]
    fn new(value: usize) -> Self {
        value
    }

    #[inline]
    fn get(self) -> usize {
        self
    }
}

/// The word of a machine that is not wide. On such a machine it is `usize`, so that only one
/// layout is linked there.
#[cfg(not(target_pointer_width = "64"))]
pub(crate) type NarrowWord = usize;
/// The word of a machine that is not wide.
#[cfg(target_pointer_width = "64")]
pub(crate) type NarrowWord = u32;

#[cfg(target_pointer_width = "64")]
impl Word for u32 {
    #[inline]
    fn new(value: usize) -> Self {
        value as Self
    }

    #[inline]
    fn get(self) -> usize {
        self as usize
    }
}

/// Evaluates an expression in which the given name is the machine's [`Word`].
macro_rules! with_word {
    ($machine:expr, $word:ident => $work:expr) => {
        if $machine.is_wide() {
            type $word = usize;
            $work
        } else {
            type $word = $crate::rules::memory::NarrowWord;
            $work
        }
    };
}

pub(crate) use with_word;

/// The fields of a header, all of which must be `usize`.
pub(crate) const fn words_in<H>() -> usize {
    const { assert!(size_of::<H>().is_multiple_of(size_of::<usize>())) };
    size_of::<H>() / size_of::<usize>()
}

/// Reads a header from the first of these words.
#[inline]
pub(crate) fn widen<W: Word, H: Pod>(words: &[W]) -> H {
    let mut header = [H::zeroed()];
    for (field, word) in bytemuck::cast_slice_mut(&mut header).iter_mut().zip(words) {
        *field = word.get();
    }
    header[0]
}

/// Calls `work` with the header at the front of `memory`, and the rest. `None` if it does not fit.
///
/// Each field of the header is a `usize`, and is stored as a `W`. If that is narrower, `work` gets
/// a copy, and is kept to the memory that such a machine could have, so that its counts fit.
// Inlined, so that a small device pays for no second stack frame.
#[inline(always)]
pub(crate) fn with_header<W: Word, H: Pod, T>(
    mut memory: &mut [u8],
    work: impl FnOnce(&mut H, &mut [u8]) -> T,
) -> Option<T> {
    if const { size_of::<W>() == size_of::<usize>() } {
        let header = carve_one(&mut memory)?;
        return Some(work(header, memory));
    }
    let words: &mut [W] = carve(&mut memory, words_in::<H>())?;
    let mut header = widen(words);
    let addressable = memory.len().min(W::MAX / 2);
    let result = work(&mut header, &mut memory[..addressable]);
    for (word, &field) in words.iter_mut().zip(bytemuck::cast_slice(&[header])) {
        *word = W::new(field);
    }
    Some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_header_lasts_from_slice_to_slice_in_its_own_bytes() {
        let mut words = [0 as NarrowWord; 3];
        for _ in 0..2 {
            let memory = bytemuck::cast_slice_mut(&mut words);
            let rest = with_header::<NarrowWord, [usize; 2], _>(memory, |header, rest| {
                *header = [header[0] + 1, header[1].wrapping_sub(1)];
                rest.len()
            });
            assert_eq!(rest, Some(size_of::<NarrowWord>()));
        }
        assert_eq!(words, [2, NarrowWord::MAX - 1, 0]);
    }
}
