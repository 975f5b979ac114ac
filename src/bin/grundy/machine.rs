//! What the command may use of the machine: its memory and its threads.

use crate::room;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

const DEFAULT_BYTES: usize = 2 << 30;
/// The address space that a thread may take for its stack and its allocator.
const BYTES_A_THREAD: usize = 128 << 20;

/// The most bytes for tables. A container kills a process that passes its cap, and so cannot be
/// left to refuse an allocation.
pub fn memory_limit(asked: Option<usize>) -> usize {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(memory);
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let cap = total.and_then(|_| system.cgroup_limits()).map(|cap| cap.total_memory).or(total);
    let usable = cap.and_then(|bytes| usize::try_from(bytes / 4 * 3).ok());
    asked.unwrap_or(DEFAULT_BYTES).min(usable.unwrap_or(usize::MAX))
}

/// The library works on the threads of the pool that it is called in.
pub struct Threads {
    /// 1 if there are to be no others, or once they have been tried for.
    wanted: usize,
    table_bytes: usize,
    pool: Option<ThreadPool>,
}

impl Threads {
    pub const fn new(wanted: usize, table_bytes: usize) -> Self {
        Self { wanted, table_bytes, pool: None }
    }

    /// Makes the calling thread one of a pool, unless that could take memory that the tables need.
    /// It is put off until there is work for one, so that a small job pays nothing.
    pub fn start(&mut self) -> usize {
        let count = std::mem::replace(&mut self.wanted, 1);
        if count > 1 && room::is_free(self.table_bytes.saturating_add(count * BYTES_A_THREAD)) {
            self.pool =
                ThreadPoolBuilder::new().num_threads(count).use_current_thread().build().ok();
        }
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }
}
