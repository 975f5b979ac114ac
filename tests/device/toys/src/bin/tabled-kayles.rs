//! Misère Kayles on 30 pins as a user would write it, by the quotient that `TableBuilder` finds.

#![no_std]
#![no_main]

use grundy::tables::Tabled;
use grundy::{Convention, Lookup, include_table};

#[path = "../own_kayles.rs"]
mod own_kayles;

toys::main! {
    let rules = Lookup(Tabled::new(own_kayles::Kayles, include_table!("kayles")));
    toys::play(rules, &mut [], |_, _| (own_kayles::START, Convention::Misere))
}
