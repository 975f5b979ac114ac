//! Cram on at most 64 free cells of a board that is too large for a bit a cell.

use crate::games::node_kayles::{Edges, Vertices};
use crate::{Game, Machine, MemoryNeeded, Need};
use bytemuck::{Pod, Zeroable};

/// The free cells as a graph. A position has a bit for each, and a move is a pair of them.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shape {
    neighbours: [u64; 64],
    /// The row and column of each cell, in reading order.
    places: [[u16; 2]; 64],
    pub rows: u16,
    pub columns: u16,
    count: u32,
}

impl Shape {
    /// Adds a free cell, in reading order. `None` if there are 64 already.
    pub fn add(&mut self, row: u16, column: u16) -> Option<()> {
        let cell = self.count as usize;
        *self.places.get_mut(cell)? = [row, column];
        let (above, left) =
            (self.cell(row.wrapping_sub(1), column), self.cell(row, column.wrapping_sub(1)));
        for earlier in above.into_iter().chain(left) {
            self.neighbours[usize::from(earlier)] |= 1 << cell;
            self.neighbours[cell] |= 1 << earlier;
        }
        self.count += 1;
        Some(())
    }

    pub fn places(&self) -> &[[u16; 2]] {
        &self.places[..self.count as usize]
    }

    pub fn cell(&self, row: u16, column: u16) -> Option<u8> {
        self.places().binary_search(&[row, column]).ok().map(|cell| cell as u8)
    }

    pub fn all_cells(&self) -> u64 {
        !u64::MAX.unbounded_shl(self.count)
    }
}

impl Game for &Shape {
    type Position = u64;
    type Move = (u8, u8);

    const PRUNE: bool = true;

    fn next_move(&self, cells: u64, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let (mut first, mut second) =
            after.or_else(|| Vertices(cells).next_after(None).map(|cell| (cell, cell)))?;
        loop {
            if let Some(second) =
                Vertices(cells & Edges(&self.neighbours).neighbours(first)).next_after(Some(second))
            {
                return Some((first, second));
            }
            first = Vertices(cells).next_after(Some(first))?;
            second = first;
        }
    }

    fn play(&self, cells: u64, (first, second): (u8, u8)) -> u64 {
        cells & !(1 << (first % 64) | 1 << (second % 64))
    }

    fn split(&self, cells: u64) -> Option<(u64, u64)> {
        Edges(&self.neighbours).split(cells)
    }

    fn memory_to_lend(&self, cells: u64, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(cells.count_ones()))
    }

    fn part_cost(&self, part: u64) -> u32 {
        part.count_ones().pow(2)
    }
}
