//! Answers the position in the arguments, or each one on standard input.

use crate::answers::Answerer;
use crate::args::Ask;
use crate::clock::Clock;
use crate::failure::{Cause, Failure};
use crate::lines::{self, Lines};
use crate::memory::{self, Halt};
use crate::room;
use crate::solving::Solving;
use std::io::{self, Write};

/// What outlasts a loan of memory.
struct Batch<'a> {
    answerer: Answerer<'a>,
    json: bool,
    lines: Lines<io::StdinLock<'static>>,
    /// The line to answer again, in a new loan.
    halted: Option<String>,
    /// Of the lines that were refused.
    worst: Option<Cause>,
}

pub fn answer_all(
    ask: &Ask,
    json: bool,
    limit: Option<usize>,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let mut answerer = Answerer::new(ask, json);
    let text = ask.words().join(" ");
    if text != "-" {
        let answered = memory::lend(limit, |memory, terms| {
            answerer.answer(&text, &mut Solving::new(memory, terms), clock)
        });
        return answered.map_err(|mut failure| {
            if let Failure::Refused(refusal) = &mut failure
                && refusal.cause == Cause::BadInput
                && ask.words().iter().any(|word| std::path::Path::new(word).is_file())
            {
                refusal.message +=
                    " (files are read with `- < FILE`, and a * needs quotes in a shell)";
            }
            failure
        });
    }
    let mut batch =
        Batch { answerer, json, lines: Lines::new(io::stdin().lock()), halted: None, worst: None };
    memory::lend(limit, |memory, terms| batch.resume(&mut Solving::new(memory, terms), clock))?;
    clock.out.flush()?;
    batch.worst.map_or(Ok(()), |cause| Err(Failure::InBatch(cause)))
}

impl Batch<'_> {
    fn resume(&mut self, solving: &mut Solving<'_>, clock: &mut Clock) -> Result<(), Halt> {
        if let Some(line) = self.halted.take() {
            self.answer(line, solving, clock)?;
        }
        loop {
            match self.lines.next(|| clock.out.flush()) {
                Ok(None) => return Ok(()),
                Ok(Some(line)) if lines::is_blank_or_comment(&line) => {}
                Ok(Some(line)) => {
                    clock.begin_position();
                    solving.terms.next_position();
                    self.answer(line, solving, clock)?;
                }
                Err(error) => self.refuse(room::reading_failure(error), clock)?,
            }
        }
    }

    fn answer(
        &mut self,
        line: String,
        solving: &mut Solving<'_>,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        let failure = match self.answerer.answer(&line, solving, clock) {
            Ok(()) => None,
            Err(Halt::Failed(failure)) => Some(failure),
            Err(halt) => {
                self.halted = Some(line);
                return Err(halt);
            }
        };
        clock.end_position();
        Ok(failure.map_or(Ok(()), |failure| self.refuse(failure, clock))?)
    }

    /// Reports a refused line. Any other failure ends the batch.
    fn refuse(&mut self, failure: Failure, clock: &mut Clock) -> Result<(), Failure> {
        let Failure::Refused(refusal) = &failure else { return Err(failure) };
        if self.json {
            writeln!(clock.out, "{}", serde_json::json!({"error": refusal.message}))?;
        } else {
            writeln!(clock.out, "error")?;
        }
        clock.out.flush()?;
        failure.report(Some(self.lines.number));
        self.worst = self.worst.max(Some(refusal.cause));
        Ok(())
    }
}
