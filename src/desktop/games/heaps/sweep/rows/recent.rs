//! Settles lines for a value that few heaps have.
//!
//! The heaps that reach a value are the sums of a take and a heap that has it. So the row can be
//! shifted by each take, or a bit for each take can be shifted by each of the row's heaps. For the
//! takes below a block, the second is less work where a game has many values.

use super::super::bits::{BLOCK, BLOCK_WORDS, LINE, LINE_WORDS, Line, RowWord, shifted};
use super::takes::Takes;
use arrayvec::ArrayVec;

/// A block that has more heaps of a value is settled by its takes.
const MOST_IN_A_BLOCK: usize = 128;
/// A short take is applied to each word by itself, and costs as much as so many medium ones.
const SHORT_COST: usize = 5;
/// Each listed heap costs as much as so many.
const HEAP_COST: usize = 2;

/// The row's set bits that a take below a block may reach, in rising order.
pub(super) struct Recent {
    bits: ArrayVec<u32, { 2 * MOST_IN_A_BLOCK + LINE }>,
    /// So many of them are out of reach by now.
    passed: usize,
    is_listed: bool,
}

impl Recent {
    #[inline]
    pub const fn unlisted() -> Self {
        Self { bits: ArrayVec::new_const(), passed: 0, is_listed: false }
    }

    /// Lists the set bits up to a block before bit `first`, unless the takes are less work.
    #[inline(always)]
    pub fn list(&mut self, row: &[RowWord], first: usize, takes: &Takes) {
        let most = (takes.medium.len() + SHORT_COST * takes.short.len()) / HEAP_COST;
        let words = &row[(first - BLOCK) / 64..][..BLOCK_WORDS];
        let count: u32 = words.iter().map(|&word| u64::from_le_bytes(word).count_ones()).sum();
        (self.is_listed, self.passed) = ((count as usize) < most.min(MOST_IN_A_BLOCK), 0);
        self.bits.clear();
        if self.is_listed {
            for (index, &word) in words.iter().enumerate() {
                let mut word = u64::from_le_bytes(word);
                while word != 0 {
                    self.bits.push((first - BLOCK + 64 * index) as u32 + word.trailing_zeros());
                    word &= word - 1;
                }
            }
        }
    }

    /// Whether the list is whole, and has room for a line's heaps.
    #[inline]
    pub fn is_usable(&self) -> bool {
        self.is_listed && self.bits.remaining_capacity() >= LINE
    }

    /// Gives the value to those `open` heaps of a line that no take below a block rules out.
    /// Returns how many shifts that took.
    #[inline(always)]
    pub fn choose(
        &mut self,
        mut open: Line,
        first: usize,
        takes: &Takes,
        mut give: impl FnMut(usize),
    ) -> usize {
        let is_passed = |&&bit: &&u32| bit as usize + BLOCK <= first;
        self.passed += self.bits[self.passed..].iter().take_while(is_passed).count();
        for &bit in &self.bits[self.passed..] {
            close(&mut open, takes, LINE + first - bit as usize);
        }
        while let Some(heap) = first_bit(open) {
            give(heap);
            self.bits.push((first + heap) as u32);
            close(&mut open, takes, LINE - heap);
        }
        self.bits.len() - self.passed
    }
}

/// Closes the heaps that have a take among the bits from this one on.
#[inline(always)]
fn close(open: &mut Line, takes: &Takes, bit: usize) {
    let reached: Line = shifted(&takes.below_a_block, bit);
    for word in 0..LINE_WORDS {
        open[word] &= !reached[word];
    }
}

/// Which word has it cannot be guessed, so nothing branches on that.
#[inline(always)]
fn first_bit(line: Line) -> Option<usize> {
    let mut first = u64::MAX;
    for (index, word) in line.into_iter().enumerate() {
        let place = 64 * index as u64 + u64::from(word.trailing_zeros());
        first = first.min(if word == 0 { u64::MAX } else { place });
    }
    (first < LINE as u64).then_some(first as usize)
}
