//! Lets a human choose a move with a d-pad and one button.

use super::{Cell, OnCells};

/// A key of a handheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Key {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
    /// The button.
    Choose,
}

/// What a key did to a [`Picker`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Pick<M> {
    /// The button chose this move, which is legal.
    Chosen(M),
    /// An arrow selected another move.
    Moved,
    /// No move lies that way, so the key is free for something else, such as a menu.
    Nothing,
}

/// A cursor that steps from one legal move to another.
///
/// Each move lies at the first of its cells, in reading order. Left and right go through the moves
/// of a row, and up and down go to the nearest move in the next row that has one. So each of a
/// position's first 65,535 moves can be reached. When the position changes, the cursor is on the
/// move nearest to where it was.
///
/// ```
/// use grundy::games::nim::{Nim, Take};
/// use grundy::play::{Key, OnCells, Pick, Picker};
///
/// let (heaps, mut picker) = ([3, 5], Picker::new());
/// picker.press(&Nim, heaps, Key::Down);
/// picker.press(&Nim, heaps, Key::Right);
///
/// // Draw these cells as selected.
/// let selected = picker.selected(&Nim, heaps).unwrap();
/// assert_eq!(Nim.cells_taken(heaps, selected).count(), 4);
///
/// assert_eq!(picker.press(&Nim, heaps, Key::Choose), Pick::Chosen(Take { heap: 1, count: 4 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Picker {
    cell: Cell,
    /// The move's place in the game's list, which orders the moves of one cell.
    number: u16,
}

impl Picker {
    /// A cursor in the top left corner.
    pub const fn new() -> Self {
        Self { cell: Cell { row: 0, column: 0 }, number: 0 }
    }

    /// The move that the button would choose; `None` if the game is over.
    pub fn selected<G: OnCells>(self, rules: &G, position: G::Position) -> Option<G::Move> {
        Some(self.nearest(rules, position, Key::Choose)?.1)
    }

    /// Puts the cursor on a move, such as a hint. It stays where it is if that is not legal.
    pub fn select<G: OnCells>(&mut self, rules: &G, position: G::Position, mv: G::Move) {
        if let Some((cursor, _)) = cursors(rules, position).find(|&(_, other)| other == mv) {
            *self = cursor;
        }
    }

    /// Acts on a key. It plays nothing: that is for [`Match::play`](super::Match::play).
    pub fn press<G: OnCells>(
        &mut self,
        rules: &G,
        position: G::Position,
        key: Key,
    ) -> Pick<G::Move> {
        let selected = self.nearest(rules, position, Key::Choose);
        let Some((cursor, mv)) = selected.and_then(|(it, _)| it.nearest(rules, position, key))
        else {
            return Pick::Nothing;
        };
        *self = cursor;
        if key == Key::Choose { Pick::Chosen(mv) } else { Pick::Moved }
    }

    /// The nearest move in the direction of an arrow, or else in any.
    fn nearest<G: OnCells>(
        self,
        rules: &G,
        position: G::Position,
        key: Key,
    ) -> Option<(Self, G::Move)> {
        let lies_that_way = |other: &Self| match key {
            Key::Up => other.cell.row < self.cell.row,
            Key::Down => other.cell.row > self.cell.row,
            Key::Left => other.cell.row == self.cell.row && other.along_row() < self.along_row(),
            Key::Right => other.cell.row == self.cell.row && other.along_row() > self.along_row(),
            Key::Choose => true,
        };
        let distance = |other: &Self| {
            let rows = u32::from(other.cell.row.abs_diff(self.cell.row));
            rows << 24 | other.along_row().abs_diff(self.along_row())
        };
        // `min_by_key` would take twice the flash.
        let (mut nearest, mut least) = (None, u32::MAX);
        for (other, mv) in cursors(rules, position) {
            if lies_that_way(&other) && distance(&other) < least {
                (nearest, least) = (Some((other, mv)), distance(&other));
            }
        }
        nearest
    }

    fn along_row(self) -> u32 {
        u32::from(self.cell.column) << 16 | u32::from(self.number)
    }
}

/// The cursor that is on each move.
fn cursors<G: OnCells>(
    rules: &G,
    position: G::Position,
) -> impl Iterator<Item = (Picker, G::Move)> {
    rules.moves(position).zip(0..u16::MAX).map(move |(mv, number)| {
        let last = Cell { row: u8::MAX, column: u8::MAX };
        let cell = rules.cells_taken(position, mv).fold(last, Cell::min);
        (Picker { cell, number }, mv)
    })
}
