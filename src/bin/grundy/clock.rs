//! Runs sliced work within the time limits, with a progress bar on a terminal.

use crate::failure::Failure;
use crate::machine::Threads;
use crate::output::Output;
use grundy::Progress;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::Poll;
use std::time::{Duration, Instant};

const DEFAULT_LIMIT: Duration = Duration::from_secs(600);
/// With no `--timeout`, a sweep that cannot end within the default limit gets this long to find a
/// period.
const PERIOD_SEARCH: Duration = Duration::from_secs(2);
/// How long answers wait in the buffer, and how long work goes on unseen.
pub const FLUSH_AFTER: Duration = Duration::from_millis(1);
const BAR_AFTER: Duration = Duration::from_secs(1);
const BAR_REDRAW: Duration = Duration::from_millis(100);

/// The total of a sweep that cannot reach its heap, and goes on only to look for a period.
const ENDLESS: usize = usize::MAX;

/// The steps in a job's first slice.
pub const BUDGET: u32 = 1 << 13;
/// Later slices grow until they take about this long, since threads start and stop with each.
const SLICE_TIME: Duration = Duration::from_millis(4);
const LARGEST_BUDGET: u32 = 1 << 20;
/// When time is up, a question still gets this many tiny slices, so that a formula can answer it.
const LAST_SLICES: u32 = 16;
const LAST_ITEMS: usize = 16;

pub struct Clock {
    /// Here so that answers are flushed before any long wait.
    pub out: BufWriter<Output>,
    pub threads: Threads,
    /// Tells a batch's helper that its work is not wanted any more.
    is_stopped: Arc<AtomicBool>,
    timeout: Option<Duration>,
    /// The time that earlier positions took. Waiting for input does not count.
    spent: Duration,
    start: Instant,
    /// Once time has run out and a part of the answer is being given, what the run ends with.
    pub shortfall: Option<Failure>,
}

pub type Slice<T> = (Poll<T>, Option<Progress>);

impl Clock {
    pub fn new(output: Output, timeout: Option<Duration>, threads: Threads) -> Self {
        let out = BufWriter::with_capacity(1 << 16, output);
        let (is_stopped, spent) = Default::default();
        Self { out, threads, is_stopped, timeout, spent, start: Instant::now(), shortfall: None }
    }

    pub fn for_helper(timeout: Option<Duration>, is_stopped: Arc<AtomicBool>) -> Self {
        let out = BufWriter::with_capacity(0, Output::Kept(Some(Vec::new())));
        Self { out, is_stopped, ..Self::new(Output::Kept(None), timeout, Threads::new(1, 0)) }
    }

    /// A helper's answer, unless it was too long to keep.
    pub fn take_kept(&mut self) -> Option<Vec<u8>> {
        let Output::Kept(kept) = self.out.get_mut() else { return None };
        kept.replace(Vec::new())
    }

    /// What the positions so far have left of `--timeout`.
    pub fn time_left(&self) -> Option<Duration> {
        self.timeout.map(|limit| limit.saturating_sub(self.spent))
    }

    pub fn was_late_to_begin(&self) -> bool {
        self.timeout.is_some_and(|limit| self.spent >= limit)
    }

    /// Only the main thread's is ever drawn.
    pub fn bar(&self) -> Bar {
        Bar { is_hidden: matches!(self.out.get_ref(), Output::Kept(_)), drawn: None }
    }

    pub fn begin_position(&mut self) {
        self.start = Instant::now();
    }

    pub fn end_position(&mut self) {
        self.spent += self.start.elapsed();
    }

