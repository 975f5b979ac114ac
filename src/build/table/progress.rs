//! Tells how far a long build has come.

use core::cell::Cell;
use core::fmt;
use core::time::Duration;
use std::eprintln;
use std::time::Instant;

/// The time before the first line, and between lines.
const QUIET: Duration = Duration::from_secs(5);

/// Lines go to standard error: Cargo reads instructions from standard output, and holds warnings
/// back until the script has ended.
pub(super) struct Progress<'n> {
    /// The table's name and when its build began, unless nothing is to be shown.
    shown: Option<(&'n str, Instant)>,
    last_line: Cell<Duration>,
}

impl<'n> Progress<'n> {
    pub fn silent() -> Self {
        Self { shown: None, last_line: Cell::default() }
    }

    pub fn of_table(name: &'n str) -> Self {
        Self { shown: Some((name, Instant::now())), ..Self::silent() }
    }

    /// It reads the clock, so call it only now and then.
    pub fn show(&self, work: fmt::Arguments<'_>) {
        let Some((name, began)) = self.shown else { return };
        let elapsed = began.elapsed();
        if self.is_due(elapsed) {
            eprintln!("table {name}, {} s: {work}", elapsed.as_secs());
        }
    }

    fn is_due(&self, elapsed: Duration) -> bool {
        let is_due = elapsed >= self.last_line.get() + QUIET;
        if is_due {
            self.last_line.set(elapsed);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::vec::Vec;

    #[test]
    fn a_short_build_is_quiet_and_a_long_one_has_few_lines() {
        let progress = Progress::of_table("game");
        let lines = (0..18).filter(|&second| progress.is_due(Duration::from_secs(second)));
        assert_eq!(Vec::from_iter(lines), [5, 10, 15]);
    }
}
