//! Cram's board and moves.
//!
//! What is `#[inline(always)]` must lie inside `simd::accelerated` to get its instructions.
//! A microcontroller keeps one copy of the longer ones.

use super::grid::Grid;
use crate::solver::batch::Batch;
use crate::{Error, Game, Invalid, Machine, MemoryNeeded, Need, Nimber, Pack, impl_pack};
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

    #[inline]
    fn pack(self) -> [u8; 8] {
        self.0.pack()
    }

    #[inline]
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

impl_pack!(Domino { row: u8, column: u8, vertical: bool });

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
        Board(self.0.area)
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
}

impl Game for Cram {
    type Position = Board;
    type Move = Domino;

    const PRUNE: bool = true;
    const HAS_BATCHES: bool = true;

    #[inline(always)]
    fn next_move(&self, board: Board, after: Option<Domino>) -> Option<Domino> {
        let (flat, standing) = self.dominoes(board.0, after);
        let places = if flat != 0 { flat } else { standing };
        (places != 0).then_some(self.domino(places.trailing_zeros(), flat == 0))
    }

    #[inline]
    fn play(&self, board: Board, domino: Domino) -> Board {
        Board(self.covered(
            board.0,
            1u64.wrapping_shl(self.0.cell(domino.row, domino.column)),
            domino.vertical,
        ))
    }

    /// Refuses a free cell that is off the board, as in a save of a larger one.
    #[inline]
    fn check(&self, board: Board) -> Result<(), Error> {
        if board.0 & !self.0.area == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn split(&self, board: Board) -> Option<(Board, Board)> {
        let cells = board.0 & self.0.neighbours(board.0);
        let [piece] = self.0.first_pieces(&[cells]);
        (piece != cells).then_some((Board(piece), Board(cells ^ piece)))
    }

    #[inline]
    fn canonical(&self, board: Board) -> Board {
        Board(self.0.turn_onto_board(self.search_key(board).0))
    }

    /// Not turned back onto the board: the moves depend only on the free cells.
    #[inline(always)]
    fn search_key(&self, board: Board) -> Board {
        Board(self.simplified(board.0, self.0.is_square()).0)
    }

    /// A move frees no cell.
    #[inline]
    fn check_in_search(&self, _: Board) -> Result<(), Error> {
        Ok(())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        let (cells, is_symmetric) = self.simplified(board.0, self.0.is_square());
        let may_be_evident = is_symmetric || cells.count_ones() < 4;
        let nimber =
            if may_be_evident { self.evident_nimber(cells, is_symmetric).get() } else { None };
        nimber.map(|nimber| Nimber::new(nimber.into()))
    }

    fn memory_to_lend(&self, board: Board, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(board.0.count_ones()))
    }

    /// Large pieces are hard, and more so with holes, which take two cuts to open.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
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
        self.batch(board, after)
    }

    fn is_proved_tame(&self, _: Self::Position) -> Option<bool> {
        Some(false)
    }
}
