//! The memory that finding a piece's nimber takes. A sweep's is exact; a search's is advice.

use super::rules::{Piece, Rules};
use crate::games::chomp;
use crate::games::heaps::HeapRules;
use crate::sweep::chomp_rank::{MAX_ROWS, count_boards};
use crate::{Game, tables};

/// Covers a sweep's header and its alignment.
const HEADER: u64 = 256;

pub(super) fn wythoff(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 || tables::wythoff(a, b).is_some() {
        return 0;
    }
    let (rows, columns) = (a.min(b).saturating_add(1), a.max(b));
    let cells = rows.saturating_mul((columns - rows / 2).saturating_add(2));
    cells.saturating_mul(2).saturating_add(rows.saturating_mul(rows.saturating_add(64))).saturating_add(HEADER)
}

pub(super) fn chomp(board: chomp::Board) -> u64 {
    let mut rows = [0; MAX_ROWS];
    chomp::Chomp.canonical(board).write_rows(&mut rows);
    let boards = count_boards(&rows) as u64;
    let cell = if board.rows().map(u32::from).sum::<u32>() > 256 { 2 } else { 1 };
    let ranks = (u64::from(board.height()) + 2) * (u64::from(board.width()) + 2) * size_of::<usize>() as u64;
    boards.saturating_mul(cell).saturating_add(ranks + HEADER)
}

pub(super) fn heap(rules: Option<HeapRules<'_>>, size: u64) -> u64 {
    /// Past this, only a period gives an answer in fair time, and these many heaps look for one.
    const SWEPT: u64 = 1 << 24;
    const PERIOD_SEARCH: u64 = 1 << 20;
    let heaps = match rules {
        Some(HeapRules::KAYLES | HeapRules::DAWSONS_CHESS | HeapRules::DAWSONS_KAYLES) => size.min(256),
        _ if size > SWEPT => PERIOD_SEARCH,
        _ => size,
    };
    2 * heaps + HEADER
}

/// A stack, and a cache that holds most of what a search of this many cells or vertices meets.
pub(super) fn search(set: u64) -> u64 {
    let size = u64::from(set.count_ones());
    16 * size * size + (16 << (size / 2).min(23)) + HEADER
}

/// The memory that a job takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Needs {
    /// With less, it may have no answer.
    pub least: u64,
    /// More would not make it faster.
    pub ample: u64,
}

impl Needs {
    /// Only the work tells how much a misère sum takes.
    pub const UNKNOWN: Self = Self { least: 0, ample: u64::MAX };

    /// For a piece of a part that needs `least`.
    pub fn of(piece: Piece<'_>, least: u64) -> Self {
        let ample = match piece.rules {
            Rules::Nim | Rules::Braces(_) => 0,
            // Rows to spare.
            Rules::Wythoff => least.saturating_mul(4),
            // A set of values for each board, and room for the neighbours of a board in a batch.
            Rules::Chomp => least.saturating_mul(64),
            // The index. A heap too large to be sure of a period may still be swept to its end.
            Rules::Heap(_) => (256 * least).max(u32::try_from(piece.state[0]).map_or(0, |size| 4 * u64::from(size))),
            Rules::Cram(_) | Rules::Shape(_) | Rules::NodeKayles(_) => 32 * least,
        };
        Self { least, ample }
    }

    pub fn plus(self, bytes: u64) -> Self {
        Self { least: self.least.saturating_add(bytes), ample: self.ample.saturating_add(bytes) }
    }
}
