//! Cram on a board of at most 32 cells, in code that suits a small processor.
//!
//! Every mask is a constant, and nothing divides, counts bits or uses a `u64`.

use super::Domino;
use crate::{Error, Game, Machine, MemoryNeeded, Need, Nimber};

/// The rules of Cram on a board of at most 32 cells, whose size is fixed when it is compiled.
///
/// It has the moves of [`Cram`](super::Cram), in the same order. It takes no RAM and much less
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
    pub const EMPTY: u32 = {
        let cells = ROWS as u32 * Self::STRIDE;
        assert!(matches!(cells, 1..=32), "a SmallCram board has 1 to 32 cells");
        u32::MAX >> (32 - cells)
    };

    const STRIDE: u32 = COLUMNS as u32;
    const FIRST_ROW: u32 = spaced(COLUMNS, 1);
    const FIRST_COLUMN: u32 = spaced(ROWS, Self::STRIDE);
    const LATER_COLUMNS: u32 = Self::EMPTY & !Self::FIRST_COLUMN;
    /// The side of the largest square in the top left corner, then its cells and its diagonal.
    const SIDE: u8 = if ROWS < COLUMNS { ROWS } else { COLUMNS };
    const SQUARE: u32 = spaced(Self::SIDE, Self::STRIDE) * spaced(Self::SIDE, 1);
    const DIAGONAL: u32 = spaced(Self::SIDE, Self::STRIDE + 1);

    /// The rules, for where the type has an alias.
    pub const fn new() -> Self {
        Self
    }

    /// Whether a cell is on the board and free.
    pub const fn is_free(&self, board: u32, row: u8, column: u8) -> bool {
        row < ROWS && column < COLUMNS && board & Self::cell(row, column) != 0
    }

    /// [`Game::canonical`], for `const` code. Boards get the same form if, without their lone
    /// cells, one can be moved, mirrored or turned onto the other.
    ///
    /// Each image that fits the board is put in the top left corner. Shapes that are alike then
    /// have the same 4 or 8 images, and so the same least one.
    #[inline(never)]
    pub const fn least_image(board: u32) -> u32 {
        let mut shape = Self::without_lone_cells(board & Self::EMPTY);
        if shape == 0 {
            return 0;
        }
        while shape & Self::FIRST_ROW == 0 {
            shape = Self::up(shape);
        }
        while shape & Self::FIRST_COLUMN == 0 {
            shape >>= 1;
        }
        let least = Self::least_mirror_image(shape);
        if shape & !Self::SQUARE != 0 {
            return least;
        }
        min(least, Self::least_mirror_image(Self::transposed(shape)))
    }

    #[inline]
    const fn cell(row: u8, column: u8) -> u32 {
        1u32.wrapping_shl(row as u32 * Self::STRIDE + column as u32)
    }

    #[inline(always)]
    const fn left(cells: u32) -> u32 {
        (cells & Self::LATER_COLUMNS) >> 1
    }

    #[inline(always)]
    const fn right(cells: u32) -> u32 {
        cells << 1 & Self::LATER_COLUMNS
    }

    #[inline(always)]
    const fn up(cells: u32) -> u32 {
        cells.unbounded_shr(Self::STRIDE)
    }

    #[inline(always)]
    const fn down(cells: u32) -> u32 {
        cells.unbounded_shl(Self::STRIDE)
    }

    #[inline]
    const fn neighbours(cells: u32) -> u32 {
        Self::left(cells) | Self::right(cells) | Self::up(cells) | Self::down(cells)
    }

    #[inline]
    const fn without_lone_cells(cells: u32) -> u32 {
        cells & Self::neighbours(cells)
    }

    /// Of a shape in the corner. Its columns are taken off one by one and pushed onto the image,
    /// which so stays in the corner.
    const fn least_mirror_image(shape: u32) -> u32 {
        let (mut rest, mut mirrored) = (shape, 0);
        while rest != 0 {
            (rest, mirrored) = (Self::left(rest), mirrored << 1 | rest & Self::FIRST_COLUMN);
        }
        min(Self::least_way_up(shape), Self::least_way_up(mirrored))
    }

    /// The same with rows.
    #[inline]
    const fn least_way_up(shape: u32) -> u32 {
        let (mut rest, mut flipped) = (shape, 0);
        while rest != 0 {
            (rest, flipped) = (Self::up(rest), Self::down(flipped) | rest & Self::FIRST_ROW);
        }
        min(shape, flipped)
    }

    /// Exchanges each diagonal above the main one with its twin below, within the square.
    #[inline]
    const fn transposed(mut shape: u32) -> u32 {
        let (mut diagonal, mut distance) = (Self::DIAGONAL, 0u32);
        loop {
            diagonal = Self::right(diagonal) & Self::SQUARE;
            if diagonal == 0 {
                return shape;
            }
            distance = distance.wrapping_add(Self::STRIDE - 1);
            let differences = (shape ^ shape.wrapping_shr(distance)) & diagonal;
            shape ^= differences | differences.wrapping_shl(distance);
        }
    }
}

