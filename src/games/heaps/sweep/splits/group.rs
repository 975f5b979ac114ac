//! Adds splits to the sets of `LANES` rests in a row, by whichever means is fastest.
//!
//! A set soon holds most of what it will ever hold. So where there is a sieve, a long run of splits
//! is taken in rounds that double, and only the values that the set still lacks are put into it.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::Shape;
use crate::games::heaps::sweep::reach::{Means, cost, mark_in};
use crate::simd::{LANES, Part};
use core::ops::Range;

/// The most splits in a round. Their parts stay in the first-level cache for a whole group.
const ROUND: usize = 4096;
/// So many parts are shifted in at a time, for the same reason.
const SHIFTED: usize = ROUND / 4;

/// One thread's room to work in.
pub(super) struct Bench<'m> {
    pub missing: &'m mut [u16],
    /// A round's smaller parts: as `Part`s to shift in, or as nimbers in falling order of heaps.
    parts: &'m mut [u64],
    pub marks: &'m mut [u8],
}

impl<'m> Bench<'m> {
    pub const fn words(shape: Shape) -> usize {
        ROUND / 4 + SHIFTED + 8 * shape.stride
    }

    #[inline(always)]
    pub fn open(words: &'m mut [u64]) -> Self {
        let (missing, rest) = words.split_at_mut(ROUND / 4);
        let (parts, marks) = rest.split_at_mut(SHIFTED);
        Self {
            missing: bytemuck::cast_slice_mut(missing),
            parts,
            marks: bytemuck::cast_slice_mut(marks),
        }
    }
}

/// Each range of splits here holds `n` for the split with a part of `n + 1`. Its ends are multiples
/// of `LANES`.
pub(super) struct Group<'a> {
    pub shape: Shape,
    pub means: Means,
    pub nimbers: &'a [u16],
    /// The first rest.
    pub first: usize,
    pub sets: &'a mut [u64],
}

impl Group<'_> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.sets.fill(u64::MAX);
        for word in 0..self.shape.words {
            for lane in 0..LANES {
                self.sets[lane * self.shape.stride + word] = 0;
            }
        }
    }

    #[inline(always)]
    pub fn add_parts(&mut self, parts: &[Part], bench: &mut Bench<'_>) {
        let nimbers = self.nimbers;
        if self.means.shifts_scattered_values() {
            for parts in parts.chunks(SHIFTED) {
                self.means.shift_in(self.sets, (nimbers, self.first), parts);
            }
        } else if !parts.is_empty() {
            for (rest, set) in (self.first..).zip(self.sets.chunks_mut(self.shape.stride)) {
                let value = |part: &Part| nimbers[rest - part.heap as usize] ^ part.nimber as u16;
                mark_in(set, bench.marks, parts.iter().map(value));
            }
        }
    }

    /// `earlier` splits of the same run have been added before.
    #[inline(always)]
    pub fn add_run(&mut self, splits: Range<usize>, earlier: usize, bench: &mut Bench<'_>) {
        /// After so many splits for each word of a set, few values get through the sieve.
        const SHIFTED_A_WORD: usize = 4 * LANES;
        let (words, has_sieve) = (self.shape.words, self.means.avx512.is_some());
        let shifted = match self.means.shift_cost {
            shift if shift > cost::MARK => 0,
            shift if has_sieve && shift > 3 * cost::SIFT / 2 => SHIFTED_A_WORD * words,
            _ => usize::MAX,
        };
        let mut next = splits.start;
        while next < splits.end {
            let done = earlier + next - splits.start;
            let count = match shifted.saturating_sub(done) {
                0 if has_sieve => done.max(LANES * words.div_ceil(2)).min(ROUND),
                0 => ROUND,
                left => left.min(SHIFTED),
            };
            let round = next..splits.end.min(next + count);
            next = round.end;
            if done < shifted {
                self.shift_round(round, bench)
            } else {
                self.pair_round(round, bench)
            }
        }
    }

    /// Small heaps are unlike the others, so many of their splits get through the sieve.
    #[inline(always)]
    pub fn add_middle(&mut self, splits: Range<usize>, bench: &mut Bench<'_>) {
        if self.means.shift_cost <= cost::MARK {
            self.shift_round(splits, bench);
        } else {
            self.pair_round(splits, bench);
        }
    }

    #[inline(always)]
    fn shift_round(&mut self, splits: Range<usize>, bench: &mut Bench<'_>) {
        let parts: &mut [Part] = bytemuck::cast_slice_mut(&mut bench.parts[..splits.len()]);
        let heaps = (splits.start as u32 + 1..).zip(&self.nimbers[splits.start + 1..]);
        for (part, (heap, &nimber)) in parts.iter_mut().zip(heaps) {
            *part = Part { heap, nimber: nimber.into() };
        }
        self.means.shift_in(self.sets, (self.nimbers, self.first), parts);
    }

    #[inline(always)]
    fn pair_round(&mut self, splits: Range<usize>, bench: &mut Bench<'_>) {
        let falling: &mut [u16] = &mut bytemuck::cast_slice_mut(bench.parts)[..splits.len()];
        let rising = &self.nimbers[splits.start + 1..=splits.end];
        for (copy, &nimber) in falling.iter_mut().zip(rising.iter().rev()) {
            *copy = nimber;
        }
        for (rest, set) in (self.first..).zip(self.sets.chunks_mut(self.shape.stride)) {
            let partners = &self.nimbers[rest - splits.end..][..splits.len()];
            self.means.add_pairs(set, [falling, partners], bench.missing, bench.marks);
        }
    }
}
