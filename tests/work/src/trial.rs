//! One run of a job at one budget.

use crate::meter;
use std::fmt::Debug;
use std::task::Poll;

pub struct Trial {
    budget: u32,
    /// After this many steps the job counts as stuck.
    most_steps: u64,
    pub longest_step: u64,
    pub total: u64,
    answers: Vec<String>,
}

impl Trial {
    pub fn new(budget: u32, most_steps: u64) -> Self {
        Self { budget, most_steps, longest_step: 0, total: 0, answers: Vec::new() }
    }

    /// Counts a call that must be as short as a step.
    pub fn call<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, blocks) = meter::count(work);
        (self.longest_step, self.total) = (self.longest_step.max(blocks), self.total + blocks);
        result
    }

    /// Counts a call that is not sliced, towards the total alone.
    pub fn unsliced<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, blocks) = meter::count(work);
        self.total += blocks;
        result
    }

    /// Steps until there is an answer, and notes it.
    pub fn finish<T: Debug>(&mut self, mut step: impl FnMut(u32) -> Poll<T>) -> T {
        let budget = self.budget;
        loop {
            self.most_steps = self.most_steps.checked_sub(1).expect("the job is stuck");
            if let Poll::Ready(answer) = self.call(|| step(budget)) {
                self.note(&answer);
                return answer;
            }
        }
    }

    pub fn note(&mut self, answer: &impl Debug) {
        self.answers.push(format!("{answer:?}"));
    }

    pub fn answers(&self) -> &[String] {
        &self.answers
    }
}

/// An error ends a job as an answer does.
pub fn ended<T, E>(step: Result<Poll<T>, E>) -> Poll<Result<T, E>> {
    step.map_or_else(|error| Poll::Ready(Err(error)), |poll| poll.map(Ok))
}
