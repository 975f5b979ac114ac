//! The lines are the bar's rows, and a move is the row and the column of a bite.

use super::{Board, Lines, Square, counts, join, read_counts};
use crate::link::SIZES;
use grundy::games::chomp::{self, Bite, Chomp};

pub struct ChompBoard;

fn rows(lines: &Lines) -> impl Iterator<Item = u8> {
    counts(lines).take_while(|&length| length > 0)
}

impl Board for ChompBoard {
    type Rules = Chomp;

    const LARGEST: [&'static str; SIZES] =
        ["5.5.5", "7.7.7.7", "9.9.9.9.9.9", "12.12.12.12.12.12.12.12.12"];
    const STARTS: &'static str =
        "up to 9 rows of at most 12, none longer than the one before, as in `5.5.3`";
    const DEALT_PERCENT: usize = 50;
    /// A byte for each of the 293,930 boards inside 9x12, and room to spare.
    const MEMORY_BYTES: usize = 1 << 20;

    fn rules() -> Chomp {
        Chomp
    }

    fn read(start: &str) -> Option<Lines> {
        let mut lines = read_counts(start, 9, 12)?;
        while lines.pop_if(|row| row.is_empty()).is_some() {}
        Some(lines)
    }

    fn write(lines: &Lines) -> String {
        join(rows(lines), ".")
    }

    fn notation(lines: &Lines) -> String {
        format!("chomp {}", join(rows(lines), ","))
    }

    fn position(lines: &Lines) -> Option<chomp::Board> {
        chomp::Board::from_rows(&counts(lines).collect::<Vec<_>>()).ok()
    }

    fn holds(bar: chomp::Board, [row, column]: Square) -> bool {
        column < bar.row(row)
    }

    fn pressed(_: chomp::Board, bite: Bite) -> Vec<Square> {
        vec![[bite.row, bite.column]]
    }

    fn describe(bite: Bite) -> String {
        format!("bite at row {}, column {}", bite.row + 1, bite.column + 1)
    }
}
