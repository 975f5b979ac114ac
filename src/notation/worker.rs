//! Runs a typed solver on one piece, or on the whole position in misère play.

use super::mixed::{Bag, Mixed};
use super::needs::Needs;
use super::overview::Overview;
use super::position::{Place, Position, Ruleset};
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
/// A job that outgrows its memory asks for this many times as much.
const GROWTH: u64 = 8;
/// No machine has this many bytes, so a job that needs them does not ask for more.
const HOPELESS_BYTES: u64 = 1 << 48;

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// A question about a piece, after a step if one is given.
    Piece(Place, Option<Step>, Question),
    /// The misère outcome of a whole sum.
    Misere(Bag),
}

/// Whose rules a table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Part(usize),
    Whole,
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
    slots: Slots,
    /// For which of the position's rules the last table was claimed.
    owner: Option<Owner>,
    open: Open,
    /// Whether the open job has given a move, and so cannot start again.
    has_answered: bool,
    pub progress: Option<Progress>,
    /// The memory for tables in which the jobs on this position would have run at full speed.
    pub bytes_wanted: u64,
}

/// What a job is given.
pub(super) struct Workplace<'a> {
    pub position: Position<'a>,
    pub overview: &'a Overview,
    pub memory: &'a mut [u8],
}

type Slice = Result<Poll<Answer<Step>>, Error>;

impl<'a> Workplace<'a> {
    fn rulesets(&self, owner: Owner) -> impl Iterator<Item = (Ruleset<'a>, u16)> + Clone + use<'a> {
        let (part, whole) = match owner {
            Owner::Part(part) => (Some(part), &[][..]),
            Owner::Whole => (None, self.overview.rulesets.as_deref().unwrap_or_default()),
        };
        let (position, indices) = (self.position, whole.iter().map(|&part| part as usize).chain(part));
        indices.filter_map(move |index| position.part(index)).map(|part| (part.ruleset, part.header.fingerprint))
    }
}

impl Worker {
    pub const fn new() -> Self {
        Self {
            slots: Slots::new(),
            owner: None,
            open: Open::Nothing,
            has_answered: false,
            progress: None,
            bytes_wanted: 0,
        }
    }

    /// Drops the open job, so that the next step starts its own.
    pub fn close(&mut self) {
        (self.open, self.has_answered, self.progress) = (Open::Nothing, false, None);
    }

    /// Keeps the tables for another position.
    pub fn leave_position(&mut self) {
        self.close();
        (self.owner, self.bytes_wanted) = (None, 0);
    }

    /// Works on a job, which must stay the same until [`close`](Self::close).
    pub fn step(&mut self, job: Job, workplace: Workplace<'_>, budget: &mut u32) -> Slice {
        let (owner, needs) = match job {
            Job::Piece(place, ..) => {
                let part = workplace.position.part(place.part).ok_or(Error::InvalidPosition)?;
                (
                    Owner::Part(place.part),
                    Needs::of(part.piece(place.piece).ok_or(Error::InvalidPosition)?, part.header.bytes),
                )
            }
            Job::Misere(_) => (Owner::Whole, Needs::UNKNOWN),
        };
        if needs.ample == 0 {
            return self.solve(job, Workplace { memory: &mut [], ..workplace }, &mut { Contents::NOTHING }, budget);
        }
        let lent = workplace.memory.len() as u64;
        let mut workplace = workplace;
        if !self.hold_table(owner, needs, &mut workplace, budget) {
            return Ok(Poll::Pending);
        }
        let (mut contents, memory) = (self.slots.contents(), self.slots.memory(workplace.memory));
        let slice = self.solve(job, Workplace { memory, ..workplace }, &mut contents, budget);
        self.slots.record(contents);

        let is_short = matches!(slice, Err(Error::OutOfMemory | Error::StackFull));
        if is_short && !self.has_answered && needs.least < HOPELESS_BYTES && self.slots.widen() {
            self.close();
            return Ok(Poll::Pending);
        }
        if needs.least < HOPELESS_BYTES && (is_short || slice == Ok(Poll::Pending)) {
            let foreseen = if needs == Needs::UNKNOWN { 0 } else { self.slots.memory_beside_others(needs.ample) };
            let outgrown = if is_short || contents.is_cramped() { GROWTH.saturating_mul(lent + 1) } else { 0 };
            self.bytes_wanted = self.bytes_wanted.max(foreseen).max(outgrown);
        }
        slice
    }

