//! No Repeats: take one to four counters from a board, but not the number last taken from that
//! board.

use grundy::{Game, Nimber};

/// The most counters that a move takes.
pub const MOST: u8 = 4;

/// The counters left, and the number last taken here: 0 before the first move.
pub type Board = (u8, u8);
/// The boards in play.
pub type Boards = [Board; 3];

const EMPTY: Board = (0, 0);

/// The rules.
pub struct NoRepeats {
    /// Looks up one board. It is a field since the build script runs these rules before there is a
    /// table.
    pub table: fn(Board) -> Option<Nimber>,
}

/// The position with only this board.
pub const fn alone(board: Board) -> Boards {
    [board, EMPTY, EMPTY]
}

impl Game for NoRepeats {
    type Position = Boards;
    /// Which board, and how many counters.
    type Move = (u8, u8);

    fn next_move(&self, boards: Boards, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        (0..).zip(boards).find_map(|(index, (left, last))| {
            (1..=left.min(MOST))
                .filter(|&take| take != last)
                .map(|take| (index, take))
                .find(|&mv| Some(mv) > after)
        })
    }

    fn play(&self, mut boards: Boards, (index, take): (u8, u8)) -> Boards {
        let board = &mut boards[usize::from(index)];
        *board = (board.0 - take, take);
        boards
    }

    fn split(&self, mut boards: Boards) -> Option<(Boards, Boards)> {
        let mut in_play = boards.iter_mut().filter(|(left, _)| *left > 0);
        let (first, _second) = (in_play.next()?, in_play.next()?);
        let part = alone(core::mem::replace(first, EMPTY));
        Some((part, boards))
    }

    fn canonical(&self, boards: Boards) -> Boards {
        // A ban on more counters than are left bans nothing.
        let mut boards = boards.map(|(left, last)| (left, if last > left { 0 } else { last }));
        boards.sort_unstable();
        boards
    }

    fn known_nimber(&self, boards: Boards) -> Option<Nimber> {
        boards.into_iter().try_fold(Nimber::ZERO, |sum, board| Some(sum ^ (self.table)(board)?))
    }
}
