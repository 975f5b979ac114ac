//! Nimbers that were computed at build time, read by `const fn`. A table that is not used is not linked.
//!
//! `GRUNDY_WYTHOFF_HEAPS` (default `64`) and `GRUNDY_CHOMP_BOARD` (default `5x7`), read from the
//! environment when the crate is built, set the sizes; `0` leaves a table empty.
//!
//! ```
//! use grundy::tables;
//!
//! const VALUE: u64 = tables::wythoff(9, 9).unwrap().get();
//! assert_eq!(VALUE, 16);
//! assert_eq!(tables::kayles(1_000_000_000_000).get(), 1);
//! ```

use crate::Nimber;
use crate::chomp_board::{Bite, Board};
use crate::heap_rules::{HeapRules, Kind};
use crate::sweep::heap_mex::next_nimber;
use crate::sweep::heaps::Sequence;
use crate::sweep::period::{self, Period};
use static_assertions::const_assert_eq;

mod built {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

const_assert_eq!(
    size_of_val(&built::WYTHOFF) / size_of::<built::WythoffCell>(),
    built::WYTHOFF_HEAPS * (built::WYTHOFF_HEAPS + 1) / 2
);

/// The nimber of two heaps in Wythoff's game; `None` outside the table.
pub const fn wythoff(a: u64, b: u64) -> Option<Nimber> {
    let (row, column) = if a < b { (a, b) } else { (b, a) };
    if column.saturating_add(1) > built::WYTHOFF_HEAPS as u64 {
        return None;
    }
    let index = (column as u32 * (column as u32 + 1) / 2 + row as u32) as usize;
    if index < built::WYTHOFF.len() { Some(Nimber::new(built::WYTHOFF[index] as u64)) } else { None }
}

/// The nimber of a Chomp board; `None` outside the table.
pub const fn chomp(board: Board) -> Option<Nimber> {
    match place_chomp(board) {
        Some((_, rank, _)) if rank < built::CHOMP.len() => Some(Nimber::new(built::CHOMP[rank] as u64)),
        _ => None,
    }
}

/// A winning move in normal play on a Chomp board: `Some(None)` if it is lost, `None` outside the table.
pub const fn chomp_winning_move(board: Board) -> Option<Option<Bite>> {
    chomp_bite(board, None, None)
}

/// The next bite that changes the nimber by the nim-sum `change`, or that wins if none is given.
pub(crate) const fn chomp_bite(board: Board, mut after: Option<Bite>, change: Option<Nimber>) -> Option<Option<Bite>> {
    let Some((rows, mut rank, is_turned)) = place_chomp(board) else { return None };
    let target = match change {
        Some(change) if rank < built::CHOMP.len() => built::CHOMP[rank] as u64 ^ change.get(),
        _ => 0,
    };
    let (whole, mut column) = (rank, 0);
    while let Some(&width) = rows.first()
        && column < width
    {
        // Going up a column, each bite takes one more row than the last.
        let mut row = rows.len();
        while row > 0 {
            row -= 1;
            if column < rows[row] {
                rank -= chomp_offset(row, rows[row]) - chomp_offset(row, column);
                if 0 < rank && rank < built::CHOMP.len() && built::CHOMP[rank] as u64 == target {
                    let (row, column) = if is_turned { (column, row as u8) } else { (row as u8, column) };
                    match after {
                        None => return Some(Some(Bite { row, column })),
                        Some(last) if last.row == row && last.column == column => after = None,
                        Some(_) => {}
                    }
                }
            }
        }
        (rank, column) = (whole, column + 1);
    }
    Some(None)
}

type ChompRows = [u8; built::CHOMP_RANKS.len()];

/// What a row adds to a board's rank; a row too long for the table takes the rank past its end.
const fn chomp_offset(row: usize, length: u8) -> usize {
    if row < built::CHOMP_RANKS.len() && (length as usize) < built::CHOMP_RANKS[row].len() {
        built::CHOMP_RANKS[row][length as usize] as usize
    } else {
        built::CHOMP.len()
    }
}

/// The board's rows and rank as the table holds it, and whether that is turned.
const fn place_chomp(board: Board) -> Option<(ChompRows, usize, bool)> {
    let Some(offsets) = built::CHOMP_RANKS.first() else { return None };
    let most_steps = offsets.len() - 1 + built::CHOMP_RANKS.len();
    if board.path().unbounded_shr(most_steps as u32) != 0 {
        return None;
    }
    let is_turned = board.height() as usize > built::CHOMP_RANKS.len();
    let board = if is_turned { board.transposed() } else { board };
    let (mut path, mut row, mut length, mut rank) = (board.path(), board.height() as usize, 0, 0);
    let mut rows = [0; built::CHOMP_RANKS.len()];
    while path != 0 {
        if path & 1 == 0 {
            length += 1;
        } else {
            row -= 1;
            rank += chomp_offset(row, length);
            if row >= rows.len() || rank >= built::CHOMP.len() {
                return None;
            }
            rows[row] = length;
        }
        path >>= 1;
    }
    Some((rows, rank, is_turned))
}

/// The nimber of every heap in a game that is known to be periodic.
#[derive(Clone, Copy)]
pub(crate) struct Periodic {
    /// The preperiod and one period.
    nimbers: &'static [u8],
    pub period: Period,
}

impl Periodic {
    const KAYLES: Self = Self::new(&built::KAYLES, built::KAYLES_PREPERIOD);
    const DAWSONS_CHESS: Self = Self::new(&built::DAWSONS_CHESS, built::DAWSONS_CHESS_PREPERIOD);
    const DAWSONS_KAYLES: Self = Self::new(&built::DAWSONS_KAYLES, built::DAWSONS_KAYLES_PREPERIOD);

