//! `analyze`: which report is wanted, on one game or on each line of standard input.

use crate::args::{Analyze, SpectrumFormat};
use crate::batch::Refusals;
use crate::clock::Clock;
use crate::failure::Failure;
use crate::lines::{self, Lines};
use crate::solving::Solving;
use crate::{analyze, analyze_misere, lost, room, spectrum};
use grundy::Convention;
use std::io::Write;

/// How a report is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    /// One short line.
    Row,
    Json,
    Svg,
}

pub fn run(
    asked: &Analyze,
    json: bool,
    memory: spectrum::Memory,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let is_survey = asked.game == ["-"];
    let form = match asked.format {
        Some(format) if json && format != SpectrumFormat::Json => {
            return Err(Failure::two_formats());
        }
        _ if is_survey && (asked.lost || asked.format == Some(SpectrumFormat::Svg)) => {
            return Err(Failure::bad_input(
                "`analyze -` gives a row for each line, and so no list or picture",
            ));
        }
        Some(SpectrumFormat::Svg) => Form::Svg,
        _ if json || asked.format == Some(SpectrumFormat::Json) => Form::Json,
        _ if is_survey => Form::Row,
        _ => Form::Text,
    };
    if !is_survey {
        return report(asked, &asked.game, form, memory, solving, clock);
    }
    let (mut input, mut refusals) = (Lines::new()?, Refusals::new(form == Form::Json));
    while let Some(line) = input.next().map_err(room::reading_failure)? {
        if !lines::is_blank_or_comment(&line) {
            clock.begin_position();
            let reported = report(asked, &[line], form, memory, solving, clock);
            clock.end_position();
            refusals.report(reported, input.number, clock)?;
            clock.out.flush()?;
            if let Some(shortfall) = clock.shortfall.take() {
                refusals.note(&shortfall, input.number);
            }
        }
    }
    refusals.result()
}

fn report(
    asked: &Analyze,
    words: &[String],
    form: Form,
    memory: spectrum::Memory,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let (json, limit) = (form == Form::Json, solving.limit);
    if let Some(to) = asked.to {
        let game = &solving.files.game(words, clock)?;
        return match (asked.misere, asked.lost) {
            (false, false) => analyze::write(game, to, form, limit, clock),
            (true, false) => analyze_misere::write(game, to, form, limit, clock),
            (false, true) => lost::write_heaps(game, to, json, limit, clock),
            (true, true) => Err(Failure::bad_input("`table --misere` shows each lost heap as a 0")),
        };
    }
    let loaded = solving.load(&words.join(" "), clock);
    if loaded.is_err() && solving.files.game(words, clock).is_ok() {
        return Err(Failure::bad_input(
            "give a position of the game, or the last heap with --to <N>",
        ));
    }
    loaded?;
    match (asked.misere, asked.lost) {
        (false, false) => spectrum::write(solving.position(), form, memory, clock),
        (true, false) => Err(Failure::bad_input(
            "--misere needs --to <N>, for a heap game's quotient; or --lost, for a position",
        )),
        (true, true) => lost::write(Convention::Misere, json, memory, solving, clock),
        (false, true) => {
            let convention =
                if asked.normal { Convention::Normal } else { solving.position().convention() };
            lost::write(convention, json, memory, solving, clock)
        }
    }
}
