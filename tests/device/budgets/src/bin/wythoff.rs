//! Wythoff's table and its winning move, in either convention.

#![no_std]
#![no_main]

use budgets::{input, output};
use grundy::{Convention, games::wythoff, tables};

budgets::firmware! {
    let (a, b) = input((9, 9));
    output(&tables::wythoff(a, b));
    output(&wythoff::winning_move(a, b, input(Convention::Normal)));
}
