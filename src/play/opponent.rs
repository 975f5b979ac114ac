//! The opponent for any [`Game`], where you keep the position yourself.

use super::asking::{Asking, Choice, Move, Position};
use super::{Level, Reply, SeededRng, Source};
use crate::rules::{Convention, Error, Game};
use core::fmt;
use core::task::Poll;
use rand_core::Rng;

/// Chooses moves at one [`Level`], in slices, and at random among equally good ones. The same
/// random numbers give the same moves.
///
/// | It looks at | At most |
/// | --- | --- |
/// | Moves, one by one | 65,535. A formula or a search finds a win among more. |
/// | Other winning moves, after a search has found one | For 65,535 steps, or 96 on a microcontroller. In the notation, not at all on Cram or Node Kayles with over 20 cells. |
/// | The replies that each move leaves | Those of an evenly spaced sample, if there are over 13 moves with a table or a formula, or over 180 with a search |
///
/// A [`Match`](super::Match) has one built in, and keeps the position and the convention for it.
pub struct Opponent<G: Game> {
    level: Level,
    convention: Convention,
    is_best_effort: bool,
    open: Option<Open<G>>,
}

/// The choice comes first, so that a small processor reaches its bytes with short offsets.
#[repr(C)]
struct Open<G: Game> {
    choice: Choice<G>,
    position: G::Position,
}

impl<G: Game> Opponent<G> {
    /// An opponent that is not thinking yet.
    pub const fn new(level: Level, convention: Convention) -> Self {
        Self { level, convention, is_best_effort: false, open: None }
    }

    /// The same opponent, which makes an [unproved](super::Verdict::Unproved) move in place of an
    /// error where the position is not covered or memory runs out.
    ///
    /// It also searches each option a little, before the position and after that fails, so that its
    /// move takes a quick win and avoids a quick loss: 128 steps each at first, and then 8,192.
    #[must_use]
    pub const fn best_effort(self) -> Self {
        Self { is_best_effort: true, ..Self::new(self.level, self.convention) }
    }

    /// Starts to think about a position. It takes one number from `rng`.
    pub fn start(&mut self, position: G::Position, rng: &mut (impl Rng + ?Sized)) {
        let mut choice = Choice::<G>::new(self.level, self.convention, rng);
        choice.is_best_effort = self.is_best_effort;
        self.open = Some(Open { choice, position });
    }

    /// Thinks for about `budget` steps; see [`Solver::step`](crate::Solver::step).
    ///
    /// # Errors
    /// [`Error::GameOver`] if there is no move, and [`Error::Idle`] if there was no
    /// [`start`](Self::start). Any other says why the move could not be proved.
    pub fn step(
        &mut self,
        source: &mut impl Source<Rules = G>,
        budget: u32,
    ) -> Poll<Result<Reply<G::Move>, Error>> {
        let Open { choice, position } = self.open.as_mut().ok_or(Error::Idle)?;
        source.rules().check(*position)?;
        let reply = choice
            .step_or_make_do(&mut Asking { source, position, convention: self.convention }, budget);
        if let Poll::Ready(Ok(_)) = reply {
            self.open = None;
        }
        reply
    }

    /// The move to play if there is no more time to think, or after an error. It may be unproved.
    /// There is one after the first [`step`](Self::step).
    pub fn best_so_far(&self) -> Option<Reply<G::Move>> {
        self.open.as_ref()?.choice.best()
    }

    /// Thinks to the end.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn reply(
        &mut self,
        source: &mut impl Source<Rules = G>,
        position: G::Position,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Reply<G::Move>, Error> {
        self.start(position, rng);
        loop {
            if let Poll::Ready(reply) = self.step(source, u32::MAX) {
                return reply;
            }
        }
    }
}

/// A move that [`Level::Perfect`] would play, and the same one each time.
///
/// # Errors
/// As for [`Opponent::step`].
pub fn hint<S: Source>(
    source: &mut S,
    position: Position<S>,
    convention: Convention,
) -> Result<Reply<Move<S>>, Error> {
    Opponent::new(Level::Perfect, convention).reply(source, position, &mut SeededRng::new(0))
}

impl<G: Game> fmt::Debug for Opponent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("level", &self.level)
            .field("convention", &self.convention)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game> defmt::Format for Opponent<G> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Opponent {{ level: {}, convention: {} }}", self.level, self.convention);
    }
}
