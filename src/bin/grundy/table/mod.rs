//! `table`: a range of nimbers as text, data, source code or a picture.

mod arduino;
mod columns;
mod genus;
mod json;
mod source;

use crate::analyze::sweep;
use crate::args::{Format, Table};
use crate::clock::{Bar, Clock};
use crate::failure::{Failure, Refusal};
use crate::nimbers::{Nimbers, Source};
use crate::solving::Solving;
use crate::{picture, room};
use grundy::games::wythoff::Wythoff;
use grundy::notation::Ruleset;
use grundy::{Game, Machine, Need, Progress, Question, Solver};
use source::Language;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MOST_CELLS: u128 = 100_000_000;

pub fn write(
    table: &Table,
    json: bool,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let (&Table { from, to, format, .. }, limit) = (table, solving.limit);
    let game = &solving.files.game(&table.game, clock)?;
    let name = game.listing().name();
    let is_grid = name == "wythoff";
    let from =
        from.unwrap_or_else(|| (is_graph(game) && !has_vertex_0(game, solving, clock)).into());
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

    let format = format.unwrap_or(if json { Format::Json } else { Format::Text });
    if table.genus {
        if ![Format::Text, Format::Csv, Format::Json].contains(&format) {
            return Err(Failure::bad_input("a genus is no number; use text, csv or json"));
        }
        let (cells, to) = ask_each(game, from..=to, solving, clock, Solving::genus)?;
        return genus::write(game, from..=to, &cells, format, clock);
    }
    let mut memory;
    let (source, to) = if table.remoteness {
        source_by_questions(game, from..=to, table, solving, clock)?
    } else if is_grid {
        let needed = Wythoff.memory_to_lend((to, to), Need::Nimber, Machine::THIS);
        let bytes = needed.map_or(0, |needed| needed.ample).min(limit as u64) as usize;
        memory = room::list(bytes)?;
        memory.resize(bytes, 0);
        let mut solver = Solver::new(Wythoff, &mut memory);
        solver.start((to, to), Question::Nimber);
        let mut to = to;
        if let Err(failure) = clock.drive(|budget| Ok((solver.step(budget)?, solver.progress()))) {
            to = clock.settle_for(largest_solved(&mut solver, from..=to), failure)?;
        }
        (Source::Wythoff(Box::new(solver)), to)
    } else {
        source_of_list(game, from..=to, table, solving, clock)?
    };
    let nimbers = &mut Nimbers::new(game, from..=to, source, table, clock);
    match format {
        Format::Text => columns::write_text(nimbers),
        Format::Csv => columns::write_csv(nimbers),
        Format::Json => json::write(nimbers),
        _ if nimbers.has_words() => Err(Failure::bad_input(
            "play need not end from some vertices, so they have no number; use text, csv or json",
        )),
        Format::Rust => source::write(nimbers, Language::Rust),
        Format::C => source::write(nimbers, Language::C),
        Format::Arduino => arduino::write(nimbers),
        Format::Svg => picture::write(nimbers),
    }
}

/// The last heap of the largest square that the sweep has finished.
fn largest_solved(solver: &mut Solver<'_, Wythoff>, heaps: RangeInclusive<u64>) -> Option<u64> {
    let is_solved = |&heap: &u64| {
        solver.start((heap, heap), Question::Nimber);
        (0..4).any(|_| solver.step(16).is_ok_and(|poll| poll.is_ready()))
    };
    heaps.take_while(is_solved).last()
}

/// Whether it is a heap game that is not known to be tame.
fn is_wild(game: &Ruleset) -> bool {
    game.heap_rules().is_some_and(|rules| !rules.is_subtraction())
        || game.breaking_rules().is_some_and(|rules| !rules.is_subtraction())
}

fn is_graph(game: &Ruleset) -> bool {
    matches!(game.listing().name(), "dag" | "digraph")
}

fn has_vertex_0(game: &Ruleset, solving: &mut Solving, clock: &Clock) -> bool {
    let lacks = |refusal: &Refusal| refusal.message.contains("no vertex");
    !matches!(solving.load(&format!("{game} 0"), clock), Err(Failure::Refused(refusal)) if lacks(&refusal))
}

