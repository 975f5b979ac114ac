//! The game and the table of examples/own-game.

#![no_std]
#![no_main]

use own_game::rules::{NoRepeats, START};
use toys::Game;

toys::main! {
    toys::play(|_, _, first| Game::from_table(NoRepeats, own_game::TABLE, START, first))
}
