//! Sums of different games, which the oracle solves as wholes.

#![no_std]
#![no_main]

use cases::fibonacci::Fibonacci;
use cases::{agree, chomp_board, expected, pair};
use grundy::games::{chomp::Chomp, nim::Nim, wythoff::Wythoff};
use grundy::{Parts, Solver, Sum};

board::main!(formula_and_table, search_and_sweep);

fn formula_and_table() {
    let mut memory = [0xA5; 6144];
    agree(
        &mut Solver::with_stack(Sum(Nim::<2>, Wythoff), &mut memory, 1024),
        &expected::NIM_AND_WYTHOFF,
        |[a, b, c, d]| Parts::new([a.into(), b.into()], pair([c, d])),
    );
}

fn search_and_sweep() {
    let mut memory = [0xA5; 6144];
    let position = |[coins, limit, rows @ ..]: [u8; 5]| Parts::new((coins, limit), chomp_board(rows));
    agree(&mut Solver::new(Sum(Fibonacci, Chomp), &mut memory), &expected::FIBONACCI_AND_CHOMP, position);
}
