//! Tests 32 nim-sums at once against a set of values, with AVX-512.
//!
//! The set is held in registers as 16-bit words. A permute fetches each sum's word, a rotation
//! brings its bit down, and the sums whose bit is clear are packed together. No compiler finds this
//! by itself, and narrower vectors cannot hold the set.

use super::LANES;
use bytemuck::cast;
use core::arch::x86_64::*;
use fearless_simd::{Avx512, Level};

/// The 64-bit words of a set that one register holds.
const REGISTER: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Sieve(Avx512);

impl Sieve {
    #[inline]
    pub fn detect() -> Option<Self> {
        Level::new().as_avx512().map(Self)
    }

    /// Pairs the two lists, writes to `missing` each nim-sum that is not in `set`, and returns their
    /// number. Past 2,048 values, it may write some that are in the set too.
    ///
    /// `set` has a bit for every sum, in 8, 16, 32 or more words. `missing` has room for every sum.
    #[inline(always)]
    pub fn sift(self, lists: [&[[u16; LANES]]; 2], set: &[u64], missing: &mut [u16]) -> usize {
        let set = set.as_chunks().0;
        match set.len() {
            1 => sift::<1>(self.0, lists, set, missing),
            2 => sift::<2>(self.0, lists, set, missing),
            _ => sift::<4>(self.0, lists, set, missing),
        }
    }
}

fearless_simd::kernel!(
    #[inline(always)]
    fn sift<const REGISTERS: usize>(
        avx512: Avx512,
        lists: [&[[u16; LANES]]; 2],
        set: &[[u64; REGISTER]],
        missing: &mut [u16],
    ) -> usize {
        // A larger set is folded: a bit stays only if every value that shares it is in the set.
        let mut table = [_mm512_set1_epi16(-1); 4];
        for page in set.as_chunks::<REGISTERS>().0 {
            for (register, &words) in table.iter_mut().zip(page) {
                *register = _mm512_and_si512(*register, cast(words));
            }
        }
        let mut count = 0;
        for (&first, &second) in lists[0].iter().zip(lists[1]) {
            let sums = _mm512_xor_si512(cast(first), cast(second));
            let places = _mm512_srli_epi16::<4>(sums);
            let words = match REGISTERS {
                1 => _mm512_permutexvar_epi16(places, table[0]),
                2 => _mm512_permutex2var_epi16(table[0], places, table[1]),
                _ => _mm512_mask_blend_epi16(
                    _mm512_test_epi16_mask(sums, _mm512_set1_epi16(1024)),
                    _mm512_permutex2var_epi16(table[0], places, table[1]),
                    _mm512_permutex2var_epi16(table[2], places, table[3]),
                ),
            };
            let rotated = _mm512_shrdv_epi16(words, words, sums);
            let are_missing = _mm512_testn_epi16_mask(rotated, _mm512_set1_epi16(1));
            let packed: [u16; LANES] = cast(_mm512_maskz_compress_epi16(are_missing, sums));
            missing[count..count + LANES].copy_from_slice(&packed);
            count += are_missing.count_ones() as usize;
        }
        count
    }
);
