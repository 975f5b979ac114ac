//! The board as the search lays it out, and the keys of its pieces.
//!
//! The board lies on its long side, with an unused column after each row. Two cells are then
//! neighbours just if their bits are 1 or a stride apart. So the pattern of bits alone tells a
//! piece's graph, and one shift takes a piece to the same place wherever it lay. A board of 60
//! cells or more may have no room for that column, and takes the slower [`Grid::least_image`].

use super::cache::key_of;
use super::value::Known;
use crate::games::cram::grid::{Grid, first_cell, transposed};
use crate::games::cram::{Board, Cram};
use bytemuck::{Pod, Zeroable};

/// The rounds of growing the pieces, between two looks at whether they are done.
const ROUNDS: usize = 4;

/// Which images of a piece share its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keying {
    /// All eight, on a board that fits 7x7.
    Square,
    /// The four that are not turned on their side.
    Oblong,
    /// Those of a board with no unused column.
    Tight,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layout {
    pub grid: Grid,
    /// 1, or 0 if there is no room for it.
    unused_columns: u64,
}

impl Layout {
    pub fn new(cram: &Cram) -> Self {
        let (short, long) = (cram.rows().min(cram.columns()), cram.rows().max(cram.columns()));
        let unused = u8::from(short * (long + 1) <= 64);
        Self { grid: Grid::new(short, long + unused), unused_columns: unused.into() }
    }

    #[inline(always)]
    pub fn keying(&self) -> Keying {
        match (self.unused_columns, self.grid.is_square()) {
            (0, _) => Keying::Tight,
            (_, true) => Keying::Square,
            (_, false) => Keying::Oblong,
        }
    }

    /// A board's free cells in this layout, trimmed.
    pub fn lay_out(&self, cram: &Cram, board: Board) -> u64 {
        let cells = (0..64).filter(|cell| board.0 >> cell & 1 == 1).map(|cell| {
            let (row, column) = cram.0.row_and_column(cell);
            let (row, column) =
                if cram.rows() > cram.columns() { (column, row) } else { (row, column) };
            1 << self.grid.cell(row as u8, column as u8)
        });
        self.grid.trimmed(cells.sum())
    }

    /// For each set, the connected piece that holds its first cell.
    ///
    /// The search waits for this, so it has a shorter chain of steps than [`Grid::first_pieces`].
    #[inline(always)]
    pub fn first_pieces<const N: usize>(&self, sets: &[u64; N]) -> [u64; N] {
        let (grid, mut pieces) = (&self.grid, [0; N]);
        let stride = grid.cell(1, 0);
        for index in 0..N {
            pieces[index] = first_cell(sets[index]);
        }
        loop {
            let mut is_growing = false;
            for index in 0..N {
                let (cells, mut piece, mut before) = (sets[index], pieces[index], 0);
                let (flat, standing) = (cells & grid.left(cells), cells & grid.up(cells));
                let (three, below) = (flat & flat >> 1, standing.wrapping_shl(stride));
                for _ in 0..ROUNDS {
                    // A carry runs to the right-hand end of each row of cells at once.
                    let right = flat.wrapping_add(piece & flat) ^ flat;
                    before = piece;
                    piece |= piece >> 1 & flat | piece >> 2 & three;
                    piece |= right;
                    piece |=
                        piece.wrapping_shr(stride) & standing | piece.wrapping_shl(stride) & below;
                }
                is_growing |= (piece != before) & (piece != cells);
                pieces[index] = piece;
            }
            if !is_growing {
                return pieces;
            }
        }
    }

    /// The key of some [trimmed](Grid::trimmed) cells, and their nimber if that is evident.
    #[inline(always)]
    pub fn key(&self, cells: u64, keying: Keying) -> (u64, Known) {
        let grid = &self.grid;
        let pattern = |cells: u64| cells.wrapping_shl((cells | 1).leading_zeros());
        let either_way = |cells: u64| pattern(cells).min(pattern(cells.reverse_bits()));
        let is_symmetric = pattern(cells) == pattern(cells.reverse_bits());
        let (key, is_symmetric) = match keying {
            Keying::Square => {
                let least = |cells: u64| either_way(cells).min(either_way(cells.swap_bytes()));
                (least(cells).min(least(transposed(cells))), is_symmetric)
            }
            Keying::Oblong => {
                (either_way(cells).min(either_way(grid.upside_down(cells))), is_symmetric)
            }
            Keying::Tight => grid.least_image(cells, grid.is_square()),
        };
        // The second player mirrors each move, if a half turn maps no cell or domino to itself.
        // It can map only one of each kind so, and pairs off the rest.
        let count = cells.count_ones();
        let (flat, standing) = (cells & grid.left(cells), cells & grid.up(cells));
        let is_lost =
            is_symmetric & (count | flat.count_ones() | standing.count_ones()).is_multiple_of(2);
        let known = if is_lost { Known::new(0) } else { Known::NONE };
        (key_of(key), if count == 2 { Known::new(1) } else { known })
    }
}
