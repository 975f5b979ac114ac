//! Cram as text: `cram 5x7`, or `cram ..x/.../...`.
//!
//! It has two entries in the list of games, since a drawn board of more than 64 cells is played as
//! a [`Shape`].

mod read;
#[cfg(not(target_os = "none"))]
mod search;
mod shape;

use crate::Game;
use crate::desktop::notation::layout::{draw_grid, join, text};
use crate::desktop::notation::move_words::{MoveWords, from_one};
use crate::desktop::notation::{Listing, Notation, ParseError, Pieces, Reader};
use crate::games::cram::grid::Grid;
use crate::games::cram::{Board, Cram, Domino};
use core::fmt::{self, Formatter};
use shape::Shape;

const LISTING: Listing =
    Listing::new("cram", "cram ..x/.../...", "Cover two free cells side by side with a domino.");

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
        write!(f, "{} ", LISTING.name())?;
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

fn stored<T: bytemuck::Pod>(words: &[u64]) -> Option<&T> {
    bytemuck::try_from_bytes(bytemuck::cast_slice(words)).ok()
}

pub(crate) struct CramNotation;

impl CramNotation {
    fn show(part: &Pieces<'_, Self>, show: impl FnOnce(Drawing<'_>) -> fmt::Result) -> fmt::Result {
        let cram = Cram(*part.rules);
        let is_free = &|[row, column]: Cell| cram.is_free(part.position, row as u8, column as u8);
        show(Drawing { rows: cram.rows().into(), columns: cram.columns().into(), is_free })
    }
}

impl Notation for CramNotation {
    type Variant = ();
    type Rules<'a> = &'a Grid;
    type Position = Board;
    type Move = Domino;

    const NAMES: &'static [((), Listing)] = &[((), LISTING)];

    fn rules((): (), words: &[u64]) -> Option<&Grid> {
        stored(words)
    }

    fn game(grid: Self::Rules<'_>) -> impl Game<Position = Board, Move = Domino> {
        Cram(*grid)
    }

    fn read((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        read::board(reader)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        Self::show(part, |drawing| drawing.write(f))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        _: &Pieces<'_, Self>,
        _: usize,
        domino: Domino,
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
        Self::show(part, |drawing| drawing.draw(f))
    }

    #[cfg(not(target_os = "none"))]
    fn search(
        grid: Self::Rules<'_>,
        search: &mut crate::desktop::any::OwnSearch<'_, Board>,
        budget: &mut u32,
    ) -> Option<crate::desktop::any::Searched<Domino>> {
        let cram = Cram(*grid);
        search::suits(&cram, search.memory.len()).then(|| search::step(&cram, search, budget))
    }
}

pub(crate) struct ShapeNotation;

impl ShapeNotation {
    fn show(part: &Pieces<'_, Self>, show: impl FnOnce(Drawing<'_>) -> fmt::Result) -> fmt::Result {
        let (shape, free) = (part.rules, part.position);
        let is_free = &|[row, column]: Cell| {
            shape.cell(row, column).is_some_and(|cell| free >> cell & 1 == 1)
        };
        show(Drawing { rows: shape.rows, columns: shape.columns, is_free })
    }
}

impl Notation for ShapeNotation {
    type Variant = ();
    type Rules<'a> = &'a Shape;
    type Position = u64;
    type Move = (u8, u8);

    const NAMES: &'static [((), Listing)] = CramNotation::NAMES;
    const IS_LISTED: bool = false;

    fn rules((): (), words: &[u64]) -> Option<&Shape> {
        stored(words)
    }

    fn game(shape: Self::Rules<'_>) -> impl Game<Position = u64, Move = (u8, u8)> {
        shape
    }

    fn read((): (), reader: &mut Reader<'_, '_>) -> Result<(), ParseError> {
        read::board(reader)
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        Self::show(part, |drawing| drawing.write(f))
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        _: usize,
        cells: (u8, u8),
    ) -> fmt::Result {
        write_cover(f, [cells.0, cells.1].map(|cell| part.rules.places()[usize::from(cell)]))
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, (u8, u8))> {
        let [first, second] = read_cover(&words)?.map(|[row, column]| part.rules.cell(row, column));
        Some((0, (first?, second?)))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        Self::show(part, |drawing| drawing.draw(f))
    }

    fn rejoin(first: u64, second: u64) -> Option<u64> {
        Some(first | second)
    }
}
