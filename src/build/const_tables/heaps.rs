//! The nimbers and the misère quotients of Kayles and the Dawson games.

use super::source::{array, byte_array, finished};
use crate::build::quotient::HeapQuotientFinder;
use crate::rules::games::heaps::rules::HeapRules;
use crate::rules::games::heaps::sweep::{Sequence, sweep};

pub fn source() -> Result<String, String> {
    let periodic = [
        ("KAYLES", HeapRules::KAYLES),
        ("DAWSONS_CHESS", HeapRules::DAWSONS_CHESS),
        ("DAWSONS_KAYLES", HeapRules::DAWSONS_KAYLES),
    ];
    // Past heap 33 the quotient is infinite, and past 29 it takes seconds to find unoptimised.
    let is_large = std::env::var_os("CARGO_FEATURE_LARGE_QUOTIENTS").is_some();
    let last_heap = if is_large { 33 } else { 29 };
    Ok(periodic.map(|(name, rules)| table(name, rules)).concat()
        + &quotient("KAYLES_QUOTIENT", HeapRules::KAYLES, u64::MAX)?
        + &quotient("DAWSONS_KAYLES_QUOTIENT", HeapRules::DAWSONS_KAYLES, last_heap)?)
}

fn quotient(name: &str, rules: HeapRules<'_>, last_heap: u64) -> Result<String, String> {
    let found =
        HeapQuotientFinder::new(rules).find(last_heap).map_err(|error| error.to_string())?;
    Ok(byte_array(name, found.bytes()))
}

/// The preperiod and one period.
fn table(name: &str, rules: HeapRules<'_>) -> String {
    let mut memory = vec![0; 1 << 12];
    finished(|budget| sweep(rules, u64::MAX, &mut memory, budget));
    let sequence = Sequence::of(&memory).expect("the sweep has run");
    let period = sequence.period.expect("only a period answers for such a heap");
    let nimbers: Vec<u64> = sequence.nimbers[..period.preperiod() + period.length()]
        .iter()
        .map(|&nimber| nimber.into())
        .collect();
    format!(
        "pub const {name}_PREPERIOD: usize = {};\n{}",
        period.preperiod(),
        array(name, &nimbers)
    )
}
