//! Cram, by the search that prunes, splits and turns pieces.

#![no_std]
#![no_main]

use cases::{agree, expected, ok};
use grundy::Solver;
use grundy::games::cram::Cram;

board::main!(cram);

fn cram() {
    let cram = ok(Cram::new(3, 4));
    agree(&mut Solver::new(cram, &mut [0xA5; 4096]), &expected::CRAM, |rows| {
        let covered = (0..12).filter(|&cell| rows[usize::from(cell / 4)] >> (cell % 4) & 1 == 0);
        covered.fold(cram.empty(), |board, cell| ok(cram.cover(board, cell / 4, cell % 4)))
    });
}
