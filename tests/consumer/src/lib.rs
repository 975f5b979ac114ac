//! Another crate's `const` code. It builds only if each lookup gives the published value.

#![no_std]

use grundy::games::chomp::Board;
use grundy::games::heaps::HeapRules;
use grundy::tables::{self, HeapTable, Table};

pub const VALUE: u64 = tables::wythoff(9, 9).unwrap().get();
pub static AS_A_LENGTH: [u8; tables::wythoff(9, 9).unwrap().get() as usize] = [0; 16];

static OWN_TABLE: HeapTable<64> = match HeapRules::octal("0.34") {
    Ok(rules) => HeapTable::new(rules),
    Err(invalid) => panic!("{}", invalid.message()),
};

const _: () = {
    assert!(VALUE == 16 && tables::kayles(1_000_000_000_000).get() == 1);
    let Ok(bar) = Board::rectangle(4, 7) else { panic!() };
    assert!(tables::chomp(bar).unwrap().get() == 19);
    let period = OWN_TABLE.period().unwrap();
    assert!(period.preperiod() == 7 && period.length() == 8);
};

// `.ci/package` builds this crate with the default sizes, and with larger tables of wider cells.
const _: () = match option_env!("GRUNDY_WYTHOFF_HEAPS") {
    None => assert!(tables::wythoff(63, 63).is_some() && tables::wythoff(0, 64).is_none()),
    Some(_) => assert!(tables::wythoff(168, 168).unwrap().get() == 256),
};
const _: () = {
    let Ok(bar) = Board::rectangle(8, 6) else { panic!() };
    match option_env!("GRUNDY_CHOMP_BOARD") {
        None => assert!(tables::chomp(bar).is_none()),
        Some(_) => assert!(tables::chomp(bar).unwrap().get() == 32),
    }
};

pub const LARGE: Table<Board> = grundy::include_table!("large");
pub const BUILT: Table<Board> = grundy::include_table!("chomp", grundy::Convention::Normal);

const _: () = {
    let (Ok(bar), Ok(larger)) = (Board::rectangle(8, 6), Board::rectangle(7, 8)) else { panic!() };
    assert!(BUILT.nimber(&bar.key()).unwrap().get() == 32 && BUILT.nimber(&larger.key()).is_none());
};