    const fn new(nimbers: &'static [u8], preperiod: usize) -> Self {
        Self { nimbers, period: Period::new(preperiod, nimbers.len() - preperiod).unwrap() }
    }

    /// The table for these rules, if there is one. Zeros at the end of a code allow no move.
    pub fn of(rules: HeapRules<'_>) -> Option<&'static Self> {
        let Kind::Octal { splits_whole: false, digits, .. } = rules.0 else { return None };
        let (table, rest) = match digits {
            [b'7', b'7', rest @ ..] => (&Self::KAYLES, rest),
            [b'1', b'3', b'7', rest @ ..] => (&Self::DAWSONS_CHESS, rest),
            [b'0', b'7', rest @ ..] => (&Self::DAWSONS_KAYLES, rest),
            _ => return None,
        };
        rest.iter().all(|&digit| digit == b'0').then_some(table)
    }

    /// Always a nimber; the `Option` keeps a panic out of the solver's code.
    #[inline]
    pub const fn get(&self, heap: u64) -> Option<Nimber> {
        let index = self.period.reduce(heap);
        if index < self.nimbers.len() { Some(Nimber::new(self.nimbers[index] as u64)) } else { None }
    }
}

/// The nimber of any heap in Kayles, 0.77.
pub const fn kayles(heap: u64) -> Nimber {
    Periodic::KAYLES.get(heap).unwrap()
}

/// The nimber of any heap in Dawson's chess, 0.137.
pub const fn dawsons_chess(heap: u64) -> Nimber {
    Periodic::DAWSONS_CHESS.get(heap).unwrap()
}

/// The nimber of any heap in Dawson's Kayles, 0.07.
pub const fn dawsons_kayles(heap: u64) -> Nimber {
    Periodic::DAWSONS_KAYLES.get(heap).unwrap()
}

/// The nimbers of heaps 0 to `N - 1` in a heap game of your own, computed in `const` code.
///
/// If those heaps prove a period, it answers for every heap. The compiler's patience ends at about
/// a thousand heaps of a game that splits; write larger tables from a build script.
///
/// ```
/// use grundy::games::heaps::HeapRules;
/// use grundy::tables::HeapTable;
///
/// static TABLE: HeapTable<32> = match HeapRules::subtraction(&[1, 3, 4]) {
///     Ok(rules) => HeapTable::new(rules),
///     Err(invalid) => panic!("{}", invalid.message()),
/// };
/// const FAR: u64 = TABLE.get(1_000_000_007).unwrap().get();
/// assert_eq!((TABLE.period().unwrap().length(), FAR), (7, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeapTable<const N: usize> {
    nimbers: [u16; N],
    period: Option<Period>,
}

impl<const N: usize> HeapTable<N> {
    /// Computes the table. `N` can be at most 32,768, so that every nimber fits its cell.
    pub const fn new(rules: HeapRules<'_>) -> Self {
        const { assert!(N <= 1 << 15, "a HeapTable holds at most 32,768 heaps") };
        let (mut nimbers, mut heap) = ([0; N], 0);
        while heap < N {
            // A heap's nimber is at most the number of moves in its longest game.
            nimbers[heap] = next_nimber(rules, nimbers.split_at(heap).0) as u16;
            heap += 1;
        }
        Self { period: period::prove(rules, &nimbers), nimbers }
    }

    /// A heap's nimber; `None` past the table, unless a period is proved.
    pub const fn get(&self, heap: u64) -> Option<Nimber> {
        Sequence { nimbers: &self.nimbers, period: self.period }.get(heap)
    }

    /// The period, if the table is long enough to prove one.
    pub const fn period(&self) -> Option<Period> {
        self.period
    }
}
