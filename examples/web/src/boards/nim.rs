//! The lines are the heaps, and a move is a heap and the number of tokens left in it.

use super::{Board, Lines, Square, counts, join, read_counts};
use crate::link::SIZES;
use grundy::Game;
use grundy::games::nim::{Nim, Take};

const HEAPS: usize = 6;

pub struct NimBoard;

impl Board for NimBoard {
    type Rules = Nim<HEAPS>;

    const LARGEST: [&'static str; SIZES] = ["4.5.6", "5.6.7.8", "6.7.8.9.10", "12.12.12.12.12.12"];
    const STARTS: &'static str = "up to 6 heaps of at most 12, as in `3.5.7`";
    const DEALT_PERCENT: usize = 50;

    fn rules() -> Self::Rules {
        Nim
    }

    fn read(start: &str) -> Option<Lines> {
        read_counts(start, HEAPS, 12)
    }

    fn write(lines: &Lines) -> String {
        join(counts(lines), ".")
    }

    fn notation(lines: &Lines) -> String {
        format!("nim {}", join(counts(lines), " "))
    }

    fn position(lines: &Lines) -> Option<[u64; HEAPS]> {
        let mut heaps = counts(lines);
        Some(std::array::from_fn(|_| heaps.next().map_or(0, u64::from)))
    }

    fn holds(heaps: [u64; HEAPS], [heap, token]: Square) -> bool {
        u64::from(token) < heaps[usize::from(heap)]
    }

    fn pressed(heaps: [u64; HEAPS], take: Take) -> Vec<Square> {
        vec![[take.heap as u8, Nim.play(heaps, take)[usize::from(take.heap)] as u8]]
    }

    fn describe(take: Take) -> String {
        format!("take {} from heap {}", take.count, take.heap + 1)
    }
}
