//! What solves one game's pieces, and the kind that runs the typed solver.

use crate::answers::solver::suspended::Suspended;
use crate::answers::{Answer, Question, Solver};
use crate::desktop::position::{Notation, Step, encode};
use crate::desktop::room;
use crate::rules::memory::pack;
use crate::rules::{Error, Game, Machine, MemoryNeeded, MemoryUse, Need, Pack, Progress, Settings};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::task::Poll;

/// Answers questions as the typed [`Solver`] does, in tables of its own that it keeps.
pub(crate) trait Engine {
    /// Opens a question about the packed position at the start of these bytes.
    fn start(&mut self, position: &[u8], question: Question) -> Result<(), Error>;

    fn step(&mut self, budget: &mut u32) -> Result<Poll<Answer<Step>>, Error>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    fn progress(&self) -> Option<Progress> {
        None
    }
}

pub(crate) fn unpack<P: Pack>(bytes: &[u8]) -> Result<P, Error> {
    bytes.get(..pack::size::<P>()).and_then(pack::read).ok_or(Error::InvalidPosition)
}

/// Owns what a [`Game`] borrows.
pub(crate) trait Owner: 'static {
    type Position: Pack;
    type Move: Pack;

    /// The most stack that a search gets: some thousands of moves. A search of one piece that goes
    /// deeper would take too long anyway.
    const STACK_BYTES: u32 = 1 << 18;

    fn game(&self) -> impl Game<Position = Self::Position, Move = Self::Move>;
    fn as_step(mv: Self::Move) -> Step;
}

impl<N: Notation> Owner for N {
    type Position = N::Position;
    type Move = N::Move;

    fn game(&self) -> impl Game<Position = N::Position, Move = N::Move> {
        Notation::game(self)
    }

    fn as_step(mv: N::Move) -> Step {
        encode(mv)
    }
}

/// A search starts in at most this much, since only the work tells how much it takes.
const FIRST_SEARCH_BYTES: u64 = 4 << 20;
/// A question that outgrows its memory starts again in this many times as much.
const GROWTH: u64 = 16;

struct Typed<O: Owner> {
    rules: Rc<O>,
    memory: Vec<u8>,
    /// Lowered if the system has less.
    limit: usize,
    solver: Suspended<O::Position, O::Move>,
    asked: Option<(O::Position, Question)>,
    is_started: bool,
    /// The moves of a list that have been given, and that have been found since it last started.
    given: u64,
    found: u64,
    progress: Option<Progress>,
}

/// The engine that lends a game's typed solver its memory.
pub(crate) fn typed<O: Owner>(rules: Rc<O>, limit: usize) -> Option<Box<dyn Engine>> {
    let (memory, solver, asked, is_started, given, found, progress) = Default::default();
    Some(Box::new(Typed {
        rules,
        memory,
        limit,
        solver,
        asked,
        is_started,
        given,
        found,
        progress,
    }))
}

impl<O: Owner> Typed<O> {
    /// Drops the tables for a larger memory, if the limit and the system allow one.
    fn grow(&mut self, wanted: u64) -> bool {
        let (old, mut bytes) = (self.memory.len(), wanted.min(self.limit as u64) as usize);
        if bytes <= old {
            return false;
        }
        (self.memory, self.solver, self.found) = Default::default();
        self.memory = loop {
            match room::zeroed(bytes) {
                Ok(memory) => break memory,
                Err(_) => (bytes, self.limit) = (bytes / 4 * 3, bytes / 4 * 3),
            }
        };
        self.is_started = false;
        true
    }
}

/// The memory to begin a question in.
fn first_bytes<G: Game>(game: &G, position: G::Position, question: Question) -> u64 {
    let need = match question {
        Question::Outcome(play) | Question::WinningMove(play) | Question::WinningMoves(play) => {
            Need::Outcome(play)
        }
        _ => Need::Nimber,
    };
    let needed = game.memory_to_lend(position, need, Machine::THIS);
    match needed.filter(|_| G::MEMORY_USE == MemoryUse::Sweep) {
        Some(MemoryNeeded { ample, .. }) => ample,
        None => needed.map_or(u64::MAX, |needed| needed.ample).min(FIRST_SEARCH_BYTES),
    }
}

impl<O: Owner> Engine for Typed<O> {
    fn start(&mut self, position: &[u8], question: Question) -> Result<(), Error> {
        let position = unpack(position)?;
        let (wanted, old) = (first_bytes(&self.rules.game(), position, question), self.bytes());
        if wanted > old as u64 {
            // So a batch of growing positions starts again only now and then.
            self.grow(wanted.max(4 * old as u64));
        }
        (self.asked, self.is_started) = (Some((position, question)), false);
        (self.given, self.found) = (0, 0);
        Ok(())
    }

    fn step(&mut self, budget: &mut u32) -> Result<Poll<Answer<Step>>, Error> {
        let (position, question) = self.asked.ok_or(Error::Idle)?;
        let bytes = self.memory.len() as u64;
        let stack_bytes = (bytes / 4).min(O::STACK_BYTES.into()) as usize;
        let mut solver = Solver::with_stack(self.rules.game(), &mut self.memory, stack_bytes)
            .resume(core::mem::take(&mut self.solver));
        if !core::mem::replace(&mut self.is_started, true) {
            solver.start(position, question);
        }
        let result = solver.step_within(budget);
        (self.progress, self.solver) = (solver.progress(), solver.suspend());

        let is_outgrown = match result {
            Ok(poll) => poll.is_pending() && self.solver.is_cramped(),
            Err(error) => matches!(error, Error::OutOfMemory | Error::StackFull),
        };
        if is_outgrown && self.grow(GROWTH.saturating_mul(bytes).max(FIRST_SEARCH_BYTES)) {
            return Ok(Poll::Pending);
        }
        Ok(match result? {
            Poll::Ready(Answer::Move(Some(mv))) => {
                self.found += 1;
                if self.found <= self.given {
                    return Ok(Poll::Pending);
                }
                self.given = self.found;
                Poll::Ready(Answer::Move(Some(O::as_step(mv))))
            }
            poll => poll.map(|answer| answer.map(O::as_step)),
        })
    }

    fn bytes(&self) -> usize {
        self.memory.len()
    }

    fn progress(&self) -> Option<Progress> {
        self.progress
    }
}
