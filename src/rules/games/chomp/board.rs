//! A Chomp board in a `u64`, and a bite of it.

use super::sweep::rank::{MAX_ROWS, Rows};
use crate::rules::memory::impl_pack;
use crate::rules::{Invalid, Machine, Pack};
use static_assertions::{assert_eq_size, const_assert};

/// What is left of a bar, with rows + columns at most 64.
///
/// It packs as a `u64` that traces the bitten edge from the lowest bit up, starting at the bottom
/// left: 0 is a step right, 1 a step up. So rows 3, 1 are `0b10010`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board(u64);

assert_eq_size!(Board, u64);
const_assert!(2 * MAX_ROWS >= u64::BITS as usize);

/// A move: the top left square of the bite, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// A small processor then moves an `Option` of it in two halves, and not in three bytes.
#[repr(align(2))]
pub struct Bite {
    /// 0 is the poisoned row.
    pub row: u8,
    /// 0 is the poisoned column.
    pub column: u8,
}

impl_pack!(Bite { row: u8, column: u8 });

impl Pack for Board {
    type Bytes = [u8; 8];

    fn pack(self) -> [u8; 8] {
        self.0.pack()
    }

    fn unpack(bytes: [u8; 8]) -> Option<Self> {
        u64::unpack(bytes).filter(|path| *path != 0 && path & 1 == 0).map(Self)
    }
}

impl Board {
    /// A whole bar.
    ///
    /// # Errors
    /// If a side is 0, or the two add up to more than 64.
    pub const fn rectangle(rows: u8, columns: u8) -> Result<Self, Invalid> {
        if rows == 0 || columns == 0 {
            Err(Invalid::EmptyBoard)
        } else if rows.saturating_add(columns) > 64 {
            Err(Invalid::ChompTooLarge)
        } else {
            Ok(Self(((1 << rows) - 1) << columns))
        }
    }

    /// A board from its row lengths, the poisoned row first. Rows of 0 at the end are ignored.
    ///
    /// # Errors
    /// If there are no squares, a row is longer than the one before, or rows + columns is over 64.
    pub const fn from_rows(rows: &[u8]) -> Result<Self, Invalid> {
        let (mut path, mut steps, mut row) = (0u64, 0usize, 0);
        while row < rows.len() && rows[row] > 0 {
            let below = if row + 1 < rows.len() { rows[row + 1] } else { 0 };
            let Some(overhang) = rows[row].checked_sub(below) else {
                return Err(Invalid::RisingRows);
            };
            steps += 1 + overhang as usize;
            if steps > 64 {
                return Err(Invalid::ChompTooLarge);
            }
            path = (path << 1 | 1) << overhang;
            row += 1;
        }
        while row < rows.len() {
            if rows[row] > 0 {
                return Err(Invalid::RisingRows);
            }
            row += 1;
        }
        if path == 0 { Err(Invalid::EmptyBoard) } else { Ok(Self(path)) }
    }

    /// The number of rows.
    // Here and below: 64-bit arithmetic is long on a microcontroller, so it keeps one copy. An
    // attribute cannot ask `Machine`, and this one changes no step and no table.
    #[cfg_attr(target_os = "none", inline(never))]
    pub const fn height(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The length of the poisoned row.
    pub const fn width(self) -> u8 {
        (u64::BITS - self.0.leading_zeros()) as u8 - self.height()
    }

    /// The length of a row; 0 below the last.
    #[cfg_attr(target_os = "none", inline(never))]
    pub const fn row(self, row: u8) -> u8 {
        let Some(below) = (self.height() - 1).checked_sub(row) else { return 0 };
        // The steps before this row's own, counted by `height`, which is in flash anyway.
        Self(nth_bit(self.0, below).wrapping_sub(1)).height() - below
    }

    /// The length of a column; 0 right of the last.
    pub(crate) const fn column(self, column: u8) -> u8 {
        let steps_before = nth_bit(!self.0, column).wrapping_sub(1);
        Self(self.0 & !steps_before).height()
    }

    /// The row lengths, the poisoned row first.
    pub fn rows(self) -> impl Iterator<Item = u8> {
        (0..self.height()).map(move |row| self.row(row))
    }

    /// The packed canonical form, for the `const` lookups of a [`Table`](crate::tables::Table).
    pub const fn key(self) -> [u8; 8] {
        self.lying().0.to_le_bytes()
    }

    /// The board turned to be no taller than wide. Of a square's two ways, it has the lesser path.
    #[inline]
    pub(crate) const fn lying(self) -> Self {
        let turned = self.transposed();
        let (height, other) = (self.height(), turned.height());
        if other < height || (other == height && turned.0 < self.0) { turned } else { self }
    }

    /// The board with rows and columns exchanged.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn transposed(self) -> Self {
        if !Machine::THIS.is_small() {
            return Self((!self.0).reverse_bits().wrapping_shr(self.0.leading_zeros()));
        }
        // The same in a fifth of the flash.
        let (mut path, mut turned) = (self.0, 0);
        while path != 0 {
            (path, turned) = (path >> 1, turned << 1 | !path & 1);
        }
        Self(turned)
    }

    /// What a bite leaves. One that is not legal leaves the board as it is.
    // Inlined to keep a winning move within a small device's budget of instructions.
    #[inline(always)]
    pub(crate) fn bitten(self, bite: Bite) -> Self {
        // The bite turns a stretch of the edge into its steps up, then its steps right. It runs
        // from the step right under the bitten column to the step up beside the bitten row.
        let first = nth_bit(!self.0, bite.column);
        let last = nth_bit(self.0, (self.height() - 1).wrapping_sub(bite.row));
        if first.wrapping_sub(1) >= last || bite.row | bite.column == 0 {
            return self;
        }
        let stretch = (last - first) | last;
        let (mut steps_up, mut path, mut step) = (self.0 & stretch, self.0 & !stretch, first);
        while steps_up != 0 {
            // Rows that are bitten off whole leave no steps up.
            path = if bite.column == 0 { path >> 1 } else { path | step };
            (steps_up, step) = (steps_up & (steps_up - 1), step << 1);
        }
        Self(path)
    }

    /// The edge, from the lowest bit up.
    pub(crate) const fn path(self) -> u64 {
        self.0
    }

    /// Writes the rows as a sweep takes them, if they are few enough. It works in place, to spare
    /// a small device's stack.
    #[inline(never)]
    pub(crate) fn write_rows(self, rows: &mut Rows) -> bool {
        *rows = [0; MAX_ROWS];
        let (mut path, mut length) = (self.0, 0);
        let Some(rows) = rows.get_mut(..self.height().into()) else { return false };
        for row in rows.iter_mut().rev() {
            while path & 1 == 0 {
                (path, length) = (path >> 1, length + 1);
            }
            (path, *row) = (path >> 1, length);
        }
        true
    }
}

/// The set bit that has `count` others below it, or 0.
#[cfg_attr(target_os = "none", inline(never))]
const fn nth_bit(mut bits: u64, mut count: u8) -> u64 {
    while count > 0 {
        (bits, count) = (bits & bits.wrapping_sub(1), count - 1);
    }
    bits & bits.wrapping_neg()
}
