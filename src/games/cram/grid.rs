//! Sets of cells in a `u64`, row after row: neighbours, pieces and symmetries.
//!
//! Most of this has no loop and no branch, so that a loop over many sets becomes vector instructions.

use bytemuck::{Pod, Zeroable};

/// Bit `row * stride + column` is a cell. The stride is 8 where the board fits 8x8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub(crate) struct Grid {
    pub rows: u8,
    pub columns: u8,
    /// Shifts that lay all rows on the first.
    folds: [u8; 6],
    /// The cells of the board. Turning a piece may take it off them, but not out of 8x8.
    pub area: u64,
    stride: u32,
    /// 2^16 / stride, rounded up, which divides a cell's number exactly.
    reciprocal: u32,
    first_row: u64,
    first_column: u64,
    last_column: u64,
    /// Exchanges, each a shift and a mask, that mirror the board's short side.
    swaps: [[u64; 2]; 3],
    /// For each bit of a row's number, then of a column's, the cells that have it set.
    coordinate_bits: [[u64; 6]; 2],
}

impl Grid {
    /// For a board of at most 64 cells.
    pub const fn new(rows: u8, columns: u8) -> Self {
        let is_square = rows <= 8 && columns <= 8;
        let stride = if is_square { 8 } else { columns as u32 };
        let mut grid = Self {
            rows,
            columns,
            folds: [0; 6],
            area: 0,
            stride,
            reciprocal: 0x1_0000_u32.div_ceil(stride),
            first_row: u64::MAX >> (64 - stride),
            first_column: 0,
            last_column: 0,
            swaps: [[0; 2]; 3],
            coordinate_bits: [[0; 6]; 2],
        };
        let mut cell = 0;
        while cell < 64 {
            let (row, column) = (cell / stride, cell % stride);
            grid.area |= ((row < rows as u32 && column < columns as u32) as u64) << cell;
            grid.first_column |= ((column == 0) as u64) << cell;
            grid.last_column |= ((column == stride - 1) as u64) << cell;
            let mut bit = 0;
            while bit < 6 {
                grid.coordinate_bits[0][bit] |= (row as u64 >> bit & 1) << cell;
                grid.coordinate_bits[1][bit] |= (column as u64 >> bit & 1) << cell;
                grid.folds[bit] = if stride << bit < 64 { (stride << bit) as u8 } else { 0 };
                bit += 1;
            }
            if stride > 8 {
                grid.add_to_swaps(cell, row, rows as u32, stride);
            } else {
                grid.add_to_swaps(cell, column, stride, 1);
            }
            cell += 1;
        }
        grid
    }

    /// Mirroring some lines exchanges their two halves, and then mirrors each half.
    const fn add_to_swaps(&mut self, cell: u32, mut line: u32, mut lines: u32, spacing: u32) {
        let mut stage = 0;
        while stage < 3 && line < lines && self.area >> cell & 1 == 1 {
            let (half, distance) = (lines / 2, lines.div_ceil(2));
            self.swaps[stage][0] = (distance * spacing % 64) as u64;
            self.swaps[stage][1] |= ((line < half) as u64) << cell;
            (line, lines, stage) = (line % distance, half, stage + 1);
        }
    }

    #[inline(always)]
    pub const fn is_square(&self) -> bool {
        self.stride == 8
    }

    #[inline(always)]
    pub const fn cell(&self, row: u8, column: u8) -> u32 {
        row as u32 * self.stride + column as u32
    }

    #[inline(always)]
    pub const fn row_and_column(&self, cell: u32) -> (u32, u32) {
        let row = (cell * self.reciprocal) >> 16;
        (row, cell - row * self.stride)
    }

    #[inline(always)]
    pub const fn left(&self, cells: u64) -> u64 {
        (cells & !self.first_column) >> 1
    }

    #[inline(always)]
    pub const fn right(&self, cells: u64) -> u64 {
        (cells & !self.last_column) << 1
    }

    #[inline(always)]
    pub const fn up(&self, cells: u64) -> u64 {
        (cells & !self.first_row).wrapping_shr(self.stride)
    }

    #[inline(always)]
    pub const fn down(&self, cells: u64) -> u64 {
        cells.wrapping_shl(self.stride) & !self.first_row
    }

    #[inline(always)]
    pub const fn neighbours(&self, cells: u64) -> u64 {
        (self.left(cells) | self.right(cells)) | (self.up(cells) | self.down(cells))
    }

