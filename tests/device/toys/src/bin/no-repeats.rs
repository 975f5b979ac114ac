//! The game and the table of examples/own-game.

#![no_std]
#![no_main]

use grundy::Convention;

toys::main! {
    toys::play(own_game::game(), &mut [], |_, _| (own_game::rules::START, Convention::Normal))
}
