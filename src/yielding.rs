//! `.await` on the solvers and the opponents, under any executor.
//!
//! Each poll runs one slice. If that does not finish the work, the task wakes itself and returns
//! `Pending`, so the executor runs its other tasks before the next slice. A future holds no state
//! of its own: to drop it loses nothing.

use crate::play::{Opponent, Reply};
use crate::{Answer, Error, Game, Solver, notation};
use core::future::poll_fn;
use core::task::Poll;

fn in_slices<T>(mut slice: impl FnMut() -> Poll<T>) -> impl Future<Output = T> {
    poll_fn(move |context| {
        let result = slice();
        if result.is_pending() {
            context.waker().wake_by_ref();
        }
        result
    })
}

/// An error ends the work, as an answer does.
fn ready_on_error<T>(step: Result<Poll<T>, Error>) -> Poll<Result<T, Error>> {
    step.map_or_else(|error| Poll::Ready(Err(error)), |poll| poll.map(Ok))
}

impl<G: Game> Solver<'_, G> {
    /// Answers the open question, and yields to the executor after each [`step`](Self::step) of
    /// `budget`. If the future is dropped, the question stays open.
    ///
    /// ```
    /// use grundy::games::chomp::{Board, Chomp};
    /// use grundy::{Error, Nimber, Question, Solver};
    ///
    /// async fn nimber(
    ///     solver: &mut Solver<'_, Chomp>,
    ///     bar: Board,
    /// ) -> Result<Option<Nimber>, Error> {
    ///     solver.start(bar, Question::Nimber);
    ///     Ok(solver.finish_async(8).await?.nimber())
    /// }
    /// ```
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        budget: u32,
    ) -> impl Future<Output = Result<Answer<G::Move>, Error>> {
        in_slices(move || ready_on_error(self.step(budget)))
    }
}

impl<G: Game, const VARIED: bool> Opponent<G, VARIED> {
    /// Thinks on from [`start`](Self::start) to the reply, and yields to the executor after each
    /// [`step`](Self::step) of `budget`. If the future is dropped, as by a timeout,
    /// [`best_so_far`](Self::best_so_far) has a move and the thinking can go on.
    pub fn finish_async(
        &mut self,
        solver: &mut Solver<'_, G>,
        budget: u32,
    ) -> impl Future<Output = Option<Reply<G::Move>>> {
        in_slices(move || self.step(solver, budget))
    }
}

impl notation::Solver<'_> {
    /// Answers the open question, as [`Solver::finish_async`] does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        budget: u32,
    ) -> impl Future<Output = Result<Answer<notation::Move>, Error>> {
        in_slices(move || ready_on_error(self.step(budget)))
    }
}

impl notation::Opponent {
    /// Thinks on to the reply, as [`Opponent::finish_async`] does.
    pub fn finish_async(
        &mut self,
        solver: &mut notation::Solver<'_>,
        budget: u32,
    ) -> impl Future<Output = Option<Reply<notation::Move>>> {
        in_slices(move || self.step(solver, budget))
    }
}
