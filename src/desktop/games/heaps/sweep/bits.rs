//! Rows with a bit for each heap, and ways to shift them.

use core::ops::Range;

/// In heaps, and so in bits.
pub(super) const LINE: usize = 512;
pub(super) const BLOCK: usize = 16 * LINE;

pub(super) const LINE_WORDS: usize = LINE / 64;
pub(super) const BLOCK_WORDS: usize = BLOCK / 64;

/// Little-endian on every processor, so that a row can be read from any byte.
pub(super) type RowWord = [u8; 8];

pub(super) type Line = [u64; LINE_WORDS];

/// The 64 bits of two words that start `shift` bits into the lower.
#[inline]
const fn joined(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

/// So many words of a row, from this bit on. The row must have one word more.
#[inline(always)]
pub(super) fn shifted<const WORDS: usize>(row: &[RowWord], bit: usize) -> [u64; WORDS] {
    if WORDS == 1 {
        // A word that has just been written is slow to read from its middle.
        let [low, high] = [0, 1].map(|next| u64::from_le_bytes(row[bit / 64 + next]));
        return [joined(low, high, bit % 64); WORDS];
    }
    // Whole bytes take no shift, and the few bits that are left are in the bytes one further on.
    let (bytes, mut bits) = (&row.as_flattened()[bit / 8..][..8 * WORDS + 1], [0; WORDS]);
    let (low, high) = (bytes.as_chunks().0, bytes[1..].as_chunks().0);
    for word in 0..WORDS {
        let (low, high) = (u64::from_le_bytes(low[word]), u64::from_le_bytes(high[word]));
        bits[word] = low >> (bit % 8) | high << (8 - bit % 8);
    }
    bits
}

/// Closes the heaps, from the row's bit `first` on, from which a take leads to a set bit.
#[inline(always)]
pub(super) fn rule_out<const WORDS: usize>(
    open: &mut [u64; WORDS],
    row: &[RowWord],
    first: usize,
    takes: &[u32],
) {
    let mut reached = [0; WORDS];
    for &take in takes {
        let bits: [u64; WORDS] = shifted(row, first - take as usize);
        for word in 0..WORDS {
            reached[word] |= bits[word];
        }
    }
    for word in 0..WORDS {
        open[word] &= !reached[word];
    }
}

/// Adds the heaps of the block after `heaps` from which a take leads to a set bit. No heap before
/// `heaps` has one. The takes share a remainder by 8, so the row is read from whole bytes, and the
/// rest of the shift is made once.
#[inline(always)]
pub(super) fn shift_block(
    reached: &mut [RowWord; BLOCK_WORDS],
    row: &[RowWord],
    heaps: Range<usize>,
    takes: &[u32],
) {
    let (row, mut sums) = (row.as_flattened(), [0; BLOCK_WORDS + 1]);
    // As many words are summed at a time as the registers hold, and one more for the shift.
    const COLUMN: usize = 32;
    for first in (0..BLOCK_WORDS).step_by(COLUMN) {
        sum_rows::<{ COLUMN + 1 }>(&mut sums[first..], &row[8 * first..], &heaps, takes);
    }
    let shift = takes[0].wrapping_neg() as usize % 8;
    for (word, reached) in reached.iter_mut().enumerate() {
        let shifted = joined(sums[word], sums[word + 1], shift);
        *reached = (u64::from_le_bytes(*reached) | shifted).to_le_bytes();
    }
}

#[inline(always)]
fn sum_rows<const WORDS: usize>(sums: &mut [u64], row: &[u8], heaps: &Range<usize>, takes: &[u32]) {
    let (mut sum, end) = ([0; WORDS], heaps.end + BLOCK);
    let too_long = end.saturating_sub(heaps.start);
    for &take in takes {
        if (take as usize) < too_long {
            let words = row[(end - take as usize) / 8..][..8 * WORDS].as_chunks().0;
            for word in 0..WORDS {
                sum[word] |= u64::from_le_bytes(words[word]);
            }
        }
    }
    sums[..WORDS].copy_from_slice(&sum);
}
