//! Misère Kayles on 30 pins that stay in place, by the ready-made quotient.

#![no_std]
#![no_main]

use grundy::games::pins::{PinGame, PinRules};
use grundy::{Convention, misere};

toys::main! {
    let rules = PinGame::new(&PinRules::KAYLES).with_quotient(&misere::KAYLES);
    toys::play_by_formula(rules, (1 << 30) - 1, Convention::Misere)
}
