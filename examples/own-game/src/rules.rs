//! No Repeats: take one to four counters from a board, but not the number last taken from that
//! board.

use grundy::Game;
use grundy::play::{Cell, OnCells};

/// The counters left, and the number last taken here: 0 before the first move.
pub type Board = (u8, u8);
/// The boards in play.
pub type Boards = [Board; 3];
/// Which board, and how many counters.
pub type Take = (u8, u8);

/// The first player wins this.
pub const START: Boards = [(7, 0), (11, 0), (13, 0)];

const EMPTY: Board = (0, 0);

/// A ban on more counters than are left bans nothing.
pub const fn simplified((left, last): Board) -> Board {
    (left, if last > left { 0 } else { last })
}

/// The rules.
pub struct NoRepeats;

impl Game for NoRepeats {
    type Position = Boards;
    type Move = Take;

    fn next_move(&self, boards: Boards, after: Option<Take>) -> Option<Take> {
        let (mut index, mut take) = after.unwrap_or((0, 0));
        loop {
            (index, take) = if take < 4 { (index, take + 1) } else { (index + 1, 1) };
            let (left, last) = *boards.get(usize::from(index))?;
            if take <= left && take != last {
                return Some((index, take));
            }
        }
    }

    // One copy of this takes less flash than one at each call.
    #[inline(never)]
    fn play(&self, mut boards: Boards, (index, take): Take) -> Boards {
        if let Some(board) = boards.get_mut(usize::from(index)) {
            *board = (board.0 - take, take);
        }
        boards
    }

    fn split(&self, mut boards: Boards) -> Option<(Boards, Boards)> {
        let mut in_play = boards.iter_mut().filter(|(left, _)| *left > 0);
        let (first, _second) = (in_play.next()?, in_play.next()?);
        let part = [core::mem::replace(first, EMPTY), EMPTY, EMPTY];
        Some((part, boards))
    }

    /// Sorted by hand, which takes a kilobyte less flash than `sort_unstable`.
    fn canonical(&self, [a, b, c]: Boards) -> Boards {
        let in_order = |a: Board, b: Board| if a <= b { (a, b) } else { (b, a) };
        let (a, b) = in_order(simplified(a), simplified(b));
        let (b, c) = in_order(b, simplified(c));
        let (a, b) = in_order(a, b);
        [a, b, c]
    }
}

/// Each board is a row of counters, which are taken from its right end.
impl OnCells for NoRepeats {
    fn cells_taken(&self, boards: Boards, (row, take): Take) -> impl Iterator<Item = Cell> {
        let left = boards.get(usize::from(row)).map_or(0, |board| board.0);
        (left - take..left).map(move |column| Cell { row, column })
    }
}
