//! Puts the values of splits into the sets of `LANES` rests in a row.

use super::super::bits_where;
use alloc::{vec, vec::Vec};

pub(super) const LANES: usize = 32;

/// Up to this many words in a set, it is faster to shift a bit for each value than to mark it.
/// Only vector instructions shift several words at once.
const MOST_WORDS_SHIFTED: usize = if cfg!(uses_simd) { 3 } else { 1 };
/// The values of so many splits of each rest are worked out before they are marked.
const BUNDLE: usize = 128;
/// A nim-sum is always an index into so many marks.
const ANY_VALUE: usize = 1 << u16::BITS;

/// One thread's room to work in.
pub(super) struct Bench {
    /// The words of a set, which hold every nimber so far. Larger values are not kept.
    words: usize,
    /// A power of two above every nim-sum, and that many marks for each lane.
    values: usize,
    marks: Vec<u8>,
}

/// The bit of `value` in this word of a set; 0 if it lies in another word.
#[inline]
pub(super) fn bit_in_word(value: u16, word: usize) -> u64 {
    let place = u64::from(value) ^ (64 * word) as u64;
    if place < 64 { 1 << place } else { 0 }
}

/// The nimber of what a part leaves of each rest from `first` on.
#[inline]
fn partners(nimbers: &[u16], first: usize, part: u32) -> &[u16; LANES] {
    nimbers[first - part as usize..].first_chunk().expect("they lie in the table")
}

impl Bench {
    pub const fn bytes(words: usize) -> usize {
        LANES * 64 * words.next_power_of_two() + ANY_VALUE
    }

    pub fn new(words: usize) -> Self {
        Self { words, values: 64 * words.next_power_of_two(), marks: vec![0; Self::bytes(words)] }
    }

    /// Adds the splits with these parts to the sets of the rests from `first` on.
    #[inline(always)]
    pub fn add(&mut self, sets: &mut [u64], nimbers: &[u16], first: usize, parts: &[u32]) {
        match parts {
            [] => {}
            _ if self.words <= MOST_WORDS_SHIFTED => self.shift_in(sets, nimbers, first, parts),
            _ => self.mark_in(sets, nimbers, first, parts),
        }
    }

    /// A word goes in two halves, since AVX2 shifts twice as many of those at once.
    #[inline(always)]
    fn shift_in(&self, sets: &mut [u64], nimbers: &[u16], first: usize, parts: &[u32]) {
        for word in 0..self.words {
            let (mut low, mut high) = ([0; LANES], [0; LANES]);
            for &part in parts {
                let nimber = u32::from(nimbers[part as usize]) ^ (64 * word) as u32;
                let partners = partners(nimbers, first, part);
                for lane in 0..LANES {
                    let place = u32::from(partners[lane]) ^ nimber;
                    low[lane] |= 1u32.unbounded_shl(place);
                    high[lane] |= 1u32.unbounded_shl(place ^ 32);
                }
            }
            for lane in 0..LANES {
                sets[lane * self.words + word] |=
                    u64::from(high[lane]) << 32 | u64::from(low[lane]);
            }
        }
    }

    /// Setting a byte takes half the time of setting a bit, so the values go by way of marks.
    #[inline(always)]
    fn mark_in(&mut self, sets: &mut [u64], nimbers: &[u16], first: usize, parts: &[u32]) {
        let mut sums = [[0; LANES]; BUNDLE];
        for parts in parts.chunks(BUNDLE) {
            for (sums, &part) in sums.iter_mut().zip(parts) {
                let (partners, nimber) = (partners(nimbers, first, part), nimbers[part as usize]);
                for lane in 0..LANES {
                    sums[lane] = partners[lane] ^ nimber;
                }
            }
            for lane in 0..LANES {
                let marks = &mut self.marks[lane * self.values..][..ANY_VALUE];
                for sums in &sums[..parts.len()] {
                    marks[usize::from(sums[lane])] = 1;
                }
            }
        }
        for (set, marks) in sets.chunks_mut(self.words).zip(self.marks.chunks_mut(self.values)) {
            for (word, marks) in set.iter_mut().zip(marks.as_chunks().0) {
                *word |= bits_where(marks, 1);
            }
            marks.fill(0);
        }
    }
}

/// Adds the splits of the rest after these heaps whose smaller part is at most `LANES`. `reversed`
/// has the nimbers of those parts, from the largest down.
#[inline(always)]
pub(super) fn add_near(set: &mut [u64], nimbers: &[u16], reversed: &[u16; LANES]) {
    let partners: &[u16; LANES] = nimbers.last_chunk().expect("blocks start far on");
    if set.len() <= MOST_WORDS_SHIFTED {
        for (word, bits) in set.iter_mut().enumerate() {
            let (mut low, mut high) = (0, 0);
            for lane in 0..LANES {
                let place = u32::from(reversed[lane] ^ partners[lane]) ^ (64 * word) as u32;
                (low, high) =
                    (low | 1u32.unbounded_shl(place), high | 1u32.unbounded_shl(place ^ 32));
            }
            *bits |= u64::from(high) << 32 | u64::from(low);
        }
        return;
    }
    for lane in 0..LANES {
        let value = usize::from(reversed[lane] ^ partners[lane]);
        if let Some(word) = set.get_mut(value / 64) {
            *word |= 1 << (value % 64);
        }
    }
}
