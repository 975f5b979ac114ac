//! The command's threads.
//!
//! A sweep may fork and join ten thousand times a second, and waking a thread can take longer than
//! such a round. So each side stays awake for a moment before it sleeps.

use super::cores;
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// A thread that waits keeps its core for this long, and then offers it to others.
const SPIN: Duration = Duration::from_micros(30);
/// After this long it sleeps.
const WAKEFUL: Duration = Duration::from_millis(1);

/// If a thread comes too late for any job in so many rounds in a row, it has no core of its own.
/// Waiting for it would only slow the rounds, so one thread does them for a while.
const MOST_LATE_ROUNDS: u32 = 6;
const PAUSE: Duration = Duration::from_millis(10);

std::thread_local! {
    static ALLOWED: Cell<usize> = const { Cell::new(1) };
    static LATE_ROUNDS: Cell<u32> = const { Cell::new(0) };
    static PAUSED_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

static MOST_ALLOWED: AtomicUsize = AtomicUsize::new(1);

/// Lets the calling thread's jobs use this many threads. Only for this crate's command.
#[doc(hidden)]
pub fn allow_threads(count: usize) {
    ALLOWED.set(count.max(1));
    MOST_ALLOWED.fetch_max(count, Relaxed);
}

pub fn most_allowed() -> usize {
    MOST_ALLOWED.load(Relaxed)
}

pub fn allowed() -> usize {
    ALLOWED.get()
}

/// It starts when it is first needed, so a small job pays nothing. `None` if the system refuses.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    let others = MOST_ALLOWED.load(Relaxed).max(2) - 1;
    let start = || {
        let core = cores::current();
        let builder = ThreadPoolBuilder::new().num_threads(others);
        let pool = builder.start_handler(move |_| cores::keep_off(core)).build().ok();
        // A thread that was put on this core needs a turn to leave it.
        std::thread::yield_now();
        pool
    };
    POOL.get_or_init(start).as_ref()
}

fn spin_until(is_over: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_over() {
        match start.elapsed() {
            waited if waited < SPIN => core::hint::spin_loop(),
            waited if waited < WAKEFUL => std::thread::yield_now(),
            _ => return,
        }
    }
}

pub fn each<T: Send>(parts: impl Iterator<Item = T>, work: &(impl Fn(T) + Sync)) {
    let mut parts = parts.peekable();
    let Some(first) = parts.next() else { return };
    let is_shared = parts.peek().is_some() && allowed() > 1;
    let Some(pool) = is_shared.then(pool).flatten() else {
        return [first].into_iter().chain(parts).for_each(work);
    };
    let (unfinished, core) = (&AtomicUsize::new(0), cores::current());
    pool.in_place_scope(|scope| {
        for part in parts {
            unfinished.fetch_add(1, Relaxed);
            scope.spawn(move |_| {
                cores::keep_off(core);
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
    let is_paused = PAUSED_UNTIL.get().is_some_and(|end| Instant::now() < end);
    let (jobs, came_late) = (Mutex::new(jobs), AtomicBool::new(false));
    each(benches.take(if is_paused { 1 } else { allowed() }), &|mut bench| {
        let taken = core::iter::from_fn(|| jobs.lock().ok()?.next());
        came_late.fetch_or(taken.map(|job| work(&mut bench, job)).count() == 0, Relaxed);
    });
    LATE_ROUNDS.set(if came_late.into_inner() { LATE_ROUNDS.get() + 1 } else { 0 });
    if LATE_ROUNDS.get() == MOST_LATE_ROUNDS {
        PAUSED_UNTIL.set(Instant::now().checked_add(PAUSE));
    }
}