    /// When the work on this position began.
    pub fn start(&self) -> Instant {
        self.start
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    pub fn check(&self) -> Result<(), Failure> {
        self.check_ahead(Duration::ZERO)
    }

    /// For a list that has this many items so far. A short one is finished even when time is up.
    pub fn check_list(&self, items: usize) -> Result<(), Failure> {
        if items <= LAST_ITEMS { Ok(()) } else { self.check() }
    }

    /// Fails unless there is time for this much more work.
    pub fn check_ahead(&self, work: Duration) -> Result<(), Failure> {
        let (limit, used) = self
            .timeout
            .map_or((DEFAULT_LIMIT, self.elapsed()), |limit| (limit, self.spent + self.elapsed()));
        if used + work < limit || self.shortfall.is_some() {
            return Ok(());
        }
        let limit = limit.as_secs_f64();
        Err(Failure::out_of_reach(format!(
            "out of time: past the limit of {limit} s; ask for more with --timeout SECONDS"
        )))
    }

    /// If the failure is that time has run out, lets the answer up to this heap be written all the same.
    pub fn settle_for(&mut self, last: Option<u64>, failure: Failure) -> Result<u64, Failure> {
        let (Failure::Refused(_), Some(last), Err(late)) = (&failure, last, self.check()) else {
            return Err(failure);
        };
        self.shortfall = Some(
            late.with_note(format_args!("it came as far as {last}, and the answer stops there")),
        );
        Ok(last)
    }

    fn check_pace(&self, progress: Progress, elapsed: Duration) -> Result<(), Failure> {
        let (done, total) = (progress.done(), progress.total());
        let at_this_pace = elapsed.as_secs_f64() * total as f64 / done.max(1) as f64;
        if self.has_timeout()
            || elapsed < PERIOD_SEARCH
            || at_this_pace < 2.0 * DEFAULT_LIMIT.as_secs_f64()
        {
            return Ok(());
        }
        let limit = DEFAULT_LIMIT.as_secs();
        Err(Failure::out_of_reach(if total == ENDLESS {
            format!(
                "out of reach: the heap is past the memory limit of a sweep, and {done} heaps \
                 prove no period; search for longer with --timeout SECONDS"
            )
        } else {
            format!(
                "out of reach: {done} of {total} positions are swept, with no period or other \
                 shortcut, and the rest would pass the limit of {limit} s; \
                 ask for more with --timeout SECONDS"
            )
        }))
    }

    /// Calls `step` with a budget until it is ready.
    pub fn drive<T>(
        &mut self,
        mut step: impl FnMut(u32) -> Result<Slice<T>, Failure>,
    ) -> Result<T, Failure> {
        let (start, mut bar, mut slices) = (Instant::now(), self.bar(), 0);
        let (mut budget, mut elapsed) = (BUDGET, Duration::ZERO);
        loop {
            if self.is_stopped.load(Relaxed) {
                return Err(grundy::Error::Stopped.into());
            }
            let in_time = self.check();
            let (poll, progress) = step(if in_time.is_ok() { budget } else { LAST_SLICES })?;
            if let Poll::Ready(answer) = poll {
                return Ok(answer);
            }
            slices += u32::from(slices < LAST_SLICES);
            if slices == LAST_SLICES {
                in_time?;
            }
            let before = std::mem::replace(&mut elapsed, start.elapsed());
            budget = next_budget(budget, elapsed - before);
            progress.map_or(Ok(()), |progress| self.check_pace(progress, elapsed))?;
            if elapsed > FLUSH_AFTER {
                self.out.flush()?;
                self.threads.start();
            }
            bar.show(progress, elapsed);
        }
    }
}

fn next_budget(budget: u32, taken: Duration) -> u32 {
    match taken {
        _ if taken < SLICE_TIME => LARGEST_BUDGET.min(2 * budget),
        _ if taken > 4 * SLICE_TIME => BUDGET.max(budget / 2),
        _ => budget,
    }
}

/// It is drawn by hand because `indicatif` links the maths library, which
/// adds a tenth to a small job's memory.
#[derive(Default)]
pub struct Bar {
    is_hidden: bool,
    /// When it was last drawn.
    drawn: Option<Duration>,
}

impl Bar {
    pub fn show(&mut self, progress: Option<Progress>, elapsed: Duration) {
        const WIDTH: usize = 40;
        if elapsed < BAR_AFTER
            || self.is_hidden
            || self.drawn.is_some_and(|drawn| elapsed < drawn + BAR_REDRAW)
            || !io::stderr().is_terminal()
        {
            return;
        }
        self.drawn = Some(elapsed);
        let work = match progress.map(|progress| (progress.done(), progress.total())) {
            None => "working".into(),
            Some((done, ENDLESS)) => format!("looking for a period: {done} heaps"),
            Some((done, total)) => {
                let percent = (done as f64 / total.max(1) as f64 * 100.0) as usize;
                format!("[{:WIDTH$}] {percent}%", "#".repeat(percent * WIDTH / 100))
            }
        };
        draw(&format!("{work}, {:.1} s", elapsed.as_secs_f64()));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            draw("");
        }
    }
}

fn draw(line: &str) {
    // A bar that cannot be drawn is no reason to stop.
    let _ = io::stderr().write_all(format!("\r{line:70}\r").as_bytes());
}
