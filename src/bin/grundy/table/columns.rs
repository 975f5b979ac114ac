//! A table in columns: lined up for people, or between commas for programs.

use crate::failure::Failure;
use crate::nimbers::Nimbers;
use std::io::Write;

pub fn write_text(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    let width = nimbers.largest()?.max(*nimbers.heaps.end()).to_string().len();
    if !nimbers.is_grid() {
        return write_list(nimbers, " ", width.max(nimbers.name().len()));
    }
    write_heading(nimbers, &format!("{:width$} |", ""), " ", width)?;
    let rule = "-".repeat((width + 1) * nimbers.heaps.clone().count());
    writeln!(nimbers.clock.out, "{}-+{rule}", "-".repeat(width))?;
    nimbers.write_rows(|row| format!("{row:width$} |"), |_| " ", width, "\n")
}

pub fn write_csv(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    if !nimbers.is_grid() {
        return write_list(nimbers, ",", 0);
    }
    write_heading(nimbers, "heap", ",", 0)?;
    nimbers.write_rows(|row| row.to_string(), |_| ",", 0, "\n")
}

/// The first line of a grid.
fn write_heading(
    nimbers: &mut Nimbers<'_>,
    corner: &str,
    between: &str,
    width: usize,
) -> Result<(), Failure> {
    let out = &mut nimbers.clock.out;
    write!(out, "{corner}")?;
    nimbers.heaps.clone().try_for_each(|heap| write!(out, "{between}{heap:width$}"))?;
    Ok(writeln!(out)?)
}

/// A line for each heap.
fn write_list(nimbers: &mut Nimbers<'_>, between: &str, width: usize) -> Result<(), Failure> {
    let name = nimbers.name();
    writeln!(nimbers.clock.out, "{:>width$}{between}{name:>width$}", "heap")?;
    nimbers.heaps.clone().try_for_each(|heap| {
        let nimber = nimbers.get(0, heap)?;
        if let Some(word) = nimbers.word(heap).map(String::from) {
            let quote = if word.contains(between) { "\"" } else { "" };
            return Ok(writeln!(
                nimbers.clock.out,
                "{heap:width$}{between}{quote}{word:>width$}{quote}"
            )?);
        }
        Ok(writeln!(nimbers.clock.out, "{heap:width$}{between}{nimber:width$}")?)
    })
}
