//! Misère Kayles on 30 pins that stay in place, by the ready-made quotient.

#![no_std]
#![no_main]

use grundy::games::pins::{PinGame, PinRules};
use grundy::{Convention, Lookup, misere};

toys::main! {
    let rules = Lookup(PinGame::new(&PinRules::KAYLES).with_quotient(&misere::KAYLES));
    toys::play(rules, &mut [], |_, _| ((1 << 30) - 1, Convention::Misere))
}
