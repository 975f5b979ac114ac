//! Dense ranks for the Chomp boards that fit inside a given one.
//!
//! Boards are ordered by their first row, then their second, and so on, so every move lowers the
//! rank. Rank 0 is the empty board, which is no position; rank 1 is the poisoned square alone.
//!
//! A board's rank is the number of boards before it, which is a sum over its rows: those that have
//! the same rows above, and are shorter in this one. Inside 2x2, rows 2, 1 come after the three
//! boards with a shorter first row (empty; 1; 1, 1) and the one with a shorter second row (2), so
//! their rank is 4.

use crate::rules::memory::{Word, carve};

/// Boards are turned to have no more rows than columns, and the two add up to at most 64.
pub(crate) const MAX_ROWS: usize = 32;

/// Row lengths from the poisoned row on, then zeros.
pub(crate) type Rows = [u8; MAX_ROWS];

/// Steps `board` to the next way to fill its first `rows` rows inside `outline`, and returns the
/// row that grew. After the last way there is none, and those rows are empty again.
#[inline]
pub(super) fn advance(board: &mut Rows, outline: &Rows, rows: usize) -> Option<usize> {
    for row in (0..rows.min(MAX_ROWS)).rev() {
        if board[row] < outline[row] && (row == 0 || board[row] < board[row - 1]) {
            board[row] += 1;
            return Some(row);
        }
        board[row] = 0;
    }
    None
}

/// The number of boards that fit inside this one, the empty one included. It saturates.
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

/// The rows of an outline's counts, and the counts in each: for every length up to one past the
/// longest.
fn shape(outline: &Rows) -> (usize, usize) {
    (outline.iter().take_while(|&&row| row > 0).count(), usize::from(outline[0]) + 2)
}

/// The words that [`Ranks::open`] carves.
pub(super) fn counts_in(outline: &Rows) -> usize {
    let (height, stride) = shape(outline);
    height * stride
}

/// Turns the boards inside an outline into ranks, and back.
#[derive(Clone, Copy)]
pub(crate) struct Ranks<'m, W> {
    pub height: usize,
    stride: usize,
    /// [`shorter`](Self::shorter), row by row.
    counts: &'m [W],
}

impl<'m, W: Word> Ranks<'m, W> {
    /// Carves the counts, and works them out if the outline is new. `None` if they do not fit, or
    /// if the boards are too many to count in a word.
    pub fn open(memory: &mut &'m mut [u8], outline: &Rows, is_new: bool) -> Option<Self> {
        let (height, stride) = shape(outline);
        let counts: &mut [W] = carve(memory, height * stride)?;
        if is_new {
            for row in (0..height).rev() {
                let mut count = 0usize;
                for length in 0..stride {
                    counts[row * stride + length] = W::new(count.min(W::MAX));
                    if length <= usize::from(outline[row]) {
                        let tails = counts.get((row + 1) * stride + length + 1);
                        count = count.saturating_add(tails.map_or(1, |tails| tails.get()));
                    }
                }
            }
        }
        Some(Self { height, stride, counts }).filter(|ranks| ranks.total() < W::MAX)
    }

    /// In how many ways the rows from `row` on can be filled with `row` shorter than `length`.
    /// A board's rank is the sum of this over its rows.
    #[inline]
    pub fn shorter(&self, row: usize, length: usize) -> usize {
        self.counts[row * self.stride + length].get()
    }

    /// [`shorter`](Self::shorter) for each length.
    #[inline]
    pub fn row(&self, row: usize) -> &[W] {
        &self.counts[row * self.stride..]
    }

    /// In how many ways the rows below `row` can be filled when it has this length.
    #[inline]
    pub fn tails(&self, row: usize, length: usize) -> usize {
        if row + 1 < self.height { self.shorter(row + 1, length + 1) } else { 1 }
    }

    /// The number of boards.
    pub fn total(&self) -> usize {
        self.shorter(0, self.stride - 1)
    }

    pub fn rank(&self, board: &Rows) -> usize {
        (0..self.height).map(|row| self.shorter(row, board[row].into())).sum()
    }

    /// The rows from `first` on that have this rank among the ways to fill them. From row 0, that
    /// is a board.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(lengths: &[u8]) -> Rows {
        core::array::from_fn(|row| lengths.get(row).copied().unwrap_or(0))
    }

    #[test]
    fn ranks_count_the_boards_in_order() {
        let (outline, mut memory) = (rows(&[5, 3, 3, 1]), [0; 512]);
        let ranks = Ranks::<usize>::open(&mut &mut memory[..], &outline, true).unwrap();
        let mut board = rows(&[]);
        for rank in 0..ranks.total() {
            assert_eq!((ranks.rank(&board), ranks.tail(0, rank)), (rank, board));
            assert_eq!(advance(&mut board, &outline, 4).is_none(), rank + 1 == ranks.total());
        }
        assert_eq!(count_boards(&outline), ranks.total());
    }

    #[test]
    fn a_bar_has_a_binomial_number_of_boards() {
        assert_eq!(count_boards(&rows(&[8; 6])), 3003);
    }

    #[test]
    fn boards_too_many_for_a_narrow_word_are_refused() {
        // C(36, 18) is about twice 2^32.
        let (outline, mut memory) = (rows(&[18; 18]), [0; 4096]);
        assert!(
            Ranks::<crate::rules::memory::NarrowWord>::open(&mut &mut memory[..], &outline, true)
                .is_none()
        );
    }
}
