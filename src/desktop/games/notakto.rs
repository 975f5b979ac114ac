//! Notakto as text: `notakto .../.x./... x../.../...`. Each board is a piece.

use crate::desktop::notation::cells::{self, Cell};
use crate::desktop::notation::layout::{draw_grid, join, text};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::move_words::{Label, MoveWords, from_one};
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::{Listing, ParseError, Reader};
use crate::desktop::position::{Notation, Part, Pieces};
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::games::notakto::{Board, Mark, Notakto, table};
use crate::rules::{Convention, Game};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

pub const LISTINGS: &[Listing] = &[Listing::new(
    [
        "notakto",
        "notakto .../.x./... x../.../...",
        "Put an x on a 3x3 board that has no line of three.",
    ],
    read,
)];

const A_BOARD: &str = "a board of three rows of three cells, as in .../.x./...";

fn read_board(scanner: &mut Scanner<'_>) -> Result<Board, ParseError> {
    let mut board = Board::EMPTY;
    for row in 0..3 {
        if row > 0 && scanner.eat("/|").is_none() {
            return Err(scanner.expected(A_BOARD));
        }
        scanner.mark();
        let (start, mut length) = (*scanner, 0u8);
        for cell in cells::read(scanner) {
            if cell == Cell::Marked {
                board = board.with_mark(row, length).unwrap_or(board);
            }
            length = length.saturating_add(1);
        }
        if length != 3 {
            return Err(if length == 0 { *scanner } else { start }.expected(A_BOARD));
        }
    }
    Ok(board)
}

fn letter(board: Board, row: u8, column: u8) -> char {
    if board.is_marked(row, column) { 'x' } else { '.' }
}

fn read(reader: &mut Reader<'_>) -> Result<Part, ParseError> {
    let mut boards = Vec::new();
    let mut ahead = reader.scanner;
    loop {
        while ahead.eat(SEPARATORS).is_some() {}
        if !boards.is_empty() && !cells::is_next(&ahead) {
            return reader.part(Notakto::<1>, boards);
        }
        boards.push([read_board(&mut ahead)?]);
        reader.scanner = ahead;
    }
}

impl Notation for Notakto<1> {
    type Position = [Board; 1];
    type Move = Mark;

    const CONVENTION: Convention = Convention::Misere;

    fn game(&self) -> impl Game<Position = [Board; 1], Move = Mark> {
        Self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        write!(f, "{}", part.name)?;
        part.iter().try_for_each(|[board]| {
            let row = |row| text(move |f| join(f, "", (0..3).map(|at| letter(board, row, at))));
            f.write_str(" ")?;
            join(f, "/", (0..3).map(row))
        })
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, mark): (usize, Mark),
    ) -> fmt::Result {
        f.write_str("mark ")?;
        if part.count() > 1 {
            write!(f, "board {}, ", index + 1)?;
        }
        write!(f, "row {}, column {}", mark.row + 1, mark.column + 1)
    }

    fn read_move(mut words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, Mark)> {
        let board = words.pick(&[Label::Board]).or_else(|| match words.numbers.len() {
            3 => words.pick(&[Label::Bare]),
            _ => (part.count() == 1).then_some(1),
        })?;
        let [row, column] = words.rows_and_columns()?.map(from_one);
        Some((from_one(board)?, Mark { board: 0, row: row?, column: column? }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.iter().zip(1u32..).try_for_each(|([board], number)| {
            writeln!(f, "  board {number}{}", if board.is_dead() { ": dead" } else { "" })?;
            draw_grid(f, (3, 3), |row, column| Some(letter(board, row as u8, column as u8)))
        })
    }

    fn quotient(&self) -> Option<&'static HeapQuotient<'static>> {
        Some(&table::TABLE)
    }

    fn place_in_quotient([board]: [Board; 1]) -> Option<u64> {
        Some(board.place() as u64)
    }
}
