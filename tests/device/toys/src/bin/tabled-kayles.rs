//! Misère Kayles on 30 pins as a user would write it, by the quotient that `TableBuilder` finds.

#![no_std]
#![no_main]

use grundy::include_table;
use toys::Game;

#[path = "../own_kayles.rs"]
mod own_kayles;

toys::main! {
    toys::play(|_, _, first| {
        Game::from_table(own_kayles::Kayles, include_table!("kayles"), own_kayles::START, first)
    })
}
