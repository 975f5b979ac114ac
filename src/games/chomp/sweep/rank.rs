//! Dense ranks for the Chomp boards that fit inside a given one.
//!
//! Boards are ordered by their first row, then their second, and so on, so every move lowers the
//! rank. Rank 0 is the empty board, which is no position; rank 1 is the poisoned square alone.

use crate::memory::{carve, carve_one};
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
    /// How far the work on that rank has come, where it is too much for one slice.
    pub row: usize,
    pub done: usize,
}

impl Header {
    /// Whether the table holds this content for this board, or will.
    pub fn covers(&self, content: Content, board: &Rows) -> bool {
        self.content == content as usize && board.iter().zip(&self.outline).all(|(row, limit)| row <= limit)
    }

    /// Whether a sweep of nimbers is past this board, which it covers. At the end, `board` is empty again.
    pub fn has_swept(&self, board: &Rows) -> bool {
        self.filled > 0 && (self.board[0] == 0 || *board < self.board)
    }

    /// An outline around this one and `board`, if its table would not be far larger than the two.
    pub fn widened(&self, content: Content, board: &Rows) -> Option<Rows> {
        let both: Rows = core::array::from_fn(|row| board[row].max(self.outline[row]));
        let apart = || count_boards(board).saturating_add(count_boards(&self.outline));
        (self.content == content as usize
            && count_boards(&both) / 4 <= apart().min(count_boards(board).saturating_mul(1024)))
        .then_some(both)
    }

    /// Steps `board` to the next way to fill its first `rows` rows. Returns the row that grew, if there is one.
    #[inline(always)]
    pub fn advance(&mut self, rows: usize) -> Option<usize> {
        let Self { board, outline, .. } = self;
        for row in (0..rows.min(MAX_ROWS)).rev() {
            if board[row] < outline[row] && (row == 0 || board[row] < board[row - 1]) {
                board[row] += 1;
                return Some(row);
            }
            board[row] = 0;
        }
        None
    }

    /// The header of a table, if the memory has room for one.
    pub fn of(mut memory: &mut [u8]) -> Option<&mut Self> {
        carve_one(&mut memory)
    }
}

/// The number of boards that fit inside this one, the empty one included; `usize::MAX` if that is too many to count.
#[inline(never)]
pub(crate) fn count_boards(rows: &Rows) -> usize {
    // For each height, the ways to fill the columns so far with the last one that high.
    let mut ways = [0usize; MAX_ROWS + 1];
    ways[0] = 1;
    for column in (0..rows[0]).rev() {
        let mut no_higher = 0usize;
        for way in ways.iter_mut().take(1 + rows.iter().take_while(|&&row| row > column).count()) {
            no_higher = no_higher.saturating_add(*way);
            *way = no_higher;
        }
    }
    ways.into_iter().fold(0, usize::saturating_add)
}

pub(crate) struct Ranks<'m> {
    pub height: usize,
    stride: usize,
    counts: &'m [usize],
}

impl<'m> Ranks<'m> {
    /// Opens a table for `content` that covers `board`, starting it anew if the one there does not.
    /// The caller sets `Header::content` once all of it fits.
    pub fn open(memory: &mut &'m mut [u8], content: Content, board: &Rows) -> Option<(&'m mut Header, Self)> {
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
        Some((header, Self { height, stride, counts }))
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

    /// The rows from `first` on that have this rank among the ways to fill them. From row 0, that is a board.
    pub fn tail(&self, first: usize, mut rank: usize) -> Rows {
        let mut board = [0; MAX_ROWS];
        let mut length = self.stride - 2;
        for (row, slot) in board.iter_mut().enumerate().take(self.height).skip(first) {
            while self.shorter(row, length) > rank {
                length -= 1;
            }
            rank -= self.shorter(row, length);
            *slot = length as u8;
        }
        board
    }
}
