//! Several heaps, as a position.

use crate::rules::{Error, Invalid, Pack};

/// Up to `N` heaps of any `u64` size, 1 to 65,535 of them. A heap of 0 is a free place.
///
/// A split puts its smaller heap in the first free place. With none, the move is refused with
/// [`Error::TooManyParts`], and the solver and the opponent choose another if one will do.
///
/// | To | It needs |
/// | --- | --- |
/// | Find a nimber, or who wins in normal play | No free place |
/// | Find any move in normal play | One free place |
/// | Play a whole match, or solve in misère play | A place for each heap that play can leave |
///
/// If every split takes at least `t` tokens, a heap of `n` becomes at most `(n + t) / (t + 1)`
/// heaps, rounded down. So a match of Kayles on 20 pins needs `Heaps<10>`.
///
/// It packs as the `N` sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Heaps<const N: usize> {
    sizes: [u64; N],
    /// Whether a split found no free place.
    overflowed: bool,
}

impl<const N: usize> Heaps<N> {
    /// These heaps, then free places.
    ///
    /// # Errors
    /// If there are more than `N`.
    pub const fn new(heaps: &[u64]) -> Result<Self, Invalid> {
        const { assert!(0 < N && N <= u16::MAX as usize, "a position holds 1 to 65,535 heaps") };
        let mut sizes = [0; N];
        let Some((used, _)) = sizes.split_at_mut_checked(heaps.len()) else {
            return Err(Invalid::TooManyHeaps);
        };
        used.copy_from_slice(heaps);
        Ok(Self::from_sizes(sizes))
    }

    pub(crate) const fn from_sizes(sizes: [u64; N]) -> Self {
        Self { sizes, overflowed: false }
    }

    /// The size in each place.
    pub const fn sizes(&self) -> &[u64; N] {
        &self.sizes
    }

    /// With one more heap in the first free place, unless it is empty.
    #[inline]
    pub(crate) fn with_heap(mut self, size: u64) -> Self {
        if size > 0 {
            match self.sizes.iter_mut().find(|size| **size == 0) {
                Some(free) => *free = size,
                None => self.overflowed = true,
            }
        }
        self
    }

    #[inline]
    pub(crate) fn lessened(mut self, place: u16, tokens: u64) -> Self {
        if let Some(size) = self.sizes.get_mut(usize::from(place)) {
            *size = size.saturating_sub(tokens);
        }
        self
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.overflowed { Err(Error::TooManyParts) } else { Ok(()) }
    }

    /// Largest first.
    #[inline]
    pub(crate) fn sorted(mut self) -> Self {
        /// Up to here an insertion sort is best: it is small, and a move leaves the rest in order.
        const FEW_HEAPS: usize = 64;
        if N > FEW_HEAPS {
            self.sizes.sort_unstable_by(|a, b| b.cmp(a));
            return self;
        }
        for end in 1..N {
            for place in (0..end).rev() {
                if self.sizes[place] >= self.sizes[place + 1] {
                    break;
                }
                self.sizes.swap(place, place + 1);
            }
        }
        self
    }

    /// The first heap alone and the others, if there are two or more.
    pub(crate) fn first_and_rest(mut self) -> Option<(Self, Self)> {
        let (mut part, mut used) = ([0; N], self.sizes.iter_mut().filter(|size| **size > 0));
        let (first, _) = (used.next()?, used.next()?);
        part[0] = core::mem::take(first);
        Some((Self::from_sizes(part), self))
    }
}

impl<const N: usize> Pack for Heaps<N> {
    type Bytes = <[u64; N] as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        self.sizes.pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        Pack::unpack(bytes).map(Self::from_sizes)
    }
}
