//! Sets of cells in a `u64`, row after row: neighbours, pieces and symmetries.

use bytemuck::{Pod, Zeroable};

/// Bit `row * stride + column` is a cell. The stride is 8 where the board fits 8x8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub(crate) struct Grid {
    pub rows: u8,
    pub columns: u8,
    padding: [u8; 6],
    /// The cells that a position may use. Turning a piece may take it off the board, but not off these.
    pub area: u64,
    stride: u32,
    /// 2^16 / stride, rounded up, which divides a cell's number exactly.
    reciprocal: u32,
    first_column: u64,
    last_column: u64,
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
            padding: [0; 6],
            area: if is_square { u64::MAX } else { u64::MAX >> (64 - rows * columns) },
            stride,
            reciprocal: 0x1_0000_u32.div_ceil(stride),
            first_column: 0,
            last_column: 0,
            coordinate_bits: [[0; 6]; 2],
        };
        let mut cell = 0;
        while cell < 64 {
            let (row, column) = (cell / stride, cell % stride);
            grid.first_column |= ((column == 0) as u64) << cell;
            grid.last_column |= ((column == stride - 1) as u64) << cell;
            let mut bit = 0;
            while bit < 6 {
                grid.coordinate_bits[0][bit] |= (row as u64 >> bit & 1) << cell;
                grid.coordinate_bits[1][bit] |= (column as u64 >> bit & 1) << cell;
                bit += 1;
            }
            cell += 1;
        }
        grid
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
        (cells >> 1).wrapping_shr(self.stride - 1)
    }

    #[inline(always)]
    pub const fn down(&self, cells: u64) -> u64 {
        (cells << 1).wrapping_shl(self.stride - 1)
    }

    #[inline(always)]
    pub const fn neighbours(&self, cells: u64) -> u64 {
        self.left(cells) | self.right(cells) | self.up(cells) | self.down(cells)
    }

    /// The connected piece that holds the first cell.
    #[inline(always)]
    pub fn first_piece(&self, cells: u64) -> u64 {
        let continuing = cells & self.right(cells);
        let mut piece = cells & cells.wrapping_neg();
        loop {
            let mut grown = piece;
            for _ in 0..2 {
                grown = (grown | self.neighbours(grown)) & cells;
                // A carry runs to the right-hand end of each row of cells at once.
                grown |= (continuing.wrapping_add(grown << 1 & continuing) ^ continuing) & continuing;
            }
            if grown == piece || grown == cells {
                return grown;
            }
            piece = grown;
        }
    }

    /// The sums of the cells' row numbers and of their column numbers.
    #[inline(always)]
    pub fn coordinate_sums(&self, cells: u64) -> (u32, u32) {
        let sum = |bits: &[u64; 6]| (0..6).map(|bit| (cells & bits[bit]).count_ones() << bit).sum();
        (sum(&self.coordinate_bits[0]), sum(&self.coordinate_bits[1]))
    }

    /// The least of the cells' images under moving, mirroring and, on 8x8, turning. There must be a cell.
    #[inline(always)]
    pub fn least_image(&self, cells: u64) -> u64 {
        let mut columns = cells >> (self.row_and_column(cells.trailing_zeros()).0 * self.stride);
        let lifted = columns;
        if self.stride == 8 {
            for shift in [32, 16, 8] {
                columns |= columns >> shift;
            }
        } else {
            let mut shift = self.stride;
            while shift < 64 {
                columns |= columns >> shift;
                shift *= 2;
            }
        }
        columns &= u64::MAX >> (64 - self.stride);
        let cells = lifted >> columns.trailing_zeros();
        let (last_row, last_column) = (
            self.row_and_column(63 - cells.leading_zeros()).0,
            63 - columns.leading_zeros() - columns.trailing_zeros(),
        );

        if self.stride == 8 {
            let least_of_four = |cells: u64, last_row: u32, last_column: u32| {
                let upside_down = |cells: u64| cells.swap_bytes() >> (56 - 8 * last_row);
                let mirrored = cells.reverse_bits().swap_bytes() >> (7 - last_column);
                cells.min(upside_down(cells)).min(mirrored).min(upside_down(mirrored))
            };
            return least_of_four(cells, last_row, last_column).min(least_of_four(
                transpose(cells),
                last_column,
                last_row,
            ));
        }
        let mut mirrored = 0;
        if self.stride > 8 {
            for row in 0..=last_row {
                mirrored |=
                    (cells >> (row * self.stride) & u64::MAX >> (64 - self.stride)) << ((last_row - row) * self.stride);
            }
        } else {
            for column in 0..=last_column {
                mirrored |= (cells >> column & self.first_column) << (last_column - column);
            }
        }
        // The far corner is on the board, so it is a cell of the 64.
        let half_turn = |cells: u64| cells.reverse_bits() >> (63 - last_row * self.stride - last_column);
        cells.min(mirrored).min(half_turn(cells)).min(half_turn(mirrored))
    }
}

#[inline(always)]
fn transpose(mut cells: u64) -> u64 {
    for (shift, mask) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)] {
        let swapped = (cells ^ cells >> shift) & mask;
        cells ^= swapped | swapped << shift;
    }
    cells
}
