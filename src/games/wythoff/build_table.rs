//! Writes the source that `table.rs` includes. Only `build.rs` mounts this.

use super::sweep::{memory_to_lend, sweep};
use crate::memory::Machine;
use crate::source::{array, cell, finished, from_setting};

const MOST_HEAPS: u64 = 1024;

pub fn source() -> Result<String, String> {
    let expected = format!("a whole number from 0 to {MOST_HEAPS}");
    from_setting("GRUNDY_WYTHOFF_HEAPS", "64", &expected, table)
}

fn table(setting: &str) -> Option<String> {
    let heaps = setting.parse().ok().filter(|&heaps| heaps <= MOST_HEAPS)?;
    let mut memory = vec![0; memory_to_lend(heaps, heaps, Machine::THIS).least as usize];
    let mut nimber =
        |row, column| finished(|budget| sweep::<usize>(row, column, &mut memory, budget));
    // The largest first, so that one table serves all.
    nimber(heaps, heaps);
    let cells = (0..heaps).flat_map(|column| (0..=column).map(move |row| (row, column)));
    let nimbers: Vec<u64> = cells.map(|(row, column)| nimber(row, column)).collect();
    let (cell, array) = (cell(&nimbers), array("WYTHOFF", &nimbers));
    Some(format!(
        "pub const WYTHOFF_HEAPS: usize = {heaps};\n\
         pub type WythoffCell = {cell};\n{array}"
    ))
}
