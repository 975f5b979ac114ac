//! Cram on at most 64 free cells of a board that is too large for a bit a cell.

use crate::rules::games::bits::Bits;
use crate::rules::games::node_kayles::{Edges, Graph};
use crate::rules::{Game, Machine, MemoryNeeded, Need};
use alloc::vec::Vec;

/// The free cells as a graph. A position has a bit for each, and a move is a pair of them.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    graph: Graph,
    /// The row and column of each cell, in reading order.
    pub places: Vec<[u16; 2]>,
    pub rows: u16,
    pub columns: u16,
}

impl Shape {
    /// Adds a free cell, in reading order. `None` if there are 64 already.
    pub fn add(&mut self, row: u16, column: u16) -> Option<()> {
        let cell = self.places.len() as u8;
        self.graph.add_vertex(cell).ok()?;
        self.places.push([row, column]);
        let (above, left) =
            (self.cell(row.wrapping_sub(1), column), self.cell(row, column.wrapping_sub(1)));
        above.into_iter().chain(left).try_for_each(|other| self.graph.add_edge(other, cell).ok())
    }

    pub fn cell(&self, row: u16, column: u16) -> Option<u8> {
        self.places.binary_search(&[row, column]).ok().map(|cell| cell as u8)
    }

    pub fn all_cells(&self) -> u64 {
        self.graph.vertices()
    }
}

impl Game for &Shape {
    type Position = u64;
    type Move = (u8, u8);

    const PRUNE: bool = true;

    fn next_move(&self, cells: u64, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let (mut first, mut second) =
            after.or_else(|| cells.next_member(None).map(|cell| (cell, cell)))?;
        loop {
            if let Some(second) = (cells & self.graph.neighbours(first)).next_member(Some(second)) {
                return Some((first, second));
            }
            first = cells.next_member(Some(first))?;
            second = first;
        }
    }

    fn play(&self, cells: u64, (first, second): (u8, u8)) -> u64 {
        cells & !(1 << (first % 64) | 1 << (second % 64))
    }

    fn split(&self, cells: u64) -> Option<(u64, u64)> {
        self.graph.split(cells)
    }

    fn memory_to_lend(&self, cells: u64, _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::for_board(cells.count_ones()))
    }

    fn part_cost(&self, part: u64) -> u32 {
        part.count_ones().pow(2)
    }
}
