//! The opponent for positions in the notation.
//!
//! It chooses with the same `MoveChoice` as the typed opponent. It must exist beside that one
//! because a loaded position may have any length, and so is no `Game`'s packed position.

use super::{Asked, Solver};
use crate::answers::Question;
use crate::answers::lookup::Walk;
use crate::desktop::position::{Move, Piece, Position, Step};
use crate::play::choice::MoveChoice;
use crate::play::sight::{count_some, level_by_playing_out, slowest};
use crate::play::view::{MOST_LAST_MOVES, PositionView, search_for_variety};
use crate::play::yielding::in_slices;
use crate::play::{Level, Reply, Verdict};
use crate::rules::{Convention, Error, Machine, MemoryNeeded};
use alloc::vec::Vec;
use core::fmt;
use core::task::Poll;
use rand_core::Rng;

/// Chooses a move in a [`Solver`]'s position, just as [`play::Opponent`](crate::play::Opponent)
/// does in a typed game.
pub struct Opponent {
    convention: Convention,
    choice: MoveChoice<Move, Move, Counter>,
    /// A reply to a position that is not won, until it is known whether that is drawn.
    doubtful: Option<Reply<Move>>,
}

/// Replies are counted in this many pieces. Three would tell whether two moves can end the game.
const LIVE_PIECES: usize = 8;

/// A reply to a move: the index among [`Asking::pieces`], and the step there.
type Counter = (usize, Step);

struct Asking<'a> {
    solver: &'a mut Solver,
    convention: Convention,
}

impl Asking<'_> {
    /// What a move leaves.
    fn pieces(&self, mv: Move) -> impl Iterator<Item = Piece<'_>> {
        let position = self.solver.position();
        let others =
            position.live.iter().take(LIVE_PIECES).filter(move |&&place| place != mv.place);
        let others = others.map(|&place| position.piece(place));
        position.checked(mv).into_iter().flat_map(move |piece| piece.play(mv.step)).chain(others)
    }
}

impl PositionView for Asking<'_> {
    type Move = Move;
    type Option = Move;
    type Reply = Counter;

    const SEARCHES: bool = true;
    const HAS_TABLE: bool = false;

    fn next_move(&self, after: Option<Move>) -> Option<Move> {
        self.solver.position().next_move(after)
    }

    fn option(&self, mv: Move) -> Option<Move> {
        Some(mv)
    }

    fn next_reply(&self, mv: Move, after: Option<Counter>) -> Option<Counter> {
        let (first, mut after) = after.map_or((0, None), |(index, step)| (index, Some(step)));
        self.pieces(mv)
            .enumerate()
            .skip(first)
            .find_map(|(index, piece)| Some((index, piece.next_step(after.take())?)))
    }

    fn ends_game(&self, mv: Move, (played, step): Counter) -> bool {
        self.pieces(mv).enumerate().all(|(index, piece)| {
            if index == played { piece.play(step).all(Piece::is_over) } else { piece.is_over() }
        })
    }

    fn wins_in_misere_play(&self, mv: Move, (played, step): Counter) -> bool {
        if self.convention == Convention::Normal {
            return false;
        }
        let others = self.pieces(mv).enumerate().filter(|&(index, _)| index != played);
        let parts = self.pieces(mv).nth(played).into_iter().flat_map(|piece| piece.play(step));
        let mut live = parts.chain(others.map(|(_, piece)| piece)).filter(|piece| !piece.is_over());
        let (Some(piece), None) = (live.next(), live.next()) else { return false };
        let mut steps = piece.steps();
        steps.by_ref().take(MOST_LAST_MOVES).all(|step| piece.play(step).all(Piece::is_over))
            && steps.next().is_none()
    }

    fn find_win(
        &mut self,
        walk: &mut Walk<Move>,
        wants_all: bool,
        budget: &mut u32,
    ) -> Result<Poll<bool>, Error> {
        let question = if wants_all { Question::WinningMoves } else { Question::WinningMove };
        let question = question(self.convention);
        // A list that an earlier reply left open would go on from its middle.
        if !self.solver.is_asking(Asked::Position(question)) || (wants_all && walk.count == 0) {
            self.solver.start(question);
        }
        walk.count = wants_all.into();
        Ok(self.solver.step_within(budget)?.map(|found| walk.take(found)))
    }

    /// Threads share a large search, and then how far so many steps go is a matter of chance.
    fn steps_for_variety(&self) -> u16 {
        const SMALL_BOARD: u32 = 20;
        let position = self.solver.position();
        let is_large = position.bytes_needed() as u64 > MemoryNeeded::for_board(SMALL_BOARD).least;
        let is_searched = position.rulesets.iter().any(|rules| rules.is_searched());
        // With cycles, only the first winning move is sure to make progress.
        if (is_large && is_searched) || position.has_cycles() {
            0
        } else {
            search_for_variety(Machine::THIS)
        }
    }
}

