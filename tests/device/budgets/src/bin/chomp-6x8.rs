//! The cost of the nimber of Chomp 6x8. Build it with `GRUNDY_CHOMP_BOARD=0`.

#![no_std]
#![no_main]

use board::expect;
use budgets::{input, meter};
use grundy::games::chomp::{Board, Chomp};
use grundy::{Nimber, Solver, tables};

#[cortex_m_rt::entry]
fn main() -> ! {
    // A byte for each of the 3,003 boards, and the sweep's own 323.
    static mut MEMORY: [u8; 3326] = [0; 3326];
    let (nimber, instructions) = meter::count(
        #[inline(always)]
        || Solver::new(Chomp, MEMORY).nimber(Board::rectangle(input(6), input(8)).ok()?).ok(),
    );
    report(nimber, instructions, meter::ram_used())
}

#[inline(never)]
fn report(nimber: Option<Nimber>, instructions: u32, ram: usize) -> ! {
    expect!(nimber.map(u64::from), Some(32));
    assert!(Board::rectangle(2, 2).ok().and_then(tables::chomp).is_none());
    defmt::println!("{} instructions", instructions);
    defmt::println!("{} bytes", ram);
    board::exit(0)
}
