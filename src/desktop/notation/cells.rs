//! Reads a row of empty and marked cells, such as `..x.`.

use super::scanner::Scanner;
use super::symbols::is_invisible;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Marked,
}

/// The cells that a character draws. Editors turn `...` into an ellipsis.
fn drawn_by(letter: char) -> &'static [Cell] {
    match letter {
        '.' | '□' => &[Cell::Empty],
        '…' | '⋯' => &[Cell::Empty; 3],
        'x' | '■' => &[Cell::Marked],
        _ => &[],
    }
}

/// Whether the next symbol is a cell.
pub(crate) fn is_next(scanner: &Scanner<'_>) -> bool {
    scanner.peek().is_some_and(|letter| !drawn_by(letter).is_empty())
}

/// Takes the very next character, if it draws cells or is invisible, and gives its cells.
pub(crate) fn take(scanner: &mut Scanner<'_>) -> Option<&'static [Cell]> {
    scanner.take_if(|letter| is_invisible(letter) || !drawn_by(letter).is_empty()).map(drawn_by)
}

/// Takes the cells that are the very next.
pub(crate) fn read(scanner: &mut Scanner<'_>) -> impl Iterator<Item = Cell> {
    core::iter::from_fn(move || take(scanner)).flatten().copied()
}
