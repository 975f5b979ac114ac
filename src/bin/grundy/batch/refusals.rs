//! A refused line does not end a batch. It gets a line of its own, and sets the exit status.

use crate::clock::Clock;
use crate::failure::{Cause, Failure};
use std::io::Write;

pub struct Refusals {
    json: bool,
    worst: Option<Cause>,
}

impl Refusals {
    pub const fn new(json: bool) -> Self {
        Self { json, worst: None }
    }

    /// Reports the line if it was refused. Any other failure ends the batch.
    pub fn report(
        &mut self,
        answered: Result<(), Failure>,
        line: u64,
        clock: &mut Clock,
    ) -> Result<(), Failure> {
        let Err(failure @ Failure::Refused(refusal)) = &answered else { return answered };
        if self.json {
            writeln!(clock.out, "{}", serde_json::json!({"error": refusal.message}))?;
        } else {
            writeln!(clock.out, "error")?;
        }
        clock.out.flush()?;
        self.note(failure, line);
        Ok(())
    }

    /// For a line whose output has been written.
    pub fn note(&mut self, failure: &Failure, line: u64) {
        failure.report(Some(line));
        if let Failure::Refused(refusal) = failure {
            self.worst = self.worst.max(Some(refusal.cause));
        }
    }

    pub fn result(&self) -> Result<(), Failure> {
        self.worst.map_or(Ok(()), |cause| Err(Failure::InBatch(cause)))
    }
}
