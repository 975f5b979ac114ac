//! Kayles on 30 pins that stay in place.

#![no_std]
#![no_main]

use grundy::Convention;
use grundy::games::pins::{PinGame, PinRules};

toys::main! {
    toys::play_by_formula(PinGame::new(&PinRules::KAYLES), (1 << 30) - 1, Convention::Normal)
}
