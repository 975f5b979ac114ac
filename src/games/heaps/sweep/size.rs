//! How much memory the sweep of a heap game takes.

use super::{Header, StoredLayout, plan};
use crate::games::heaps::period::is_provable;
use crate::games::heaps::rules::HeapRules;
use crate::memory::{Machine, MemoryNeeded};
use crate::sweep::Footprint;

/// Past this heap only a period gives an answer in fair time, if the game can have one proved.
const LARGEST_SWEPT: u64 = 1 << 24;
/// The heaps in which that period is then looked for.
const PERIOD_SEARCH: u64 = 1 << 20;
/// With memory to spare, it is looked for in this many.
const AMPLE_PERIOD_SEARCH: u64 = 1 << 28;

/// What [`sweep`](super::sweep) cannot do without, to fill in heaps 0 to `last`.
fn table_bytes(last: u64, machine: Machine) -> u64 {
    let front = Footprint::on(machine).values::<StoredLayout>(1).header::<Header>();
    front
        .values::<plan::Plan>(plan::is_used_on(machine).into())
        .values::<u16>(last.saturating_add(1))
        .bytes
}

/// The memory in which a sweep towards heap `last` runs at full speed, when it has come to heap
/// `reached`.
pub(crate) fn full_speed_bytes(
    rules: HeapRules<'_>,
    last: u64,
    reached: u64,
    machine: Machine,
) -> u64 {
    // Up to `u32`, a sweep that finds no period may still be run to its end. As much again holds
    // the marks.
    let table = u32::try_from(last).map_or(0, |last| 2 * table_bytes(last.into(), machine));
    let has_plan = plan::is_used_on(machine) && plan::suits(rules);
    table.max(if has_plan { plan::most_bytes(rules, reached, last) } else { 0 })
}

/// The memory for the nimber of this heap, and of all smaller ones.
pub(crate) fn memory_to_lend(rules: HeapRules<'_>, heap: u64, machine: Machine) -> MemoryNeeded {
    let needs_period = heap > LARGEST_SWEPT && is_provable(rules);
    let swept = if needs_period { PERIOD_SEARCH } else { heap };
    let longer_search = if needs_period { table_bytes(AMPLE_PERIOD_SEARCH, machine) } else { 0 };
    MemoryNeeded::new(
        table_bytes(swept, machine),
        full_speed_bytes(rules, heap, swept, machine).max(longer_search),
    )
}
