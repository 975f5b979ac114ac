//! What cannot be solved is an error, never a value, and the solver works again afterwards.

#![no_std]
#![no_main]

use board::expect;
use cases::fibonacci::Fibonacci;
use cases::{agree, chomp_board, expected, ok, pair};
use grundy::games::chomp::{Bite, Board, Chomp};
use grundy::games::wythoff::Wythoff;
use grundy::{Convention, Error, Game, Invalid, Nimber, Solver, TryPlay};

board::main!(full_stack, cycle, wythoff_past_memory, chomp_past_memory, bad_input);

fn full_stack() {
    let mut memory = [0; 256];
    let mut solver = Solver::new(Fibonacci, &mut memory);
    expect!(solver.nimber((200, 1)), Err(Error::StackFull));
    expect!(solver.step(1).err(), Some(Error::Idle));
    agree(&mut solver, &expected::FIBONACCI[expected::FIBONACCI.len() - 5..], Into::into);
}

/// Counts down, except that 10 leads back to 12.
struct Loop;

impl Game for Loop {
    type Position = u8;
    type Move = u8;

    fn next_move(&self, position: u8, after: Option<u8>) -> Option<u8> {
        if position == 10 { Some(12) } else { position.checked_sub(1) }.filter(|_| after.is_none())
    }

    fn play(&self, _: u8, to: u8) -> u8 {
        to
    }
}

fn cycle() {
    let mut memory = [0; 1024];
    let mut solver = Solver::new(Loop, &mut memory);
    expect!(solver.nimber(14), Err(Error::Cycle));
    expect!(solver.nimber(9), Ok(Nimber::new(1)));
}

/// Sizes on either side of where a narrow `usize` wraps.
fn wythoff_past_memory() {
    let mut memory = [0; 1024];
    let mut solver = Solver::new(Wythoff, &mut memory);
    for heap in (10..64).flat_map(|bit| [(1 << bit) - 2, (1 << bit) + 5, (1 << bit) / 3 * 2]) {
        expect!(solver.nimber((heap, heap)), Err(Error::OutOfMemory));
        // On a desktop, the rows up to 20 are known by their periods.
        expect!(solver.nimber((21, heap)), Err(Error::OutOfMemory));
    }
    agree(&mut solver, &expected::WYTHOFF[..4], pair);
}

/// More boards than a 16-bit `usize` counts, then than a 32-bit one does.
fn chomp_past_memory() {
    let mut memory = [0; 2048];
    let mut solver = Solver::new(Chomp, &mut memory);
    for (rows, columns) in [(11, 13), (20, 21), (31, 33)] {
        let bar = ok(Board::rectangle(rows, columns));
        expect!(solver.nimber(bar), Err(Error::OutOfMemory));
        expect!(solver.outcome(bar, Convention::Misere), Err(Error::OutOfMemory));
    }
    agree(&mut solver, &expected::CHOMP[..4], chomp_board);
}

fn bad_input() {
    expect!(Board::from_rows(&[2, 3]), Err(Invalid::RisingRows));
    expect!(Board::rectangle(32, 33), Err(Invalid::ChompTooLarge));
    expect!(
        Chomp.try_play(chomp_board([3, 1]), Bite { row: 1, column: 1 }),
        Err(Error::IllegalMove)
    );
}