    /// Claims the owner's table, and checks its key. Says whether that is done.
    fn hold_table(&mut self, owner: Owner, needs: Needs, workplace: &mut Workplace<'_>, budget: &mut u32) -> bool {
        let (rulesets, mark) = (workplace.rulesets(owner), u16::from(owner == Owner::Whole));
        if self.owner.replace(owner) != Some(owner) {
            let fingerprint = rulesets.clone().fold(mark, |all, (_, own)| all.rotate_left(5) ^ own);
            let key_words = rulesets.clone().map(|(ruleset, _)| 1 + ruleset.words.len()).sum::<usize>();
            self.slots.claim(workplace.memory.len(), fingerprint, 1 + key_words, needs);
        }
        let key = rulesets.flat_map(|(ruleset, _)| {
            let head = u64::from(ruleset.game) << 32 | ruleset.words.len() as u64;
            [head].into_iter().chain(ruleset.words.iter().copied())
        });
        self.slots.check_key(workplace.memory, [mark.into()].into_iter().chain(key), budget)
    }

    fn solve(&mut self, job: Job, workplace: Workplace<'_>, contents: &mut Contents, budget: &mut u32) -> Slice {
        let Workplace { position, overview, memory } = workplace;
        let (open, quarter) = (core::mem::replace(&mut self.open, Open::Nothing), memory.len() as u64 / 4);
        match job {
            Job::Piece(place, step, question) => {
                let piece = position.piece(place).ok_or(Error::InvalidPosition)?;
                with_game!(piece.rules, game, Open::Variant => {
                    let mut solver = Solver::with_stack(game, memory, quarter.min(PIECE_STACK) as usize);
                    if let Variant(suspended) = open {
                        solver = solver.resume(suspended);
                    } else {
                        let state = step.map_or(piece.state, |step| piece.state_after(step));
                        solver = solver.resume(Suspended::idle(*contents));
                        solver.start(decode(state).ok_or(Error::InvalidPosition)?, question);
                    }
                    self.run(solver, contents, budget, Variant, encode)
                })
            }
            Job::Misere(bag) => {
                let game = Mixed::new(position, overview)?;
                let mut solver = Solver::with_stack(game, memory, quarter.min(MIXED_STACK) as usize);
                if let Open::Mixed(suspended) = open {
                    solver = solver.resume(suspended);
                } else {
                    solver = solver.resume(Suspended::idle(*contents));
                    solver.start(bag, Question::Outcome(Convention::Misere));
                }
                self.run(solver, contents, budget, Open::Mixed, |(_, step)| step)
            }
        }
    }

    fn run<G: Game>(
        &mut self,
        mut solver: Solver<'_, G>,
        contents: &mut Contents,
        budget: &mut u32,
        variant: fn(Suspended<G::Position, G::Move>) -> Open,
        step: fn(G::Move) -> Step,
    ) -> Slice {
        let result = solver.step_within(budget);
        self.progress = solver.progress();
        let suspended = solver.suspend();
        (*contents, self.open) = (suspended.contents(), variant(suspended));
        self.has_answered |= matches!(result, Ok(Poll::Ready(_)));
        Ok(result?.map(|answer| match answer {
            Answer::Nimber(nimber) => Answer::Nimber(nimber),
            Answer::Outcome(outcome) => Answer::Outcome(outcome),
            Answer::Move(mv) => Answer::Move(mv.map(step)),
        }))
    }
}
