//! The cells of a display that a move takes, and where the built-in games have theirs.

use super::tabled::Tabled;
use crate::answers::Lookup;
use crate::answers::tables::Storage;
use crate::rules::Game;
use crate::rules::games::bits::BitRow;
use crate::rules::games::chomp::{self, Bite, Chomp};
use crate::rules::games::cram::{Cram, Domino, SmallCram};
use crate::rules::games::nim::{self, Nim};
use crate::rules::games::notakto::{Mark, Notakto};
use crate::rules::games::pins::{Knock, PinGame};
use crate::rules::games::wythoff::{self, Wythoff};
use core::ops::Range;

/// A place on a board, counted from 0. Cells compare in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
}

/// A game that can say which cells a move takes, for a [`Picker`](super::Picker) and a display.
///
/// Chomp and Cram have their own cells. A heap of Nim or of Wythoff's game is a row, which is taken
/// from its right end, and has cells for its first 255 counters. Pins stand in row 0, and Notakto's
/// boards side by side.
pub trait OnCells: Game {
    /// The cells that a legal move takes, in any order.
    fn cells_taken(&self, position: Self::Position, mv: Self::Move) -> impl Iterator<Item = Cell>;
}

fn in_row(row: u8, columns: Range<u8>) -> impl Iterator<Item = Cell> {
    columns.map(move |column| Cell { row, column })
}

fn off_heap(row: u8, size: u64, count: u64) -> impl Iterator<Item = Cell> {
    let column = |counters: u64| counters.try_into().unwrap_or(u8::MAX);
    in_row(row, column(size.saturating_sub(count))..column(size))
}

impl<const HEAPS: usize> OnCells for Nim<HEAPS> {
    fn cells_taken(&self, heaps: [u64; HEAPS], take: nim::Take) -> impl Iterator<Item = Cell> {
        let size = heaps.get(usize::from(take.heap)).copied().unwrap_or(0);
        off_heap(take.heap.try_into().unwrap_or(u8::MAX), size, take.count)
    }
}

impl OnCells for Wythoff {
    fn cells_taken(&self, (a, b): (u64, u64), take: wythoff::Take) -> impl Iterator<Item = Cell> {
        off_heap(0, a, take.first).chain(off_heap(1, b, take.second))
    }
}

impl OnCells for Chomp {
    fn cells_taken(&self, bar: chomp::Board, bite: Bite) -> impl Iterator<Item = Cell> {
        (bite.row..bar.height()).flat_map(move |row| in_row(row, bite.column..bar.row(row)))
    }
}

fn under_domino(Domino { row, column, vertical }: Domino) -> impl Iterator<Item = Cell> {
    (0..2).map(move |half| Cell {
        row: row.wrapping_add(half & u8::from(vertical)),
        column: column.wrapping_add(half & u8::from(!vertical)),
    })
}

impl OnCells for Cram {
    fn cells_taken(&self, _: Self::Position, domino: Domino) -> impl Iterator<Item = Cell> {
        under_domino(domino)
    }
}

impl<const ROWS: u8, const COLUMNS: u8> OnCells for SmallCram<ROWS, COLUMNS> {
    fn cells_taken(&self, _: u32, domino: Domino) -> impl Iterator<Item = Cell> {
        under_domino(domino)
    }
}

impl<S: BitRow> OnCells for PinGame<'_, S> {
    fn cells_taken(&self, _: S, Knock { first, count }: Knock) -> impl Iterator<Item = Cell> {
        in_row(0, first..first.saturating_add(count))
    }
}

impl<const BOARDS: usize> OnCells for Notakto<BOARDS> {
    fn cells_taken(&self, _: Self::Position, mark: Mark) -> impl Iterator<Item = Cell> {
        let column = mark.board.saturating_mul(3).saturating_add(mark.column);
        core::iter::once(Cell { row: mark.row, column })
    }
}

impl<G: OnCells> OnCells for Lookup<G> {
    fn cells_taken(&self, position: G::Position, mv: G::Move) -> impl Iterator<Item = Cell> {
        self.0.cells_taken(position, mv)
    }
}

impl<G: OnCells, S: Storage> OnCells for Tabled<G, S> {
    fn cells_taken(&self, position: G::Position, mv: G::Move) -> impl Iterator<Item = Cell> {
        self.game().cells_taken(position, mv)
    }
}
