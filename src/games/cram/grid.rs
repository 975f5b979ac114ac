//! Sets of cells in a `u64`, row after row: neighbours, pieces and symmetries.
//!
//! Most of this has no loop and no branch, so a loop over many sets becomes vector instructions.
//! What is `#[inline(always)]` must lie inside `simd::accelerated` to get them. The sets stay plain
//! integers because the methods here carry, reverse and order them as numbers.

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
    /// Together they mirror the board's short side.
    swaps: [Swap; 3],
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
            swaps: [Swap { distance: 0, mask: 0 }; 3],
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
            self.swaps[stage].distance = (distance * spacing % 64) as u64;
            self.swaps[stage].mask |= ((line < half) as u64) << cell;
            (line, lines, stage) = (line % distance, half, stage + 1);
        }
    }

    #[inline]
    pub const fn is_square(&self) -> bool {
        self.stride == 8
    }

    #[inline]
    pub const fn cell(&self, row: u8, column: u8) -> u32 {
        row as u32 * self.stride + column as u32
    }

    #[inline]
    pub const fn row_and_column(&self, cell: u32) -> (u32, u32) {
        let row = (cell * self.reciprocal) >> 16;
        (row, cell - row * self.stride)
    }

    #[inline]
    pub const fn left(&self, cells: u64) -> u64 {
        (cells & !self.first_column) >> 1
    }

    #[inline]
    pub const fn right(&self, cells: u64) -> u64 {
        (cells & !self.last_column) << 1
    }

    #[inline]
    pub const fn up(&self, cells: u64) -> u64 {
        (cells & !self.first_row).wrapping_shr(self.stride)
    }

    #[inline]
    pub const fn down(&self, cells: u64) -> u64 {
        cells.wrapping_shl(self.stride) & !self.first_row
    }

    #[inline]
    pub const fn neighbours(&self, cells: u64) -> u64 {
        (self.left(cells) | self.right(cells)) | (self.up(cells) | self.down(cells))
    }

    /// Drops the cells that change nothing: lone ones, and all but one of the dead ends at any cell.
    #[inline(always)]
    pub const fn trimmed(&self, cells: u64) -> u64 {
        // The cells with a free neighbour to the left, to the right, above and below.
        let [a, b, c, d] = [self.right(cells), self.left(cells), self.down(cells), self.up(cells)];
        let cells = cells & (a | b | c | d);
        // A dead end has one neighbour. Only one domino can cover that, so one end there is enough.
        let ends = cells & !((a & b) | (c & d) | ((a | b) & (c | d)));
        let (across, along) = (self.right(ends) | self.left(ends), self.down(ends));
        let doubled = self.right(self.right(ends) & self.left(ends) & cells)
            | self.up(along & across & cells);
        cells & !(doubled | self.down(self.up(ends) & (across | along) & cells))
    }

    /// The rows in reverse order, on a grid of more than 8 columns, and so of at most 7 rows.
    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    #[cfg(feature = "desktop")]
    pub const fn upside_down(&self, cells: u64) -> u64 {
        self.swaps[1].apply(self.swaps[0].apply(cells))
    }

    /// For each set, the connected piece that holds its first cell.
    #[inline(always)]
    pub fn first_pieces<const N: usize>(&self, sets: &[u64; N]) -> [u64; N] {
        let mut pieces = [0; N];
        for (piece, cells) in pieces.iter_mut().zip(sets) {
            *piece = first_cell(*cells);
        }
        loop {
            let mut growth = 0;
            for (piece, &cells) in pieces.iter_mut().zip(sets) {
                let (continuing, mut before) = (cells & self.right(cells), 0);
                for _ in 0..3 {
                    // A carry runs to the right-hand end of each row of cells at once.
                    before = *piece
                        | (continuing.wrapping_add(*piece << 1 & continuing) ^ continuing)
                            & continuing;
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

    /// The least of the cells' images under moving, mirroring and, if the grid
    /// [`is_square`](Self::is_square), turning. Also whether a half turn leaves them as they are.
    ///
    /// The shape is moved into the top left corner, and so is each image of it. Shapes that are
    /// alike then have the same 4 or 8 images, and so the same least one. Reversing the bits is a
    /// half turn, and on 8x8 reversing the bytes turns the rows upside down.
    ///
    /// ```text
    /// . . .  has the images  . #   # .   # #   # #  of which the last, bits 0, 1 and 8,
    /// . . #                  # #   # #   . #   # .  is the least.
    /// . # #
    /// ```
    #[inline(always)]
    pub fn least_image(&self, cells: u64, is_square: bool) -> (u64, bool) {
        let last = |bits: u64| u64::from((bits | 1).leading_zeros() ^ 63);
        let shift = |bits: u64, by: u64| bits >> (by % 64);
        // All rows laid on the first show which columns are in use.
        let mut columns = cells;
        for fold in 0..6 {
            columns |= if is_square {
                columns.unbounded_shr(8 << fold)
            } else {
                shift(columns, self.folds[fold].into())
            };
        }
        let (left, top) = (
            u64::from(columns.trailing_zeros() % 64),
            last((cells ^ cells.wrapping_sub(1)) & self.first_column),
        );
        let cells = shift(cells, top + left);
        let last_column = last(columns & self.first_row).wrapping_sub(left) % 64;
        // Like `top`, this is the number of the row's first cell.
        let last_row = last(shift(u64::MAX, last(cells) ^ 63) & self.first_column);

        let half_turn = |cells: u64, corner: u64| shift(cells.reverse_bits(), corner ^ 63);
        let turned = half_turn(cells, last_row + last_column);
        let others = if is_square {
            let upside_down = |cells: u64, last_row: u64| shift(cells.swap_bytes(), last_row ^ 56);
            let (across, last_across) = (transposed(cells), last_column << 3);
            let across_turned = half_turn(across, last_across + (last_row >> 3));
            let lying =
                upside_down(across, last_across).min(upside_down(across_turned, last_across));
            upside_down(cells, last_row)
                .min(upside_down(turned, last_row))
                .min(across.min(across_turned))
                .min(lying)
        } else {
            let (stride, rows) = (u64::from(self.stride), u64::from(self.rows));
            let margin = if stride > 8 {
                ((rows - 1) * stride).wrapping_sub(last_row)
            } else {
                (stride - 1).wrapping_sub(last_column)
            };
            let mirrored = shift(swapped(cells, &self.swaps), margin);
            mirrored.min(half_turn(mirrored, last_row + last_column))
        };
        (cells.min(turned).min(others), cells == turned)
    }
}

/// The set of just the first cell, in reading order.
#[inline]
pub(crate) const fn first_cell(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

#[inline]
pub(crate) const fn without_first_cell(cells: u64) -> u64 {
    cells & cells.wrapping_sub(1)
}

/// An exchange of the masked bits with those that are `distance` higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
struct Swap {
    distance: u64,
    mask: u64,
}

impl Swap {
    #[inline]
    const fn apply(self, cells: u64) -> u64 {
        let differences = (cells ^ cells >> (self.distance % 64)) & self.mask;
        cells ^ differences ^ differences << (self.distance % 64)
    }
}

#[inline(always)]
const fn swapped(cells: u64, [first, second, third]: &[Swap; 3]) -> u64 {
    third.apply(second.apply(first.apply(cells)))
}

/// Exchanges the rows and columns of an 8x8 grid: within blocks of 2x2, then 4x4, then 8x8.
#[inline(always)]
pub(crate) const fn transposed(cells: u64) -> u64 {
    const SWAPS: [Swap; 3] = [
        Swap { distance: 7, mask: 0x00AA_00AA_00AA_00AA },
        Swap { distance: 14, mask: 0x0000_CCCC_0000_CCCC },
        Swap { distance: 28, mask: 0x0000_0000_F0F0_F0F0 },
    ];
    swapped(cells, &SWAPS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::{Rng, SeedableRng};

    /// An image in the top left corner, made a cell at a time.
    fn image(grid: &Grid, cells: u64, [flips_rows, flips_columns, turns]: [bool; 3]) -> u64 {
        let stride = grid.stride as i32;
        let places = (0..64).filter(|cell| cells >> cell & 1 == 1).map(|cell| {
            let row = if flips_rows { -(cell / stride) } else { cell / stride };
            let column = if flips_columns { -(cell % stride) } else { cell % stride };
            if turns { (column, row) } else { (row, column) }
        });
        let (top, left) = places
            .clone()
            .fold((64, 64), |least, place| (place.0.min(least.0), place.1.min(least.1)));
        places.map(|(row, column)| 1 << ((row - top) * stride + column - left)).sum()
    }

    #[test]
    fn the_least_image_is_right_on_every_size_of_board() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for (rows, columns) in
            (1..=64).flat_map(|rows| (1..=64 / rows).map(move |columns| (rows, columns)))
        {
            let grid = Grid::new(rows, columns);
            for round in 0..40 {
                let cells = (0..round % 5).fold(grid.area, |cells, _| cells & rng.next_u64());
                let ways = (0..if grid.is_square() { 8 } else { 4 })
                    .map(|way| [1, 2, 4].map(|bit| way & bit != 0));
                let least = ways.map(|way| image(&grid, cells, way)).min().unwrap();
                let is_symmetric =
                    image(&grid, cells, [false; 3]) == image(&grid, cells, [true, true, false]);
                let found = grid.least_image(cells, grid.is_square());
                assert_eq!(found, (least, is_symmetric), "{rows}x{columns} {cells:#x}");
            }
        }
    }
}
