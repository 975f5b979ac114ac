//! Ways to put many values into sets of bits, and what each costs.
//!
//! The sweeps that work in blocks keep a set for each heap: the values that its moves are known to
//! reach. Which way is fastest depends on how many values there are, and on the processor.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use crate::simd::{self, Avx512, LANES, Part};
use crate::sweep::Allowance;
use static_assertions::const_assert;

/// Costs are about the picoseconds of a desktop processor. Only their ratios matter.
pub(super) mod cost {
    /// One unit of an allowance.
    pub const UNIT: u64 = 400;
    /// One value into one word of a set, by a shift that is made for no other.
    pub const SHIFT: u64 = 400;
    /// The same with AVX-512, which also pays it once more for every five words.
    pub const WIDE_SHIFT: u64 = 22;
    /// One mark, for a value that is next in a list.
    pub const MARK: u64 = 320;
    /// One mark, for a value that has to be fetched.
    pub const FETCH_AND_MARK: u64 = 600;
    /// One value through the sieve.
    pub const SIFT: u64 = 45;
    /// One value compared with another, in a vector.
    pub const COMPARE: u64 = 12;
}

/// What the processor offers, for sets of so many words.
#[derive(Clone, Copy)]
pub(super) struct Means {
    pub avx512: Option<Avx512>,
    words: usize,
    /// What [`shift_in`](Self::shift_in) takes for one value.
    pub shift_cost: u64,
}

impl Means {
    pub fn for_words(words: usize) -> Self {
        let avx512 = Avx512::detect();
        let shift_cost = match avx512 {
            Some(_) => cost::WIDE_SHIFT * (words + words.div_ceil(5)) as u64,
            None => cost::SHIFT * words as u64 / simd::words_shifted_at_once() as u64,
        };
        Self { avx512, words, shift_cost }
    }

    pub fn shifts_scattered_values(self) -> bool {
        self.shift_cost < cost::FETCH_AND_MARK
    }

    /// The cost of a value that comes from anywhere in the table.
    pub fn scattered_cost(self) -> u64 {
        self.shift_cost.min(cost::FETCH_AND_MARK)
    }

    /// The cost of a value in a long run of them.
    pub fn run_cost(self) -> u64 {
        self.shift_cost.min(if self.avx512.is_some() { cost::SIFT } else { cost::MARK })
    }

    /// Adds the splits with these parts to `LANES` sets at once: those of the rests from `first`
    /// on.
    #[inline(always)]
    pub fn shift_in(self, sets: &mut [u64], (nimbers, first): (&[u16], usize), parts: &[Part]) {
        debug_assert!(self.shifts_scattered_values());
        if let Some(avx512) = self.avx512 {
            return avx512.shift_in(sets, self.words, (nimbers, first), parts);
        }
        let stride = sets.len() / LANES;
        for word in 0..self.words {
            let mut reached = [0; LANES];
            for part in parts {
                let partners = part.partners(nimbers, first);
                for lane in 0..LANES {
                    reached[lane] |= bit_in_word(partners[lane] ^ part.nimber as u16, word);
                }
            }
            for (lane, reached) in reached.into_iter().enumerate() {
                sets[lane * stride + word] |= reached;
            }
        }
    }

    /// Adds the nim-sums of two lists to one set. Their length is a multiple of `LANES`, and
    /// `missing` is as long.
    #[inline(always)]
    pub fn add_pairs(
        self,
        set: &mut [u64],
        [first, second]: [&[u16]; 2],
        missing: &mut [u16],
        marks: &mut [u8],
    ) {
        if let Some(avx512) = self.avx512 {
            let count = avx512.sift([first.as_chunks().0, second.as_chunks().0], set, missing);
            if !avx512.insert(set, &missing[..count]) {
                mark_in(set, marks, missing[..count].iter().copied());
            }
        } else {
            mark_in(set, marks, first.iter().zip(second).map(|(a, b)| a ^ b));
        }
    }
}

// So shifts are never used past the 2,048 values that AVX-512's can tell apart.
const_assert!(cost::WIDE_SHIFT * 32 >= cost::FETCH_AND_MARK);

/// What is left of an allowance, as a cost.
pub(super) fn funds(allowance: &Allowance) -> u64 {
    (allowance.affords(usize::MAX, 1) as u64).saturating_mul(cost::UNIT)
}

/// Pays for as many of `wanted` items as the allowance affords, but for `LANES` at least. It is a
/// multiple of `LANES`, unless it is all of them.
pub(super) fn pay_for(wanted: usize, each: u64, allowance: &mut Allowance) -> usize {
    let affordable = usize::try_from(funds(allowance) / each).unwrap_or(usize::MAX);
    let count = wanted.min((affordable / LANES).max(1) * LANES);
    allowance.charge(usize::try_from(count as u64 * each / cost::UNIT).unwrap_or(usize::MAX));
    count
}

/// The bit of `value` in this word of a set; 0 if it lies in another word.
#[inline(always)]
pub(super) fn bit_in_word(value: u16, word: usize) -> u64 {
    let place = u64::from(value) ^ (64 * word) as u64;
    if place < 64 { 1 << place } else { 0 }
}

#[inline(always)]
fn insert(set: &mut [u64], value: u16) {
    set[usize::from(value) / 64] |= 1 << (value % 64);
}

/// Puts values into one set. `marks` has a byte for each of its bits, which are a power of two.
///
/// Setting a byte takes half the time of setting a bit, so many values go by way of the marks.
#[inline(always)]
pub(super) fn mark_in(
    set: &mut [u64],
    marks: &mut [u8],
    values: impl ExactSizeIterator<Item = u16>,
) {
    const VALUES_A_WORD: usize = 10;
    if values.len() < VALUES_A_WORD * set.len() {
        for value in values {
            insert(set, value);
        }
        return;
    }
    let highest = 64 * set.len() - 1;
    let marks = &mut marks[..=highest];
    marks.fill(0);
    for value in values {
        marks[usize::from(value) & highest] = 1;
    }
    for (word, marks) in set.iter_mut().zip(marks.as_chunks().0) {
        *word |= marks_as_bits(marks);
    }
}

/// Each mark is 0 or 1.
#[inline(always)]
pub(super) fn marks_as_bits(marks: &[u8; 64]) -> u64 {
    /// Brings the lowest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 8];
    for (byte, &marks) in bytes.iter_mut().zip(marks.as_chunks().0) {
        *byte = (u64::from_le_bytes(marks).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}
