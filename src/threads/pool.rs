//! The command's threads.
//!
//! A sweep may fork and join ten thousand times a second, and waking a thread takes a good part of
//! such a round. So each side spins for a moment before it sleeps.

use core::cell::Cell;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

const SPIN: Duration = Duration::from_micros(100);

std::thread_local! {
    static ALLOWED: Cell<usize> = const { Cell::new(1) };
    static PAUSE: Cell<Pause> = const { Cell::new(Pause { length: Duration::ZERO, end: None }) };
}

static MOST_ALLOWED: AtomicUsize = AtomicUsize::new(1);

/// Lets the calling thread's jobs use this many threads. Only for this crate's command.
#[doc(hidden)]
pub fn allow_threads(count: usize) {
    ALLOWED.set(count.max(1));
    MOST_ALLOWED.fetch_max(count, Relaxed);
}

pub fn allowed() -> usize {
    ALLOWED.get()
}

/// It starts when it is first needed, so a small job pays nothing. `None` if the system refuses.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    let others = MOST_ALLOWED.load(Relaxed).max(2) - 1;
    POOL.get_or_init(|| ThreadPoolBuilder::new().num_threads(others).build().ok()).as_ref()
}

fn spin_until(is_over: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_over() && start.elapsed() < SPIN {
        core::hint::spin_loop();
    }
}

pub fn each<T: Send>(parts: impl Iterator<Item = T>, work: &(impl Fn(T) + Sync)) {
    let mut parts = parts.peekable();
    let Some(first) = parts.next() else { return };
    let is_shared = parts.peek().is_some() && allowed() > 1;
    let Some(pool) = is_shared.then(pool).flatten() else {
        return [first].into_iter().chain(parts).for_each(work);
    };
    let unfinished = &AtomicUsize::new(0);
    pool.in_place_scope(|scope| {
        for part in parts {
            unfinished.fetch_add(1, Relaxed);
            scope.spawn(move |_| {
                work(part);
                rayon_core::spawn(|| spin_until(|| rayon_core::yield_now() != Some(Yield::Idle)));
                unfinished.fetch_sub(1, Relaxed);
            });
        }
        work(first);
        spin_until(|| unfinished.load(Relaxed) == 0);
    });
}

pub fn share<B: Send, J>(
    benches: impl Iterator<Item = B>,
    jobs: impl Iterator<Item = J> + Send,
    work: &(impl Fn(&mut B, J) + Sync),
) {
    let (start, mut pause) = (Instant::now(), PAUSE.get());
    let threads = if pause.end.is_some_and(|end| start < end) { 1 } else { allowed() };
    let (jobs, first_to_end, came_late) = (Mutex::new(jobs), OnceLock::new(), OnceLock::new());
    each(benches.take(threads), &|mut bench| {
        let taken = core::iter::from_fn(|| jobs.lock().ok()?.next());
        if taken.map(|job| work(&mut bench, job)).count() == 0 {
            came_late.get_or_init(|| ());
        }
        first_to_end.get_or_init(|| start.elapsed());
    });
    if threads > 1 {
        let worked = first_to_end.get().copied().unwrap_or_default();
        let waited = start.elapsed().saturating_sub(worked);
        pause.record(waited > SPIN && (came_late.get().is_some() || waited > 2 * worked));
        PAUSE.set(pause);
    }
}

/// While other programs keep a thread from its core, short rounds are faster on one thread. So each
/// stall pauses the sharing, for longer as stalls go on.
#[derive(Clone, Copy)]
struct Pause {
    length: Duration,
    end: Option<Instant>,
}

impl Pause {
    const LONGEST: Duration = Duration::from_millis(50);

    fn record(&mut self, has_stalled: bool) {
        if has_stalled {
            self.end = Instant::now().checked_add(self.length);
            self.length = (2 * self.length).clamp(SPIN, Self::LONGEST);
        } else {
            self.length -= self.length / 8;
        }
    }
}
