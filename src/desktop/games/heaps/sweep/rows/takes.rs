//! A subtraction game's takes, in the groups that a pass treats alike.

use super::super::bits::{BLOCK, LINE, LINE_WORDS, RowWord};
use alloc::vec::Vec;

/// The takes, by how far back they reach.
pub(super) struct Takes {
    /// A bit for 0 and for each take below a block, between two lines of zeros. With a take of 0,
    /// a heap that gets a value closes itself too.
    pub below_a_block: [RowWord; BLOCK / 64 + 2 * LINE_WORDS],
    /// At least a word, but less than a line.
    pub short: Vec<u32>,
    /// At least a line, but less than a block.
    pub medium: Vec<u32>,
    /// The others, by their remainder by 8.
    long: [Vec<u32>; 8],
    pub largest: usize,
    pub count: usize,
}

impl Default for Takes {
    fn default() -> Self {
        let (short, medium, long, largest, count) = Default::default();
        let mut takes = Self { below_a_block: [[0; 8]; _], short, medium, long, largest, count };
        takes.push(0);
        takes
    }
}

impl Takes {
    /// Adds a take that is larger than the last.
    pub fn push(&mut self, take: usize) {
        if take < BLOCK {
            self.below_a_block.as_flattened_mut()[(LINE + take) / 8] |= 1 << (take % 8);
        }
        match take {
            ..64 => {}
            64..LINE => self.short.push(take as u32),
            LINE..BLOCK => self.medium.push(take as u32),
            _ => self.long[take % 8].push(take as u32),
        }
        (self.largest, self.count) = (take, self.count + usize::from(take >= 64));
    }

    /// A bit for each take below 64.
    #[inline(always)]
    pub const fn tiny(&self) -> u64 {
        u64::from_le_bytes(self.below_a_block[LINE_WORDS])
    }

    /// The long takes after the first `done`, as far as they share a remainder by 8.
    #[inline(always)]
    pub fn next_long(&self, mut done: usize) -> &[u32] {
        for group in &self.long {
            if done < group.len() {
                return &group[done..];
            }
            done -= group.len();
        }
        &[]
    }
}
