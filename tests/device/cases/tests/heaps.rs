//! Heap games: swept in normal play, and searched in misère play.

#![no_std]
#![no_main]

use board::expect;
use cases::{agree, expected, ok};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::{Nimber, Solver};

board::main!(small_kayles, periods);

fn small_kayles() {
    let kayles = HeapGame::<6>::new(HeapRules::KAYLES);
    agree(&mut Solver::new(kayles, &mut [0xA5; 4096]), &expected::KAYLES, |rows| {
        ok(Heaps::new(&rows.map(u64::from)))
    });
}

/// Kayles has period 12 and is 8 at 3 past a multiple; {1, 3, 4} repeats 0, 1, 0, 1, 2, 3, 2
/// (Winning Ways). 0.4 is Dawson's chess on a heap that is 2 smaller, which has period 34 and is 2
/// at 3 past a multiple. Kayles has a const table, and the others are swept.
fn periods() {
    let subtraction = ok(HeapRules::subtraction(&[1, 3, 4]));
    let (kayles, split) = (HeapRules::KAYLES, ok(HeapRules::octal("0.4")));
    let cases = [
        (kayles, (12 << 40) + 3, 8, 0),
        (split, (34 << 40) + 5, 2, 1024),
        (subtraction, (7 << 60) + 5, 3, 1024),
    ];
    for (rules, heap, nimber, bytes) in cases {
        let found = Solver::new(HeapGame::<6>::new(rules), &mut [0xA5; 1024][..bytes])
            .nimber(ok(Heaps::new(&[heap])));
        expect!(found, Ok(Nimber::new(nimber)));
    }
}
