//! Cram: place a domino, either way round, on two free cells.
//!
//! The rules hold the board's size, of at most 64 cells, and a position holds which are free.
//! Nimbers come from a search that solves each connected piece on its own.
//!
//! ```
//! use grundy::Solver;
//! use grundy::games::cram::Cram;
//!
//! let cram = Cram::new(4, 5)?;
//! let mut memory = [0; 16384];
//! assert_eq!(Solver::new(cram, &mut memory).nimber(cram.empty())?.get(), 2);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

use super::grid::Grid;
use crate::pack::pack_fields;
use crate::{Error, Game, Invalid, Nimber, Pack};
use static_assertions::assert_eq_size;

/// The rules of Cram on a board of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cram(pub(crate) Grid);

/// The free cells.
///
/// It packs as a `u64` with bit `row * stride + column` set for each. The stride is 8 if the board
/// has at most 8 rows and 8 columns, and the number of columns otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board(pub(crate) u64);

assert_eq_size!(Board, u64);

impl Pack for Board {
    type Bytes = [u8; 8];

    #[inline(always)]
    fn pack(self) -> [u8; 8] {
        self.0.pack()
    }

    #[inline(always)]
    fn unpack(bytes: [u8; 8]) -> Option<Self> {
        u64::unpack(bytes).map(Self)
    }
}

/// A move: the domino's top left cell, counted from 0, and its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Domino {
    /// The row of its top cell.
    pub row: u8,
    /// The column of its left cell.
    pub column: u8,
    /// Whether its other cell is below, rather than to the right.
    pub vertical: bool,
}

pack_fields!(Domino { row: u8, column: u8, vertical: bool });

impl Cram {
    /// The rules for a board of this size.
    ///
    /// # Errors
    /// If it has no cells, or more than 64.
    pub const fn new(rows: u8, columns: u8) -> Result<Self, Invalid> {
        match rows as u16 * columns as u16 {
            0 => Err(Invalid::EmptyBoard),
            65.. => Err(Invalid::CramTooLarge),
            _ => Ok(Self(Grid::new(rows, columns))),
        }
    }

    /// The number of rows.
    pub const fn rows(&self) -> u8 {
        self.0.rows
    }

    /// The number of columns.
    pub const fn columns(&self) -> u8 {
        self.0.columns
    }

    /// The board with every cell free.
    pub const fn empty(&self) -> Board {
        let (mut cells, mut row) = (0, 0);
        while row < self.0.rows {
            cells |= u64::MAX >> (64 - self.0.columns) << self.0.cell(row, 0);
            row += 1;
        }
        Board(cells)
    }

    /// The board with one more cell covered, to make a shape.
    ///
    /// # Errors
    /// If the cell is outside the board.
    pub const fn cover(&self, board: Board, row: u8, column: u8) -> Result<Board, Invalid> {
        if row < self.0.rows && column < self.0.columns {
            Ok(Board(board.0 & !(1 << self.0.cell(row, column))))
        } else {
            Err(Invalid::OffBoard)
        }
    }

    /// Whether a cell is on the board and free.
    pub const fn is_free(&self, board: Board, row: u8, column: u8) -> bool {
        row < self.0.rows && column < self.0.columns && board.0 >> self.0.cell(row, column) & 1 == 1
    }

    /// The first cells of the dominoes that fit: those that lie flat, and those that stand.
    #[inline(always)]
    fn dominoes(&self, cells: u64) -> (u64, u64) {
        (cells & self.0.left(cells), cells & self.0.up(cells))
    }

    /// Drops cells that change nothing: lone ones, and all but one of the dead ends at any cell.
    #[inline(always)]
    fn essential(&self, cells: u64) -> u64 {
        let grid = &self.0;
        let [a, b, c, d] = [grid.right(cells), grid.left(cells), grid.down(cells), grid.up(cells)];
        let cells = cells & (a | b | c | d);
        let ends = cells & !((a & b) | (c & d) | ((a | b) & (c | d)));
        let [west, east, north, south] =
            [grid.right(ends), grid.left(ends), grid.down(ends), grid.up(ends)].map(|hubs| hubs & cells);
        cells & !(grid.right(east & west) | grid.up(north & (west | east)) | grid.down(south & (west | east | north)))
    }
}

