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
            Ok(memory) if !is_capped => return Ok(with_huge_pages(memory)),
            Ok(_) => (bytes, is_capped) = (bytes / 4 * 3, false),
            Err(error) if bytes == 0 => return Err(Failure::out_of_reach(format!("no memory is left: {error}"))),
            Err(_) => (bytes, is_capped) = (bytes / 2, true),
        }
    }
}

/// Huge pages speed large tables up, but would make a small job slow to start.
fn with_huge_pages(memory: MmapMut) -> MmapMut {
    #[cfg(target_os = "linux")]
    {
        const SMALL_JOB: usize = 2 << 20;
        if let Some(rest) = memory.len().checked_sub(SMALL_JOB) {
            // It is only advice.
            let _ = memory.advise_range(memmap2::Advice::HugePage, SMALL_JOB, rest);
        }
    }
    memory
}

/// Past this cap Linux grants memory, and then kills the process that touches it.
fn container_cap() -> Option<usize> {
    let files = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    files.iter().find_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok())
}
