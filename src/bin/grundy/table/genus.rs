//! `table --genus`. A genus is no number, so it has none of the formats for source code or pictures.

use crate::args::Format;
use crate::clock::Clock;
use crate::draft::print;
use crate::failure::Failure;
use crate::json;
use grundy::notation::{Genus, Ruleset};
use serde_json::{Value, json};
use std::io::Write;
use std::ops::RangeInclusive;

/// A grid's cells come row by row.
pub fn write(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    cells: &[Genus],
    format: Format,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let (from, to, is_grid) = (*heaps.start(), *heaps.end(), game.listing().name() == "wythoff");
    let length = (to - from) as usize + 1;
    print(clock, |out| {
        if format == Format::Json {
            let list = |field: fn(&Genus) -> Value| {
                let mut rows =
                    cells.chunks(length).map(|row| Value::from_iter(row.iter().map(field)));
                if is_grid { rows.collect() } else { rows.next().unwrap_or_default() }
            };
            write!(out, r#"{{"game":"#)?;
            json::write_text(out, game)?;
            json::write_number(out, "from", from)?;
            json::write_number(out, "to", to)?;
            write!(out, r#","nimbers":{}"#, list(|genus| json!(genus.nimber.get())))?;
            write!(out, r#","genus":{}"#, list(|genus| json!(genus.values)))?;
            return Ok(writeln!(
                out,
                r#","symbols":{}}}"#,
                list(|genus| json!(genus.to_string()))
            )?);
        }
        let is_csv = format == Format::Csv;
        let (between, width) = if is_csv { (",", 0) } else { (" ", to.to_string().len().max(6)) };
        let headings = if is_grid { &["first", "second"][..] } else { &["heap"] };
        headings.iter().try_for_each(|heading| write!(out, "{heading:>width$}{between}"))?;
        writeln!(out, "genus")?;
        for (index, genus) in cells.iter().map(Genus::to_string).enumerate() {
            let heaps = [index / length, index % length].map(|place| from + place as u64);
            let heaps = &heaps[2 - headings.len()..];
            heaps.iter().try_for_each(|heap| write!(out, "{heap:width$}{between}"))?;
            let quote = if is_csv && genus.contains(',') { "\"" } else { "" };
            writeln!(out, "{quote}{genus}{quote}")?;
        }
        Ok(())
    })
}
