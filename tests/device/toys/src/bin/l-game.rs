//! The L-game from a user's own rules. Most of its positions are drawn.

#![no_std]
#![no_main]

use grundy::include_table;
use toys::Game;

#[path = "../../../../library/l_game.rs"]
mod l_game;

toys::main! {
    toys::play_until(Some(40), |_, _, first| {
        Game::from_table(l_game::LGame, include_table!("l_game"), l_game::START, first)
    })
}
