//! What memory costs on this system.

use memmap2::MmapMut;
use std::fs;

#[cfg(target_os = "linux")]
const SMALL_JOB: usize = 2 << 20;

/// Whether memory that is mapped but never touched counts against nothing.
pub fn is_reserving_free() -> bool {
    if !cfg!(target_os = "linux") {
        return cfg!(target_os = "macos");
    }
    let [overcommit, limits] =
        ["/proc/sys/vm/overcommit_memory", "/proc/self/limits"].map(fs::read_to_string);
    overcommit.is_ok_and(|overcommit| {
        limits.is_ok_and(|limits| linux_reserves_freely(&overcommit, &limits))
    })
}

fn linux_reserves_freely(overcommit: &str, limits: &str) -> bool {
    const STRICT: &str = "2";
    let is_unlimited = |name| {
        let soft_limit =
            limits.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
        soft_limit == Some("unlimited")
    };
    overcommit.trim() != STRICT
        && is_unlimited("Max address space")
        && is_unlimited("Max data size")
}

/// About the most bytes below `refused` that `is_granted` accepts, by bisection.
pub fn most_granted(mut refused: usize, is_granted: impl Fn(usize) -> bool) -> usize {
    const CLOSE_ENOUGH: usize = 64 << 10;
    let mut granted = 0;
    while refused - granted > CLOSE_ENOUGH {
        let middle = granted.midpoint(refused);
        if is_granted(middle) { granted = middle } else { refused = middle }
    }
    granted
}

/// Huge pages speed large tables up, but would make a small job slow to start. So the start of the
/// memory keeps its small pages.
pub fn with_huge_pages(memory: MmapMut) -> MmapMut {
    #[cfg(target_os = "linux")]
    if let Some(rest) = memory.len().checked_sub(SMALL_JOB) {
        // It is only advice.
        let _ = memory.advise_range(memmap2::Advice::HugePage, SMALL_JOB, rest);
    }
    memory
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cap_makes_reserving_cost() {
        let limits = |data, space| {
            format!(
                "Max data size    {data}    unlimited    bytes\n\
                 Max address space    {space}    unlimited    bytes\n"
            )
        };
        let unlimited = limits("unlimited", "unlimited");
        assert!(
            linux_reserves_freely("0\n", &unlimited) && linux_reserves_freely("1\n", &unlimited)
        );
        assert!(!linux_reserves_freely("2\n", &unlimited));
        assert!(!linux_reserves_freely("0\n", &limits("unlimited", "268435456")));
        assert!(!linux_reserves_freely("0\n", &limits("268435456", "unlimited")));
    }

    #[test]
    fn the_most_that_is_granted_is_found() {
        for cap in [0, 1 << 20, 123_456_789] {
            let found = most_granted(usize::MAX, |bytes| bytes <= cap);
            assert!(found <= cap && cap - found <= 64 << 10, "{found} of {cap}");
        }
    }
}