/// `count` bits from bit 0 up, one in every `step`.
const fn spaced(count: u8, step: u32) -> u32 {
    if count == 0 { 0 } else { spaced(count - 1, step).unbounded_shl(step) | 1 }
}

#[inline(always)]
const fn min(first: u32, second: u32) -> u32 {
    if first < second { first } else { second }
}

// It does not prune: the lists of options would need more stack than such a device can lend.
impl<const ROWS: u8, const COLUMNS: u8> Game for SmallCram<ROWS, COLUMNS> {
    type Position = u32;
    type Move = Domino;

    fn next_move(&self, board: u32, after: Option<Domino>) -> Option<Domino> {
        let Domino { mut row, mut column, mut vertical } =
            after.unwrap_or(Domino { row: 0, column: 0, vertical: false });
        let standing = board & Self::up(board);
        // The first cells of the dominoes that are still to come, from this row and column on.
        let mut places = (if vertical { standing } else { board & Self::left(board) })
            .wrapping_shr(u32::from(row) * Self::STRIDE + u32::from(column))
            & !u32::from(after.is_some());
        if places == 0 && !vertical {
            (row, column, vertical, places) = (0, 0, true, standing);
        }
        if places == 0 {
            return None;
        }
        while places & 1 == 0 {
            (places, column) = (places >> 1, column.wrapping_add(1));
            if column == COLUMNS {
                (row, column) = (row.wrapping_add(1), 0);
            }
        }
        Some(Domino { row, column, vertical })
    }

    #[inline]
    fn play(&self, board: u32, domino: Domino) -> u32 {
        let first = Self::cell(domino.row, domino.column);
        board & !(first | if domino.vertical { Self::down(first) } else { first << 1 })
    }

    /// Refuses a free cell that is off the board.
    #[inline]
    fn check(&self, board: u32) -> Result<(), Error> {
        if board & !Self::EMPTY == 0 { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    fn split(&self, board: u32) -> Option<(u32, u32)> {
        let cells = Self::without_lone_cells(board);
        let mut piece = cells & cells.wrapping_neg();
        while piece != cells {
            let grown = piece | Self::neighbours(piece) & cells;
            if grown == piece {
                return Some((piece, cells ^ piece));
            }
            piece = grown;
        }
        None
    }

    #[inline]
    fn canonical(&self, board: u32) -> u32 {
        Self::least_image(board)
    }

    /// Two or three cells that touch hold just one domino.
    #[inline]
    fn known_nimber(&self, board: u32) -> Option<Nimber> {
        let cells = Self::without_lone_cells(board);
        let without_first = |cells: u32| cells & cells.wrapping_sub(1);
        (without_first(without_first(without_first(cells))) == 0)
            .then_some(Nimber::new((cells != 0).into()))
    }

    fn memory_to_lend(&self, board: u32, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(board.count_ones()))
    }

    fn is_proved_tame(&self, _: Self::Position) -> Option<bool> {
        Some(false)
    }
}
