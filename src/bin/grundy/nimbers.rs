//! A solved range of heaps, for a table or a picture to read.

use crate::clock::{Bar, Clock};
use crate::failure::Failure;
use grundy::analysis::Report;
use grundy::games::wythoff::{self, Wythoff};
use grundy::notation::Ruleset;
use grundy::{Convention, Outcome, Solver};
use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;

/// Solved heaps, or pairs of them.
pub struct Nimbers<'a> {
    pub game: &'a Ruleset,
    pub heaps: RangeInclusive<u64>,
    source: Source<'a>,
    /// Whether the cells are misère values, and not nimbers.
    pub is_misere: bool,
    pub clock: &'a mut Clock,
    /// The clock is looked at each time that this count wraps around.
    reads: u16,
    /// `None` where the table goes to the terminal, and shows its own progress.
    bar: Option<Bar>,
}

pub enum Source<'a> {
    /// With what to add to a heap to have the report's.
    Heaps(Box<Report>, u64),
    Wythoff(Box<Solver<'a, Wythoff>>),
    /// The cells as they are, from the first heap on.
    Listed(Vec<u64>),
}

impl<'a> Nimbers<'a> {
    /// `source` must have solved all of `heaps`.
    pub fn new(
        game: &'a Ruleset,
        heaps: RangeInclusive<u64>,
        source: Source<'a>,
        is_misere: bool,
        clock: &'a mut Clock,
    ) -> Self {
        let bar = (!std::io::stdout().is_terminal()).then(Bar::default);
        Self { game, heaps, source, is_misere, clock, reads: 0, bar }
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.source, Source::Wythoff(_))
    }

    /// What a cell is.
    pub fn noun(&self) -> &'static str {
        if self.is_misere { "misère value" } else { "nimber" }
    }

    /// The same, for a field, a column or source code.
    pub fn name(&self) -> &'static str {
        if self.is_misere { "misere_value" } else { "nimber" }
    }

    /// For a picture's title.
    pub fn heading(&self) -> &'static str {
        if self.is_misere { "Misère values" } else { "Nimbers" }
    }

    /// The start of the game's name, which with a large set may be megabytes long.
    pub fn game_cut_to(&self, bytes: usize) -> String {
        let mut start = vec![0; bytes];
        // What does not fit is meant to be lost.
        let _ = write!(&mut start[..], "{}", self.game);
        String::from_utf8_lossy(&start).trim_end_matches('\0').into()
    }

    /// A list has one row.
    fn rows(&self) -> RangeInclusive<u64> {
        if self.is_grid() { self.heaps.clone() } else { 0..=0 }
    }

    pub fn get(&mut self, row: u64, heap: u64) -> Result<u64, Failure> {
        self.reads = self.reads.wrapping_add(1);
        if self.reads == 0 {
            self.clock.check()?;
            self.bar.iter_mut().for_each(|bar| bar.show(None, self.clock.elapsed()));
        }
        let nimber = match &mut self.source {
            Source::Heaps(report, offset) => {
                report.nimber(heap + *offset).expect("the report covers these heaps")
            }
            Source::Wythoff(solver) => solver.nimber((row, heap))?,
            Source::Listed(values) => {
                return Ok(values[(heap - self.heaps.start()) as usize]);
            }
        };
        // In a tame game, the two kinds of value differ only where they are 0 and 1.
        Ok(match nimber.get() {
            0 | 1 if self.is_misere && self.is_grid() => {
                u64::from(wythoff::outcome(row, heap, Convention::Misere) == Outcome::N)
            }
            small @ (0 | 1) if self.is_misere => small ^ 1,
            nimber => nimber,
        })
    }

    pub fn largest(&mut self) -> Result<u64, Failure> {
        let mut cells = self.rows().flat_map({
            let heaps = self.heaps.clone();
            move |row| heaps.clone().map(move |heap| (row, heap))
        });
        cells.try_fold(0, |largest, (row, heap)| Ok(self.get(row, heap)?.max(largest)))
    }

    /// Writes each row between `open` and `close`, with `before` each of its values.
    pub fn write_rows<'s>(
        &mut self,
        open: impl Fn(u64) -> String,
        before: impl Fn(u64) -> &'s str,
        width: usize,
        close: &str,
    ) -> Result<(), Failure> {
        for row in self.rows() {
            write!(self.clock.out, "{}", open(row))?;
            for (index, heap) in (0..).zip(self.heaps.clone()) {
                let nimber = self.get(row, heap)?;
                write!(self.clock.out, "{}{nimber:width$}", before(index))?;
            }
            write!(self.clock.out, "{close}")?;
        }
        Ok(())
    }
}
