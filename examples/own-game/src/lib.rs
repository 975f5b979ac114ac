//! A game that `grundy` does not have, with a const table from its own build script.

#![cfg_attr(not(test), no_std)]

pub mod rules;
#[cfg(test)]
mod tests;

use grundy::Nimber;
use grundy::tables::Table;
use rules::{Board, Boards};

/// The nimber of each board that play from the start can reach.
pub const TABLE: Table<Boards> = grundy::include_table!("no_repeats");

/// The nimber of one board, for `const` code; `None` outside the table.
pub const fn board_nimber(board: Board) -> Option<Nimber> {
    // The key is the packed canonical position, in which the empty boards come first.
    let (left, last) = rules::simplified(board);
    TABLE.nimber(&[0, 0, 0, 0, left, last])
}
