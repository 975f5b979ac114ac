//! A solver that is put aside between slices, so that several games can take turns in one memory.

pub(crate) use super::evaluator::Contents;

use super::Solver;
use super::evaluator::Work;
use super::task::Task;
use crate::Game;

/// A solver without its rules and memory, so that it borrows nothing.
pub(crate) struct Suspended<P, M> {
    work: Work<P, M>,
    task: Option<Task<P, M>>,
}

impl<P, M> Suspended<P, M> {
    pub const fn idle(contents: Contents) -> Self {
        Self { work: Work::new(contents), task: None }
    }

    pub const fn contents(&self) -> Contents {
        self.work.contents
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

impl Contents {
    pub const NOTHING: Self = Self::nothing();

    /// Set by a game's own search too, once it has laid the memory out.
    pub fn has_table_mut(&mut self) -> &mut bool {
        &mut self.has_table
    }

    /// Whether a search has outgrown the memory, and would be faster in more.
    pub fn is_cramped(&self) -> bool {
        self.cache.is_cramped()
    }
}
