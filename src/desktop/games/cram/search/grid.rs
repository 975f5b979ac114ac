//! Sets of cells in a `u64`, row after row, for loops that become vector instructions.
//!
//! The rules have the same in less flash. Here nothing has a loop or a branch.

/// Bit `row * stride + column` is a cell. The stride is 8 where the board fits 8x8.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    rows: u32,
    stride: u32,
    /// 2^16 / stride, rounded up, which divides a cell's number exactly.
    reciprocal: u32,
    first_row: u64,
    first_column: u64,
    last_column: u64,
    /// Together they turn the rows upside down, if the stride is not 8.
    swaps: [Swap; 2],
    /// For each bit of a row's number, then of a column's, the cells that have it set.
    coordinate_bits: [[u64; 6]; 2],
}

impl Grid {
    /// For a board of at most 64 cells that lies on its long side.
    pub fn new(rows: u32, columns: u32) -> Self {
        let stride = columns.max(8);
        let cells = |is_in: &dyn Fn(u32, u32) -> bool| {
            (0..64).filter(|cell| is_in(cell / stride, cell % stride)).map(|cell| 1 << cell).sum()
        };
        // Mirroring some rows exchanges their two halves, and then mirrors each half.
        let swap = |period: u32, lines: u32| Swap {
            distance: (lines.div_ceil(2) * stride % 64).into(),
            mask: cells(&|row, _| row < rows && row % period < lines / 2),
        };
        Self {
            rows,
            stride,
            reciprocal: 0x1_0000_u32.div_ceil(stride),
            first_row: cells(&|row, _| row == 0),
            first_column: cells(&|_, column| column == 0),
            last_column: cells(&|_, column| column == stride - 1),
            swaps: [swap(rows, rows), swap(rows.div_ceil(2), rows / 2)],
            coordinate_bits: [
                core::array::from_fn(|bit| cells(&|row, _| row >> bit & 1 == 1)),
                core::array::from_fn(|bit| cells(&|_, column| column >> bit & 1 == 1)),
            ],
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
    #[inline]
    pub const fn upside_down(&self, cells: u64) -> u64 {
        self.swaps[1].apply(self.swaps[0].apply(cells))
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

    /// The cells moved into the top left corner.
    #[inline(always)]
    pub fn in_corner(&self, cells: u64) -> u64 {
        // All rows laid on the first show which columns are in use.
        let fold = |columns: u64, rows: u32| columns | columns.unbounded_shr(rows * self.stride);
        let left = fold(fold(fold(cells, 4), 2), 1).trailing_zeros();
        let top = (((cells ^ cells.wrapping_sub(1)) & self.first_column) | 1).ilog2();
        cells.wrapping_shr(top + left)
    }

    #[inline]
    pub const fn half_turned(&self, cells: u64) -> u64 {
        cells.reverse_bits() >> (64 - self.rows * self.stride)
    }
}

/// The set of just the first cell, in reading order.
#[inline]
pub(super) const fn first_cell(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

#[inline]
pub(super) const fn without_first_cell(cells: u64) -> u64 {
    cells & cells.wrapping_sub(1)
}

/// An exchange of the masked bits with those that are `distance` higher.
#[derive(Clone, Copy)]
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

/// Exchanges the rows and columns of an 8x8 grid: within blocks of 2x2, then 4x4, then 8x8.
#[inline(always)]
pub(super) const fn transposed(cells: u64) -> u64 {
    const SWAPS: [Swap; 3] = [
        Swap { distance: 7, mask: 0x00AA_00AA_00AA_00AA },
        Swap { distance: 14, mask: 0x0000_CCCC_0000_CCCC },
        Swap { distance: 28, mask: 0x0000_0000_F0F0_F0F0 },
    ];
    SWAPS[2].apply(SWAPS[1].apply(SWAPS[0].apply(cells)))
}