    /// For each set, the connected piece that holds its first cell.
    #[inline(always)]
    pub fn first_pieces<const N: usize>(&self, sets: &[u64; N]) -> [u64; N] {
        let mut pieces = [0; N];
        for (piece, cells) in pieces.iter_mut().zip(sets) {
            *piece = cells & cells.wrapping_neg();
        }
        loop {
            let mut growth = 0;
            for (piece, &cells) in pieces.iter_mut().zip(sets) {
                let (continuing, mut before) = (cells & self.right(cells), 0);
                for _ in 0..3 {
                    // A carry runs to the right-hand end of each row of cells at once.
                    before = *piece | (continuing.wrapping_add(*piece << 1 & continuing) ^ continuing) & continuing;
                    *piece = (before | self.neighbours(before)) & cells;
                }
                growth |= *piece ^ before;
            }
            if growth == 0 {
                return pieces;
            }
        }
    }

    /// The sums of the cells' row numbers and of their column numbers.
    #[inline(always)]
    pub fn coordinate_sums(&self, cells: u64) -> (u32, u32) {
        let mut sums = (0, 0);
        for bit in 0..6 {
            sums.0 += (cells & self.coordinate_bits[0][bit]).count_ones() << bit;
            sums.1 += (cells & self.coordinate_bits[1][bit]).count_ones() << bit;
        }
        sums
    }

    /// A least image, turned back if it is too wide for the board. It has the fewest rows of all
    /// images, so that is the only way in which it can miss the board.
    pub fn turn_onto_board(&self, image: u64) -> u64 {
        if image & !self.area == 0 { image } else { transposed(image) }
    }

    /// The least of the cells' images under moving, mirroring and, if the grid [`is_square`](Self::is_square),
    /// turning. Also whether a half turn leaves them as they are.
    #[inline(always)]
    pub fn least_image(&self, cells: u64, is_square: bool) -> (u64, bool) {
        let last = |bits: u64| u64::from((bits | 1).leading_zeros() ^ 63);
        let shift = |bits: u64, by: u64| bits >> (by % 64);
        let mut columns = cells;
        for fold in 0..6 {
            columns |=
                if is_square { columns.unbounded_shr(8 << fold) } else { shift(columns, self.folds[fold].into()) };
        }
        let (left, top) =
            (u64::from(columns.trailing_zeros() % 64), last((cells ^ cells.wrapping_sub(1)) & self.first_column));
        let cells = shift(cells, top + left);
        let last_column = last(columns & self.first_row).wrapping_sub(left) % 64;
        let last_row = last(shift(u64::MAX, last(cells) ^ 63) & self.first_column);

        let half_turn = |cells: u64, corner: u64| shift(cells.reverse_bits(), corner ^ 63);
        let turned = half_turn(cells, last_row + last_column);
        let others = if is_square {
            let upside_down = |cells: u64, last_row: u64| shift(cells.swap_bytes(), last_row ^ 56);
            let (across, last_across) = (transposed(cells), last_column << 3);
            let across_turned = half_turn(across, last_across + (last_row >> 3));
            let lying = upside_down(across, last_across).min(upside_down(across_turned, last_across));
            upside_down(cells, last_row).min(upside_down(turned, last_row)).min(across.min(across_turned)).min(lying)
        } else {
            let (stride, rows) = (u64::from(self.stride), u64::from(self.rows));
            let margin = if stride > 8 {
                ((rows - 1) * stride).wrapping_sub(last_row)
            } else {
                (stride - 1).wrapping_sub(last_column)
            };
            let mirrored = shift(swap(swap(swap(cells, self.swaps[0]), self.swaps[1]), self.swaps[2]), margin);
            mirrored.min(half_turn(mirrored, last_row + last_column))
        };
        (cells.min(turned).min(others), cells == turned)
    }
}

const TRANSPOSE: [[u64; 2]; 3] = [[7, 0x00AA_00AA_00AA_00AA], [14, 0x0000_CCCC_0000_CCCC], [28, 0x0000_0000_F0F0_F0F0]];

/// Exchanges the rows and columns of an 8x8 grid.
#[inline(always)]
const fn transposed(cells: u64) -> u64 {
    swap(swap(swap(cells, TRANSPOSE[0]), TRANSPOSE[1]), TRANSPOSE[2])
}

/// Exchanges the masked bits with those that are `distance` higher.
#[inline(always)]
const fn swap(cells: u64, [distance, mask]: [u64; 2]) -> u64 {
    let differences = (cells ^ cells >> (distance % 64)) & mask;
    cells ^ differences ^ differences << (distance % 64)
}
