//! A toy can be sized on the host: `SmallDevice` there takes a chip's memory and steps exactly.

#![no_std]
#![no_main]

use board::expect;
use cases::{expected, ok, sizing};
use grundy::games::chomp::{Board, Chomp};
use grundy::{Game, Machine, Need, Nimber, Solver};

board::main!(same_as_on_the_host, the_stated_memory_is_enough);

fn same_as_on_the_host() {
    // `SmallDevice` stands for 32-bit words, and AVR's have 16.
    if const { usize::BITS >= 32 } {
        for &(case, bytes, budget, on_host) in &expected::SIZING {
            expect!(
                (case, bytes, budget, sizing::run(sizing::CASES[case], bytes, budget)),
                (case, bytes, budget, on_host)
            );
        }
    }
}

fn the_stated_memory_is_enough() {
    let (bar, mut memory) = (ok(Board::rectangle(6, 8)), [0xA5; 4096]);
    let least = Chomp
        .memory_to_lend(bar, Need::Nimber, Machine::THIS)
        .map_or(0, |needed| needed.least as usize);
    for offset in 0..4 {
        expect!(
            Solver::new(Chomp, &mut memory[offset..][..least]).nimber(bar),
            Ok(Nimber::new(32))
        );
    }
}
