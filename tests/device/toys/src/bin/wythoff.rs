//! Wythoff's game on heaps to 99, in both conventions.

#![no_std]
#![no_main]

use grundy::Lookup;
use grundy::games::wythoff::Wythoff;

toys::main! {
    toys::play(|number, roll, first| {
        // Any start, and for some games the largest won and lost ones.
        let heap = |bits: u32| u64::from(((bits & 0xFFFF) * 100) >> 16);
        let heaps = match number / 16 {
            1 => (99, 98),
            2 => (99, 61),
            _ => (heap(roll), heap(roll >> 16)),
        };
        toys::Game::new(Lookup(Wythoff), heaps, toys::either(number), first)
    })
}
