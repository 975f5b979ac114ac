//! The games as the page draws them: lines of squares, each of which holds a piece or not.
//!
//! A piece is what moves use up: a token, a pin, a square of chocolate or a free cell.

mod chomp;
mod cram;
mod kayles;
mod nim;
mod notakto;
mod wythoff;

pub use chomp::ChompBoard;
pub use cram::{Cram4x5, Cram5x5};
pub use kayles::KaylesBoard;
pub use nim::NimBoard;
pub use notakto::NotaktoBoard;
pub use wythoff::WythoffBoard;

use crate::link::SIZES;
use grundy::Game;

/// A line, and a place in it.
pub type Square = [u8; 2];
/// Whether each square holds a piece.
pub type Lines = Vec<Vec<bool>>;
pub type Position<B> = <<B as Board>::Rules as Game>::Position;
pub type Move<B> = <<B as Board>::Rules as Game>::Move;

pub trait Board {
    type Rules: Game;

    /// The largest start at each size, as a link holds it.
    const LARGEST: [&'static str; SIZES];
    /// The starts that a link may hold, in words.
    const STARTS: &'static str;
    /// The share of the largest start's pieces that a new game should have.
    const DEALT_PERCENT: usize;
    const MEMORY_BYTES: usize = 0;

    fn rules() -> Self::Rules;

    /// `None` if the text is not one of the [`STARTS`](Self::STARTS).
    fn read(start: &str) -> Option<Lines>;
    fn write(lines: &Lines) -> String;
    /// The box's text for a position.
    fn notation(lines: &Lines) -> String;

    fn position(lines: &Lines) -> Option<Position<Self>>;
    fn holds(position: Position<Self>, square: Square) -> bool;

    /// The one or two squares that a player presses to make a move.
    fn pressed(position: Position<Self>, mv: Move<Self>) -> Vec<Square>;
    fn describe(mv: Move<Self>) -> String;

    /// The move as a link holds it.
    fn code(position: Position<Self>, mv: Move<Self>) -> String {
        join(Self::pressed(position, mv).concat(), ".")
    }

    /// The number of squares in each line that can be pressed.
    fn shape(start: &Lines, _largest: &Lines) -> Vec<usize> {
        start.iter().map(Vec::len).collect()
    }

    /// The position that a square stands for, in a game where each does.
    fn position_at(_square: Square) -> Option<Position<Self>> {
        None
    }

    /// A position on the squares of `start`.
    fn lines(position: Position<Self>, start: &Lines) -> Lines {
        let line = |(line, squares): (u8, &Vec<bool>)| {
            (0..squares.len() as u8).map(|place| Self::holds(position, [line, place])).collect()
        };
        (0..).zip(start).map(line).collect()
    }
}

/// The squares that hold a piece.
pub fn pieces(lines: &Lines) -> impl Iterator<Item = Square> {
    (0..).zip(lines).flat_map(|(line, squares)| {
        (0..).zip(squares).filter_map(move |(place, &holds)| holds.then_some([line, place]))
    })
}

fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The number of pieces in each line.
pub fn counts(lines: &Lines) -> impl Iterator<Item = u8> {
    lines.iter().map(|line| line.iter().filter(|&&holds| holds).count() as u8)
}

/// Reads the lengths of full lines, as in `3.5.7`.
fn read_counts(text: &str, most_lines: usize, longest: usize) -> Option<Lines> {
    let line = |count: &str| Some(vec![true; count.parse().ok().filter(|&n| n <= longest)?]);
    text.split('.').map(line).collect::<Option<Lines>>().filter(|lines| lines.len() <= most_lines)
}

/// Reads lines of free and taken cells, as in `oox.ooo`. They all have the same length.
fn read_cells(text: &str, most_lines: usize) -> Option<Lines> {
    let cell = |letter| matches!(letter, 'o' | 'x').then_some(letter == 'o');
    let lines = text.split('.').map(|line| line.chars().map(cell).collect());
    lines.collect::<Option<Lines>>().filter(|lines| {
        lines.len() <= most_lines && lines.iter().all(|line| line.len() == lines[0].len())
    })
}

fn write_cells(cells: &[bool], free: char) -> String {
    cells.iter().map(|&is_free| if is_free { free } else { 'x' }).collect()
}
