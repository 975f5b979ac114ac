//! The memory that is lent to the library. Pages cost nothing until a job touches them.

use crate::failure::Failure;
use memmap2::MmapMut;

const DEFAULT_BYTES: usize = 2 << 30;

/// Gives less than `wanted` where the system has a lower cap, and leaves room for the rest of the program.
pub fn lend(wanted: Option<usize>) -> Result<MmapMut, Failure> {
    let mut bytes = wanted.unwrap_or(DEFAULT_BYTES).min(container_cap().unwrap_or(usize::MAX) / 4 * 3);
    let mut is_capped = false;
    loop {
        match MmapMut::map_anon(bytes) {
            Ok(memory) if !is_capped => return Ok(memory),
            Ok(_) => (bytes, is_capped) = (bytes / 4 * 3, false),
            Err(error) if bytes == 0 => return Err(Failure::out_of_reach(format!("no memory is left: {error}"))),
            Err(_) => (bytes, is_capped) = (bytes / 2, true),
        }
    }
}

/// Past this cap Linux grants memory, and then kills the process that touches it.
fn container_cap() -> Option<usize> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.iter().find_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok())
}
