//! A solved range of heaps, for a table or a picture to read.

use crate::args::Table;
use crate::clock::{Bar, Clock};
use crate::failure::Failure;
use grundy::analysis::Report;
use grundy::games::wythoff::{self, Wythoff};
use grundy::notation::Ruleset;
use grundy::{Convention, Outcome, Solver};
use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;

/// Solved heaps, or pairs of them.
pub struct Nimbers<'a> {
    pub game: &'a Ruleset,
    pub heaps: RangeInclusive<u64>,
    source: Source<'a>,
    pub is_misere: bool,
    /// Whether the cells are remoteness, and not nimbers or misère values.
    pub is_remoteness: bool,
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
    /// The cells as they are, row by row; and by heap, the words for those that are no numbers.
    Listed(Vec<u64>, BTreeMap<u64, String>),
}

impl<'a> Nimbers<'a> {
    /// `source` must have solved all of `heaps`.
    pub fn new(
        game: &'a Ruleset,
        heaps: RangeInclusive<u64>,
        source: Source<'a>,
        table: &Table,
        clock: &'a mut Clock,
    ) -> Self {
        let bar = (!std::io::stdout().is_terminal()).then(Bar::default);
        let (is_misere, is_remoteness) = (table.misere, table.remoteness);
        Self { game, heaps, source, is_misere, is_remoteness, clock, reads: 0, bar }
    }

    pub fn is_grid(&self) -> bool {
        self.game.listing().name() == "wythoff"
    }

    /// What a cell is.
    pub fn noun(&self) -> &'static str {
        match (self.is_misere, self.is_remoteness) {
            (false, false) => "nimber",
            (true, false) => "misère value",
            (false, true) => "remoteness",
            (true, true) => "misère remoteness",
        }
    }

    /// What all are.
    pub fn plural(&self) -> String {
        format!("{}{}", self.noun(), if self.is_remoteness { "" } else { "s" })
    }

    /// A cell, for a field, a column or source code.
    pub fn name(&self) -> &'static str {
        match self.is_misere {
            _ if self.is_remoteness => "remoteness",
            true => "misere_value",
            false => "nimber",
        }
    }

    /// For a picture's title.
    pub fn heading(&self) -> String {
        let plural = self.plural();
        plural[..1].to_uppercase() + &plural[1..]
    }

    /// What stands in place of a number, where play need not end.
    pub fn word(&self, heap: u64) -> Option<&str> {
        if let Source::Listed(_, words) = &self.source {
            words.get(&heap).map(|word| &**word)
        } else {
            None
        }
    }

    pub fn has_words(&self) -> bool {
        matches!(&self.source, Source::Listed(_, words) if !words.is_empty())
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
        let (first, rows) = (*self.heaps.start(), self.rows());
        let nimber = match &mut self.source {
            Source::Heaps(report, offset) => {
                report.nimber(heap + *offset).expect("the report covers these heaps")
            }
            Source::Wythoff(solver) => solver.nimber((row, heap))?,
            Source::Listed(values, _) => {
                let earlier = (row - rows.start()) * (self.heaps.end() - first + 1);
                return Ok(values[(earlier + heap - first) as usize]);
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
                match self.word(heap) {
                    None => write!(self.clock.out, "{}{nimber:width$}", before(index))?,
                    Some(_) => write!(self.clock.out, "{}null", before(index))?,
                }
            }
            write!(self.clock.out, "{close}")?;
        }
        Ok(())
    }
}
