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

/// Takes the cells that are the very next.
pub(crate) fn read(scanner: &mut Scanner<'_>) -> impl Iterator<Item = Cell> {
    let is_wanted = |letter| is_invisible(letter) || !drawn_by(letter).is_empty();
    core::iter::from_fn(move || scanner.take_if(is_wanted)).flat_map(drawn_by).copied()
}
