//! Two ways to put nim-sums into sets of bits, with AVX-512. No compiler finds them by itself, and
//! narrower vectors have too few registers for them.

use super::{LANES, Part};
use bytemuck::cast;
use core::arch::x86_64::*;
use fearless_simd::Level;

/// The 64-bit words of a set that one register holds.
const REGISTER: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Avx512(fearless_simd::Avx512);

impl Avx512 {
    /// It heeds the flag that keeps `fearless_simd`'s own choice below AVX-512.
    #[inline]
    pub fn detect() -> Option<Self> {
        if cfg!(disable_dispatch_avx512) { None } else { Level::new().as_avx512().map(Self) }
    }

    /// Pairs the two lists, writes to `missing` each nim-sum that is not in `set`, and returns
    /// their number. Past 2,048 values, it may write some that are in the set too.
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

    /// Puts values into a set of 8 or 16 words, which stays in registers. Says whether it is one.
    #[inline(always)]
    pub fn insert(self, set: &mut [u64], values: &[u16]) -> bool {
        match set.as_chunks_mut().0 {
            [set] => insert(self.0, core::array::from_mut(set), values),
            sets @ [_, _] => insert::<2>(self.0, &mut sets.as_chunks_mut().0[0], values),
            _ => return false,
        }
        true
    }

    /// Adds the splits with these parts to the first `words` of `LANES` sets, which are those of
    /// the heaps from `first` on. Every nim-sum must be below 2,048.
    #[inline(always)]
    pub fn shift_in(self, sets: &mut [u64], words: usize, heaps: (&[u16], usize), parts: &[Part]) {
        let mut done = 0;
        while done < words {
            done += match words - done {
                1 => shift_in::<1>(self.0, sets, done, heaps, parts),
                2 => shift_in::<2>(self.0, sets, done, heaps, parts),
                3 | 6 => shift_in::<3>(self.0, sets, done, heaps, parts),
                5 | 9 | 10 => shift_in::<5>(self.0, sets, done, heaps, parts),
                _ => shift_in::<4>(self.0, sets, done, heaps, parts),
            };
        }
    }
}

fearless_simd::kernel!(
    /// The set is held in registers as 16-bit words. A permute fetches each sum's word, a rotation
    /// brings its bit down, and the sums whose bit is clear are packed together.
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

fearless_simd::kernel!(
    /// Every word shifts a bit by the value's distance from its own lowest, so only one keeps it.
    #[inline(always)]
    fn insert<const REGISTERS: usize>(
        avx512: Avx512,
        set: &mut [[u64; REGISTER]; REGISTERS],
        values: &[u16],
    ) {
        let lowest: [__m512i; 2] =
            cast::<[u16; 2 * LANES], _>(core::array::from_fn(|word| 16 * word as u16));
        let mut registers: [__m512i; REGISTERS] = set.map(cast);
        for &value in values {
            for (register, lowest) in registers.iter_mut().zip(lowest) {
                let distances = _mm512_xor_si512(_mm512_set1_epi16(value as i16), lowest);
                let bit = _mm512_sllv_epi16(_mm512_set1_epi16(1), distances);
                *register = _mm512_or_si512(*register, bit);
            }
        }
        *set = registers.map(cast);
    }
);

/// A table for a permute, in which these places hold a bit each, from bit 0 up.
const fn rising_bits(first_place: usize) -> [u16; LANES] {
    let (mut table, mut bit) = ([0; LANES], 0);
    while bit < 16 {
        table[first_place + bit] = 1 << bit;
        bit += 1;
    }
    table
}

fearless_simd::kernel!(
    /// Each register holds 16 values of every set. A sum's low six bits give its bit in one of four
    /// registers, and its high bits a mask for one of the words. So one instruction, `a | b & c`,
    /// brings each register up to date. Returns `WORDS`.
    #[inline(always)]
    fn shift_in<const WORDS: usize>(
        avx512: Avx512,
        sets: &mut [u64],
        first_word: usize,
        heaps: (&[u16], usize),
        parts: &[Part],
    ) -> usize {
        const A_OR_B_AND_C: i32 = 0xF8;
        let (even, odd) = (cast(const { rising_bits(0) }), cast(const { rising_bits(16) }));
        let zero = _mm512_setzero_si512();
        let mut word_tables = [zero; WORDS];
        for (word, table) in word_tables.iter_mut().enumerate() {
            *table = _mm512_movm_epi16(1 << (first_word + word));
        }
        let mut reached = [[zero; 4]; WORDS];
        for part in parts {
            let partners = cast(*part.partners(heaps.0, heaps.1));
            let sums = _mm512_xor_si512(partners, _mm512_set1_epi16(part.nimber as i16));
            let bits = [
                _mm512_permutex2var_epi16(even, sums, zero),
                _mm512_permutex2var_epi16(odd, sums, zero),
                _mm512_permutex2var_epi16(zero, sums, even),
                _mm512_permutex2var_epi16(zero, sums, odd),
            ];
            let words = _mm512_srli_epi16::<6>(sums);
            for (reached, table) in reached.iter_mut().zip(word_tables) {
                let is_in_word = _mm512_permutexvar_epi16(words, table);
                for (reached, bits) in reached.iter_mut().zip(bits) {
                    *reached =
                        _mm512_ternarylogic_epi64::<A_OR_B_AND_C>(*reached, bits, is_in_word);
                }
            }
        }
        let stride = sets.len() / LANES;
        for (word, quarters) in (first_word..).zip(reached) {
            let quarters: [[u16; LANES]; 4] = cast(quarters);
            let mut words = [0; LANES];
            for (lane, word) in words.iter_mut().enumerate() {
                *word = cast(quarters.each_ref().map(|quarter| quarter[lane]));
            }
            for (set, bits) in sets.chunks_exact_mut(stride).zip::<[u64; LANES]>(words) {
                set[word] |= bits;
            }
        }
        WORDS
    }
);
