//! The opponent's random numbers, from a seed that need not look random.

use core::convert::Infallible;

/// A hashed counter. It needs no 64-bit product, which a Cortex-M0 would link a routine for.
pub(crate) struct Dice(pub u32);

impl Dice {
    pub fn roll(&mut self) -> u32 {
        const GOLDEN: u32 = 0x9E37_79B9;
        self.0 = self.0.wrapping_add(GOLDEN);
        (0..3).fold(self.0, |bits, _| (bits ^ bits >> 15).wrapping_mul(GOLDEN))
    }
}

impl rand_core::TryRng for Dice {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.roll())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        rand_core::utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
