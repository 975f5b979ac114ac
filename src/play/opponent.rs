//! The opponent for any [`Game`].

use super::asking::{Asking, Source};
use super::choice::MoveChoice;
use super::{Level, Reply};
use crate::{Convention, Game, Solver};
use core::fmt;
use core::task::Poll;
use rand_core::Rng;

/// Chooses moves at one [`Level`], in slices. The same random numbers give the same moves.
///
/// It has a legal move whenever the game is on, also when it is lost or the solver fails. It looks
/// at up to 65,536 moves one by one, and at the solver's winning move.
///
/// [`varied`](Self::varied) sets `VARIED`. It is part of the type so that firmware pays for it only
/// if it is used.
pub struct Opponent<G: Game, const VARIED: bool = false> {
    level: Level,
    convention: Convention,
    open: Option<Open<G>>,
}

/// The choice comes first, so that a small processor reaches its bytes with short offsets.
#[repr(C)]
struct Open<G: Game> {
    choice: MoveChoice<G::Move, G::Position, G::Move>,
    position: G::Position,
}

impl<G: Game> Opponent<G> {
    /// An opponent that is not thinking yet.
    pub const fn new(level: Level, convention: Convention) -> Self {
        Self { level, convention, open: None }
    }

    /// The same opponent, choosing at random among equally good moves.
    ///
    /// It also tries harder where the solver runs out of memory or time: it looks for an option
    /// that can be proved lost, and avoids those that can be proved won. In a game that is
    /// searched it takes longer, since it solves every option; once it has one winning move,
    /// [`best_so_far`](Self::best_so_far) gives that.
    pub const fn varied(self) -> Opponent<G, true> {
        Opponent { level: self.level, convention: self.convention, open: None }
    }
}

impl<G: Game, const VARIED: bool> Opponent<G, VARIED> {
    /// Starts to think about a position. It takes one number from `rng`.
    pub fn start(&mut self, position: G::Position, rng: &mut (impl Rng + ?Sized)) {
        self.open =
            Some(Open { choice: MoveChoice::new(self.level, self.convention, rng), position });
    }

    /// Thinks for about `budget` steps; see [`Solver::step`]. The move is `None` if the game is
    /// over, the position is not the game's, or there was no [`start`](Self::start).
    // Inlined, so that under `Lookup` the compiler sees that the solver's state is never used, and
    // gives it no RAM.
    #[inline(always)]
    pub fn step(
        &mut self,
        solver: &mut Solver<'_, G>,
        budget: u32,
    ) -> Poll<Option<Reply<G::Move>>> {
        if const { G::RELIANCE.never_searches() } {
            self.step_with(solver.game(), budget)
        } else {
            self.step_with(solver, budget)
        }
    }

    fn step_with(
        &mut self,
        source: impl Source<Game = G>,
        budget: u32,
    ) -> Poll<Option<Reply<G::Move>>> {
        let Some(Open { choice, position }) =
            self.open.as_mut().filter(|open| source.game().check(open.position).is_ok())
        else {
            return Poll::Ready(None);
        };
        let mut asking = Asking::<_, VARIED> { source, position, convention: self.convention };
        let reply = choice.step(&mut asking, budget);
        if reply.is_ready() {
            self.open = None;
        }
        reply
    }

    /// The move to play if there is no more time to think. There is one after the first
    /// [`step`](Self::step).
    pub fn best_so_far(&self) -> Option<Reply<G::Move>> {
        self.open.as_ref()?.choice.best()
    }

    /// Thinks to the end. `None` if the game is over.
    pub fn reply(
        &mut self,
        solver: &mut Solver<'_, G>,
        position: G::Position,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<Reply<G::Move>> {
        self.start(position, rng);
        self.finish(solver)
    }

    fn finish(&mut self, solver: &mut Solver<'_, G>) -> Option<Reply<G::Move>> {
        loop {
            if let Poll::Ready(reply) = self.step(solver, u32::MAX) {
                return reply;
            }
        }
    }
}

/// The move that [`Level::Perfect`] would play; `None` if the game is over.
/// To find it in slices, use an [`Opponent`] of that level.
pub fn hint<G: Game>(
    solver: &mut Solver<'_, G>,
    position: G::Position,
    convention: Convention,
) -> Option<Reply<G::Move>> {
    Opponent::<G> {
        level: Level::Perfect,
        convention,
        open: Some(Open { choice: MoveChoice::perfect(convention), position }),
    }
    .finish(solver)
}

impl<G: Game, const VARIED: bool> fmt::Debug for Opponent<G, VARIED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("level", &self.level)
            .field("convention", &self.convention)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<G: Game, const VARIED: bool> defmt::Format for Opponent<G, VARIED> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Opponent {{ level: {}, convention: {} }}", self.level, self.convention);
    }
}