/// The cells, and the last heap that they reach before time runs out.
fn source_of_list<'a>(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    table: &Table,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(Source<'a>, u64), Failure> {
    let of_strips: Ruleset = "octal:0.007".parse().expect("it is a game");
    let (swept, offset) =
        if game.listing().name() == "treblecross" { (&of_strips, 2) } else { (game, 0) };
    if !(table.misere && is_wild(swept))
        && let Some(report) = sweep(swept, heaps.clone(), offset, solving.limit, clock)?
    {
        let last = report.last_heap() - offset;
        return Ok((Source::Heaps(report.into(), offset), last));
    }
    source_by_questions(game, heaps, table, solving, clock)
}

/// Where no sweep gives the cells, each is a question of its own.
fn source_by_questions<'a>(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    table: &Table,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(Source<'a>, u64), Failure> {
    let (mut words, mut heap) = (BTreeMap::new(), heaps.clone());
    let (values, last) = ask_each(game, heaps, solving, clock, |solving, clock| {
        let heap = heap.next().unwrap_or_default();
        Ok(cell(table, solving, clock)?.unwrap_or_else(|word| {
            words.insert(heap, word);
            0
        }))
    })?;
    Ok((Source::Listed(values, words), last))
}

/// What `ask` says of each heap or pair of heaps, and the last heap that it reaches in time.
fn ask_each<T>(
    game: &Ruleset,
    heaps: RangeInclusive<u64>,
    solving: &mut Solving,
    clock: &mut Clock,
    mut ask: impl FnMut(&mut Solving, &mut Clock) -> Result<T, Failure>,
) -> Result<(Vec<T>, u64), Failure> {
    let name = game.listing().name();
    let is_on_heaps = game.heap_rules().is_some() || game.breaking_rules().is_some();
    if !is_on_heaps
        && !is_graph(game)
        && !["nim", "subtract", "treblecross", "wythoff"].contains(&name)
    {
        let message = format!(
            "expected a heap game, wythoff, treblecross or a graph; {game} has no table, but `export` may write its opponent"
        );
        return Err(Failure::bad_input(message));
    }
    let (length, is_grid) = ((heaps.end() - heaps.start()) as usize + 1, name == "wythoff");
    let count = if is_grid { length * length } else { length };
    let (mut values, mut bar) = (room::list(count)?, Bar::default());
    // A strip too short for three in a row is no position, but has the moves of its heap.
    let (game, offset) =
        if name == "treblecross" { ("octal:0.007".into(), 2) } else { (room::string(game)?, 0) };
    for index in 0..count {
        let [row, heap] =
            [index / length, index % length].map(|place| heaps.start() + place as u64);
        let first = if is_grid { format!("{row} ") } else { String::new() };
        let text = format!("{game} {first}{}", heap.saturating_add(offset));
        let at_heap = |failure: Failure| failure.with_note(format_args!("at heap {first}{heap}"));
        let loaded = clock.check_list(values.len()).and_then(|()| solving.load(&text, clock));
        match loaded.and_then(|()| ask(solving, clock).map_err(at_heap)) {
            Ok(cell) => values.push(cell),
            Err(failure) => {
                // A grid is cut to a square.
                let side = if is_grid { index / length } else { index };
                let last = clock.settle_for(
                    side.checked_sub(1).map(|more| heaps.start() + more as u64),
                    failure,
                )?;
                let mut places = 0..;
                values.retain(|_| {
                    places.next().is_some_and(|at| at % length < side && at / length < side)
                });
                return Ok((values, last));
            }
        }
        bar.show(Some(Progress::new(values.len(), count)), clock.elapsed());
    }
    Ok((values, *heaps.end()))
}

/// The loaded position's number, or the word in its place.
fn cell(
    table: &Table,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<Result<u64, String>, Failure> {
    Ok(if table.remoteness {
        solving.remoteness(table.misere, clock)?.moves().map(u64::from).ok_or_else(|| "draw".into())
    } else {
        let value = solving.value_in(crate::args::convention(table.misere), clock)?;
        value.number().map(u64::from).ok_or_else(|| value.to_string())
    })
}
