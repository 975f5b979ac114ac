//! The three games as one [`Game`], so that the opponent is in flash once, and a
//! position takes 4 bytes. The rules and the formulas are still the library's.

use crate::screen::ALL_LEDS;
use grundy::games::chomp::{Bite, Board, Chomp};
use grundy::games::nim::{self, Nim};
use grundy::games::wythoff::{self, Wythoff};
use grundy::tables::{self, Table};
use grundy::{Convention, Error, Game, Nimber, Outcome, Pack};

const MISERE_CHOMP: Table<Board> = grundy::include_table!("misere_chomp", Convention::Misere);

/// The sizes of the heaps or the lengths of the bar's rows, a byte each, the first one lowest.
/// Unlike an array, a word is copied without a call to `memcpy`.
pub type Rows = u32;

/// The two numbers of the library's move.
pub type Move = (u8, u8);

/// Each game's number is its tag in a save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Nim = 0,
    Wythoff = 1,
    Chomp = 2,
}

impl Rules {
    pub const ALL: [Self; 3] = [Self::Nim, Self::Wythoff, Self::Chomp];

    /// Games start a few moves on from here.
    pub const fn largest(self) -> Rows {
        Rows::from_le_bytes(match self {
            Self::Nim => [2, 3, 4, 5],
            Self::Wythoff => [10, 10, 0, 0],
            Self::Chomp => [5, 5, 5, 5],
        })
    }

    /// The LEDs that show a position, as a [`Screen`](crate::screen::Screen) takes them.
    pub fn picture(self, rows: Rows) -> u32 {
        // A heap of Wythoff's game takes two rows, with a dark one between the heaps.
        let leds_apart = if self == Self::Wythoff { 15 } else { 5 };
        let leds = |length: u8| ALL_LEDS ^ ALL_LEDS >> length;
        rows.to_be_bytes().into_iter().fold(0, |below, length| below >> leds_apart | leds(length))
    }
}

fn heaps(rows: Rows) -> [u64; 4] {
    rows.to_le_bytes().map(u64::from)
}

fn pair(rows: Rows) -> (u64, u64) {
    let [first, second, ..] = heaps(rows);
    (first, second)
}

#[inline(never)]
fn bar(rows: Rows) -> Option<Board> {
    Board::from_rows(&rows.to_le_bytes()).ok()
}

fn nim_take((heap, count): Move) -> nim::Take {
    nim::Take { heap: heap.into(), count: count.into() }
}

fn wythoff_take((first, second): Move) -> wythoff::Take {
    wythoff::Take { first: first.into(), second: second.into() }
}

fn bite((row, column): Move) -> Bite {
    Bite { row, column }
}

impl Game for Rules {
    type Position = Rows;
    type Move = Move;

    #[inline(never)]
    fn next_move(&self, rows: Rows, after: Option<Move>) -> Option<Move> {
        match self {
            Self::Nim => Nim
                .next_move(heaps(rows), after.map(nim_take))
                .map(|mv| (mv.heap as u8, mv.count as u8)),
            Self::Wythoff => Wythoff
                .next_move(pair(rows), after.map(wythoff_take))
                .map(|mv| (mv.first as u8, mv.second as u8)),
            Self::Chomp => {
                Chomp.next_move(bar(rows)?, after.map(bite)).map(|mv| (mv.row, mv.column))
            }
        }
    }

    #[inline(never)]
    fn play(&self, rows: Rows, mv: Move) -> Rows {
        Rows::from_le_bytes(match self {
            Self::Nim => Nim.play(heaps(rows), nim_take(mv)).map(|heap| heap as u8),
            Self::Wythoff => {
                let (first, second) = Wythoff.play(pair(rows), wythoff_take(mv));
                [first as u8, second as u8, 0, 0]
            }
            Self::Chomp => {
                let Some(bitten) = bar(rows).map(|bar| Chomp.play(bar, bite(mv))) else {
                    return rows;
                };
                [0, 1, 2, 3].map(|row| bitten.row(row))
            }
        })
    }

    #[inline(never)]
    fn check(&self, rows: Rows) -> Result<(), Error> {
        let fits = rows
            .to_le_bytes()
            .into_iter()
            .zip(self.largest().to_le_bytes())
            .all(|(row, most)| row <= most);
        let is_valid = fits && (*self != Self::Chomp || bar(rows).is_some());
        if is_valid { Ok(()) } else { Err(Error::InvalidPosition) }
    }

    /// Every lost position is known, so nothing is searched.
    #[inline(never)]
    fn known_outcome(&self, rows: Rows, convention: Convention) -> Option<Outcome> {
        match (self, convention) {
            (Self::Nim, _) => Some(nim::outcome(&heaps(rows), convention)),
            (Self::Wythoff, _) => Some(wythoff::outcome(pair(rows).0, pair(rows).1, convention)),
            (Self::Chomp, Convention::Normal) => tables::chomp(bar(rows)?).map(Nimber::outcome),
            (Self::Chomp, Convention::Misere) => {
                MISERE_CHOMP.outcome(&Chomp.canonical(bar(rows)?).pack())
            }
        }
    }
}
