//! Cram's board and moves.

use super::grid::Grid;
use crate::rules::memory::impl_pack;
use crate::rules::{Error, Game, Invalid, Machine, MemoryNeeded, Method, Need, Nimber};

/// The rules of Cram on a board of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cram {
    rows: u8,
    columns: u8,
    grid: Grid<u64>,
}

/// The free cells.
///
/// It packs as a `u64` with bit `row * stride + column` set for each. The stride is 8 if the board
/// has at most 8 rows and 8 columns, and the number of columns otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board(pub(crate) u64);

impl_pack!(Board(u64));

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
            _ => {
                let (stride, side) = if rows <= 8 && columns <= 8 { (8, 8) } else { (columns, 0) };
                Ok(Self { rows, columns, grid: Grid::<u64>::new(rows, columns, stride, side) })
            }
        }
    }

    /// The number of rows.
    pub const fn rows(&self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub const fn columns(&self) -> u8 {
        self.columns
    }

    /// The board with every cell free.
    pub const fn empty(&self) -> Board {
        Board(self.grid.area)
    }

    /// The board with one more cell covered, to make a shape.
    ///
    /// # Errors
    /// If the cell is outside the board.
    pub const fn cover(&self, board: Board, row: u8, column: u8) -> Result<Board, Invalid> {
        if row < self.rows && column < self.columns {
            Ok(Board(board.0 & !self.grid.cell(row, column)))
        } else {
            Err(Invalid::OffBoard)
        }
    }

    /// Whether a cell is on the board and free.
    pub const fn is_free(&self, board: Board, row: u8, column: u8) -> bool {
        row < self.rows && column < self.columns && board.0 & self.grid.cell(row, column) != 0
    }

    /// Drops the cells that change nothing: lone ones, and all but one of the dead ends at any cell.
    fn trimmed(&self, Board(cells): Board) -> u64 {
        let grid = &self.grid;
        // The cells with a free neighbour to the left, to the right, above and below.
        let [a, b, c, d] = [grid.right(cells), grid.left(cells), grid.down(cells), grid.up(cells)];
        let cells = cells & (a | b | c | d);
        // A dead end has one neighbour. Only one domino can cover that, so one end there is enough.
        let ends = cells & !((a & b) | (c & d) | ((a | b) & (c | d)));
        let (across, along) = (grid.right(ends) | grid.left(ends), grid.down(ends));
        let doubled = grid.right(grid.right(ends) & grid.left(ends) & cells)
            | grid.up(along & across & cells);
        cells & !(doubled | grid.down(grid.up(ends) & (across | along) & cells))
    }

    /// How many cells, flat dominoes, standing dominoes and squares of four a shape has.
    fn counts(&self, cells: u64) -> [u32; 4] {
        let (flat, standing) = (cells & self.grid.left(cells), cells & self.grid.up(cells));
        [cells, flat, standing, flat & self.grid.up(flat)].map(u64::count_ones)
    }
}

impl Game for Cram {
    type Position = Board;
    type Move = Domino;

    const PRUNE: bool = true;
    const METHOD: Method<Self> = Method::NOT_TAME;

    #[inline]
    fn next_move(&self, board: Board, after: Option<Domino>) -> Option<Domino> {
        self.grid.next_move(board.0, after)
    }

    #[inline]
    fn play(&self, board: Board, domino: Domino) -> Board {
        Board(self.grid.play(board.0, domino))
    }

    /// Refuses a free cell that is off the board, as in a save of a larger one.
    #[inline]
    fn check(&self, board: Board) -> Result<(), Error> {
        if board.0 & !self.grid.area == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    #[inline]
    fn split(&self, board: Board) -> Option<(Board, Board)> {
        self.grid.split(board.0).map(|(piece, rest)| (Board(piece), Board(rest)))
    }

    /// The least image has the fewest rows. If it is too wide for the board, it is turned back.
    fn canonical(&self, board: Board) -> Board {
        let image = self.grid.least_image(self.trimmed(board));
        Board(if image & !self.grid.area == 0 { image } else { self.grid.transposed(image) })
    }

    /// The second player mirrors each move, if a half turn maps the shape to itself but no cell or
    /// domino to itself. It can map only one of each kind so, and pairs off the rest.
    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        let (grid, cells) = (&self.grid, self.trimmed(board));
        if Grid::<u64>::is_tiny(cells) {
            return Some(Nimber::new((cells != 0).into()));
        }
        let [count, flat, standing, _] = self.counts(cells);
        let shape = (count | flat | standing).is_multiple_of(2).then(|| grid.in_corner(cells))?;
        (grid.mirrored(shape) == grid.upside_down(shape)).then_some(Nimber::ZERO)
    }

    fn memory_to_lend(&self, board: Board, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(board.0.count_ones()))
    }

    /// Large pieces are hard, and more so with holes, which take two cuts to open.
    #[inline]
    fn part_cost(&self, part: Board) -> u32 {
        let [cells, flat, standing, squares] = self.counts(part.0);
        let holes = (flat + standing + 1).saturating_sub(cells + squares);
        cells * (10 * cells + 24 * holes + 5 * squares / 2 + 38)
    }

    /// A domino near the centre of the free cells cuts them soonest.
    fn move_cost(&self, Board(mut rest): Board, domino: Domino) -> u32 {
        // In half cells, the domino's offset from each free cell, added up.
        let mut down = 2 * i32::from(domino.row) + i32::from(domino.vertical);
        let first = 2 * i32::from(domino.column) + i32::from(!domino.vertical);
        let (mut across, mut sums) = (first, (0, 0));
        while rest != 0 {
            let is_free = i32::from(rest & 1 == 1);
            sums = (sums.0 + is_free * down, sums.1 + is_free * across);
            (rest, across) = (rest >> 1, across - 2);
            if across == first - 2 * i32::from(self.grid.stride) {
                (down, across) = (down - 2, first);
            }
        }
        6 * (sums.0.unsigned_abs() + sums.1.unsigned_abs())
    }
}
