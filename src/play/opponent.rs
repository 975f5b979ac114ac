//! The opponent for any [`Game`].

use super::choice::{MoveChoice, PositionView};
use super::{Level, Reply, Verdict};
use crate::{Answer, Convention, Error, Game, Question, Solver};
use core::fmt;
use core::task::Poll;
use rand_core::Rng;

/// Chooses moves at one [`Level`], in slices. The same random numbers give the same moves.
///
/// It has a legal move whenever the game is on, also when it is lost or the solver fails. It looks
/// at up to 65,536 moves one by one, and at the solver's winning move.
pub struct Opponent<G: Game> {
    level: Level,
    convention: Convention,
    open: Option<(G::Position, ChoiceOf<G>)>,
}

type ChoiceOf<G> = MoveChoice<<G as Game>::Move, <G as Game>::Position, <G as Game>::Move>;

struct Asking<'a, 'm, G: Game> {
    solver: &'a mut Solver<'m, G>,
    position: G::Position,
    convention: Convention,
}

impl<G: Game> PositionView for Asking<'_, '_, G> {
    type Move = G::Move;
    type Option = G::Position;
    type Reply = G::Move;

    fn next_move(&self, after: Option<G::Move>) -> Option<G::Move> {
        self.solver.game().next_move(self.position, after)
    }

    fn option(&self, mv: G::Move) -> Option<G::Position> {
        Some(self.solver.game().play(self.position, mv))
            .filter(|&option| self.solver.game().check(option).is_ok())
    }

    fn next_reply(&self, option: G::Position, after: Option<G::Move>) -> Option<G::Move> {
        self.solver.game().next_move(option, after)
    }

    #[inline(never)]
    fn ends_game(&self, option: G::Position, reply: G::Move) -> bool {
        // A position that the game cannot hold has lost a part, which may have had moves.
        let left = self.solver.game().play(option, reply);
        self.next_reply(left, None).is_none() && self.solver.game().check(left).is_ok()
    }

    fn find_win(&mut self, budget: u32) -> Result<Poll<Option<G::Move>>, Error> {
        // The caller may have put another question to the solver between two slices.
        let question = Question::WinningMove(self.convention);
        if !self.solver.is_asking(self.position, question) {
            self.solver.start(self.position, question);
        }
        Ok(self.solver.step(budget)?.map(Answer::mv))
    }
}

impl<G: Game> Opponent<G> {
    /// An opponent that is not thinking yet.
    pub const fn new(level: Level, convention: Convention) -> Self {
        Self { level, convention, open: None }
    }

    /// Starts to think about a position. It takes one number from `rng`.
    pub fn start(&mut self, position: G::Position, rng: &mut (impl Rng + ?Sized)) {
        self.open = Some((position, MoveChoice::new(self.level, self.convention, rng)));
    }

    /// Thinks for about `budget` steps; see [`Solver::step`]. The move is `None` if the game is
    /// over, the position is not the game's, or there was no [`start`](Self::start).
    pub fn step(
        &mut self,
        solver: &mut Solver<'_, G>,
        budget: u32,
    ) -> Poll<Option<Reply<G::Move>>> {
        let Some((position, choice)) =
            self.open.as_mut().filter(|open| solver.game().check(open.0).is_ok())
        else {
            return Poll::Ready(None);
        };
        let reply = choice
            .step(&mut Asking { solver, position: *position, convention: self.convention }, budget);
        if reply.is_ready() {
            self.open = None;
        }
        reply
    }

    /// The move to play if there is no more time to think. There is one after the first
    /// [`step`](Self::step).
    pub fn best_so_far(&self) -> Option<Reply<G::Move>> {
        self.open.as_ref()?.1.best(Verdict::Unproved)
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
    Opponent {
        level: Level::Perfect,
        convention,
        open: Some((position, MoveChoice::perfect(convention))),
    }
    .finish(solver)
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
