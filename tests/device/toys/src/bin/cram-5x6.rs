//! Cram 5x6, by a strategy for either side and a search of the end of the game.

#![no_std]
#![no_main]

use grundy::games::cram::SmallCram;
use grundy::include_table;
use toys::Game;

toys::main! {
    let (rules, empty) = (SmallCram::<5, 6>, SmallCram::<5, 6>::EMPTY);
    toys::play(|_, _, first| {
        Game::from_partial_table(rules, include_table!("cram_5x6"), toys::memory!(2560), empty, first)
    })
}
