//! Chomp as text: `chomp 4x7`, or the lengths of its rows, `chomp 5,5,3`.

use crate::desktop::notation::error::Cause;
use crate::desktop::notation::layout::{draw_grid, join};
use crate::desktop::notation::lists::{self, Gap, side};
use crate::desktop::notation::move_words::{MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::desktop::solver::{Engine, shared::swept};
use crate::rules::games::chomp::{Bite, Board, Chomp};
use crate::rules::{Game, Invalid};
use alloc::{boxed::Box, rc::Rc};
use arrayvec::ArrayVec;
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["chomp", "chomp 4x7", "Bite a square and all to its right and below, but never the first."],
    read,
)];

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    read_board(&mut reader.scanner).and_then(|board| reader.part(Chomp, [board]))
}

impl Notation for Chomp {
    type Position = Board;
    type Move = Bite;

    const HAS_MISERE_METHOD: bool = true;

    fn game(&self) -> impl Game<Position = Board, Move = Bite> {
        Self
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        swept(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let board = part.position;
        write!(f, "{} ", part.name)?;
        if board.height() > 1 && board.row(board.height() - 1) == board.width() {
            write!(f, "{}x{}", board.height(), board.width())
        } else {
            join(f, ",", board.rows())
        }
    }

    fn write_move(
        f: &mut Formatter<'_>,
        _: &Pieces<'_, Self>,
        (_, bite): (usize, Bite),
    ) -> fmt::Result {
        write!(f, "bite at row {}, column {}", bite.row + 1, bite.column + 1)
    }

    fn read_move(words: MoveWords, _: &Pieces<'_, Self>) -> Option<(usize, Bite)> {
        let [row, column] = words.rows_and_columns()?;
        Some((0, Bite { row: from_one(row)?, column: from_one(column)? }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        let board = part.position;
        draw_grid(f, (board.height().into(), board.width().into()), |row, column| {
            let is_poisoned = row + column == 0;
            (column < board.row(row as u8).into()).then_some(if is_poisoned { '!' } else { '#' })
        })
    }
}

fn read_board(scanner: &mut Scanner<'_>) -> Result<Board, ParseError> {
    let start = { *scanner }.mark();
    if let Some([rows, columns]) = lists::read_rectangle(scanner)? {
        return Board::rectangle(side(rows), side(columns))
            .map_err(|invalid| Cause::Invalid(invalid).at(start));
    }
    let (mut rows, mut last_two) = (ArrayVec::<u8, 64>::new(), [u64::MAX; 2]);
    let (mut rise, mut last_gap) = (None, Gap::Start);
    lists::read(scanner, Scanner::is_at_digit, &mut |scanner, gap| {
        let offset = scanner.offset();
        let row = scanner.number("a board, such as 4x7 or 5,5,3")?;
        (last_two, last_gap) = ([last_two[1], row], gap);
        rise = rise.or((last_two[0] < row).then_some(offset));
        rows.try_push(side(row)).or(Err(Cause::Invalid(Invalid::ChompTooLarge).at(offset)))
    })?;
    let (message, offset) = match (rows.len(), last_gap, rise) {
        (2, Gap::Space, None) => {
            ("ambiguous: write {0}x{1} for rows and columns, or {0},{1} for two rows", start)
        }
        (2, Gap::Space, Some(_)) => {
            ("ambiguous: write {0}x{1} for rows and columns, or {1},{0} for two rows", start)
        }
        (2, _, Some(rise)) => (
            "a Chomp row cannot be longer than the row before it; for a whole bar, write {0}x{1}",
            rise,
        ),
        _ => {
            return Board::from_rows(&rows)
                .map_err(|invalid| Cause::Invalid(invalid).at(rise.unwrap_or(start)));
        }
    };
    Err(Cause::with_numbers(message, last_two).at(offset))
}
