//! Chomp 8x10 in misère play, all by table.

#![no_std]
#![no_main]

use grundy::games::chomp::{Board, Chomp};
use grundy::include_table;
use toys::Game;

const BAR: Board = match Board::rectangle(8, 10) {
    Ok(bar) => bar,
    Err(invalid) => panic!("{}", invalid.message()),
};

toys::main! {
    toys::play(|_, _, first| Game::from_table(Chomp, include_table!("misere_chomp"), BAR, first))
}
