//! Chomp 8x10 in normal play, all by table.

#![no_std]
#![no_main]

use grundy::games::chomp::{Board, Chomp};
use grundy::tables::Tabled;
use grundy::{Convention, Lookup, include_table};

const BAR: Board = match Board::rectangle(8, 10) {
    Ok(bar) => bar,
    Err(invalid) => panic!("{}", invalid.message()),
};

toys::main! {
    let rules = Lookup(Tabled::new(Chomp, include_table!("chomp", Convention::Normal)));
    toys::play(rules, &mut [], |_, _| (BAR, Convention::Normal))
}
