//! The bites in an outline's last few columns, which are looked up and not carried in sets.
//!
//! A row needs a set for each way to fill the rows below it, and most of those ways reach into the
//! last columns: in a square bar, each column more doubles them. So sets are kept only for rows up
//! to a `width`. A longer row is *far*. Its bites are those of the row cut to that width, whose
//! set is there already, and one in each later column, whose nimber is in the table.
//!
//! While only the rows under the far ones change, each such bite lowers the rank by a constant.

use super::rank::{Ranks, Rows};
use crate::rules::memory::Word;
use bytemuck::{Pod, Zeroable};

/// Sets up to this size are not worth any lookups.
const CHEAP_BYTES: u64 = 4 << 20;

/// The width for which `bytes_of_sets` is at most `room`, and about a byte a board if that can be
/// had. `None` if even the `narrowest` does not fit.
pub(super) fn kept_width(
    (narrowest, widest): (u8, u8),
    boards: usize,
    room: usize,
    bytes_of_sets: impl Fn(u8) -> usize,
) -> Option<u8> {
    (narrowest..=widest).rev().find(|&width| {
        let bytes = bytes_of_sets(width);
        let is_last = || width == narrowest || bytes_of_sets(width - 1) > bytes - bytes / 16;
        bytes <= room && (bytes <= boards || bytes as u64 <= CHEAP_BYTES || is_last())
    })
}

/// The squares whose bites are looked up.
pub(super) fn count_bites(outline: &Rows, width: u8) -> usize {
    outline.iter().map(|&row| usize::from(row.saturating_sub(width + 1))).sum()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FarBite {
    /// How much it lowers the rank by what it takes from the upper rows.
    pub drop: usize,
    /// It takes nothing from the lower rows of the first so many boards of a block.
    pub spared: usize,
}

/// Lists the bites of a board whose rows from `upper_rows` on are empty, from the last column back.
/// Returns how many there are.
pub(super) fn list_bites(
    bites: &mut [FarBite],
    board: &Rows,
    (upper_rows, width): (usize, u8),
    ranks: &Ranks<'_, impl Word>,
) -> usize {
    let mut count = 0;
    for column in (usize::from(width) + 1..board[0].into()).rev() {
        let (mut drop, spared) = (0, ranks.tails(upper_rows - 1, column));
        // Going up a column, each bite takes one more row than the last.
        for row in (0..upper_rows).rev().filter(|&row| usize::from(board[row]) > column) {
            drop += ranks.shorter(row, board[row].into()) - ranks.shorter(row, column);
            bites[count] = FarBite { drop, spared };
            count += 1;
        }
    }
    count
}
