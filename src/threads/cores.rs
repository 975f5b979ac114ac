//! Keeps a pool's thread off the core of the thread that it helps.
//!
//! Linux may wake a thread on its waker's core though another is idle, above all in a virtual
//! machine, and take longer to part the two than a small job lasts.

pub use system::{current, keep_off};

#[cfg(target_os = "linux")]
mod system {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    pub fn current() -> usize {
        sched_getcpu()
    }

    /// Moves the calling thread if it is on this core, and may run on another.
    pub fn keep_off(core: usize) {
        std::thread_local! {
            static ALLOWED: Option<CpuSet> = sched_getaffinity(None).ok();
        }
        if current() == core
            && core < CpuSet::MAX_CPU
            && let Some(mut others) = ALLOWED.with(Clone::clone)
        {
            others.unset(core);
            // It fails if there is no other core, and then the thread stays.
            let _ = sched_setaffinity(None, &others);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub const fn current() -> usize {
        0
    }

    pub const fn keep_off(_: usize) {}
}
