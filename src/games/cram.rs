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
use crate::batch::{Batch, LANES, Parts, UNKNOWN};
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

    /// The first cells of the dominoes that fit and follow a move: those that lie flat, and those that stand.
    #[inline(always)]
    fn dominoes(&self, cells: u64, after: Option<Domino>) -> (u64, u64) {
        let (flat, standing) = (cells & self.0.left(cells), cells & self.0.up(cells));
        let Some(Domino { row, column, vertical }) = after else { return (flat, standing) };
        let later = (u64::MAX - 1).wrapping_shl(self.0.cell(row, column));
        if vertical { (0, standing & later) } else { (flat & later, standing) }
    }

    #[inline(always)]
    fn domino(&self, cell: u32, vertical: bool) -> Domino {
        let (row, column) = self.0.row_and_column(cell);
        Domino { row: row as u8, column: column as u8, vertical }
    }

    #[inline(always)]
    fn covered(&self, cells: u64, first: u64, vertical: bool) -> u64 {
        cells & !(first | if vertical { self.0.down(first) } else { first << 1 })
    }

    /// The canonical form, and whether a half turn leaves it as it is. It drops cells that change
    /// nothing: lone ones, and all but one of the dead ends at any cell.
    #[inline(always)]
    fn simplified(&self, cells: u64, is_square: bool) -> (u64, bool) {
        let grid = &self.0;
        let [a, b, c, d] = [grid.right(cells), grid.left(cells), grid.down(cells), grid.up(cells)];
        let cells = cells & (a | b | c | d);
        let ends = cells & !((a & b) | (c & d) | ((a | b) & (c | d)));
        let (across, along) = (grid.right(ends) | grid.left(ends), grid.down(ends));
        let doubled = grid.right(grid.right(ends) & grid.left(ends) & cells) | grid.up(along & across & cells);
        grid.least_image(cells & !(doubled | grid.down(grid.up(ends) & (across | along) & cells)), is_square)
    }

    /// The nimber of a simplified shape, if it is tiny or the second player can mirror every move.
    ///
    /// That takes a shape that a half turn leaves as it is, and in which no domino overlaps its
    /// own image. One that does holds the centre, which is then in a cell or on a cell's edge.
    #[inline(always)]
    fn evident_nimber(&self, cells: u64, is_symmetric: bool) -> u8 {
        let (first, last) =
            (self.0.row_and_column(cells.trailing_zeros()), self.0.row_and_column((cells | 1).leading_zeros() ^ 63));
        let (row_twice, column_twice) = (first.0 + last.0, first.1 + last.1);
        let is_centre_free = cells.wrapping_shr(self.0.cell((row_twice / 2) as u8, (column_twice / 2) as u8)) & 1 == 1;
        match cells.count_ones() {
            count @ ..4 => count as u8 / 2,
            _ if is_symmetric & ((row_twice & column_twice & 1 == 1) | !is_centre_free) => 0,
            _ => UNKNOWN,
        }
    }

    /// A domino near the centre of the free cells cuts them soonest.
    #[inline(always)]
    fn off_centre(&self, board: Board) -> impl Fn((u32, u32), bool) -> u32 {
        let (cells, (rows, columns)) = (board.0.count_ones(), self.0.coordinate_sums(board.0));
        let offset = move |place: u32, sum: u32| ((place * cells).wrapping_sub(2 * sum) as i32).unsigned_abs();
        move |(row, column), vertical| {
            6 * (offset(2 * row + u32::from(vertical), rows) + offset(2 * column + u32::from(!vertical), columns))
        }
    }

    #[inline(always)]
    // By value, so that the compiler sees that the parts cannot overwrite the rules.
    fn fill_parts(self, parts: &mut Parts<Board>, is_square: bool) {
        for part in 0..2 * LANES {
            let (cells, is_symmetric) = self.simplified(parts.keys[part].0, is_square);
            (parts.keys[part], parts.costs[part]) = (Board(cells), self.part_cost(Board(cells)));
            parts.nimbers[part] = self.evident_nimber(cells, is_symmetric);
        }
    }
}

impl Game for Cram {
    type Position = Board;
    type Move = Domino;

    const PRUNE: bool = true;
    const HAS_BATCHES: bool = usize::BITS >= 64;

