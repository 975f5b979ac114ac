//! Writes the source that `table.rs` includes. Only `build.rs` mounts this.

use super::rules::HeapRules;
use super::sweep::{Sequence, sweep};
use crate::memory::Machine;
use crate::source::{array, finished};

pub fn source() -> Result<String, String> {
    let periodic = [
        ("KAYLES", HeapRules::KAYLES),
        ("DAWSONS_CHESS", HeapRules::DAWSONS_CHESS),
        ("DAWSONS_KAYLES", HeapRules::DAWSONS_KAYLES),
    ];
    Ok(periodic.map(|(name, rules)| table(name, rules)).concat())
}

/// The preperiod and one period.
fn table(name: &str, rules: HeapRules<'_>) -> String {
    let mut memory = vec![0; 1 << 12];
    finished(|budget| sweep(Machine::THIS, rules, u64::MAX, &mut memory, budget));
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
