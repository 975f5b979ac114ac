//! Chomp: bite a square off a bar, with every square to its right and below. The top left square
//! is poisoned and cannot be taken, so the game ends when it is alone.
//!
//! Nimbers come from [`tables::chomp`], or from a sweep of one byte for each board that fits inside
//! the given one; outcomes take one bit each. Where that does not fit the lent memory, boards with
//! up to 2^20 smaller boards are searched, and larger ones are refused.

use crate::pack::pack_fields;
use crate::sweep::chomp_rank::{Content, Header, MAX_ROWS, Rows};
use crate::sweep::{chomp_nimbers, chomp_outcomes};
use crate::{Convention, Error, Game, Goal, Invalid, Method, Need, Nimber, Outcome, Pack, Swept, tables};
use static_assertions::{assert_eq_size, const_assert};

/// Past this many boards, a search in less memory than their sweep needs would never end.
const SEARCHABLE_BOARDS: u32 = 1 << 20;

/// The rules of Chomp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Chomp;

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
pub struct Bite {
    /// 0 is the poisoned row.
    pub row: u8,
    /// 0 is the poisoned column.
    pub column: u8,
}

pack_fields!(Bite { row: u8, column: u8 });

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
            let Some(overhang) = rows[row].checked_sub(below) else { return Err(Invalid::RisingRows) };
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
    pub const fn height(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The length of the poisoned row.
    pub const fn width(self) -> u8 {
        self.row(0)
    }

    /// The length of a row; 0 below the last.
    pub const fn row(self, row: u8) -> u8 {
        let Some(mut steps_up) = self.height().checked_sub(row) else { return 0 };
        let (mut path, mut length) = (self.0, 0);
        while steps_up > 0 {
            (steps_up, length) = if path & 1 == 1 { (steps_up - 1, length) } else { (steps_up, length + 1) };
            path >>= 1;
        }
        length
    }

    /// The row lengths, the poisoned row first.
    pub fn rows(self) -> impl Iterator<Item = u8> {
        (0..self.height()).map(move |row| self.row(row))
    }

    /// The board with rows and columns exchanged.
    pub(crate) const fn transposed(self) -> Self {
        let (mut path, mut turned) = (self.0, 0);
        while path != 0 {
            (path, turned) = (path >> 1, turned << 1 | !path & 1);
        }
        Self(turned)
    }

    /// The edge, from the lowest bit up.
    pub(crate) const fn path(self) -> u64 {
        self.0
    }

    /// The rows as a sweep takes them, if they are few enough.
    fn sweep_rows(self) -> Option<Rows> {
        let mut rows = [0; MAX_ROWS];
        let (mut path, mut row, mut length) = (self.0, usize::from(self.height()), 0);
        while path != 0 {
            if path & 1 == 1 {
                row -= 1;
                *rows.get_mut(row)? = length;
            } else {
                length += 1;
            }
            path >>= 1;
        }
        Some(rows)
    }
}

impl Game for Chomp {
    type Position = Board;
    type Move = Bite;

    const METHOD: Method = Method::Sweep;

    fn next_move(&self, board: Board, after: Option<Bite>) -> Option<Bite> {
        let Bite { row, column } = after.unwrap_or(Bite { row: 0, column: 0 });
        let next = [Bite { row, column: column.saturating_add(1) }, Bite { row: row.saturating_add(1), column: 0 }];
        next.into_iter().find(|&bite| self.is_legal(board, bite))
    }

    fn play(&self, board: Board, bite: Bite) -> Board {
        // The bite turns a stretch of the edge into its steps up, then its steps right.
        let (mut path, mut bitten, mut place) = (board.0, 0, 1u64);
        let (mut row, mut column, mut owed_right) = (board.height(), 0, 0);
        while path != 0 {
            if path & 1 == 1 {
                row -= 1;
                if row < bite.row {
                    place <<= core::mem::take(&mut owed_right);
                }
                if row < bite.row || bite.column > 0 {
                    bitten |= place;
                    place <<= 1;
                }
            } else if row > bite.row && column >= bite.column {
                owed_right += 1;
            } else {
                column += 1;
                place <<= 1;
            }
            path >>= 1;
        }
        if bitten == 0 { board } else { Board(bitten) }
    }

    fn is_legal(&self, board: Board, bite: Bite) -> bool {
        bite.row | bite.column != 0 && bite.column < board.row(bite.row)
    }

    /// The board turned to be no taller than wide.
    fn canonical(&self, board: Board) -> Board {
        let turned = board.transposed();
        if (turned.height(), turned.0) < (board.height(), board.0) { turned } else { board }
    }

    fn known_nimber(&self, board: Board) -> Option<Nimber> {
        if let Some(nimber) = tables::chomp(board) {
            return Some(nimber);
        }
        let wide = self.canonical(board);
        let (top, second) = (wide.row(0), wide.row(1));
        let nimber = if second <= 1 {
            // A hook is two Nim heaps.
            (top - 1) ^ (wide.height() - 1)
        } else if wide.height() > 2 {
            return None;
        } else if (top - second) % 2 == 0 {
            // Two rows, by Zeilberger's formula.
            top - 1 + second / 2
        } else {
            let gap = top - second - 1;
            (top - 1 - second.div_ceil(2)).min(gap + gap / 2)
        };
        Some(Nimber::new(nimber.into()))
    }

    /// With equal arms, biting all but the hook wins.
    fn known_outcome(&self, board: Board, convention: Convention) -> Option<Outcome> {
        (convention == Convention::Normal && has_equal_arms(board)).then_some(Outcome::N)
    }

    fn next_candidate(&self, board: Board, after: Option<Bite>, goal: Goal, _: &[u8]) -> Option<Bite> {
        const TO_HOOK: Bite = Bite { row: 1, column: 1 };
        if goal != Goal::Win(Convention::Normal) || !has_equal_arms(board) {
            return self.next_move(board, after);
        }
        let Some(after) = after else { return Some(TO_HOOK) };
        let next = self.next_move(board, Some(after).filter(|&after| after != TO_HOOK))?;
        if next == TO_HOOK { self.next_move(board, Some(next)) } else { Some(next) }
    }

    fn sweep(&self, board: Board, need: Need, table: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
        let wide = self.canonical(board);
        let (Some(header), Some(rows)) = (Header::of(table), wide.sweep_rows()) else { return Ok(Swept::Unavailable) };
        // An option of a wide board may be a tall one, and still lie in that board's table.
        let turned = wide.transposed().sweep_rows();
        let covered = |content| [Some(rows), turned].into_iter().flatten().find(|rows| header.covers(content, rows));
        let swept = match (need, covered(Content::Nimbers)) {
            (Need::Outcome(convention), nimbers) if convention == Convention::Misere || nimbers.is_none() => {
                let rows = covered(chomp_outcomes::content(convention)).unwrap_or(rows);
                chomp_outcomes::sweep(&rows, convention, table, budget)
            }
            (_, nimbers) => chomp_nimbers::sweep(&nimbers.unwrap_or(rows), table, budget),
        };
        swept.or_else(|boards| match u32::try_from(boards) {
            Ok(..=SEARCHABLE_BOARDS) if boards < usize::MAX => Ok(Swept::Unavailable),
            _ => Err(Error::OutOfMemory),
        })
    }
}

/// Whether the first row and column are equally long, with more than those two left.
fn has_equal_arms(board: Board) -> bool {
    board.width() == board.height() && board.row(1) > 1
}
