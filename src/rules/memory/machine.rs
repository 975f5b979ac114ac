//! The kinds of machine that the solver is tuned for. All code that differs by machine asks here.

/// Which kind of machine the solver works as. The answers are the same on all of them; the memory
/// and the steps that they take are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Machine {
    /// A microcontroller: no operating system, and words of at most 32 bits. Flash and RAM count
    /// for more than time.
    SmallDevice,
    /// Megabytes of memory and 32-bit words, as in WebAssembly.
    Desktop32,
    /// Megabytes of memory and 64-bit words.
    Desktop64,
}

impl Machine {
    /// The machine that this code is compiled for.
    pub const THIS: Self = if usize::BITS >= 64 {
        Self::Desktop64
    } else if cfg!(target_os = "none") {
        Self::SmallDevice
    } else {
        Self::Desktop32
    };

    /// On a microcontroller it always is, so no code for other machines is linked there.
    #[inline]
    pub(crate) const fn is_small(self) -> bool {
        matches!(self, Self::SmallDevice) || matches!(Self::THIS, Self::SmallDevice)
    }

    /// Whether it has the registers to gain by working on many 64-bit sets at once.
    #[inline]
    pub(crate) const fn is_wide(self) -> bool {
        matches!((self, Self::THIS), (Self::Desktop64, Self::Desktop64))
    }

    /// The size of its `usize`. A microcontroller knows only its own.
    #[inline]
    pub(crate) const fn word_bytes(self) -> usize {
        match self {
            _ if Self::THIS.is_small() => size_of::<usize>(),
            Self::SmallDevice | Self::Desktop32 => 4,
            Self::Desktop64 => 8,
        }
    }

    /// The most that both it and this machine can count to.
    #[inline]
    pub(crate) const fn largest_count(self) -> usize {
        usize::MAX >> (8 * size_of::<usize>().saturating_sub(self.word_bytes()))
    }
}