impl Opponent {
    /// Starts to think. Each [`step`](Self::step) must be given a solver with the same position.
    /// It takes one number from `rng`.
    pub fn start(level: Level, convention: Convention, rng: &mut (impl Rng + ?Sized)) -> Self {
        Self { convention, choice: MoveChoice::new(level, convention, rng), doubtful: None }
    }

    /// The same opponent, which makes an unproved move in place of an error where memory runs out.
    #[must_use]
    pub const fn best_effort(mut self) -> Self {
        self.choice.is_best_effort = true;
        self
    }

    /// Thinks for about `budget` steps.
    ///
    /// # Errors
    /// [`Error::GameOver`] if there is no move. Any other says why the move could not be proved.
    pub fn step(&mut self, solver: &mut Solver, budget: u32) -> Poll<Result<Reply<Move>, Error>> {
        let convention = self.convention;
        let has_cycles = solver.position().has_cycles();
        if has_cycles && let Some(doubtful) = self.doubtful {
            if !solver.is_asking(Asked::DrawingMove(convention)) {
                solver.open(Asked::DrawingMove(convention));
            }
            return solver.step(budget)?.map(|drawing| match drawing.mv() {
                Some(mv) => Ok(Reply { mv, verdict: Verdict::Drawn, ..doubtful }),
                None => Ok(Reply { verdict: Verdict::Lost, ..doubtful }),
            });
        }
        match self.choice.step_or_make_do(&mut Asking { solver, convention }, budget) {
            Poll::Ready(Ok(reply)) if has_cycles && reply.verdict == Verdict::Lost => {
                self.doubtful = Some(Reply { verdict: Verdict::Unproved, ..reply });
                Poll::Pending
            }
            reply => reply,
        }
    }

    /// Thinks on to the reply, as [`crate::play::Opponent::finish_async`] does.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn finish_async(
        &mut self,
        solver: &mut Solver,
        budget: u32,
    ) -> impl Future<Output = Result<Reply<Move>, Error>> {
        in_slices(move || self.step(solver, budget))
    }

    /// The move to play if there is no more time to think, or after an error. There is one after
    /// the first [`step`](Self::step).
    pub fn best_so_far(&self) -> Option<Reply<Move>> {
        self.doubtful.or_else(|| self.choice.best())
    }
}

impl Position {
    /// As [`play::short_sighted`](crate::play::short_sighted), for this position.
    pub fn short_sighted(&self, level: Level, last_moves: u8) -> Level {
        let live = self.live.iter().take(usize::from(last_moves) + 1);
        let mut pieces = Vec::from_iter(live.map(|&place| self.piece(place)));
        level_by_playing_out(level, last_moves, || {
            let Some(piece) = pieces.pop() else { return false };
            let replies = |&step: &Step| count_some(piece.play(step).flat_map(Piece::steps));
            let left = slowest(piece.steps(), replies).into_iter().flat_map(|it| piece.play(it));
            pieces.extend(left.filter(|piece| !piece.is_over()));
            true
        })
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("convention", &self.convention).finish_non_exhaustive()
    }
}
