//! Runs sliced work within the time limits, with a progress bar on a terminal.

use crate::failure::Failure;
use grundy::{Error, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::task::Poll;
use std::time::{Duration, Instant};

const DEFAULT_LIMIT: Duration = Duration::from_secs(600);
/// With no `--timeout`, a sweep that cannot end within the default limit gets this long to find a period.
const PERIOD_SEARCH: Duration = Duration::from_secs(2);
/// How long answers wait in the buffer, and how long work goes on unseen.
const FLUSH_AFTER: Duration = Duration::from_millis(1);
const BAR_AFTER: Duration = Duration::from_secs(1);

const BUDGET: u32 = 1 << 13;
/// When time is up, a question still gets this many tiny slices, so that a formula can answer it.
const LAST_SLICES: u32 = 16;

pub struct Clock {
    /// Here so that answers are flushed before any long wait.
    pub out: BufWriter<StdoutLock<'static>>,
    timeout: Option<Duration>,
    /// The time that earlier positions took. Waiting for input does not count.
    spent: Duration,
    start: Instant,
}

pub type Slice<T> = (Result<Poll<T>, Error>, Option<Progress>);

impl Clock {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            timeout,
            spent: Duration::ZERO,
            start: Instant::now(),
        }
    }

    /// Times the work on one position of a batch.
    pub fn time<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.start = Instant::now();
        let result = work(self);
        self.spent += self.start.elapsed();
        result
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    pub fn check(&self) -> Result<(), Failure> {
        let (limit, used) =
            self.timeout.map_or((DEFAULT_LIMIT, self.elapsed()), |limit| (limit, self.spent + self.elapsed()));
        if used < limit {
            return Ok(());
        }
        let limit = limit.as_secs_f64();
        Err(Failure::out_of_reach(format!(
            "out of time: past the limit of {limit} s; ask for more with --timeout SECONDS"
        )))
    }

    fn check_pace(&self, progress: Progress, elapsed: Duration) -> Result<(), Failure> {
        let (done, total) = (progress.done(), progress.total());
        let at_this_pace = elapsed.as_secs_f64() * total as f64 / done.max(1) as f64;
        if self.has_timeout() || elapsed < PERIOD_SEARCH || at_this_pace < 2.0 * DEFAULT_LIMIT.as_secs_f64() {
            return Ok(());
        }
        let limit = DEFAULT_LIMIT.as_secs();
        Err(Failure::out_of_reach(if total == usize::MAX {
            format!(
                "out of reach: the heap is past the memory limit of a sweep, and {done} heaps prove no period; \
                 search for longer with --timeout SECONDS"
            )
        } else {
            format!(
                "out of reach: {done} of {total} positions are swept, with no period or other shortcut, and the rest \
                 would pass the limit of {limit} s; ask for more with --timeout SECONDS"
            )
        }))
    }

    /// Calls `step` with a budget until it is ready.
    pub fn drive<T>(&mut self, mut step: impl FnMut(u32) -> Slice<T>) -> Result<T, Failure> {
        let (start, mut bar, mut slices) = (Instant::now(), Bar(None), 0);
        loop {
            let in_time = self.check();
            let (poll, progress) = step(if in_time.is_ok() { BUDGET } else { LAST_SLICES });
            if let Poll::Ready(answer) = poll? {
                return Ok(answer);
            }
            slices += u32::from(slices < LAST_SLICES);
            if slices == LAST_SLICES {
                in_time?;
            }
            let elapsed = start.elapsed();
            progress.map_or(Ok(()), |progress| self.check_pace(progress, elapsed))?;
            if elapsed > FLUSH_AFTER {
                self.out.flush()?;
            }
            if elapsed > BAR_AFTER {
                bar.show(progress, elapsed);
            }
        }
    }
}

struct Bar(Option<ProgressBar>);

impl Bar {
    fn show(&mut self, progress: Option<Progress>, elapsed: Duration) {
        let bar = self.0.get_or_insert_with(|| {
            let bar = if io::stderr().is_terminal() { ProgressBar::no_length() } else { ProgressBar::hidden() };
            bar.with_elapsed(elapsed)
        });
        let template = match progress.map(Progress::total) {
            None => "{spinner} searching, {elapsed}",
            Some(usize::MAX) => "{spinner} looking for a period: {human_pos} heaps, {elapsed}",
            Some(_) => "sweeping {wide_bar} {percent}%, {elapsed}",
        };
        if !bar.is_hidden() {
            bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.update(|state| {
                state.set_len(progress.map_or(0, |progress| progress.total() as u64));
                state.set_pos(progress.map_or(0, |progress| progress.done() as u64));
            });
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
