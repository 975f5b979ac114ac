//! Cram 5x5, by a table of the hard positions and a search of the rest.

#![no_std]
#![no_main]

use grundy::games::cram::SmallCram;
use grundy::tables::Tabled;
use grundy::{Convention, include_table};

toys::main! {
    let rules = Tabled::new(SmallCram::<5, 5>, include_table!("cram_5x5"));
    toys::play(rules, &mut [0; 768], |_, _| (SmallCram::<5, 5>::EMPTY, Convention::Normal))
}
