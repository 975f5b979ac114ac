//! Dense ranks for the Chomp boards that fit inside a given one.
//!
//! Boards are ordered by their first row, then their second, and so on, so every move lowers the
//! rank. Rank 0 is the empty board, which is no position; rank 1 is the poisoned square alone.

use super::{carve, carve_one};
use bytemuck::{Pod, Zeroable};

/// Boards are turned to have no more rows than columns, and the two add up to at most 64.
pub(crate) const MAX_ROWS: usize = 32;

/// Row lengths from the poisoned row on, then zeros.
pub(crate) type Rows = [u8; MAX_ROWS];

/// What a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Nimbers = 1,
    NormalOutcomes,
    MisereOutcomes,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    /// A [`Content`], or 0 for nothing.
    pub content: usize,
    /// The ranks below this are done.
    pub filled: usize,
    pub outline: Rows,
    /// The board of rank `filled`, where the sweep needs it.
    pub board: Rows,
}

impl Header {
    /// Whether the table holds this content for this board, or will.
    pub fn covers(&self, content: Content, board: &Rows) -> bool {
        self.content == content as usize && board.iter().zip(&self.outline).all(|(row, limit)| row <= limit)
    }

    /// The header of a table, if the memory has room for one.
    pub fn of(mut memory: &mut [u8]) -> Option<&mut Self> {
        carve_one(&mut memory)
    }
}

pub(crate) struct Ranks<'m> {
    pub height: usize,
    stride: usize,
    counts: &'m [usize],
}

impl<'m> Ranks<'m> {
    /// Opens a table for `content` that covers `board`, starting it anew if the one there does not.
    /// The flag says whether it is new; the caller sets `Header::content` once all of it fits.
    pub fn open(memory: &mut &'m mut [u8], content: Content, board: &Rows) -> Option<(&'m mut Header, Self, bool)> {
        let header: &mut Header = carve_one(memory)?;
        let is_new = !header.covers(content, board);
        if is_new {
            *header = Header::zeroed();
            header.outline = *board;
        }
        let outline = &header.outline;
        let height = outline.iter().take_while(|&&row| row > 0).count();
        let stride = usize::from(outline[0]) + 2;
        let counts: &mut [usize] = carve(memory, height * stride)?;
        if is_new {
            for row in (0..height).rev() {
                let mut count = 0usize;
                for length in 0..stride {
                    counts[row * stride + length] = count;
                    if length <= usize::from(outline[row]) {
                        count =
                            count.saturating_add(counts.get((row + 1) * stride + length + 1).map_or(1, |&tails| tails));
                    }
                }
            }
        }
        Some((header, Self { height, stride, counts }, is_new))
    }

    /// In how many ways the rows from `row` on can be filled with `row` shorter than `length`.
    /// A board's rank is the sum of this over its rows.
    #[inline(always)]
    pub fn shorter(&self, row: usize, length: usize) -> usize {
        self.counts[row * self.stride + length]
    }

    /// [`shorter`](Self::shorter) for each length.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[usize] {
        &self.counts[row * self.stride..]
    }

    /// In how many ways the rows below `row` can be filled when it has this length.
    #[inline(always)]
    pub fn tails(&self, row: usize, length: usize) -> usize {
        if row + 1 < self.height { self.shorter(row + 1, length + 1) } else { 1 }
    }

    /// The number of boards; `usize::MAX` if that is too many to count.
    pub fn total(&self) -> usize {
        self.shorter(0, self.stride - 1)
    }

    pub fn rank(&self, board: &Rows) -> usize {
        (0..self.height).map(|row| self.shorter(row, board[row].into())).sum()
    }

    pub fn board(&self, mut rank: usize) -> Rows {
        let mut board = [0; MAX_ROWS];
        let mut length = self.stride - 2;
        for (row, slot) in board.iter_mut().enumerate().take(self.height) {
            while self.shorter(row, length) > rank {
                length -= 1;
            }
            rank -= self.shorter(row, length);
            *slot = length as u8;
        }
        board
    }
}
