//! One board of Notakto: its lines, its symmetries and its nimber.
//!
//! `build.rs` mounts this too. In the octal masks here each digit is a row, with the top row last.

use crate::rules::memory::pack::Pack;
use crate::rules::value::{Invalid, Nimber};

pub(crate) const CELLS: u8 = 9;
pub(crate) const BOARDS: usize = 1 << CELLS;

/// A 3x3 board. It packs as a `u16` with bit `3 * row + column` set for each x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Board(pub(crate) u16);

/// Each board's nimber, two to a byte. A move sets a bit, so the options come later in the table.
static NIMBERS: [u8; BOARDS / 2] = {
    let (mut table, mut marks) = ([0; BOARDS / 2], BOARDS as u16);
    while marks > 0 {
        marks -= 1;
        let (mut seen, mut cell) = (0u16, 0);
        while cell < CELLS && !Board(marks).is_dead() {
            if marks >> cell & 1 == 0 {
                seen |= 1 << Board(marks | 1 << cell).entry(&table);
            }
            cell += 1;
        }
        table[marks as usize / 2] |= (seen.trailing_ones() as u8) << (marks % 2 * 4);
    }
    table
};

impl Board {
    /// The board with no x.
    pub const EMPTY: Self = Self(0);
    /// Stands for every dead board.
    pub(crate) const FULL: Self = Self(0o777);

    /// The board with an x at this row and column too, counted from 0.
    ///
    /// # Errors
    /// If the cell is outside the board.
    pub const fn with_mark(self, row: u8, column: u8) -> Result<Self, Invalid> {
        if row < 3 && column < 3 {
            Ok(Self(self.0 | 1 << (3 * row + column)))
        } else {
            Err(Invalid::OffBoard)
        }
    }

    /// Whether a cell is on the board and holds an x.
    pub const fn is_marked(self, row: u8, column: u8) -> bool {
        row < 3 && column < 3 && self.0 >> (3 * row + column) & 1 == 1
    }

    /// Whether it has a line of three, and so takes no more moves.
    pub const fn is_dead(self) -> bool {
        let marks = self.0;
        let rows = marks & marks >> 1 & marks >> 2 & 0o111;
        let columns = marks & marks >> 3 & marks >> 6;
        rows | columns != 0 || marks & 0o421 == 0o421 || marks & 0o124 == 0o124
    }

    /// Its nimber, which is for normal play.
    pub const fn nimber(self) -> Nimber {
        Nimber::new(self.entry(&NIMBERS) as u64)
    }

    /// Its free cells as a number, which every move lowers.
    pub(crate) const fn place(self) -> usize {
        (!self.0 & Self::FULL.0) as usize
    }

    const fn entry(self, table: &[u8; BOARDS / 2]) -> u8 {
        table[self.0 as usize % BOARDS / 2] >> (self.0 % 2 * 4) & 0xF
    }

    /// The least of its 8 images, which two mirrors give by turns; [`FULL`](Self::FULL) if dead.
    pub(crate) const fn least_image(self) -> Self {
        if self.is_dead() {
            return Self::FULL;
        }
        let (mut image, mut least, mut count) = (self.0, self.0, 1);
        while count < 8 {
            image = if count % 2 == 0 {
                swapped(image, 0o007, 6)
            } else {
                swapped(swapped(image, 0o042, 2), 0o004, 4)
            };
            (least, count) = (if image < least { image } else { least }, count + 1);
        }
        Self(least)
    }
}

/// Exchanges the masked cells with those that are `distance` later.
#[inline]
const fn swapped(marks: u16, mask: u16, distance: u32) -> u16 {
    let differences = (marks ^ marks >> distance) & mask;
    marks ^ differences ^ differences << distance
}

impl Pack for Board {
    type Bytes = [u8; 2];

    #[inline]
    fn pack(self) -> [u8; 2] {
        self.0.pack()
    }

    #[inline]
    fn unpack(bytes: [u8; 2]) -> Option<Self> {
        u16::unpack(bytes).filter(|&marks| marks <= Self::FULL.0).map(Self)
    }
}
