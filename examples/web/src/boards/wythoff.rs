//! The lines are the two heaps. The squares that are pressed are those of the queen's board, and
//! each is the two heaps that a move there leaves.

use super::{Board, Lines, Square, counts, join, read_counts};
use crate::link::SIZES;
use grundy::Game;
use grundy::games::wythoff::{Take, Wythoff};

pub struct WythoffBoard;

impl Board for WythoffBoard {
    type Rules = Wythoff;

    const LARGEST: [&'static str; SIZES] = ["7.7", "11.11", "15.15", "23.23"];
    const STARTS: &'static str = "two heaps of at most 23, as in `9.11`";
    const DEALT_PERCENT: usize = 50;
    /// For a build of the library with a smaller table than the board.
    const MEMORY_BYTES: usize = 1 << 16;

    fn rules() -> Wythoff {
        Wythoff
    }

    fn read(start: &str) -> Option<Lines> {
        read_counts(start, 2, 23)
    }

    fn write(lines: &Lines) -> String {
        join(counts(lines), ".")
    }

    fn notation(lines: &Lines) -> String {
        format!("wythoff {}", join(counts(lines), " "))
    }

    fn position(lines: &Lines) -> Option<(u64, u64)> {
        Self::position_at(counts(lines).collect::<Vec<_>>().try_into().ok()?)
    }

    fn holds((a, b): (u64, u64), [heap, token]: Square) -> bool {
        u64::from(token) < if heap == 0 { a } else { b }
    }

    fn pressed(position: (u64, u64), take: Take) -> Vec<Square> {
        let (a, b) = Wythoff.play(position, take);
        vec![[a as u8, b as u8]]
    }

    fn describe(take: Take) -> String {
        match (take.first, take.second) {
            (count, 0) => format!("take {count} from heap 1"),
            (0, count) => format!("take {count} from heap 2"),
            (count, _) => format!("take {count} from both heaps"),
        }
    }

    fn shape(start: &Lines, largest: &Lines) -> Vec<usize> {
        let side = start.iter().chain(largest).map(|heap| heap.len() + 1).max().unwrap_or(1);
        vec![side; side]
    }

    fn position_at([a, b]: Square) -> Option<(u64, u64)> {
        Some((a.into(), b.into()))
    }
}
