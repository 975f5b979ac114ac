//! A game that `grundy` does not have, with a const table of its own.

#![cfg_attr(not(test), no_std)]

pub mod rules;
#[cfg(test)]
mod tests;

use grundy::Nimber;
use rules::{Board, Boards, NoRepeats};

include!(concat!(env!("OUT_DIR"), "/nimbers.rs"));

/// The rules, with the table.
pub const GAME: NoRepeats = NoRepeats { table: board_nimber };

/// The first player wins this in both conventions. Its last board is past the table, so it needs a
/// search.
pub const START: Boards = [(4, 0), (7, 0), (13, 0)];

/// The nimber of one board; `None` outside the table.
pub const fn board_nimber((left, last): Board) -> Option<Nimber> {
    let (row, column) = (left as usize, last as usize);
    if row < NIMBERS.len() && column < NIMBERS[row].len() {
        Some(Nimber::new(NIMBERS[row][column] as u64))
    } else {
        None
    }
}
