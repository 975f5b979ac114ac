//! Chomp: bite a square off a bar, with every square to its right and below. The top left square
//! is poisoned and cannot be taken, so the game ends when it is alone.
//!
//! Nimbers come from [`tables::chomp`], or from a sweep of one byte for each board that fits inside
//! the given one; outcomes take one bit each. Where that does not fit the lent memory, boards with
//! up to 2^20 smaller boards are searched, and larger ones are refused.

use crate::pack::pack_fields;
use crate::sweep::chomp_rank::{Content, Header, MAX_ROWS, Rows, count_boards};
use crate::sweep::{chomp_nimbers, chomp_outcomes};
use crate::{Convention, Error, Game, Goal, Invalid, Method, Need, Nimber, Outcome, Pack, Swept, tables};
use static_assertions::{assert_eq_size, const_assert};

/// Past this many boards, a search in less memory than their sweep needs would never end.
const SEARCHABLE_BOARDS: u64 = 1 << 20;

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
        without_lowest(self.0, below).trailing_zeros() as u8 - below
    }

    /// The row lengths, the poisoned row first.
    pub fn rows(self) -> impl Iterator<Item = u8> {
        (0..self.height()).map(move |row| self.row(row))
    }

    /// The board with rows and columns exchanged.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn transposed(self) -> Self {
        Self((!self.0).reverse_bits().wrapping_shr(self.0.leading_zeros()))
    }

    /// The edge, from the lowest bit up.
    pub(crate) const fn path(self) -> u64 {
        self.0
    }

    /// Writes the rows as a sweep takes them, if they are few enough. In place, to spare a small device's stack.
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

/// Clears the `count` lowest set bits.
const fn without_lowest(mut bits: u64, mut count: u8) -> u64 {
    while count > 0 {
        (bits, count) = (bits & bits.wrapping_sub(1), count - 1);
    }
    bits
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
        if !self.is_legal(board, bite) {
            return board;
        }
        // The bite turns a stretch of the edge into its steps up, then its steps right. It runs
        // from the step right under the bitten column to the step up beside the bitten row.
        let lowest = |bits: u64| bits & bits.wrapping_neg();
        let first = lowest(without_lowest(!board.0, bite.column));
        let last = lowest(without_lowest(board.0, board.height() - 1 - bite.row));
        let stretch = (last - first) | last;
        let steps_up = Board(board.0 & stretch).height();
        let rest = board.0 & !stretch;
        // Rows that are bitten off whole leave no steps up.
        Board(if bite.column == 0 { rest >> steps_up } else { rest | ((first << steps_up) - first) })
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
        tables::chomp(board).or_else(|| Some(by_formula(board)?.0))
    }

    /// With equal arms, biting all but the hook wins.
    fn known_outcome(&self, board: Board, convention: Convention) -> Option<Outcome> {
        (convention == Convention::Normal && has_equal_arms(board)).then_some(Outcome::N)
    }

    fn next_candidate(&self, board: Board, after: Option<Bite>, goal: Goal, _: &[u8]) -> Option<Bite> {
        const TO_HOOK: Bite = Bite { row: 1, column: 1 };
        let change = match goal {
            Goal::Win(Convention::Normal) => None,
            Goal::Change(change) => Some(change),
            _ => return self.next_move(board, after),
        };
        if let Some(bite) = tables::chomp_bite(board, after, change) {
            return bite;
        }
        if let Some((nimber, bite)) = by_formula(board)
            && change.is_none_or(|change| change == nimber)
        {
            return bite.filter(|_| after.is_none());
        }
        if change.is_some() || !has_equal_arms(board) {
            return self.next_move(board, after);
        }
        let Some(after) = after else { return Some(TO_HOOK) };
        let next = self.next_move(board, Some(after).filter(|&after| after != TO_HOOK))?;
        if next == TO_HOOK { self.next_move(board, Some(next)) } else { Some(next) }
    }

    fn sweep(&self, board: Board, need: Need, table: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
        let (wide, mut rows) = (self.canonical(board), [0; MAX_ROWS]);
        let header = Header::of(table);
        // An option of a wide board may be a tall one, and still lie in that board's table.
        let mut covered = |content| {
            // For an outcome, nimbers that are yet to be swept cost more than starting again.
            let must_be_swept = usize::BITS >= 64 && content == Content::Nimbers && need != Need::Nimber;
            let header = header.as_deref()?;
            let holds = |rows: &Rows| header.covers(content, rows) && (!must_be_swept || header.has_swept(rows));
            [wide, wide.transposed()].into_iter().find(|way| way.write_rows(&mut rows) && holds(&rows))
        };
        let (convention, way) = match (need, covered(Content::Nimbers)) {
            (Need::Outcome(convention), nimbers) if convention == Convention::Misere || nimbers.is_none() => {
                (Some(convention), covered(chomp_outcomes::content(convention)))
            }
            (_, nimbers) => (None, nimbers),
        };
        way.unwrap_or(wide).write_rows(&mut rows);
        let sweep = |rows: &Rows, table: &mut [u8], budget: &mut u32| match convention {
            Some(convention) => chomp_outcomes::sweep(rows, convention, table, budget),
            None => chomp_nimbers::sweep(rows, table, budget),
        };
        // A table that holds the earlier boards too lets a batch of them restart only now and then.
        let content = convention.map_or(Content::Nimbers, chomp_outcomes::content);
        if usize::BITS >= 64
            && way.is_none()
            && let Some(outline) = header.and_then(|header| header.widened(content, &rows))
        {
            sweep(&outline, table, &mut 0);
        }
        sweep(&rows, table, budget).map_or_else(|| search_instead(&rows), Ok)
    }
}

/// Leaves a board that cannot be swept to the search, unless too many boards lie inside it.
fn search_instead(rows: &Rows) -> Result<Swept, Error> {
    match count_boards(rows) {
        boards if boards < usize::MAX && boards as u64 <= SEARCHABLE_BOARDS => Ok(Swept::Unavailable),
        _ => Err(Error::OutOfMemory),
    }
}

/// The nimber and the only winning bite of a hook, or of a board of two rows or two columns.
fn by_formula(board: Board) -> Option<(Nimber, Option<Bite>)> {
    let wide = Chomp.canonical(board);
    let (height, top, second) = (wide.height(), wide.width(), wide.row(1));
    let (nimber, row, column) = if second <= 1 {
        // A hook is two Nim heaps.
        ((top - 1) ^ (height - 1), 0, height)
    } else if height > 2 {
        return None;
    } else {
        // Zeilberger's formula. The lost boards have one more square in the first row than in the second.
        let (gap, half) = (top - second, second.div_ceil(2));
        let nimber = if gap % 2 == 0 { top - 1 + half } else { (top - 1 - half).min(gap / 2 * 3) };
        if gap == 0 { (nimber, 1, second - 1) } else { (nimber, 0, second + 1) }
    };
    let bite = if wide == board { Bite { row, column } } else { Bite { row: column, column: row } };
    Some((Nimber::new(nimber.into()), (nimber > 0).then_some(bite)))
}

/// Whether the first row and column are equally long, with more than those two left.
fn has_equal_arms(board: Board) -> bool {
    board.width() == board.height() && board.row(1) > 1
}
