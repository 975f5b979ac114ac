//! Misère Tac Tix 5x5, by a strategy for the toy that begins.

#![no_std]
#![no_main]

use grundy::include_table;
use grundy::play::Side;
use tac_tix::TacTix;
use toys::Game;

#[path = "../../../../library/tac_tix.rs"]
mod tac_tix;

toys::main! {
    toys::play(|_, _, _| {
        Game::from_table(TacTix::<5>, include_table!("tac_tix"), TacTix::<5>::FULL, Side::Computer)
    })
}
