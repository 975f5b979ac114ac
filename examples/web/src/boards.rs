//! The three games as the page draws them: a position is a list of counts, and a move is a square.

use crate::link::{SIZES, write_numbers};
use grundy::Game;
use grundy::games::chomp::{self, Chomp};
use grundy::games::nim::{self, Nim};
use grundy::games::wythoff::{self, Wythoff};

pub type Square = [u8; 2];

pub trait Board: Game + Default {
    /// The largest start at each size. The last one also bounds a start that comes in a link.
    const LARGEST: [&'static [u8]; SIZES];
    /// The starts that a link may hold, in words.
    const STARTS: &'static str;

    /// `counts` is within the last of [`LARGEST`](Self::LARGEST).
    fn position(counts: &[u8]) -> Option<Self::Position>;
    fn counts(position: Self::Position) -> Vec<u8>;
    fn square(position: Self::Position, mv: Self::Move) -> Square;
    fn describe(mv: Self::Move) -> String;
    fn notation(counts: &[u8]) -> String;

    /// The number of squares in each line of the drawn board.
    fn shape(start: &[u8], _largest: &[u8]) -> Vec<u8> {
        start.to_vec()
    }

    /// The position that a square stands for, in a game where each does.
    fn position_at(_square: Square) -> Option<Self::Position> {
        None
    }
}

/// The counts are the two heaps, and so is the square that the queen moves to.
impl Board for Wythoff {
    const LARGEST: [&'static [u8]; SIZES] = [&[7, 7], &[11, 11], &[15, 15], &[23, 23]];
    const STARTS: &'static str = "two heaps of at most 23, as in 9.11";

    fn position(counts: &[u8]) -> Option<(u64, u64)> {
        Self::position_at(counts.try_into().ok()?)
    }

    fn counts((a, b): (u64, u64)) -> Vec<u8> {
        vec![a as u8, b as u8]
    }

    fn square(position: (u64, u64), take: wythoff::Take) -> Square {
        let (a, b) = Self.play(position, take);
        [a as u8, b as u8]
    }

    fn describe(take: wythoff::Take) -> String {
        match (take.first, take.second) {
            (count, 0) => format!("take {count} from heap 1"),
            (0, count) => format!("take {count} from heap 2"),
            (count, _) => format!("take {count} from both heaps"),
        }
    }

    fn notation(counts: &[u8]) -> String {
        format!("wythoff {}", write_numbers(counts, " "))
    }

    fn shape(start: &[u8], largest: &[u8]) -> Vec<u8> {
        let side = start.iter().chain(largest).max().map_or(1, |heap| heap + 1);
        vec![side; side.into()]
    }

    fn position_at([a, b]: Square) -> Option<(u64, u64)> {
        Some((a.into(), b.into()))
    }
}

/// The counts are the rows' lengths; a square is the row and the column of a bite.
impl Board for Chomp {
    const LARGEST: [&'static [u8]; SIZES] = [&[5; 3], &[7; 4], &[9; 6], &[12; 9]];
    const STARTS: &'static str =
        "up to 9 rows of at most 12, none longer than the one before, as in 5.5.3";

    fn position(counts: &[u8]) -> Option<chomp::Board> {
        chomp::Board::from_rows(counts).ok()
    }

    fn counts(board: chomp::Board) -> Vec<u8> {
        board.rows().collect()
    }

    fn square(_: chomp::Board, bite: chomp::Bite) -> Square {
        [bite.row, bite.column]
    }

    fn describe(bite: chomp::Bite) -> String {
        format!("bite at row {}, column {}", bite.row + 1, bite.column + 1)
    }

    fn notation(counts: &[u8]) -> String {
        format!("chomp {}", write_numbers(counts, ","))
    }
}

const HEAPS: usize = 6;

/// The counts are the heaps; a square is a heap and the number of tokens left in it.
impl Board for Nim<HEAPS> {
    const LARGEST: [&'static [u8]; SIZES] =
        [&[4, 5, 6], &[5, 6, 7, 8], &[6, 7, 8, 9, 10], &[12; HEAPS]];
    const STARTS: &'static str = "up to 6 heaps of at most 12, as in 3.5.7";

    fn position(counts: &[u8]) -> Option<[u64; HEAPS]> {
        Some(std::array::from_fn(|heap| counts.get(heap).map_or(0, |&count| count.into())))
    }

    fn counts(heaps: [u64; HEAPS]) -> Vec<u8> {
        let used = heaps.iter().rposition(|&heap| heap > 0).unwrap_or(0);
        heaps[..=used].iter().map(|&heap| heap as u8).collect()
    }

    fn square(heaps: [u64; HEAPS], take: nim::Take) -> Square {
        [take.heap as u8, Self.play(heaps, take)[usize::from(take.heap)] as u8]
    }

    fn describe(take: nim::Take) -> String {
        format!("take {} from heap {}", take.count, take.heap + 1)
    }

    fn notation(counts: &[u8]) -> String {
        format!("nim {}", write_numbers(counts, " "))
    }
}
