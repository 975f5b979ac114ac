//! Runs the library's sliced work, so that Ctrl-C and other Python threads get their turn.

use crate::errors::out_of_reach;
use grundy::{Convention, Error};
use pyo3::prelude::*;
use std::sync::Once;
use std::task::Poll;
use std::time::{Duration, Instant};

/// To look for a signal means to wait for the interpreter, so it is done only this often.
const SIGNAL_TIME: Duration = Duration::from_millis(50);
/// Slices grow until they take this long, since threads start and stop with each.
const SLICE_TIME: Duration = Duration::from_millis(4);

pub const fn convention(is_misere: bool) -> Convention {
    if is_misere { Convention::Misere } else { Convention::Normal }
}

pub struct Pace {
    start: Instant,
    looked: Instant,
    seconds: f64,
    /// Why the work was stopped.
    failure: Option<PyErr>,
}

impl Pace {
    /// Does some work without the interpreter, for at most so many seconds.
    pub fn run<T: Send>(
        py: Python<'_>,
        seconds: f64,
        work: impl FnOnce(&mut Self) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let mut pace =
            Self { start: Instant::now(), looked: Instant::now(), seconds, failure: None };
        let result = py.detach(|| work(&mut pace));
        pace.failure.map_or(result, Err)
    }

    pub fn goes_on(&mut self) -> bool {
        if self.failure.is_none() && self.looked.elapsed() > SIGNAL_TIME {
            start_threads();
            self.failure = Python::attach(|py| py.check_signals()).err().or_else(|| {
                let message =
                    format!("out of time: past the limit of {} s; raise `timeout`", self.seconds);
                (self.start.elapsed().as_secs_f64() > self.seconds).then(|| out_of_reach(message))
            });
            self.looked = Instant::now();
        }
        self.failure.is_none()
    }

    /// Calls `step` with a budget until it is ready, or until `end`.
    pub fn drive<T>(
        &mut self,
        end: Option<Instant>,
        mut step: impl FnMut(u32) -> Result<Poll<T>, Error>,
    ) -> Result<T, Error> {
        let mut budget = 1 << 13;
        while self.goes_on() && end.is_none_or(|end| Instant::now() < end) {
            let start = Instant::now();
            if let Poll::Ready(answer) = step(budget)? {
                return Ok(answer);
            }
            budget = if start.elapsed() < SLICE_TIME { 2 * budget } else { budget / 2 }
                .clamp(1 << 13, 1 << 20);
        }
        Err(Error::Stopped)
    }
}

/// The library shares long work among the pool that its caller is in.
fn start_threads() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // Without threads, the work goes on alone.
        rayon_core::ThreadPoolBuilder::new()
            .use_current_thread()
            .build()
            .map(std::mem::forget)
            .ok();
    });
}
