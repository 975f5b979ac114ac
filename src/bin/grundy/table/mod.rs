//! `table`: a range of nimbers as text, data, source code or a picture.

mod arduino;
mod columns;
mod json;
mod source;

use crate::analyze::{parse_game, sweep};
use crate::args::{Format, Table};
use crate::clock::{Bar, Clock};
use crate::failure::Failure;
use crate::nimbers::{Nimbers, Source};
use crate::solving::Solving;
use crate::{picture, room};
use grundy::games::wythoff::Wythoff;
use grundy::notation::Ruleset;
use grundy::{Game, Machine, Need, Progress, Question, Solver};
use source::Language;
use std::ops::RangeInclusive;

const MOST_CELLS: u128 = 100_000_000;

pub fn write(table: &Table, json: bool, limit: usize, clock: &mut Clock) -> Result<(), Failure> {
    let (&Table { from, to, format, misere, .. }, game) = (table, &parse_game(&table.game)?);
    let is_grid = game.listing().name() == "wythoff";
    let length = to
        .checked_sub(from)
        .ok_or_else(|| Failure::bad_input(format!("--from {from} is above --to {to}")))?;
    if json && format.is_some_and(|format| format != Format::Json) {
        return Err(Failure::two_formats());
    } else if (u128::from(length) + 1).saturating_pow(1 + u32::from(is_grid)) > MOST_CELLS {
        return Err(Failure::out_of_reach(format!(
            "past the limit of {MOST_CELLS} nimbers in a table or a picture"
        )));
    }

    let mut memory;
    let source = if is_grid {
        let needed = Wythoff.memory_to_lend((to, to), Need::Nimber, Machine::THIS);
        let bytes = needed.map_or(0, |needed| needed.ample).min(limit as u64) as usize;
        memory = room::list(bytes)?;
        memory.resize(bytes, 0);
        let mut solver = Solver::new(Wythoff, &mut memory);
        solver.start((to, to), Question::Nimber);
        clock.drive(|budget| Ok((solver.step(budget)?, solver.progress())))?;
        Source::Wythoff(Box::new(solver))
    } else if misere && is_wild(game) {
        let solving = &mut Solving::new(limit);
        Source::MisereValues(misere_values(game, from..=to, solving, clock)?)
    } else {
        let not_heaps =
            || Failure::bad_input(format!("expected a heap game or wythoff; {game} has no table"));
        Source::Heaps(sweep(game, to, limit, clock)?.ok_or_else(not_heaps)?)
    };
    let nimbers = &mut Nimbers::new(game, from..=to, source, misere, clock);
    match format.unwrap_or(if json { Format::Json } else { Format::Text }) {
        Format::Text => columns::write_text(nimbers),
        Format::Csv => columns::write_csv(nimbers),
        Format::Rust => source::write(nimbers, Language::Rust),
        Format::C => source::write(nimbers, Language::C),
        Format::Arduino => arduino::write(nimbers),
        Format::Json => json::write(nimbers),
        Format::Svg => picture::write(nimbers),
    }
}

/// Whether it is a heap game that is not known to be tame.
fn is_wild(game: &Ruleset) -> bool {
    game.heap_rules().is_some_and(|rules| !rules.is_subtraction())
        || game.breaking_rules().is_some_and(|rules| !rules.is_subtraction())
}

/// No sweep gives these, so each heap is a question of its own.
fn misere_values(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<Vec<u32>, Failure> {
    let count = (heaps.end() - heaps.start()) as usize + 1;
    let mut values = room::list(count)?;
    let mut bar = Bar::default();
    for heap in heaps {
        solving.load(&format!("{game} {heap}"))?;
        let value = solving.misere_value(clock);
        let value = value.map_err(|failure| failure.with_note(format_args!("at heap {heap}")))?;
        values.push(u32::try_from(value.get()).or(Err(grundy::Error::NimberTooLarge))?);
        clock.check_list(values.len())?;
        bar.show(Some(Progress::new(values.len(), count)), clock.elapsed());
    }
    Ok(values)
}
