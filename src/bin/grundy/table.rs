//! `table`: a range of nimbers as text, data, source code or a picture.

use crate::analyze::{parse_game, sweep};
use crate::args::{Format, Table};
use crate::clock::{Bar, Clock};
use crate::failure::Failure;
use crate::memory::{Halt, Terms};
use crate::{json, picture};
use grundy::analysis::Report;
use grundy::games::wythoff::Wythoff;
use grundy::notation::{self, Ruleset};
use grundy::{Error, Question, Solver};
use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;

const MOST_CELLS: u128 = 100_000_000;
/// Values in a line of source code.
const LINE: u64 = 16;

/// Solved heaps, or pairs of them.
pub struct Nimbers<'a> {
    pub game: Ruleset<'a>,
    pub heaps: RangeInclusive<u64>,
    source: Source<'a>,
    pub clock: &'a mut Clock,
    reads: u16,
    /// `None` where the table goes to the terminal, and shows its own progress.
    bar: Option<Bar>,
}

enum Source<'a> {
    Heaps(Report<'a>),
    Wythoff(Box<Solver<'a, Wythoff>>),
}

impl Nimbers<'_> {
    pub fn is_grid(&self) -> bool {
        matches!(self.source, Source::Wythoff(_))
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
            Source::Heaps(report) => report.nimber(heap).ok_or(Error::Idle),
            Source::Wythoff(solver) => solver.nimber((row, heap)),
        };
        Ok(nimber?.get())
    }

    pub fn largest(&mut self) -> Result<u64, Failure> {
        let mut cells = self.rows().flat_map({
            let heaps = self.heaps.clone();
            move |row| heaps.clone().map(move |heap| (row, heap))
        });
        cells.try_fold(0, |largest, (row, heap)| Ok(self.get(row, heap)?.max(largest)))
    }

    /// Writes each row between `open` and `close`, with `before` each of its values.
    fn write_rows<'s>(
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

    fn write_columns(&mut self, is_csv: bool) -> Result<(), Failure> {
        let digits = |number: u64| number.to_string().len();
        let (between, width) =
            if is_csv { (",", 0) } else { (" ", digits(self.largest()?).max(digits(*self.heaps.end()))) };
        if self.is_grid() {
            write!(self.clock.out, "{:width$}{}", if is_csv { "heap" } else { "" }, if is_csv { "" } else { " |" })?;
            self.heaps.clone().try_for_each(|heap| write!(self.clock.out, "{between}{heap:width$}"))?;
            writeln!(self.clock.out)?;
            if !is_csv {
                writeln!(
                    self.clock.out,
                    "{}-+{}",
                    "-".repeat(width),
                    "-".repeat((width + 1) * self.heaps.clone().count())
                )?;
            }
            return self.write_rows(
                |row| format!("{row:width$}{}", if is_csv { "" } else { " |" }),
                |_| between,
                width,
                "\n",
            );
        }
        let width = if is_csv { 0 } else { width.max("nimber".len()) };
        writeln!(self.clock.out, "{:>width$}{between}{:>width$}", "heap", "nimber")?;
        self.heaps.clone().try_for_each(|heap| {
            let nimber = self.get(0, heap)?;
            Ok(writeln!(self.clock.out, "{heap:width$}{between}{nimber:width$}")?)
        })
    }

    fn write_json(&mut self) -> Result<(), Failure> {
        let (from, to) = (*self.heaps.start(), *self.heaps.end());
        // Only large heaps have nimbers that need their digits, so others are spared the search for one.
        let has_exact = json::exact(to).is_some() && json::exact(self.largest()?).is_some();
        let out = &mut self.clock.out;
        write!(out, r#"{{"game":"#)?;
        json::write_text(out, self.game)?;
        json::write_number(out, "from", from)?;
        json::write_number(out, "to", to)?;
        self.write_json_list("nimbers", "")?;
        if has_exact {
            self.write_json_list("nimbers_exact", "\"")?;
        }
        Ok(writeln!(self.clock.out, "}}")?)
    }

    fn write_json_list(&mut self, name: &str, quote: &str) -> Result<(), Failure> {
        let from = *self.heaps.start();
        let (open, close) = if self.is_grid() { ("[", "]") } else { ("", "") };
        write!(self.clock.out, r#","{name}":["#)?;
        let open = |row| if row > from { format!(",{open}") } else { open.into() };
        let between = format!("{quote},{quote}");
        self.write_rows(open, |index| if index > 0 { &between } else { quote }, 0, &format!("{quote}{close}"))?;
        Ok(write!(self.clock.out, "]")?)
    }

    fn write_source(&mut self, is_rust: bool) -> Result<(), Failure> {
        let bits = (u64::BITS - self.largest()?.leading_zeros()).max(8).next_power_of_two();
        let (from, to, length) = (*self.heaps.start(), *self.heaps.end(), self.heaps.clone().count());
        let name = self.game_cut_to(48).replace(|letter: char| !letter.is_alphanumeric(), "_");
        let game = self.game;
        let about = format_args!("The nimbers of {game}, for heaps {from} to {to}.");
        let [open, close] = if is_rust { ["[", "]"] } else { ["{", "}"] };
        if is_rust {
            let row = format!("[u{bits}; {length}]");
            let whole = if self.is_grid() { format!("[{row}; {length}]") } else { row };
            write!(self.clock.out, "/// {about}\npub static {}: {whole} = [", name.to_uppercase())?;
        } else {
            let lengths = format!("[{length}]").repeat(1 + usize::from(self.is_grid()));
            write!(self.clock.out, "#include <stdint.h>\n\n/* {about} */\nconst uint{bits}_t {name}{lengths} = {{")?;
        }
        // In C, a plain literal above the largest signed one has no type.
        let suffixed = !is_rust && bits == 64;
        let (first, same_line, next_line, last) = match (self.is_grid(), suffixed) {
            (true, _) => ("", ", ", ",\n     ", format!("{close},")),
            (_, false) => ("\n    ", ", ", ",\n    ", ",".into()),
            (_, true) => ("\n    ", "u, ", "u,\n    ", "u,".into()),
        };
        let opening = if self.is_grid() { format!("\n    {open}") } else { String::new() };
        let before = |index| {
            if index == 0 {
                first
            } else if index % LINE == 0 {
                next_line
            } else {
                same_line
            }
        };
        self.write_rows(|_| opening.clone(), before, 0, &last)?;
        Ok(writeln!(self.clock.out, "\n{close};")?)
    }
}

pub fn write(table: &Table, json: bool, memory: &mut [u8], terms: &Terms, clock: &mut Clock) -> Result<(), Halt> {
    let (&Table { from, to, format, .. }, mut storage) = (table, Vec::new());
    let game = parse_game(&table.game.join(" "), &mut storage)?;
    let is_grid = game.listing().name() == "wythoff";
    let length = to.checked_sub(from).ok_or_else(|| Failure::bad_input(format!("--from {from} is above --to {to}")))?;
    if json && format.is_some_and(|format| format != Format::Json) {
        return Err(Failure::bad_input("--json asks for another format than --format does").into());
    } else if (u128::from(length) + 1).saturating_pow(1 + u32::from(is_grid)) > MOST_CELLS {
        return Err(
            Failure::out_of_reach(format!("past the limit of {MOST_CELLS} nimbers in a table or a picture")).into()
        );
    }

    let source = if is_grid {
        terms.cover(notation::bytes_needed(&format!("wythoff {to} {to}")).unwrap_or(0))?;
        let mut solver = Solver::new(Wythoff, memory);
        solver.start((to, to), Question::Nimber);
        clock.drive(|budget| match solver.step(budget) {
            Ok(poll) => Ok((poll, solver.progress())),
            Err(error) => Err(terms.retry_larger(error)),
        })?;
        Source::Wythoff(Box::new(solver))
    } else {
        let not_heaps = || Failure::bad_input(format!("expected a heap game or wythoff; {game} has no table"));
        Source::Heaps(sweep(game, to, memory, terms, clock)?.ok_or_else(not_heaps)?)
    };
    let bar = (!std::io::stdout().is_terminal()).then(Bar::default);
    let mut nimbers = Nimbers { game, heaps: from..=to, source, clock, reads: 0, bar };
    Ok(match format.unwrap_or(if json { Format::Json } else { Format::Text }) {
        format @ (Format::Text | Format::Csv) => nimbers.write_columns(format == Format::Csv),
        format @ (Format::Rust | Format::C) => nimbers.write_source(format == Format::Rust),
        Format::Json => nimbers.write_json(),
        Format::Svg => picture::write(&mut nimbers),
    }?)
}
