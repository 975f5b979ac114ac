//! A user's own game, searched with caches down to none.

#![no_std]
#![no_main]

use cases::fibonacci::Fibonacci;
use cases::{agree, expected};
use grundy::Solver;

board::main!(own_game, own_game_with_little_cache);

fn own_game() {
    agree(&mut Solver::new(Fibonacci, &mut [0xA5; 2048]), &expected::FIBONACCI, Into::into);
}

fn own_game_with_little_cache() {
    const STACK: usize = 10 * Solver::<Fibonacci>::FRAME_BYTES;
    let small = &expected::FIBONACCI[expected::FIBONACCI.partition_point(|row| row.0[0] > 9)..];
    for cache in [0, 3, 4, 41] {
        let mut memory = [0xFF; STACK + 42];
        agree(
            &mut Solver::with_stack(Fibonacci, &mut memory[1..=STACK + cache], STACK),
            small,
            Into::into,
        );
    }
}
