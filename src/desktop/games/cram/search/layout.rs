//! The board as the search lays it out, and the keys of its pieces.
//!
//! The board lies on its long side, with an unused column after each row. Two cells are then
//! neighbours just if their bits are 1 or a stride apart. So the pattern of bits alone tells a
//! piece's graph, and one shift takes a piece to the same place wherever it lay. A board of 60
//! cells or more may have no room for that column, and moves each image into the corner instead.

use super::cache::key_of;
use super::grid::{Grid, first_cell, transposed};
use super::value::Known;
use crate::rules::games::cram::{Board, Cram};

/// The rounds of growing the pieces, between two looks at whether they are done.
const ROUNDS: usize = 3;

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

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub grid: Grid,
    pub keying: Keying,
}

impl Layout {
    pub fn new(cram: &Cram) -> Self {
        let (short, long) = (cram.rows().min(cram.columns()), cram.rows().max(cram.columns()));
        let has_room = short * (long + 1) <= 64;
        let grid = Grid::new(short.into(), u32::from(long) + u32::from(has_room));
        let keying = match (has_room, grid.is_square()) {
            (false, _) => Keying::Tight,
            (_, true) => Keying::Square,
            (_, false) => Keying::Oblong,
        };
        Self { grid, keying }
    }

    /// A board's free cells in this layout, trimmed.
    pub fn lay_out(&self, cram: &Cram, board: Board) -> u64 {
        let cells = (0..cram.rows()).flat_map(|row| (0..cram.columns()).map(move |at| (row, at)));
        let is_upright = cram.rows() > cram.columns();
        let bit = |(row, at)| {
            1 << if is_upright { self.grid.cell(at, row) } else { self.grid.cell(row, at) }
        };
        self.grid.trimmed(cells.filter(|&(row, at)| cram.is_free(board, row, at)).map(bit).sum())
    }

    /// For each set, the connected piece that holds its first cell.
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
        // AVX2 counts trailing zeros faster than leading ones, and compares only signed numbers.
        let pattern = |cells: u64| cells.unbounded_shr(cells.trailing_zeros()).cast_signed();
        let either_way = |cells: u64| pattern(cells).min(pattern(cells.reverse_bits()));
        let is_symmetric = pattern(cells) == pattern(cells.reverse_bits());
        let (key, is_symmetric) = match keying {
            Keying::Square => {
                let least = |cells: u64| either_way(cells).min(either_way(cells.swap_bytes()));
                (least(cells).min(least(transposed(cells))).cast_unsigned(), is_symmetric)
            }
            Keying::Oblong => (
                either_way(cells).min(either_way(grid.upside_down(cells))).cast_unsigned(),
                is_symmetric,
            ),
            Keying::Tight => {
                let turned = |cells: u64| grid.in_corner(grid.half_turned(cells));
                let either_way = |cells: u64| grid.in_corner(cells).min(turned(cells));
                let least = if grid.is_square() {
                    let least = |cells: u64| either_way(cells).min(either_way(cells.swap_bytes()));
                    least(cells).min(least(transposed(cells)))
                } else {
                    either_way(cells).min(either_way(grid.upside_down(cells)))
                };
                (least, grid.in_corner(cells) == turned(cells))
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// An L of four cells and its images, at the board's first corner and at its last.
    #[test]
    fn images_share_a_key_on_every_size_of_board() {
        for (rows, columns) in
            (2..=8).flat_map(|rows| (rows.max(3)..=64 / rows).map(move |at| (rows, at)))
        {
            let layout = Layout::new(&Cram::new(rows, columns).unwrap());
            let key = |cells: [(u8, u8); 4], (top, left): (u8, u8)| {
                let bits =
                    cells.map(|(row, column)| 1 << layout.grid.cell(top + row, left + column));
                layout.key(bits.iter().sum(), layout.keying).0
            };
            let ell = key([(0, 0), (0, 1), (0, 2), (1, 0)], (0, 0));
            for corner in [(0, 0), (rows - 2, columns - 3)] {
                for (row, foot) in [(0, 0), (0, 2), (1, 0), (1, 2)] {
                    assert_eq!(key([(row, 0), (row, 1), (row, 2), (1 - row, foot)], corner), ell);
                }
                assert_ne!(key([(0, 0), (0, 1), (1, 1), (1, 2)], corner), ell, "{rows}x{columns}");
            }
        }
    }
}
