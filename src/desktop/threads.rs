//! Shares a slice's work among the threads of the caller's `rayon` pool. Outside a pool, or without
//! the feature `threads`, all work runs on the calling thread.

pub(super) use pool::{available, share};

#[cfg(feature = "threads")]
mod pool {
    use std::sync::Mutex;

    /// The threads that may work on the calling thread's job, itself included.
    pub fn available() -> usize {
        rayon_core::current_thread_index().map_or(1, |_| rayon_core::current_num_threads())
    }

    /// Does every job. Each thread has one of the `benches` to work at, and takes the next job when
    /// it is free. A job must never wait for another to start.
    pub fn share<B: Send, J>(
        benches: &mut [B],
        mut jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut B, J) + Sync,
    ) {
        let threads = benches.len().min(available());
        let (own, others) = benches[..threads].split_first_mut().expect("there is a bench");
        if others.is_empty() {
            return jobs.for_each(|job| work(own, job));
        }
        let (first, jobs) = (jobs.next(), Mutex::new(jobs));
        let work_on = |bench: &mut B| {
            core::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(|job| work(bench, job));
        };
        rayon_core::in_place_scope(|scope| {
            others.iter_mut().for_each(|bench| scope.spawn(|_| work_on(bench)));
            first.into_iter().for_each(|job| work(own, job));
            work_on(own);
        });
    }
}

#[cfg(not(feature = "threads"))]
mod pool {
    pub const fn available() -> usize {
        1
    }

    pub fn share<B, J>(benches: &mut [B], jobs: impl Iterator<Item = J>, work: impl Fn(&mut B, J)) {
        jobs.for_each(|job| work(&mut benches[0], job));
    }
}
