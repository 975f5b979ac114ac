//! `analyze --lost`: the lost positions that play reaches, one a line.

use crate::clock::{Bar, Clock};
use crate::draft::{self, print};
use crate::failure::Failure;
use crate::graph::{self, Limits};
use crate::solving::Solving;
use crate::{analyze, json, listing, room, spectrum};
use grundy::notation::Ruleset;
use grundy::{Convention, Error};
use std::io::Write;

const MOST_LISTED: usize = 1_000_000;
/// Where nimbers do not tell who wins, each position is a question of its own.
const ONE_BY_ONE: Limits = Limits { positions: 200_000, moves: 5_000_000 };

/// Positions, each with a line feed.
#[derive(Default)]
struct Lines {
    text: String,
    count: usize,
}

impl Lines {
    fn push(&mut self, position: impl std::fmt::Display) -> Result<(), Failure> {
        room::append(&mut self.text, format_args!("{position}\n"))?;
        self.count += 1;
        if self.count > MOST_LISTED {
            let advice = "without --lost, they are counted";
            return Err(Failure::out_of_reach(format!(
                "past the limit of {MOST_LISTED} listed positions; {advice}"
            )));
        }
        if self.text.len() > draft::MOST_BYTES { Err(draft::too_long()) } else { Ok(()) }
    }

    fn print(&self, json: bool, clock: &mut Clock) -> Result<(), Failure> {
        print(clock, |out| {
            if !json {
                return Ok(out.write_all(self.text.as_bytes())?);
            }
            let mut objects = self.text.lines().map(|it| serde_json::json!({"position": it}));
            Ok(objects.try_for_each(|object| json::write_line(out, &object))?)
        })
    }
}

/// Those that follow the loaded position.
pub fn write(
    convention: Convention,
    json: bool,
    memory: spectrum::Memory,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let mut lines = Lines::default();
    listing::text_of(solving.position())?;
    if convention == Convention::Misere || solving.position().has_cycles() {
        for node in graph::nodes(&ONE_BY_ONE, solving, clock)? {
            solving.load(&node.position, clock)?;
            if solving.is_lost(convention, clock)? {
                lines.push(node.position)?;
            }
        }
        return lines.print(json, clock);
    }
    let (mut bar, mut listed) = (Bar::default(), Ok(()));
    let goes_on = &mut |progress| {
        bar.show(progress, clock.elapsed());
        clock.check().is_ok()
    };
    let visited = solving.position().visit_lost(memory.bytes, goes_on, &mut |position| {
        listed = lines.push(position);
        listed.is_ok()
    });
    drop(bar);
    listed?;
    visited.map_err(|error: Error| memory.refusal(error, clock))?;
    lines.print(json, clock)
}

/// The single heaps up to `to`.
pub fn write_heaps(
    game: &Ruleset,
    to: u64,
    json: bool,
    limit: usize,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let report = analyze::sweep(game, 0..=to, 0, limit, clock)?;
    let (report, mut lines) = (report.ok_or_else(|| analyze::not_heaps(game))?, Lines::default());
    for heap in report.losing_heaps() {
        lines.push(format_args!("{game} {heap}"))?;
        clock.check_list(lines.count)?;
    }
    lines.print(json, clock)
}
