//! Cram 4x5, all by table.

#![no_std]
#![no_main]

use grundy::games::cram::SmallCram;
use grundy::include_table;
use toys::Game;

toys::main! {
    let empty = SmallCram::<4, 5>::EMPTY;
    toys::play(|_, _, first| {
        Game::from_table(SmallCram::<4, 5>, include_table!("cram_4x5"), empty, first)
    })
}
