//! A solver that is put aside between slices, so that one value can own its rules and its memory.

use super::Solver;
use super::evaluator::{Contents, Work};
use super::task::Task;
use crate::rules::Game;

/// A solver without its rules and memory, so that it borrows nothing.
pub(crate) struct Suspended<P, M> {
    work: Work<P, M>,
    task: Option<Task<P, M>>,
}

impl<P, M> Default for Suspended<P, M> {
    fn default() -> Self {
        Self { work: Work::new(Contents::nothing()), task: None }
    }
}

impl<P, M> Suspended<P, M> {
    /// Whether a search has outgrown the memory, and would be faster in more.
    pub fn is_cramped(&self) -> bool {
        self.work.contents.cache.doublings == 0 && self.work.contents.cache.is_crowded()
    }
}

impl<G: Game> Solver<'_, G> {
    /// Goes on where a solver with the same rules, memory and stack left off.
    pub(crate) fn resume(mut self, suspended: Suspended<G::Position, G::Move>) -> Self {
        (self.evaluator.work, self.task) = (suspended.work, suspended.task);
        self
    }

    pub(crate) fn suspend(self) -> Suspended<G::Position, G::Move> {
        Suspended { work: self.evaluator.work, task: self.task }
    }
}
