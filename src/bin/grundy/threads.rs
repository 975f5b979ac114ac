//! Divides `--threads` among the lines of a batch that are being answered at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

struct Counts {
    threads: usize,
    helpers: usize,
    /// The lines that helpers have, or are yet to take.
    queued: AtomicUsize,
    is_main_busy: AtomicBool,
    are_stopped: AtomicBool,
}

#[derive(Clone)]
pub struct Threads(Arc<Counts>);

/// A line's claim to threads, until it is dropped.
pub struct Turn(Threads);

impl Threads {
    pub fn new(threads: usize, helpers: usize) -> Self {
        let (queued, is_main_busy, are_stopped) = Default::default();
        Self(Arc::new(Counts { threads, helpers, queued, is_main_busy, are_stopped }))
    }

    pub fn queue(&self) -> Turn {
        self.0.queued.fetch_add(1, Relaxed);
        Turn(self.clone())
    }

    pub fn set_main_busy(&self, is_busy: bool) {
        self.0.is_main_busy.store(is_busy, Relaxed);
    }

    /// Gives this thread's next slice its part of the threads. The last line gets them all.
    pub fn take_share(&self) {
        let Counts { threads, helpers, queued, is_main_busy, .. } = &*self.0;
        let busy = queued.load(Relaxed).min(*helpers) + usize::from(is_main_busy.load(Relaxed));
        grundy::allow_threads(threads / busy.max(1));
    }

    pub fn stop(&self) {
        self.0.are_stopped.store(true, Relaxed);
    }

    pub fn are_stopped(&self) -> bool {
        self.0.are_stopped.load(Relaxed)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.0.queued.fetch_sub(1, Relaxed);
    }
}
