//! Chomp.

use super::bridge::Bridge;
use crate::game::Game;
use crate::status::Code::GRUNDY_BAD_POSITION;
use crate::status::Result;
use crate::types::{ChompMove, Move, Position};
use engine::games::chomp::{Bite, Board, Chomp};
use engine::tables;

/// The `variant` of the one game whose position is not its numbers as they are.
pub(crate) const BOARD: u16 = u16::MAX;

/// Chomp: bite off a square with all to its right and below, but never the poisoned top left one.
/// Rows + columns can be at most 64.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_chomp() -> Game {
    Game { variant: BOARD, ..Game::new(Chomp::KIND, 1, 1) }
}

pub(crate) fn board_of(position: &Position) -> Result<Board> {
    // SAFETY: all members are integers, which any bits are valid for.
    Board::from_rows(unsafe { &position.rows }).or(Err(GRUNDY_BAD_POSITION))
}

pub(crate) fn set_board(target: &mut Position, board: Board) {
    target.rows = core::array::from_fn(|row| board.row(row as u8));
}

impl Bridge for Chomp {
    unsafe fn from_game(_: &Game) -> Result<Self> {
        Ok(Self)
    }

    fn import(_: &Game, position: &Position) -> Result<Board> {
        board_of(position)
    }

    fn export(_: &Game, board: Board, target: &mut Position) -> Result {
        set_board(target, board);
        Ok(())
    }

    fn import_move(mv: &Move) -> Option<Bite> {
        // SAFETY: all members are integers, which any bits are valid for.
        let ChompMove { row, column } = unsafe { mv.chomp };
        Some(Bite { row: row.try_into().ok()?, column: column.try_into().ok()? })
    }

    fn export_move(bite: Bite) -> Move {
        Move { chomp: ChompMove { row: bite.row.into(), column: bite.column.into() } }
    }

    fn is_in_const_table(board: Board) -> bool {
        tables::chomp(board).is_some()
    }
}
