//! Cram's moves and simplified pieces, one at a time and in batches.
//!
//! What is `#[inline(always)]` must lie inside `simd::accelerated` to get its instructions.

use super::grid::{first_cell, without_first_cell};
use super::{Board, Cram, Domino};
use crate::Game;
use crate::solver::batch::{Batch, ByteNimber, LANES, Parts};

impl Cram {
    /// The first cells of the dominoes that fit and follow a move: flat ones, and standing ones.
    #[inline]
    pub(super) fn dominoes(&self, cells: u64, after: Option<Domino>) -> (u64, u64) {
        let (flat, standing) = (cells & self.0.left(cells), cells & self.0.up(cells));
        let Some(Domino { row, column, vertical }) = after else { return (flat, standing) };
        let later = (u64::MAX - 1).wrapping_shl(self.0.cell(row, column));
        if vertical { (0, standing & later) } else { (flat & later, standing) }
    }

    #[inline]
    pub(super) fn domino(&self, cell: u32, vertical: bool) -> Domino {
        let (row, column) = self.0.row_and_column(cell);
        Domino { row: row as u8, column: column as u8, vertical }
    }

    #[inline]
    pub(super) fn covered(&self, cells: u64, first: u64, vertical: bool) -> u64 {
        cells & !(first | if vertical { self.0.down(first) } else { first << 1 })
    }

    /// The canonical form, and whether a half turn leaves it as it is.
    // A microcontroller has no flash for a copy in each caller.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn simplified(&self, cells: u64, is_square: bool) -> (u64, bool) {
        self.0.least_image(self.0.trimmed(cells), is_square)
    }

    /// The nimber of a simplified shape, if it is tiny or the second player can mirror every move.
    ///
    /// That takes a shape that a half turn leaves as it is, and in which no domino overlaps its
    /// own image. One that does holds the centre, which is then in a cell or on a cell's edge.
    #[inline(always)]
    pub(super) fn evident_nimber(&self, cells: u64, is_symmetric: bool) -> ByteNimber {
        let (first, last) = (
            self.0.row_and_column(cells.trailing_zeros()),
            self.0.row_and_column((cells | 1).leading_zeros() ^ 63),
        );
        let (row_twice, column_twice) = (first.0 + last.0, first.1 + last.1);
        let is_centre_free =
            cells.wrapping_shr(self.0.cell((row_twice / 2) as u8, (column_twice / 2) as u8)) & 1
                == 1;
        match cells.count_ones() {
            count @ ..4 => ByteNimber::new(count as u16 / 2),
            _ if is_symmetric & ((row_twice & column_twice & 1 == 1) | !is_centre_free) => {
                ByteNimber::new(0)
            }
            _ => ByteNimber::NONE,
        }
    }

    /// A domino near the centre of the free cells cuts them soonest.
    #[inline(always)]
    pub(super) fn off_centre(&self, board: Board) -> impl Fn((u32, u32), bool) -> u32 {
        let (cells, (rows, columns)) = (board.0.count_ones(), self.0.coordinate_sums(board.0));
        let offset = move |place: u32, sum: u32| {
            ((place * cells).wrapping_sub(2 * sum) as i32).unsigned_abs()
        };
        move |(row, column), vertical| {
            6 * (offset(2 * row + u32::from(vertical), rows)
                + offset(2 * column + u32::from(!vertical), columns))
        }
    }

    #[inline(always)]
    // By value, so that the compiler sees that the parts cannot overwrite the rules.
    fn fill_parts(self, parts: &mut Parts<Board>, is_square: bool) {
        for part in 0..2 * LANES {
            let (cells, is_symmetric) = self.simplified(parts.keys[part].0, is_square);
            (parts.keys[part], parts.costs[part]) = (Board(cells), self.part_cost(Board(cells)));
            parts.nimbers[part] = self.evident_nimber(cells, is_symmetric);
        }
    }

    #[inline(always)]
    pub(super) fn batch(
        &self,
        board: Board,
        after: Option<Domino>,
    ) -> Option<Batch<Board, Domino>> {
        let (mut flat, mut standing) = self.dominoes(board.0, after);
        let (flats, len) =
            (flat.count_ones() as usize, (flat.count_ones() + standing.count_ones()) as usize);
        if len == 0 {
            return None;
        }
        // Each domino's first cell, the flat ones first. The standing ones overwrite the surplus.
        let mut firsts = [0; 2 * LANES];
        for (start, places) in [(0, &mut flat), (flats.min(LANES), &mut standing)] {
            for first in &mut firsts[start..][..LANES] {
                (*first, *places) = (first_cell(*places), without_first_cell(*places));
            }
        }
        let (mut options, mut costs, mut rows, mut columns) =
            ([0; LANES], [0; LANES], [0; LANES], [0; LANES]);
        let off_centre = self.off_centre(board);
        for lane in 0..LANES {
            let (cells, place) = (
                self.covered(board.0, firsts[lane], lane >= flats),
                self.0.row_and_column(firsts[lane].trailing_zeros()),
            );
            (options[lane], costs[lane]) =
                (cells & self.0.neighbours(cells), off_centre(place, lane >= flats));
            (rows[lane], columns[lane]) = (place.0 as u8, place.1 as u8);
        }
        let mut moves = [Domino { row: 0, column: 0, vertical: false }; LANES];
        for lane in 0..LANES {
            moves[lane] =
                Domino { row: rows[lane], column: columns[lane], vertical: lane >= flats };
        }

        let pieces = self.0.first_pieces(&options);
        let mut parts = Parts {
            keys: [Board(0); 2 * LANES],
            costs: [0; 2 * LANES],
            nimbers: [ByteNimber::NONE; 2 * LANES],
        };
        for lane in 0..LANES {
            (parts.keys[lane], parts.keys[LANES + lane]) =
                (Board(pieces[lane]), Board(options[lane] ^ pieces[lane]));
        }
        if self.0.is_square() {
            self.fill_parts(&mut parts, true)
        } else {
            self.fill_parts(&mut parts, false)
        }
        Some(Batch { len: len.min(LANES), moves, costs, parts })
    }
}
