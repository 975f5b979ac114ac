//! Answers the position in the arguments, or each one on standard input.
//!
//! The main thread goes through a batch in order and prints every answer. It works out all but
//! those that [`helpers`] have taken.

mod helpers;
mod refusals;

pub use refusals::Refusals;

use crate::answers::Answerer;
use crate::args::Ask;
use crate::clock::Clock;
use crate::failure::{Cause, Failure};
use crate::lines::{self, Lines};
use crate::room;
use crate::solving::Solving;
use helpers::{Line, Seen};
use std::io::Write;

struct Batch<'a> {
    answerer: Answerer<'a>,
    limit: usize,
    /// While there may be helpers, it has half of the limit and they share the rest.
    solving: Solving,
    may_share: bool,
    refusals: Refusals,
}

pub fn answer_all(
    ask: &Ask,
    json: bool,
    solving: Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    // Which winning move is found depends on what the tables hold, and so on the order of work.
    let may_share = matches!(ask, Ask::Value { .. } | Ask::Options { .. });
    let (answerer, limit) = (Answerer::new(ask, json), solving.limit);
    let mut batch = Batch { answerer, limit, solving, may_share, refusals: Refusals::new(json) };
    if ask.words() != ["-"] {
        return batch.answer_arguments(ask.words(), clock);
    }
    let (mut input, mut seen) = (Lines::new()?, Seen::default());
    loop {
        clock.out.flush()?;
        let lines = lines_at_hand(&mut input).map_err(room::reading_failure)?;
        if lines.is_empty() {
            return batch.refusals.result();
        }
        let mut left = &lines[..];
        if batch.may_share && lines.len() > 1 && clock.threads.start() > 1 {
            batch.answer_beside_helpers(&mut left, &mut seen, clock)?;
        }
        left.iter().try_for_each(|line| batch.answer_alone(line, clock))?;
    }
}

/// Waits for a line, and takes those that have come with it. None are left at the end of the input.
fn lines_at_hand(input: &mut Lines) -> std::io::Result<Vec<Line>> {
    let mut lines = Vec::new();
    while (lines.is_empty() || input.has_next())
        && let Some(text) = input.next()?
    {
        lines.extend((!lines::is_blank_or_comment(&text)).then(|| Line::new(input.number, text)));
    }
    Ok(lines)
}

impl Batch<'_> {
    /// If they name a file of several graphs, that is a batch with a line for each.
    fn answer_arguments(&mut self, words: &[String], clock: &mut Clock) -> Result<(), Failure> {
        let (text, files) = (words.join(" "), self.solving.files.clone());
        files.chosen.set(Some(0));
        let first = self.answerer.answer(&text, &mut self.solving, clock);
        clock.end_position();
        let Some(lines) = files.lines_of_several() else {
            let names_file = words.iter().any(|word| std::path::Path::new(word).is_file());
            let advice = "a graph is read with @FILE and positions with `- < FILE`; a * needs quotes in a shell";
            return first.map_err(|failure| {
                if names_file { failure.with_note_on(Cause::BadInput, advice) } else { failure }
            });
        };
        self.refusals.report(first, lines[0].into(), clock)?;
        for (index, &number) in lines.iter().enumerate().skip(1) {
            files.chosen.set(Some(index));
            self.answer_alone(&Line::new(number.into(), text.clone()), clock)?;
        }
        self.refusals.result()
    }

    /// Takes lines off the list, until one is out of reach with part of the memory.
    fn answer_beside_helpers(
        &mut self,
        left: &mut &[Line],
        seen: &mut Seen,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        if self.solving.limit == self.limit {
            self.solving.renew(self.limit / 2);
        }
        let (lines, answerer) = (*left, self.answerer.clone());
        helpers::beside(lines, seen, (&answerer, self.limit / 2), clock, |clock| {
            while let [line, later @ ..] = left {
                match self.answer(line, clock) {
                    Err(failure) if failure.is_short_of_memory() => break,
                    answered => self.refusals.report(answered, line.number, clock)?,
                }
                *left = later;
            }
            Ok(())
        })
    }

    fn answer_alone(&mut self, line: &Line, clock: &mut Clock) -> Result<(), Failure> {
        let mut answered = self.answer(line, clock);
        if self.solving.limit < self.limit
            && answered.as_ref().is_err_and(Failure::is_short_of_memory)
        {
            self.solving.renew(self.limit);
            self.may_share = false;
            answered = self.answer(line, clock);
        }
        self.refusals.report(answered, line.number, clock)
    }

    fn answer(&mut self, line: &Line, clock: &mut Clock) -> Result<(), Failure> {
        clock.begin_position();
        // On one thread, a line whose turn comes too late is not worked out.
        let answered = match line.take_or_await(clock)?.filter(|_| !clock.was_late_to_begin()) {
            Some(printed) => Ok(clock.out.write_all(printed)?),
            None => self.answerer.answer(&line.text, &mut self.solving, clock),
        };
        clock.end_position();
        answered
    }
}
