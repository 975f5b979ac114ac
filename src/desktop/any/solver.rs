//! The solver for a sum of any games: its memory, and the loop that drives a task.

use super::Extent;
use super::context::{Context, Totals};
use super::found::Found;
use super::overview::{Overview, Stored};
use super::position::{Move, Position};
use super::slots;
use super::task::{Asked, Next, Task};
use super::worker::{Worker, Workplace};
use crate::memory::{carve, view};
use crate::{Answer, Convention, Error, Nimber, Outcome, Progress, Question};
use core::fmt;
use core::task::Poll;

/// The position gets this fraction of the memory, up to this many words, so that it seldom has to
/// grow into the tables.
const POSITION_SHARE: usize = 256;
const AMPLE_WORDS: usize = 1 << 14;

/// The memory that holds a position of this extent, and solves it.
pub(crate) fn bytes_needed(extent: Extent) -> usize {
    let bytes = slots::memory_for(extent.solving_bytes).saturating_add(8 * extent.words as u64);
    bytes.saturating_add(bytes / (POSITION_SHARE as u64 - 1)).try_into().unwrap_or(usize::MAX)
}

/// Loads one position at a time and answers questions about it, as the typed
/// [`Solver`](crate::Solver) does.
///
/// The position and all tables lie in the lent memory. The tables of five rulesets outlast
/// [`load`](Self::load), so many positions of one game cost about as much as the largest.
pub struct Solver<'m> {
    memory: Memory<'m>,
    pub(super) overview: Overview,
    pub(super) found: Found,
    totals: Totals,
    worker: Worker,
    open: Option<Task>,
}

struct Memory<'m> {
    bytes: &'m mut [u8],
    /// The words at the front that hold the position.
    words: usize,
    parts: usize,
}

impl Memory<'_> {
    fn split(&mut self) -> (Stored<'_>, &mut [u8]) {
        let mut rest = &mut *self.bytes;
        (
            Stored { words: carve(&mut rest, self.words).unwrap_or_default(), parts: self.parts },
            rest,
        )
    }

    fn position(&self) -> Position<'_> {
        Position::new(view(&mut &*self.bytes, self.words).unwrap_or_default(), self.parts)
    }
}

impl<'m> Solver<'m> {
    /// A solver with no position. The memory's contents and alignment do not matter.
    pub const fn new(memory: &'m mut [u8]) -> Self {
        let memory = Memory { bytes: memory, words: 0, parts: 0 };
        Self {
            memory,
            overview: Overview::EMPTY,
            found: Found::NONE,
            totals: Totals::EMPTY,
            worker: Worker::new(),
            open: None,
        }
    }

    /// Has `write` store a position in place of the last, and again in more words if it needs them.
    pub(crate) fn store<E>(
        &mut self,
        write: impl Fn(&mut [u64]) -> Result<Extent, E>,
        no_room: E,
    ) -> Result<(), E> {
        (self.open, self.memory.parts, self.overview) = (None, 0, Overview::EMPTY);
        self.found = Found::NONE;
        self.worker.leave_position();
        loop {
            let extent = write(self.memory.split().0.words)?;
            let room = self.memory.bytes.len().saturating_sub(7) / 8;
            if extent.words <= self.memory.words {
                self.memory.parts = extent.parts;
                break;
            } else if extent.words > room {
                self.worker.bytes_wanted = 16 * extent.words as u64;
                return Err(no_room);
            }
            // Growing drops the tables, so it leaves room for longer positions where that costs
            // little.
            let generous =
                AMPLE_WORDS.max(extent.words.saturating_mul(4)).min(room / POSITION_SHARE);
            (self.memory.words, self.worker) = (extent.words.max(generous), Worker::new());
        }
        self.overview =
            Overview::of(&mut self.memory.split().0).expect("every stored part can be read back");
        self.totals = Totals::new(self.position());
        Ok(())
    }

    /// The memory in which the work on this position would run at full speed, as far as the work
    /// so far has shown. If that is more than was lent, a new solver with more may be faster, or
    /// may answer where this one ran out. It can be `usize::MAX`.
    pub fn bytes_wanted(&self) -> usize {
        self.worker
            .bytes_wanted
            .saturating_add(8 * self.memory.words as u64)
            .try_into()
            .unwrap_or(usize::MAX)
    }

