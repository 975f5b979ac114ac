//! Cram 4x5, all by table.

#![no_std]
#![no_main]

use grundy::games::cram::SmallCram;
use grundy::tables::Tabled;
use grundy::{Convention, Lookup, include_table};

toys::main! {
    let rules = Lookup(Tabled::new(SmallCram::<4, 5>, include_table!("cram_4x5")));
    toys::play(rules, &mut [], |_, _| (SmallCram::<4, 5>::EMPTY, Convention::Normal))
}