    #[inline(always)]
    fn next_move(&self, board: Board, after: Option<Domino>) -> Option<Domino> {
        let (flat, standing) = self.dominoes(board.0, after);
        let places = if flat != 0 { flat } else { standing };
        (places != 0).then_some(self.domino(places.trailing_zeros(), flat == 0))
    }

    #[inline(always)]
    fn play(&self, board: Board, domino: Domino) -> Board {
        Board(self.covered(board.0, 1u64.wrapping_shl(self.0.cell(domino.row, domino.column)), domino.vertical))
    }

    #[inline(always)]
    fn check(&self, board: Board) -> Result<(), Error> {
        if board.0 & !self.0.area == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    #[inline(always)]
    fn split(&self, board: Board) -> Option<(Board, Board)> {
        let cells = board.0 & self.0.neighbours(board.0);
        let [piece] = self.0.first_pieces(&[cells]);
        (piece != cells).then_some((Board(piece), Board(cells ^ piece)))
    }

    #[inline(always)]
    fn canonical(&self, board: Board) -> Board {
        Board(self.simplified(board.0, self.0.is_square()).0)
    }

    #[inline(always)]
    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        let (cells, is_symmetric) = self.simplified(board.0, self.0.is_square());
        let nimber =
            if is_symmetric || cells.count_ones() < 4 { self.evident_nimber(cells, is_symmetric) } else { UNKNOWN };
        (nimber != UNKNOWN).then_some(Nimber::new(nimber.into()))
    }

    /// Large pieces are hard, and more so with holes, which take two cuts to open.
    #[inline(always)]
    fn part_cost(&self, part: Board) -> u32 {
        let ((flat, standing), cells) = (self.dominoes(part.0, None), part.0.count_ones());
        let squares = (flat & self.0.up(flat)).count_ones();
        let holes = (flat.count_ones() + standing.count_ones() + 1).saturating_sub(cells + squares);
        cells * (10 * cells + 24 * holes + 5 * squares / 2 + 38)
    }

    #[inline(always)]
    fn move_cost(&self, board: Board, domino: Domino) -> u32 {
        self.off_centre(board)((domino.row.into(), domino.column.into()), domino.vertical)
    }

    #[inline(always)]
    fn next_batch(&self, board: Board, after: Option<Domino>) -> Option<Batch<Board, Domino>> {
        let (mut flat, mut standing) = self.dominoes(board.0, after);
        let (flats, len) = (flat.count_ones() as usize, (flat.count_ones() + standing.count_ones()) as usize);
        if len == 0 {
            return None;
        }
        let mut firsts = [0; 2 * LANES];
        for (start, places) in [(0, &mut flat), (flats.min(LANES), &mut standing)] {
            for first in &mut firsts[start..][..LANES] {
                (*first, *places) = (*places & places.wrapping_neg(), *places & places.wrapping_sub(1));
            }
        }
        let (mut options, mut costs, mut rows, mut columns) = ([0; LANES], [0; LANES], [0; LANES], [0; LANES]);
        let off_centre = self.off_centre(board);
        for lane in 0..LANES {
            let (cells, place) = (
                self.covered(board.0, firsts[lane], lane >= flats),
                self.0.row_and_column(firsts[lane].trailing_zeros()),
            );
            (options[lane], costs[lane]) = (cells & self.0.neighbours(cells), off_centre(place, lane >= flats));
            (rows[lane], columns[lane]) = (place.0 as u8, place.1 as u8);
        }
        let moves =
            core::array::from_fn(|lane| Domino { row: rows[lane], column: columns[lane], vertical: lane >= flats });

        let pieces = self.0.first_pieces(&options);
        let mut parts = Parts { keys: [Board(0); 2 * LANES], costs: [0; 2 * LANES], nimbers: [0; 2 * LANES] };
        for lane in 0..LANES {
            (parts.keys[lane], parts.keys[LANES + lane]) = (Board(pieces[lane]), Board(options[lane] ^ pieces[lane]));
        }
        if self.0.is_square() {
            self.fill_parts(&mut parts, true)
        } else {
            self.fill_parts(&mut parts, false)
        }
        Some(Batch { len: len.min(LANES), moves, costs, parts })
    }
}
