//! Shares a slice's work among threads. Only the command has any: elsewhere the work runs in turn.

#[cfg(uses_threads)]
mod cores;
#[cfg(uses_threads)]
mod pool;

#[cfg(uses_threads)]
pub use pool::allow_threads;

/// How many threads the calling thread's job may use, itself included.
#[inline]
pub(crate) fn available() -> usize {
    #[cfg(uses_threads)]
    return pool::allowed();
    #[cfg(not(uses_threads))]
    1
}

/// The most that [`available`] may come to, when the other jobs of a batch have ended.
#[inline]
pub(crate) fn most() -> usize {
    #[cfg(uses_threads)]
    return pool::most_allowed();
    #[cfg(not(uses_threads))]
    1
}

/// Calls `work` on each part, and returns when all have ended. The first runs on this thread.
///
/// The parts run at once only if threads are free, so one must never wait for another to start.
#[cfg(uses_threads)]
#[inline]
pub(crate) fn each<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    pool::each(parts.into_iter(), &work)
}

/// With no threads, the parts may share what only one thread can.
#[cfg(all(feature = "desktop", not(any(uses_threads, target_os = "none"))))]
#[inline]
pub(crate) fn each<T>(parts: impl IntoIterator<Item = T>, work: impl Fn(T)) {
    parts.into_iter().for_each(work)
}

/// Does every job. Each thread has one of the `benches` to work at, and takes the next job when it
/// is free. There must be a bench.
#[inline]
pub(crate) fn share<B: Send, J>(
    mut benches: impl ExactSizeIterator<Item = B>,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut B, J) + Sync,
) {
    #[cfg(uses_threads)]
    if benches.len() > 1 && available() > 1 {
        return pool::share(benches, jobs, &work);
    }
    let mut bench = benches.next().expect("there is a bench");
    jobs.for_each(|job| work(&mut bench, job));
}
