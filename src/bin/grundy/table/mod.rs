//! `table`: a range of nimbers as text, data, source code or a picture.

mod arduino;
mod columns;
mod json;
mod source;

use crate::analyze::sweep;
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

pub fn write(
    table: &Table,
    json: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let (&Table { from, to, format, misere, .. }, limit) = (table, solving.limit);
    let game = &solving.files.game(&table.game, clock)?;
    let name = game.listing().name();
    let is_grid = name == "wythoff";
    let from = from.unwrap_or_else(|| {
        (name == "dag" && solving.load(&format!("{game} 0"), clock).is_err()).into()
    });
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
    } else {
        source_of_list(game, from..=to, misere, solving, clock)?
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

fn source_of_list<'a>(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    misere: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<Source<'a>, Failure> {
    let of_strips: Ruleset = "octal:0.007".parse().expect("it is a game");
    let (game, offset) =
        if game.listing().name() == "treblecross" { (&of_strips, 2) } else { (game, 0) };
    let last = heaps.end().checked_add(offset).ok_or(grundy::Error::HeapTooLarge)?;
    if !(misere && is_wild(game))
        && let Some(report) = sweep(game, last, solving.limit, clock)?
    {
        return Ok(Source::Heaps(report.into(), offset));
    } else if !is_wild(game) && !matches!(game.listing().name(), "dag" | "subtract") {
        let message =
            format!("expected a heap game, wythoff, treblecross or dag; {game} has no table");
        return Err(Failure::bad_input(message));
    }
    // No sweep gives these, so each heap is a question of its own.
    let count = (heaps.end() - heaps.start()) as usize + 1;
    let (mut values, mut bar, game) = (room::list(count)?, Bar::default(), room::string(game)?);
    for heap in heaps {
        solving.load(&format!("{game} {}", heap + offset), clock)?;
        let value = if misere { solving.misere_value(clock) } else { solving.nimber(clock) };
        values.push(
            value.map_err(|failure| failure.with_note(format_args!("at heap {heap}")))?.get(),
        );
        clock.check_list(values.len())?;
        bar.show(Some(Progress::new(values.len(), count)), clock.elapsed());
    }
    Ok(Source::Listed(values))
}
