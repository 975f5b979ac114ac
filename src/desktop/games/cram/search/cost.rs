//! How unpromising an option is. A pass tries the cheapest first.

use super::layout::Layout;

/// The cost of a cell of the option's larger part. The work grows by about half with each.
const CELL: u64 = 32;
/// A hole takes two cuts to open.
const HOLE: u64 = 38;
const SQUARE: u64 = 4;
/// A cell of the smaller part, if that is to be solved too.
const SMALLER_CELL: u64 = 16;
/// A piece that was met before is likelier to be settled by what is cached.
const UNMET: u64 = 38;
/// For each cell between the domino and the piece's centre, where a move cuts it soonest.
const OFF_CENTRE: u64 = 19;

/// A part that is solved has no cells here.
#[inline(always)]
pub fn of_parts(layout: &Layout, larger: u64, smaller: u64, was_met: bool) -> u64 {
    let (grid, count) = (&layout.grid, |cells: u64| u64::from(cells.count_ones()));
    let (cells, smaller) = if larger == 0 { (smaller, 0) } else { (larger, smaller) };
    let (flat, standing) = (cells & grid.left(cells), cells & grid.up(cells));
    let squares = count(flat & grid.up(flat));
    // By Euler's formula. Each further piece in the part takes one off.
    let holes = (count(flat) + count(standing) + 2).saturating_sub(count(cells) + squares);
    CELL * count(cells)
        + HOLE * holes
        + SQUARE * squares
        + SMALLER_CELL * count(smaller)
        + if was_met { 0 } else { UNMET }
}

/// A piece's mean row and column, in fractions of a cell.
pub struct Centre([u32; 2]);

impl Centre {
    const FRACTIONS: u32 = 32;

    #[inline]
    pub fn of(layout: &Layout, cells: u64) -> Self {
        let (rows, columns) = layout.grid.coordinate_sums(cells);
        Self([rows, columns].map(|sum| Self::FRACTIONS * sum / cells.count_ones()))
    }

    #[inline(always)]
    pub fn cost_of_move(&self, layout: &Layout, first: u64, is_standing: bool) -> u64 {
        let (row, column) = layout.grid.row_and_column(first.trailing_zeros());
        let offset = |line: u32, is_longer: bool, centre: u32| {
            (Self::FRACTIONS * line + Self::FRACTIONS / 2 * u32::from(is_longer)).abs_diff(centre)
        };
        let distance =
            offset(row, is_standing, self.0[0]) + offset(column, !is_standing, self.0[1]);
        OFF_CENTRE * u64::from(distance) / u64::from(Self::FRACTIONS)
    }
}
