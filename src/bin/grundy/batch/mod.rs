//! Answers the position in the arguments, or each one on standard input.
//!
//! The main thread goes through a batch in order and prints every answer. It works out all but
//! those that [`helpers`] have been sent.

mod ahead;
mod helpers;
mod input;
mod survey;

use crate::answers::Answerer;
use crate::args::Ask;
use crate::clock::Clock;
use crate::failure::{Cause, Failure};
use crate::memory::{self, Halt};
use crate::room;
use crate::solving::Solving;
use ahead::{Ahead, Entry};
use std::io::Write;

/// What outlasts a loan of memory.
struct Batch<'scope, 'a> {
    answerer: Answerer<'a>,
    json: bool,
    ahead: Ahead<'scope, 'a>,
    /// Whether the first line was begun in an earlier loan.
    is_begun: bool,
    /// Of the lines that were refused.
    worst: Option<Cause>,
}

pub fn answer_all(
    ask: &Ask,
    json: bool,
    limit: Option<usize>,
    threads: usize,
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
    let worst = std::thread::scope(|scope| {
        let ahead = Ahead::new(ask, json, scope, threads);
        let mut batch = Batch { answerer, json, ahead, is_begun: false, worst: None };
        memory::lend(limit, |memory, terms| batch.resume(&mut Solving::new(memory, terms), clock))?;
        clock.out.flush().map(|()| batch.worst).map_err(Failure::from)
    })?;
    worst.map_or(Ok(()), |cause| Err(Failure::InBatch(cause)))
}

impl Batch<'_, '_> {
    fn resume(&mut self, solving: &mut Solving<'_>, clock: &mut Clock) -> Result<(), Halt> {
        while self.ahead.await_line(|| clock.out.flush()) {
            if !std::mem::replace(&mut self.is_begun, true) {
                clock.begin_position();
                solving.terms.next_position();
            }
            let mut entry = self.ahead.take_first(solving.terms, clock)?;
            let (number, answered) = (entry.line.number, self.answer(&mut entry, solving, clock));
            let failure = match answered {
                Ok(()) => None,
                Err(Halt::Failed(failure)) => Some(failure),
                Err(halt) => {
                    self.ahead.put_back(entry, &halt, solving.terms, clock);
                    return Err(halt);
                }
            };
            self.is_begun = false;
            self.ahead.note_done(entry, solving.position(), clock.end_position());
            failure.map_or(Ok(()), |failure| self.refuse(failure, number, clock))?;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        entry: &mut Entry,
        solving: &mut Solving<'_>,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        // On one thread, a line whose turn comes too late is not worked out.
        if let Some(answered) = entry.take_answer()
            && !clock.was_late_to_begin()
        {
            return Ok(clock.out.write_all(&answered.printed?)?);
        }
        match &mut entry.line.text {
            Ok(text) => self.answerer.answer(text, solving, clock),
            Err(error) => {
                let error = std::mem::replace(error, error.kind().into());
                Err(room::reading_failure(error).into())
            }
        }
    }

    /// Reports a refused line. Any other failure ends the batch.
    fn refuse(&mut self, failure: Failure, line: u64, clock: &mut Clock) -> Result<(), Failure> {
        let Failure::Refused(refusal) = &failure else { return Err(failure) };
        if self.json {
            writeln!(clock.out, "{}", serde_json::json!({"error": refusal.message}))?;
        } else {
            writeln!(clock.out, "error")?;
        }
        clock.out.flush()?;
        failure.report(Some(line));
        self.worst = self.worst.max(Some(refusal.cause));
        Ok(())
    }
}
