//! Generators for the opponent, made from a seed or from any source of random numbers.

use core::convert::Infallible;
use core::fmt;
use rand_core::{TryRng, utils};

/// A generator of four bytes: the same seed gives the same numbers on every target. It is
/// good for games, and not for secrets.
///
/// ```
/// use grundy::games::nim::Nim;
/// use grundy::play::{Level, Opponent, SeededRng};
/// use grundy::{Convention, Lookup};
///
/// let mut rng = SeededRng::new(2024);
/// let mut opponent = Opponent::new(Level::Easy, Convention::Normal);
/// assert!(opponent.reply(&mut Lookup(Nim), [3, 5, 7], &mut rng).is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SeededRng(u32);

impl SeededRng {
    /// Any seed will do, 0 included: the time of the first key press is a good one.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    /// A hashed counter. It needs no 64-bit product, which a Cortex-M0 would link a routine for.
    #[inline(never)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        const GOLDEN: u32 = 0x9E37_79B9;
        self.0 = self.0.wrapping_add(GOLDEN);
        Ok((0..3).fold(self.0, |bits, _| (bits ^ bits >> 15).wrapping_mul(GOLDEN)))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

/// A closure as a generator, such as one that calls a HAL's generator of another `rand_core`
/// version.
/// The opponent hashes each number, so it need not fill 32 bits: C's `rand()` will do.
///
/// ```
/// use grundy::games::nim::Nim;
/// use grundy::play::{FnRng, Level, Opponent};
/// use grundy::{Convention, Lookup};
/// # struct Hardware;
/// # impl Hardware { fn next_u32(&mut self) -> u32 { 0x1234_5678 } }
/// # let mut hardware = Hardware;
///
/// let mut rng = FnRng(|| hardware.next_u32());
/// let mut opponent = Opponent::new(Level::Easy, Convention::Normal);
/// assert!(opponent.reply(&mut Lookup(Nim), [3, 5, 7], &mut rng).is_ok());
/// ```
#[derive(Clone)]
pub struct FnRng<F>(pub F);

impl<F: FnMut() -> u32> TryRng for FnRng<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl<F> fmt::Debug for FnRng<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FnRng").finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<F> defmt::Format for FnRng<F> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "FnRng(..)");
    }
}
