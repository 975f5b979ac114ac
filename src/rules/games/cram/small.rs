//! Cram on a board of at most 32 cells, whose size is a constant.

use super::Domino;
use super::grid::Grid;
use crate::rules::{Error, Game, Machine, MemoryNeeded, Method, Need, Nimber};

/// The rules of Cram on a board of at most 32 cells, whose size is fixed when it is compiled.
///
/// It has the moves of [`Cram`](super::Cram), in the same order. It takes no RAM and less
/// flash, but searches large boards more slowly. A position is a `u32` with bit
/// `row * COLUMNS + column` set for each free cell.
///
/// ```
/// use grundy::Solver;
/// use grundy::games::cram::SmallCram;
///
/// type Rules = SmallCram<3, 4>;
/// let mut memory = [0; 1024];
/// assert_eq!(Solver::new(Rules::new(), &mut memory).nimber(Rules::EMPTY)?.get(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// A board with no cells, or with more than 32, does not compile:
///
/// ```compile_fail
/// let board = grundy::games::cram::SmallCram::<6, 6>::EMPTY;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SmallCram<const ROWS: u8, const COLUMNS: u8>;

impl<const ROWS: u8, const COLUMNS: u8> SmallCram<ROWS, COLUMNS> {
    /// The board with every cell free.
    pub const EMPTY: u32 = Self::GRID.area;

    const GRID: Grid<u32> = {
        let cells = ROWS as u32 * COLUMNS as u32;
        assert!(matches!(cells, 1..=32), "a SmallCram board has 1 to 32 cells");
        Grid::<u32>::new(ROWS, COLUMNS, COLUMNS, if ROWS < COLUMNS { ROWS } else { COLUMNS })
    };

    /// The rules, for where the type has an alias.
    pub const fn new() -> Self {
        Self
    }

    /// Whether a cell is on the board and free.
    pub const fn is_free(&self, board: u32, row: u8, column: u8) -> bool {
        row < ROWS && column < COLUMNS && board & Self::GRID.cell(row, column) != 0
    }

    /// [`Game::canonical`], for `const` code. Boards get the same form if, without their lone
    /// cells, one can be moved, mirrored or turned onto the other.
    #[inline(never)]
    pub const fn least_image(board: u32) -> u32 {
        Self::GRID.least_image(Self::GRID.without_lone_cells(board & Self::EMPTY))
    }
}

// It does not prune: the lists of options would need more stack than such a device can lend.
impl<const ROWS: u8, const COLUMNS: u8> Game for SmallCram<ROWS, COLUMNS> {
    type Position = u32;
    type Move = Domino;

    const METHOD: Method<Self> = Method::NOT_TAME;

    fn next_move(&self, board: u32, after: Option<Domino>) -> Option<Domino> {
        Self::GRID.next_move(board, after)
    }

    #[inline]
    fn play(&self, board: u32, domino: Domino) -> u32 {
        Self::GRID.play(board, domino)
    }

    /// Refuses a free cell that is off the board.
    #[inline]
    fn check(&self, board: u32) -> Result<(), Error> {
        if board & !Self::EMPTY == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    fn split(&self, board: u32) -> Option<(u32, u32)> {
        Self::GRID.split(board)
    }

    #[inline]
    fn canonical(&self, board: u32) -> u32 {
        Self::least_image(board)
    }

    #[inline]
    fn known_nimber(&self, board: u32) -> Option<Nimber> {
        let cells = Self::GRID.without_lone_cells(board);
        Grid::<u32>::is_tiny(cells).then_some(Nimber::new((cells != 0).into()))
    }

    fn memory_to_lend(&self, board: u32, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(board.count_ones()))
    }
}
