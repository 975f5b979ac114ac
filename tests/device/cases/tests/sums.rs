//! Sums of different games, which the oracle solves as wholes.

#![no_std]
#![no_main]

use board::expect;
use cases::fibonacci::Fibonacci;
use cases::{agree, chomp_board, expected, pair};
use grundy::games::{
    chomp::Chomp,
    nim::Nim,
    wythoff::{Take, Wythoff},
};
use grundy::{Convention, Either, Parts, Solver, Sum};

board::main!(formula_and_table, search_and_sweep, outcome_without_nimber);

fn formula_and_table() {
    let mut memory = [0xA5; 5632];
    agree(
        &mut Solver::with_stack(Sum(Nim::<2>, Wythoff), &mut memory, 1024),
        &expected::NIM_AND_WYTHOFF,
        |[a, b, c, d]| Parts::new([a.into(), b.into()], pair([c, d])),
    );
}

fn search_and_sweep() {
    let mut memory = [0xA5; 5632];
    let position =
        |[coins, limit, rows @ ..]: [u8; 5]| Parts::new((coins, limit), chomp_board(rows));
    agree(
        &mut Solver::new(Sum(Fibonacci, Chomp), &mut memory),
        &expected::FIBONACCI_AND_CHOMP,
        position,
    );
}

/// (1,000,000, 1,618,034) is a lost pair of Wythoff's game.
fn outcome_without_nimber() {
    let position = Parts::new([4, 4], (1_000_000, 2_000_000));
    let found =
        Solver::new(Sum(Nim::<2>, Wythoff), &mut []).winning_move(position, Convention::Normal);
    expect!(found, Ok(Some(Either::Right(Take { first: 0, second: 381_966 }))));
}
