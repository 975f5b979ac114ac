//! Chomp through the solver.

#![no_std]
#![no_main]

use grundy::games::chomp::{Board, Chomp};

budgets::solving!(
    Chomp,
    const {
        match Board::rectangle(4, 7) {
            Ok(board) => board,
            Err(_) => panic!(),
        }
    }
);
