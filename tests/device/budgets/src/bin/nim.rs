//! Nim's winning move, in either convention.

#![no_std]
#![no_main]

use budgets::{input, output};
use grundy::{Convention, games::nim};

budgets::firmware! {
    output(&nim::winning_move(input(&[3, 5, 7][..]), input(Convention::Normal)));
}
