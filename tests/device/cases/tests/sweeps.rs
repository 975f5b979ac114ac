//! Answers from sweeps, past the const tables.

#![no_std]
#![no_main]

use cases::{agree, chomp_board, expected, pair};
use grundy::Solver;
use grundy::games::{chomp::Chomp, wythoff::Wythoff};

board::main!(wythoff, chomp, long_chomp, chomp_at_odd_addresses);

fn wythoff() {
    agree(&mut Solver::new(Wythoff, &mut [0xA5; 7000]), &expected::WYTHOFF_PAST_TABLE, pair);
}

fn chomp() {
    agree(&mut Solver::new(Chomp, &mut [0xA5; 4096]), &expected::CHOMP_PAST_TABLE, chomp_board);
}

/// A narrow processor marks only 64 values in one pass.
fn long_chomp() {
    assert!(expected::CHOMP_LONG.iter().any(|&(rows, nimber, _)| rows[2] > 0 && nimber > 64));
    agree(&mut Solver::new(Chomp, &mut [0xA5; 4096]), &expected::CHOMP_LONG, chomp_board);
}

/// A Cortex-M0 faults on an unaligned word.
fn chomp_at_odd_addresses() {
    let mut memory = [0xFF; 1024];
    for offset in 0..4 {
        agree(&mut Solver::new(Chomp, &mut memory[offset..]), &expected::CHOMP[..8], chomp_board);
    }
}
