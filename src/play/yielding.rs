//! `.await` on the solver and the opponent, under any executor.
//!
//! Each poll runs one slice. If that does not finish the work, the task wakes itself and returns
//! `Pending`, so the executor runs its other tasks before the next slice. A future holds no state
//! of its own: to drop it loses nothing.

use crate::answers::{Answer, Solver};
use crate::play::{Level, Match, Opponent, Reply, Source};
use crate::rules::{Error, Game};
use core::future::poll_fn;
use core::task::Poll;
use rand_core::Rng;

pub(crate) fn in_slices<T>(mut slice: impl FnMut() -> Poll<T>) -> impl Future<Output = T> {
    poll_fn(move |context| {
        let result = slice();
        if result.is_pending() {
            context.waker().wake_by_ref();
        }
        result
    })
}

/// An error ends the work, as an answer does.
pub(crate) fn ready_on_error<T>(step: Result<Poll<T>, Error>) -> Poll<Result<T, Error>> {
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

impl<G: Game> Opponent<G> {
    /// Thinks on from [`start`](Self::start) to the reply, and yields to the executor after each
    /// [`step`](Self::step) of `budget`. If the future is dropped, as by a timeout,
    /// [`best_so_far`](Self::best_so_far) has a move and the thinking can go on.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        source: &mut impl Source<Rules = G>,
        budget: u32,
    ) -> impl Future<Output = Result<Reply<G::Move>, Error>> {
        in_slices(move || self.step(source, budget))
    }
}

impl<S: Source, const UNDO: usize> Match<S, UNDO> {
    /// [Thinks](Self::think) to the reply, and yields to the executor after each slice of `budget`.
    /// If the future is dropped, [`best_so_far`](Self::best_so_far) has a move and the thinking can
    /// go on.
    ///
    /// # Errors
    /// As for [`think`](Self::think).
    pub fn reply_async(
        &mut self,
        level: Level,
        rng: &mut impl Rng,
        budget: u32,
    ) -> impl Future<Output = Result<Reply<<S::Rules as Game>::Move>, Error>> {
        in_slices(move || self.think(level, rng, budget))
    }
}
