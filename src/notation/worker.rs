//! Runs a typed solver on one piece, or on the whole position in misère play.

use super::mixed::{Bag, Mixed};
use super::position::{Move, Place, Position, Ruleset};
use super::rules::{Step, decode, encode, with_game};
use super::slots::Slots;
use crate::games::{chomp, cram, heaps, nim, wythoff};
use crate::solver::{Contents, Suspended};
use crate::{Answer, Convention, Error, Game, Progress, Question, Solver};
use core::task::Poll;

/// No line of play on a board or a graph needs more stack than this.
const PIECE_STACK: u64 = 1 << 18;
/// About a million moves of a misère sum.
const MIXED_STACK: u64 = 1 << 27;

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// A question about a piece, after a step if one is given.
    Piece(Place, Option<Step>, Question),
    /// The misère outcome of the whole position, after a move if one is given.
    Misere(Option<Move>),
}

enum Open {
    Nothing,
    Nim(Suspended<[u64; 1], nim::Take>),
    Wythoff(Suspended<(u64, u64), wythoff::Take>),
    Chomp(Suspended<chomp::Board, chomp::Bite>),
    Heap(Suspended<heaps::Heaps<2>, heaps::HeapMove>),
    Cram(Suspended<cram::Board, cram::Domino>),
    Shape(Suspended<u64, (u8, u8)>),
    NodeKayles(Suspended<u64, u8>),
    Braces(Suspended<(u64, u64), u64>),
    Mixed(Suspended<Bag, (u8, Step)>),
}

pub(super) struct Worker {
    pub slots: Slots,
    /// `None` for a job that needs no memory.
    slot: Option<usize>,
    open: Open,
    pub progress: Option<Progress>,
}

fn key(ruleset: Ruleset<'_>) -> impl Iterator<Item = u64> + Clone {
    [ruleset.game.into(), ruleset.words.len() as u64].into_iter().chain(ruleset.words.iter().copied())
}

impl Worker {
    pub const IDLE: Self = Self { slots: Slots::EMPTY, slot: None, open: Open::Nothing, progress: None };

    /// Drops the open job, so that the next step starts its own.
    pub fn close(&mut self) {
        (self.open, self.progress) = (Open::Nothing, None);
    }

    fn claim<P, M>(
        &mut self,
        memory: &mut [u8],
        key: impl Iterator<Item = u64> + Clone,
        bytes: u64,
    ) -> Suspended<P, M> {
        let claimed = (bytes > 0).then(|| self.slots.claim(memory, key, bytes));
        self.slot = claimed.map(|(slot, _)| slot);
        Suspended::idle(claimed.map_or(Contents::NOTHING, |(_, contents)| contents))
    }

    /// Works on a job, which must stay the same until [`close`](Self::close).
    pub fn step(
        &mut self,
        job: Job,
        position: Position<'_>,
        memory: &mut [u8],
        budget: u32,
    ) -> Result<Poll<Answer<Step>>, Error> {
        let open = core::mem::replace(&mut self.open, Open::Nothing);
        match job {
            Job::Piece(place, step, question) => {
                let (part, piece) =
                    position.part(place.part).zip(position.piece(place)).ok_or(Error::InvalidPosition)?;
                with_game!(piece.rules, game, Open::Variant => {
                    let (suspended, start) = if let Variant(suspended) = open {
                        (suspended, None)
                    } else {
                        let state = step.map_or(piece.state, |step| piece.state_after(step));
                        let start = decode(state).ok_or(Error::InvalidPosition)?;
                        (self.claim(memory, key(part.ruleset), part.header.bytes), Some((start, question)))
                    };
                    let solver = self.solver(game, memory, PIECE_STACK).resume(suspended);
                    self.run(solver, start, budget, Variant, encode)
                })
            }
            Job::Misere(mv) => {
                let (game, rulesets) = Mixed::new(position)?;
                let (suspended, start) = if let Open::Mixed(suspended) = open {
                    (suspended, None)
                } else {
                    let key = [u64::MAX].into_iter().chain(rulesets.iter().copied().flat_map(key));
                    let start = (game.bag(position, mv)?, Question::Outcome(Convention::Misere));
                    (self.claim(memory, key, u64::MAX), Some(start))
                };
                let solver = self.solver(game, memory, MIXED_STACK).resume(suspended);
                self.run(solver, start, budget, Open::Mixed, |(_, step)| step)
            }
        }
    }

    fn solver<'m, G: Game>(&self, game: G, memory: &'m mut [u8], most_stack: u64) -> Solver<'m, G> {
        let memory = self.slot.map(|slot| self.slots.memory(memory, slot)).unwrap_or_default();
        let stack = (memory.len() as u64 / 4).min(most_stack);
        Solver::with_stack(game, memory, stack as usize)
    }

    fn run<G: Game>(
        &mut self,
        mut solver: Solver<'_, G>,
        start: Option<(G::Position, Question)>,
        budget: u32,
        variant: fn(Suspended<G::Position, G::Move>) -> Open,
        step: fn(G::Move) -> Step,
    ) -> Result<Poll<Answer<Step>>, Error> {
        if let Some((position, question)) = start {
            solver.start(position, question);
        }
        let result = solver.step(budget);
        self.progress = solver.progress();
        let suspended = solver.suspend();
        if let Some(slot) = self.slot {
            self.slots.record(slot, suspended.contents());
        }
        self.open = variant(suspended);
        Ok(result?.map(|answer| match answer {
            Answer::Nimber(nimber) => Answer::Nimber(nimber),
            Answer::Outcome(outcome) => Answer::Outcome(outcome),
            Answer::Move(mv) => Answer::Move(mv.map(step)),
        }))
    }
}