impl Game for Cram {
    type Position = Board;
    type Move = Domino;

    const PRUNE: bool = true;

    #[inline(always)]
    fn next_move(&self, board: Board, after: Option<Domino>) -> Option<Domino> {
        let (mut flat, mut standing) = self.dominoes(board.0);
        if let Some(Domino { row, column, vertical }) = after {
            let later = (u64::MAX - 1).wrapping_shl(self.0.cell(row, column));
            (flat, standing) = if vertical { (0, standing & later) } else { (flat & later, standing) };
        }
        let places = if flat != 0 { flat } else { standing };
        let (row, column) = self.0.row_and_column(places.trailing_zeros());
        (places != 0).then_some(Domino { row: row as u8, column: column as u8, vertical: flat == 0 })
    }

    #[inline(always)]
    fn play(&self, board: Board, domino: Domino) -> Board {
        let first = 1u64.wrapping_shl(self.0.cell(domino.row, domino.column));
        Board(board.0 & !(first | if domino.vertical { self.0.down(first) } else { first << 1 }))
    }

    #[inline(always)]
    fn check(&self, board: Board) -> Result<(), Error> {
        if board.0 & !self.0.area == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    #[inline(always)]
    fn split(&self, board: Board) -> Option<(Board, Board)> {
        let cells = board.0 & self.0.neighbours(board.0);
        let piece = self.0.first_piece(cells);
        (piece != cells).then_some((Board(piece), Board(cells ^ piece)))
    }

    #[inline(always)]
    fn canonical(&self, board: Board) -> Board {
        let cells = self.essential(board.0);
        Board(if cells == 0 { 0 } else { self.0.least_image(cells) })
    }

    #[inline(always)]
    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        let cells = board.0 & self.0.neighbours(board.0);
        if cells.count_ones() < 4 {
            return Some(Nimber::new((cells != 0).into()));
        }
        // The second player mirrors every move if a half turn maps the shape to itself, and no
        // domino to one that overlaps it. Turning about a corner of cells guarantees the latter.
        let (first, last) = (cells.trailing_zeros(), 63 - cells.leading_zeros());
        if cells.reverse_bits() >> (63 - last) != cells >> first {
            return None;
        }
        let (start, end) = (self.0.row_and_column(first), self.0.row_and_column(last));
        let (row_twice, column_twice) = (start.0 + end.0, start.1 + end.1);
        let is_free = |row: u32, column: u32| cells >> self.0.cell(row as u8, column as u8) & 1 == 1;
        let centre_is_safe = (row_twice % 2 == 1 && column_twice % 2 == 1) || !is_free(row_twice / 2, column_twice / 2);
        // Equal bits could also be a shape whose image wraps around the edge of the board.
        let is_true_turn = 2 * self.0.coordinate_sums(cells).1 == column_twice * cells.count_ones();
        (centre_is_safe && is_true_turn).then_some(Nimber::ZERO)
    }

    /// Large pieces are hard, and more so with holes, which take two cuts to open.
    #[inline(always)]
    fn part_cost(&self, part: Board) -> u32 {
        let (flat, standing) = self.dominoes(part.0);
        let cells = part.0.count_ones();
        let squares = (flat & self.0.up(flat)).count_ones();
        let holes = (flat.count_ones() + standing.count_ones() + 1).saturating_sub(cells + squares);
        cells * (10 * cells + 24 * holes)
    }

    /// A domino near the centre of the free cells cuts them soonest.
    #[inline(always)]
    fn move_cost(&self, board: Board, domino: Domino) -> u32 {
        let (cells, (rows, columns)) = (board.0.count_ones(), self.0.coordinate_sums(board.0));
        let offset = |place: u8, is_long: bool, sum: u32| {
            ((2 * u32::from(place) + u32::from(is_long)) * cells).abs_diff(2 * sum)
        };
        6 * (offset(domino.row, domino.vertical, rows) + offset(domino.column, !domino.vertical, columns))
    }
}
