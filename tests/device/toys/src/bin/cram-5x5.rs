//! Cram 5x5, by a table of the hard positions and a search of the rest.

#![no_std]
#![no_main]

use grundy::games::cram::SmallCram;
use grundy::include_table;
use toys::Game;

toys::main! {
    let (rules, empty) = (SmallCram::<5, 5>, SmallCram::<5, 5>::EMPTY);
    toys::play(|_, _, first| {
        Game::from_partial_table(rules, include_table!("cram_5x5"), toys::memory!(768), empty, first)
    })
}
