//! Chomp's const table: a nimber for each board inside one bar, in the sweep's order of ranks.

use super::{Bite, Board};
use crate::rules::Nimber;

mod built {
    include!(concat!(env!("OUT_DIR"), "/chomp.rs"));
}

/// The nimber of a Chomp board; `None` outside the table.
pub const fn chomp(board: Board) -> Option<Nimber> {
    match place_chomp(board, &mut [0; built::CHOMP_RANKS.len()]) {
        Some((rank, _)) if rank < built::CHOMP.len() => {
            Some(Nimber::new(built::CHOMP[rank] as u64))
        }
        _ => None,
    }
}

/// A winning move in normal play: `Some(None)` if the board is lost, `None` outside the table.
pub const fn chomp_winning_move(board: Board) -> Option<Option<Bite>> {
    chomp_bite(board, None, None)
}

/// The next bite that changes the nimber by the nim-sum `change`, or that wins if none is given.
pub(crate) const fn chomp_bite(
    board: Board,
    mut after: Option<Bite>,
    change: Option<Nimber>,
) -> Option<Option<Bite>> {
    let mut rows = [0; built::CHOMP_RANKS.len()];
    let Some((mut rank, is_turned)) = place_chomp(board, &mut rows) else { return None };
    let target = match change {
        Some(change) if rank < built::CHOMP.len() => built::CHOMP[rank] as u64 ^ change.get(),
        _ => 0,
    };
    let (whole, mut column) = (rank, 0);
    while let Some(&width) = rows.first()
        && column < width
    {
        // Going up a column, each bite takes one more row than the last.
        let mut row = rows.len();
        while row > 0 {
            row -= 1;
            if column < rows[row] {
                rank -= chomp_offset(row, rows[row]) - chomp_offset(row, column);
                if 0 < rank && rank < built::CHOMP.len() && built::CHOMP[rank] as u64 == target {
                    let (row, column) =
                        if is_turned { (column, row as u8) } else { (row as u8, column) };
                    match after {
                        None => return Some(Some(Bite { row, column })),
                        Some(last) if last.row == row && last.column == column => after = None,
                        Some(_) => {}
                    }
                }
            }
        }
        (rank, column) = (whole, column + 1);
    }
    Some(None)
}

type ChompRows = [u8; built::CHOMP_RANKS.len()];

/// What a row adds to a board's rank; a row too long for the table takes the rank past its end.
const fn chomp_offset(row: usize, length: u8) -> usize {
    if row < built::CHOMP_RANKS.len() && (length as usize) < built::CHOMP_RANKS[row].len() {
        built::CHOMP_RANKS[row][length as usize] as usize
    } else {
        built::CHOMP.len()
    }
}

/// The board's rank as the table holds it, and whether that is turned. It writes the board's rows
/// into zeros: to return them would make a Cortex-M0 link `memcpy`.
const fn place_chomp(board: Board, rows: &mut ChompRows) -> Option<(usize, bool)> {
    let Some(offsets) = built::CHOMP_RANKS.first() else { return None };
    let most_steps = offsets.len() - 1 + built::CHOMP_RANKS.len();
    if board.path().unbounded_shr(most_steps as u32) != 0 {
        return None;
    }
    let is_turned = board.height() as usize > built::CHOMP_RANKS.len();
    let board = if is_turned { board.transposed() } else { board };
    let (mut path, mut row, mut length, mut rank) = (board.path(), board.height() as usize, 0, 0);
    while path != 0 {
        if path & 1 == 0 {
            length += 1;
        } else {
            row -= 1;
            rank += chomp_offset(row, length);
            if row >= rows.len() || rank >= built::CHOMP.len() {
                return None;
            }
            rows[row] = length;
        }
        path >>= 1;
    }
    Some((rank, is_turned))
}
