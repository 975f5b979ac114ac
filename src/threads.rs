//! Shares a slice's work among threads. Only the command has any: elsewhere the parts run in turn.

/// How many threads the calling thread's job may use, itself included.
#[inline]
pub(crate) fn available() -> usize {
    #[cfg(feature = "cli")]
    return pool::ALLOWED.get();
    #[cfg(not(feature = "cli"))]
    1
}

/// Calls `work` on each part, and returns when all have ended. The first runs on this thread.
///
/// The parts run at once only if threads are free, so one must never wait for another to start.
#[inline]
pub(crate) fn each<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "cli")]
    return pool::each(parts.into_iter(), &work);
    #[cfg(not(feature = "cli"))]
    parts.into_iter().for_each(work)
}

#[cfg(feature = "cli")]
pub use pool::allow_threads;

#[cfg(feature = "cli")]
mod pool {
    use core::cell::Cell;
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use rayon_core::{ThreadPool, ThreadPoolBuilder};
    use std::sync::OnceLock;

    std::thread_local! {
        pub static ALLOWED: Cell<usize> = const { Cell::new(1) };
    }

    static MOST_ALLOWED: AtomicUsize = AtomicUsize::new(1);

    /// Lets the calling thread's jobs use this many threads. Only for this crate's command.
    #[doc(hidden)]
    pub fn allow_threads(count: usize) {
        ALLOWED.set(count.max(1));
        MOST_ALLOWED.fetch_max(count, Relaxed);
    }

    /// It starts when it is first needed, so a small job pays nothing. `None` if the system refuses.
    fn pool() -> Option<&'static ThreadPool> {
        static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
        let others = MOST_ALLOWED.load(Relaxed).max(2) - 1;
        POOL.get_or_init(|| ThreadPoolBuilder::new().num_threads(others).build().ok()).as_ref()
    }

    pub fn each<T: Send>(parts: impl Iterator<Item = T>, work: &(impl Fn(T) + Sync)) {
        let mut parts = parts.peekable();
        let Some(first) = parts.next() else { return };
        let is_shared = parts.peek().is_some() && ALLOWED.get() > 1;
        match is_shared.then(pool).flatten() {
            Some(pool) => pool.in_place_scope(|scope| {
                parts.for_each(|part| scope.spawn(move |_| work(part)));
                work(first);
            }),
            None => [first].into_iter().chain(parts).for_each(work),
        }
    }
}
