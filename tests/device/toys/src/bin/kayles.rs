//! Kayles on 30 pins that stay in place.

#![no_std]
#![no_main]

use grundy::games::pins::{PinGame, PinRules};
use grundy::{Convention, Lookup};

toys::main! {
    let rules = Lookup(PinGame::new(&PinRules::KAYLES));
    toys::play(rules, &mut [], |_, _| ((1 << 30) - 1, Convention::Normal))
}