    /// The loaded position. With none, it has no moves and prints as nothing.
    pub fn position(&self) -> Position<'_> {
        self.memory.position()
    }

    pub(super) fn close(&mut self) {
        self.worker.close();
        self.open = None;
    }

    fn open(&mut self, asked: Asked) {
        self.close();
        self.open = Some(Task::new(self.position(), &self.overview, asked));
    }

    /// Opens a question for [`step`](Self::step) to work on, in place of any that is open.
    pub fn start(&mut self, question: Question) {
        self.open(Asked::Position(question));
    }

    /// Opens the question of the nimber that a move leads to.
    pub fn start_option(&mut self, mv: Move) {
        self.open(Asked::Option(mv));
    }

    /// Opens the question of the [`misere_value`](Self::misere_value). It is answered as a nimber.
    pub fn start_misere_value(&mut self) {
        self.open(Asked::MisereValue);
    }

    pub(super) fn is_asking(&self, question: Question) -> bool {
        self.open.as_ref().is_some_and(|task| task.asked == Asked::Position(question))
    }

    /// Works on the open question for about `budget` steps; see [`crate::Solver::step`].
    ///
    /// # Errors
    /// Any [`Error`], which closes the question; [`Error::InvalidPosition`] if none is loaded.
    pub fn step(&mut self, budget: u32) -> Result<Poll<Answer<Move>>, Error> {
        self.step_within(&mut budget.max(1))
    }

    /// [`step`](Self::step), which leaves in `budget` what it did not spend.
    pub(super) fn step_within(&mut self, budget: &mut u32) -> Result<Poll<Answer<Move>>, Error> {
        let mut task = self.open.take().ok_or(Error::Idle)?;
        self.position().part(0).ok_or(Error::InvalidPosition)?;
        if let Asked::Option(mv) = task.asked {
            self.position().checked(mv)?;
        }
        let poll = loop {
            match self.advance(&mut task, budget)? {
                Next::Done(answer) => return Ok(Poll::Ready(answer)),
                Next::Yield(mv) => break Poll::Ready(Answer::Move(Some(mv))),
                Next::Again | Next::Work(_) if *budget <= 1 => break Poll::Pending,
                Next::Again | Next::Work(_) => *budget -= 1,
            }
        };
        self.open = Some(task);
        Ok(poll)
    }

    fn advance(&mut self, task: &mut Task, budget: &mut u32) -> Result<Next, Error> {
        let (stored, memory) = self.memory.split();
        let (overview, found) = (&self.overview, &self.found);
        let mut context = Context { stored, overview, found, totals: &mut self.totals };
        let job = match task.advance(&mut context)? {
            Next::Work(job) => job,
            next => return Ok(next),
        };
        let position = context.stored.position();
        let workplace = Workplace { position, overview, found: found.covering(), memory };
        let Poll::Ready(answer) = self.worker.step(job, workplace, budget)? else {
            return Ok(Next::Work(job));
        };
        // A job that gives a move may have more.
        if !matches!(answer, Answer::Move(Some(_))) {
            self.worker.close();
        }
        Ok(task.absorb(&mut context, answer))
    }

    /// How far the sweep that the open question waits for has come; `None` during a search.
    pub fn progress(&self) -> Option<Progress> {
        self.worker.progress
    }

    fn ask(&mut self, asked: Asked) -> Result<Answer<Move>, Error> {
        self.open(asked);
        loop {
            if let Poll::Ready(answer) = self.step(u32::MAX)? {
                return Ok(answer);
            }
        }
    }

    fn ask_nimber(&mut self, asked: Asked) -> Result<Nimber, Error> {
        Ok(self.ask(asked)?.nimber().expect("a nimber was asked for"))
    }

    /// The position's nimber.
    ///
    /// # Errors
    /// If memory runs out or no position is loaded; see [`Error`].
    pub fn nimber(&mut self) -> Result<Nimber, Error> {
        self.ask_nimber(Asked::Position(Question::Nimber))
    }

    /// The position's misère value: 1 if it has no move, and else the mex of its options' values.
    /// It is 0 just if the position is lost in misère play.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn misere_value(&mut self) -> Result<Nimber, Error> {
        self.ask_nimber(Asked::MisereValue)
    }

    /// Who wins.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn outcome(&mut self, convention: Convention) -> Result<Outcome, Error> {
        let answer = self.ask(Asked::Position(Question::Outcome(convention)))?;
        Ok(answer.outcome().expect("an outcome was asked for"))
    }

    /// One winning move; `None` if the position is lost or the game is over.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn winning_move(&mut self, convention: Convention) -> Result<Option<Move>, Error> {
        self.ask(Asked::Position(Question::WinningMove(convention))).map(Answer::mv)
    }

    /// The nimber of the position that a move leads to.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber), or [`Error::IllegalMove`].
    pub fn option_nimber(&mut self, mv: Move) -> Result<Nimber, Error> {
        self.ask_nimber(Asked::Option(mv))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("position", &self.position()).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Solver<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Solver {{ position: {} }}", self.position());
    }
}
