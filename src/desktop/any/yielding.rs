//! `.await` on the notation's solver and opponent.

use super::{Move, Opponent, Solver};
use crate::play::Reply;
use crate::yielding::{in_slices, ready_on_error};
use crate::{Answer, Error};

impl Solver<'_> {
    /// Answers the open question, as [`crate::Solver::finish_async`] does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        budget: u32,
    ) -> impl Future<Output = Result<Answer<Move>, Error>> {
        in_slices(move || ready_on_error(self.step(budget)))
    }
}

impl Opponent {
    /// Thinks on to the reply, as [`crate::play::Opponent::finish_async`] does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        solver: &mut Solver<'_>,
        budget: u32,
    ) -> impl Future<Output = Result<Reply<Move>, Error>> {
        in_slices(move || self.step(solver, budget))
    }
}
