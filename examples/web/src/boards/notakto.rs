//! Each line is one board's nine cells in reading order, and a move is a board and a cell. As on a
//! toy, nothing is searched: misère play is by the quotient.

use super::{Board, Lines, Square, join, read_cells, write_cells};
use crate::link::SIZES;
use grundy::Lookup;
use grundy::games::notakto::{self, Mark, Notakto};

const BOARDS: usize = 5;
const CELLS: usize = 9;

type Boards = [notakto::Board; BOARDS];

pub struct NotaktoBoard;

impl Board for NotaktoBoard {
    type Rules = Lookup<Notakto<BOARDS>>;

    const LARGEST: [&'static str; SIZES] = [
        "ooooooooo.ooooooooo",
        "ooooooooo.ooooooooo.ooooooooo",
        "ooooooooo.ooooooooo.ooooooooo.ooooooooo",
        "ooooooooo.ooooooooo.ooooooooo.ooooooooo.ooooooooo",
    ];
    const STARTS: &'static str =
        "up to 5 boards of 9 free (o) or marked (x) cells, as in `ooooxoooo.ooooooooo`";
    const DEALT_PERCENT: usize = 75;

    fn rules() -> Self::Rules {
        Lookup(Notakto)
    }

    fn read(start: &str) -> Option<Lines> {
        read_cells(start, BOARDS).filter(|boards| boards[0].len() == CELLS)
    }

    fn write(lines: &Lines) -> String {
        join(lines.iter().map(|board| write_cells(board, 'o')), ".")
    }

    fn notation(lines: &Lines) -> String {
        let board = |cells: &Vec<bool>| join(cells.chunks(3).map(|row| write_cells(row, '.')), "/");
        format!("notakto {}", join(lines.iter().map(board), " "))
    }

    /// The boards that the game does not have are full, and so out of play.
    fn position(lines: &Lines) -> Option<Boards> {
        let mut boards = [notakto::Board::EMPTY; BOARDS];
        for (index, board) in boards.iter_mut().enumerate() {
            for cell in 0..CELLS as u8 {
                if !lines.get(index).is_some_and(|cells| cells[usize::from(cell)]) {
                    *board = board.with_mark(cell / 3, cell % 3).ok()?;
                }
            }
        }
        Some(boards)
    }

    fn holds(boards: Boards, [board, cell]: Square) -> bool {
        !boards[usize::from(board)].is_marked(cell / 3, cell % 3)
    }

    fn pressed(_: Boards, mark: Mark) -> Vec<Square> {
        vec![[mark.board, 3 * mark.row + mark.column]]
    }

    fn describe(Mark { board, row, column }: Mark) -> String {
        format!("mark board {}, row {}, column {}", board + 1, row + 1, column + 1)
    }
}
