//! Cram as text: `cram 5x7`, or `cram ..x/.../...`.
//!
//! A drawn board of more than 64 cells is played as a [`Shape`].

mod read;
#[cfg(target_has_atomic = "64")]
mod search;
mod shape;

use crate::desktop::notation::Listing;
use crate::desktop::notation::layout::{draw_grid, join, text};
use crate::desktop::notation::move_words::{MoveWords, from_one};
use crate::desktop::position::{Notation, Pieces, Position};
use crate::desktop::solver::{
    Engine,
    shared::{pruned, pruned_slowly},
};
use crate::rules::Game;
use crate::rules::games::cram::{Board, Cram, Domino};
use alloc::{boxed::Box, rc::Rc};
use core::fmt::{self, Formatter};
use shape::Shape;

pub const LISTINGS: &[Listing] = &[Listing::new(
    ["cram", "cram ..x/.../...", "Cover two free cells side by side with a domino."],
    read::board,
)];

impl Position {
    /// A board of the typed game, for the [notation's solver](crate::notation::Solver), whose search
    /// of Cram is several times as fast. Boards of one size share its table.
    ///
    /// ```
    /// use grundy::games::cram::Cram;
    /// use grundy::notation::{Position, Solver};
    ///
    /// let (cram, mut solver) = (Cram::new(4, 5)?, Solver::new(1 << 24));
    /// solver.set_position(Position::of_cram(&cram, cram.empty()));
    /// assert_eq!(solver.nimber()?.get(), 2);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    pub fn of_cram(cram: &Cram, board: Board) -> Self {
        let mut text = alloc::string::String::from("cram");
        for row in 0..cram.rows() {
            text.push(if row == 0 { ' ' } else { '/' });
            text.extend(
                (0..cram.columns()).map(|at| if cram.is_free(board, row, at) { '.' } else { 'x' }),
            );
        }
        text.parse().expect("every board of the typed game can be drawn")
    }
}

/// A row and a column, from 0.
type Cell = [u16; 2];

/// A board of either kind, as text sees it.
struct Drawing<'a> {
    rows: u16,
    columns: u16,
    is_free: &'a dyn Fn(Cell) -> bool,
}

impl Drawing<'_> {
    fn letter(&self, cell: Cell) -> char {
        if (self.is_free)(cell) { '.' } else { 'x' }
    }

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cells = |row| (0..self.columns).map(move |column| [row, column]);
        f.write_str("cram ")?;
        if (0..self.rows).flat_map(cells).all(self.is_free) {
            return write!(f, "{}x{}", self.rows, self.columns);
        }
        let row = |row| text(move |f| join(f, "", cells(row).map(|cell| self.letter(cell))));
        join(f, "/", (0..self.rows).map(row))
    }

    fn draw(&self, f: &mut Formatter<'_>) -> fmt::Result {
        draw_grid(f, (self.rows, self.columns), |row, column| Some(self.letter([row, column])))
    }
}

fn write_cover(f: &mut Formatter<'_>, cells: [Cell; 2]) -> fmt::Result {
    let [[a, b], [c, d]] = cells.map(|cell| cell.map(|line| line + 1));
    write!(f, "cover row {a}, column {b} and row {c}, column {d}")
}

/// The two cells of a move, in reading order.
fn read_cover(words: &MoveWords) -> Option<[Cell; 2]> {
    let [a, b, c, d] = words.rows_and_columns()?.map(from_one::<u16>);
    let (first, second) = ([a?, b?], [c?, d?]);
    Some([first.min(second), first.max(second)])
}

fn show_board(
    part: &Pieces<'_, Cram>,
    show: impl FnOnce(Drawing<'_>) -> fmt::Result,
) -> fmt::Result {
    let cram = part.rules;
    let is_free = &|[row, column]: Cell| cram.is_free(part.position, row as u8, column as u8);
    show(Drawing { rows: cram.rows().into(), columns: cram.columns().into(), is_free })
}

impl Notation for Cram {
    type Position = Board;
    type Move = Domino;

    fn game(&self) -> impl Game<Position = Board, Move = Domino> {
        *self
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        show_board(part, |drawing| drawing.write(f))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        _: &Pieces<'_, Self>,
        (_, domino): (usize, Domino),
    ) -> fmt::Result {
        let (row, column) = (u16::from(domino.row), u16::from(domino.column));
        let other = if domino.vertical { [row + 1, column] } else { [row, column + 1] };
        write_cover(f, [[row, column], other])
    }

    fn read_move(words: MoveWords, _: &Pieces<'_, Self>) -> Option<(usize, Domino)> {
        let [[row, column], [other_row, other_column]] = read_cover(&words)?;
        let vertical = match (other_row - row, other_column.checked_sub(column)?) {
            (0, 1) => false,
            (1, 0) => true,
            _ => return None,
        };
        Some((0, Domino { row: row.try_into().ok()?, column: column.try_into().ok()?, vertical }))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        show_board(part, |drawing| drawing.draw(f))
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        #[cfg(target_has_atomic = "64")]
        if limit >= search::LEAST_BYTES {
            return Some(Box::new(search::CramEngine::new(*self, limit)));
        }
        pruned_slowly(self, limit)
    }
}

fn show_shape(
    part: &Pieces<'_, Shape>,
    show: impl FnOnce(Drawing<'_>) -> fmt::Result,
) -> fmt::Result {
    let (shape, free) = (part.rules, part.position);
    let is_free =
        &|[row, column]: Cell| shape.cell(row, column).is_some_and(|cell| free >> cell & 1 == 1);
    show(Drawing { rows: shape.rows, columns: shape.columns, is_free })
}

impl Notation for Shape {
    type Position = u64;
    type Move = (u8, u8);

    fn game(&self) -> impl Game<Position = u64, Move = (u8, u8)> {
        self
    }

    fn engine(self: Rc<Self>, limit: usize) -> Option<Box<dyn Engine>> {
        pruned(self, limit)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        show_shape(part, |drawing| drawing.write(f))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (_, cells): (usize, (u8, u8)),
    ) -> fmt::Result {
        write_cover(f, [cells.0, cells.1].map(|cell| part.rules.places[usize::from(cell)]))
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, (u8, u8))> {
        let [first, second] = read_cover(&words)?.map(|[row, column]| part.rules.cell(row, column));
        Some((0, (first?, second?)))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        show_shape(part, |drawing| drawing.draw(f))
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}
