//! Piet Hein's Tac Tix, as a user would write it: take an unbroken run of counters from a row or a
//! column of a square.

use grundy::Game;

/// A position has bit `row * SIDE + column` set for each counter.
#[derive(Clone, Copy)]
pub struct TacTix<const SIDE: u32>;

impl<const SIDE: u32> TacTix<SIDE> {
    pub const FULL: u32 = (1 << (SIDE * SIDE)) - 1;
    const ROW: u32 = (1 << SIDE) - 1;
    const COLUMN: u32 = Self::FULL / Self::ROW;

    /// Each run: those across, and then those down of two counters or more.
    const RUNS: ([u32; 125], u8) = {
        let (mut runs, mut count, mut index) = ([0; 125], 0, 0);
        while index < 2 * SIDE * SIDE * SIDE {
            let (cell, length) = (index / SIDE % (SIDE * SIDE), index % SIDE + 1);
            let is_down = index >= SIDE * SIDE * SIDE;
            let (place, line) =
                if is_down { (cell / SIDE, Self::COLUMN) } else { (cell % SIDE, Self::ROW) };
            if place + length <= SIDE && !(is_down && length == 1) {
                let bits = if is_down { length * SIDE } else { length };
                (runs[count], count) = ((line & ((1 << bits) - 1)) << cell, count + 1);
            }
            index += 1;
        }
        (runs, count as u8)
    };

    fn runs() -> &'static [u32] {
        &Self::RUNS.0[..usize::from(Self::RUNS.1)]
    }

    fn mirrored(board: u32) -> u32 {
        (0..SIDE).fold(0, |image, column| image << 1 | (board >> column & Self::COLUMN))
    }

    fn transposed(board: u32) -> u32 {
        let mut image = board & const { Self::diagonal(0) };
        for (offset, diagonal) in (1..SIDE).zip(
            const { &[Self::diagonal(1), Self::diagonal(2), Self::diagonal(3), Self::diagonal(4)] },
        ) {
            let shift = offset * (SIDE - 1);
            image |= (board & diagonal) << shift | (board >> shift & diagonal);
        }
        image
    }

    /// The cells whose column is so much more than their row.
    const fn diagonal(offset: u32) -> u32 {
        let (mut cells, mut row) = (0, 0);
        while row + offset < SIDE {
            (cells, row) = (cells | 1 << (row * SIDE + row + offset), row + 1);
        }
        cells
    }
}

impl<const SIDE: u32> Game for TacTix<SIDE> {
    type Position = u32;
    /// The index of a run.
    type Move = u8;

    fn next_move(&self, board: u32, after: Option<u8>) -> Option<u8> {
        let first = after.map_or(0, |run| run + 1);
        let mut later = Self::runs().get(first.into()..)?.iter();
        Some(first + later.position(|&run| board & run == run)? as u8)
    }

    fn play(&self, board: u32, run: u8) -> u32 {
        board & !Self::runs().get(usize::from(run)).unwrap_or(&0)
    }

    fn canonical(&self, mut board: u32) -> u32 {
        let mut least = board;
        for step in 0..7 {
            board = if step % 2 == 0 { Self::mirrored(board) } else { Self::transposed(board) };
            least = least.min(board);
        }
        least
    }
}
