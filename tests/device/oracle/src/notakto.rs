//! Notakto. Five boards have too many positions unless each is taken up to its symmetries.

use crate::Position;
use std::sync::LazyLock;

/// Bit `3 * row + column` is set for an x.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

fn least_image(board: u16) -> u16 {
    let image = |symmetry: u16| {
        let cells = (0..9).filter(|cell| board >> cell & 1 == 1).map(|cell| (cell / 3, cell % 3));
        let moved = cells.map(|(row, column)| {
            let row = if symmetry & 1 == 0 { row } else { 2 - row };
            let column = if symmetry & 2 == 0 { column } else { 2 - column };
            if symmetry & 4 == 0 { 3 * row + column } else { 3 * column + row }
        });
        moved.map(|cell| 1 << cell).sum()
    };
    (0..8).map(image).min().unwrap_or(board)
}

/// The least images of the boards with no line. A board's number is its image's index here.
static LIVE: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let is_live = |board: u16| LINES.iter().all(|&line| board & line != line);
    (0..512).filter(|&board| is_live(board) && least_image(board) == board).collect()
});

/// Each board's number; `None` if it has a line.
static NUMBERS: LazyLock<Vec<Option<u8>>> = LazyLock::new(|| {
    let number = |board| LIVE.binary_search(&least_image(board)).ok().map(|index| index as u8);
    (0..512).map(number).collect()
});

/// From two bytes for each board, the low one first.
pub fn position(bytes: &[u8]) -> Position {
    numbers(bytes.chunks(2).map(|pair| usize::from(pair[0]) + 256 * usize::from(pair[1])))
}

pub(crate) fn numbers(boards: impl Iterator<Item = usize>) -> Position {
    let mut position = Vec::from_iter(boards.filter_map(|board| NUMBERS[board]));
    position.sort_unstable();
    position
}

pub(crate) fn board(number: u8) -> [bool; 9] {
    std::array::from_fn(|cell| LIVE[usize::from(number)] >> cell & 1 == 1)
}
