//! Gives C the engine's solver and opponent for any game of the engine's.

use crate::game::{Game, Kind};
use crate::slices::{self, Job};
use crate::status::Code::*;
use crate::status::Result;
use crate::thinker::{Ask, Reply, Thinker};
use crate::types::{Choice, Move, Position};
use crate::workspace::Workspace;
use core::cell::Cell;
use core::marker::PhantomData;
use core::task::Poll;
use engine::play::{self, Level, Opponent, SeededRng};
use engine::{Answer, Convention, Machine, Need, Question, Solver, TryPlay};

/// How a game's rules, positions and moves look in C.
pub(super) trait Bridge: engine::Game + Sized + 'static {
    const KIND: &'static &'static dyn Kind = &(&Bridged::<Self>(PhantomData) as &dyn Kind);
    /// The workspace that [`open`](Self::open) takes, before the solver's memory.
    const SESSION_BYTES: usize = Workspace::bytes_for::<Session<Self>>();

    /// `game` must be as [`Kind`] says.
    unsafe fn from_game(game: &Game) -> Result<Self>;
    fn import(game: &Game, position: &Position) -> Result<Self::Position>;
    /// Leaves `target` unchanged if it fails.
    fn export(game: &Game, position: Self::Position, target: &mut Position) -> Result;
    fn import_move(mv: &Move) -> Option<Self::Move>;
    fn export_move(mv: Self::Move) -> Move;

    /// Whether a const table answers every question of normal play from here on.
    fn is_in_const_table(_position: Self::Position) -> bool {
        false
    }

    fn solver(self, memory: &'static mut [u8]) -> Solver<'static, Self> {
        Solver::new(self, memory)
    }

    fn open(self, game: &Game, mut workspace: Workspace) -> Result<&'static mut dyn Thinker> {
        Ok(workspace.take()?.write(Session {
            game: *game,
            solver: self.solver(workspace.rest()),
            opponent: Opponent::new(Level::Perfect, Convention::Normal),
            pending: None,
        }))
    }
}

/// What a slice of the opponent's work gives.
pub(super) type Step<G> =
    Poll<core::result::Result<play::Reply<<G as engine::Game>::Move>, engine::Error>>;

struct Bridged<G>(PhantomData<G>);

pub(super) fn checked<G: Bridge>(
    rules: &G,
    game: &Game,
    position: &Position,
) -> Result<G::Position> {
    let position = G::import(game, position)?;
    rules.check(position)?;
    Ok(position)
}

/// Gives C the opponent's move, or else its best so far.
#[inline(always)]
pub(super) fn deliver<G: Bridge>(
    step: Step<G>,
    opponent: &Opponent<G>,
    target: &mut Reply,
) -> Result {
    slices::reply(step, opponent.best_so_far(), |mv, verdict| {
        *target = Reply { choice: G::export_move(mv), verdict };
    })
}

impl<G: Bridge> Kind for Bridged<G> {
    unsafe fn next_move(
        &self,
        game: &Game,
        position: &Position,
        after: Option<&Cell<Move>>,
        next: &Cell<Move>,
    ) -> Result {
        // SAFETY: the caller's promise.
        let rules = unsafe { G::from_game(game) }?;
        let after =
            after.map(|mv| G::import_move(&mv.get()).ok_or(GRUNDY_ILLEGAL_MOVE)).transpose()?;
        next.set(G::export_move(
            rules.next_move(checked(&rules, game, position)?, after).ok_or(GRUNDY_NO_MOVE)?,
        ));
        Ok(())
    }

    unsafe fn play(&self, game: &Game, position: &mut Position, mv: &Move) -> Result {
        // SAFETY: the caller's promise.
        let rules = unsafe { G::from_game(game) }?;
        let next = rules
            .try_play(G::import(game, position)?, G::import_move(mv).ok_or(GRUNDY_ILLEGAL_MOVE)?)?;
        G::export(game, next, position)
    }

    unsafe fn bytes_needed(
        &self,
        game: &Game,
        position: &Position,
        convention: Convention,
    ) -> Result<usize> {
        // SAFETY: the caller's promise.
        let rules = unsafe { G::from_game(game) }?;
        let position = checked(&rules, game, position)?;
        let least = |need| {
            rules.memory_to_lend(position, need, Machine::THIS).map_or(0, |needed| needed.least)
        };
        // A solver for misère play can be asked for nimbers too.
        let memory = match convention {
            Convention::Normal if G::is_in_const_table(position) => 0,
            Convention::Normal => least(Need::Nimber),
            Convention::Misere => least(Need::Nimber).max(least(Need::Outcome(convention))),
        };
        Ok(usize::try_from(memory).unwrap_or(usize::MAX).saturating_add(G::SESSION_BYTES))
    }

    unsafe fn open(&self, game: &Game, workspace: Workspace) -> Result<&'static mut dyn Thinker> {
        // SAFETY: the caller's promise.
        unsafe { G::from_game(game) }?.open(game, workspace)
    }
}

struct Session<G: Bridge> {
    game: Game,
    solver: Solver<'static, G>,
    opponent: Opponent<G>,
    /// The question whose last slice did not finish it.
    pending: Option<(G::Position, Job)>,
}

impl<G: Bridge> Session<G> {
    /// Not inlined, so that its copies of the position are off the stack during the thinking.
    #[inline(never)]
    fn start_or_resume(&mut self, position: &Position, job: Job, seed: u32) -> Result {
        let position = checked(self.solver.game(), &self.game, position)?;
        if self.pending.replace((position, job)) == Some((position, job)) {
            return Ok(());
        }
        match job {
            Job::Solve(question) => self.solver.start(position, question),
            Job::Reply(level, convention) => {
                self.opponent = Opponent::new(level, convention);
                self.opponent.start(position, &mut SeededRng::new(seed));
            }
        }
        Ok(())
    }

    fn slice(&mut self, budget: u32, ask: &mut Ask<'_>) -> Result {
        if let Ask::Reply(target, ..) = ask {
            let step = self.opponent.step(&mut self.solver, budget);
            return deliver(step, &self.opponent, target);
        }
        match (slices::answer(self.solver.step(budget))?, ask) {
            (Answer::Nimber(nimber), Ask::Value(target)) => target.0 = nimber.get(),
            (Answer::Outcome(outcome), Ask::Outcome(target)) => **target = outcome.to_c(),
            (Answer::Move(mv), Ask::WinningMove(target)) => {
                **target = G::export_move(mv.ok_or(GRUNDY_NO_MOVE)?)
            }
            _ => return Err(GRUNDY_INTERNAL_ERROR),
        }
        Ok(())
    }
}

impl<G: Bridge> Thinker for Session<G> {
    fn think(
        &mut self,
        position: &Position,
        convention: Convention,
        budget: u32,
        ask: &mut Ask<'_>,
    ) -> Result {
        let (job, seed) = match *ask {
            Ask::Value(_) => (Job::Solve(Question::Nimber), 0),
            Ask::Outcome(_) => (Job::Solve(Question::Outcome(convention)), 0),
            Ask::WinningMove(_) => (Job::Solve(Question::WinningMove(convention)), 0),
            Ask::Reply(_, level, seed) => (Job::Reply(level, convention), seed),
        };
        self.start_or_resume(position, job, seed)?;
        let result = self.slice(budget, ask);
        if result != Err(GRUNDY_PENDING) {
            self.pending = None;
        }
        result
    }
}
