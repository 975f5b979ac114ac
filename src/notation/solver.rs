//! The solver for positions in the notation.

use super::error::{Cause, ParseError};
use super::parse::Parser;
use super::position::{Move, Place, Position};
use super::slots::{self, Slots};
use super::store::{Entry, words_in};
use super::task::{Asked, Next, Task};
use super::worker::{Job, Worker};
use crate::{Answer, Convention, Error, Nimber, Outcome, Progress, Question, sweep};
use core::fmt;
use core::task::Poll;

/// The position gets this fraction of the memory, up to this many words, so that it seldom has to grow into the tables.
const POSITION_SHARE: usize = 256;
const AMPLE_WORDS: usize = 1 << 14;

/// The memory to lend a [`Solver`] for this position's nimber, outcome and moves in normal play;
/// `usize::MAX` if no memory is enough.
///
/// For Cram, Node Kayles and heaps past 2^24 it is advice, since only the work tells how much a
/// search or a period takes. More memory is often faster.
///
/// # Errors
/// If the text is not a position. Only [`Solver::load`] finds out that a game is partizan.
pub fn bytes_needed(text: &str) -> Result<usize, ParseError> {
    let mut parser = Parser::new(text, &mut [])?;
    parser.position()?;
    let bytes = slots::memory_for(parser.writer.bytes).saturating_add(8 * parser.writer.extent().words as u64);
    Ok(bytes.saturating_add(bytes / (POSITION_SHARE as u64 - 1)).try_into().unwrap_or(usize::MAX))
}

/// Loads one position at a time and answers questions about it, as the typed [`Solver`](crate::Solver) does.
///
/// The position and all tables lie in the lent memory. Tables outlast [`load`](Self::load), so many
/// positions of one game cost about as much as the largest.
pub struct Solver<'m> {
    memory: Memory<'m>,
    worker: Worker,
    open: Option<(Task, Next)>,
}

struct Memory<'m> {
    bytes: &'m mut [u8],
    /// The words at the front that hold the position.
    words: usize,
    parts: usize,
}

impl Memory<'_> {
    fn split(&mut self) -> (&mut [u64], &mut [u8]) {
        let mut rest = &mut *self.bytes;
        (sweep::carve(&mut rest, self.words).unwrap_or_default(), rest)
    }

    fn position(&self) -> Position<'_> {
        Position::new(sweep::view(&mut &*self.bytes, self.words).unwrap_or_default(), self.parts)
    }

    fn remember(&mut self, place: Place, nimber: Nimber) -> Option<()> {
        let start = self.position().part(place.part)?.header.entries as usize + place.piece * words_in::<Entry>();
        let entry: &mut Entry =
            bytemuck::cast_slice_mut(&mut self.split().0[start..][..words_in::<Entry>()]).first_mut()?;
        (entry.nimber, entry.is_solved) = (nimber.get(), 1);
        Some(())
    }
}

impl<'m> Solver<'m> {
    /// A solver with no position. The memory's contents and alignment do not matter.
    pub const fn new(memory: &'m mut [u8]) -> Self {
        Self { memory: Memory { bytes: memory, words: 0, parts: 0 }, worker: Worker::IDLE, open: None }
    }

    /// Reads a position in place of the last, and closes any open question. The text is not kept.
    ///
    /// # Errors
    /// If the text is not a position, or is past a limit. The solver then has no position.
    pub fn load(&mut self, text: &str) -> Result<(), ParseError> {
        (self.open, self.memory.parts) = (None, 0);
        loop {
            let mut parser = Parser::new(text, self.memory.split().0)?;
            parser.position()?;
            let (extent, room) = (parser.writer.extent(), self.memory.bytes.len().saturating_sub(7) / 8);
            if extent.words <= self.memory.words {
                self.memory.parts = extent.parts;
                return Ok(());
            } else if extent.words > room {
                return Err(Cause::OutOfMemory.at(0));
            }
            (self.memory.words, self.worker.slots) =
                (extent.words.max(AMPLE_WORDS.min(room / POSITION_SHARE)), Slots::EMPTY);
        }
    }

    /// The loaded position. With none, it has no moves and prints as nothing.
    pub fn position(&self) -> Position<'_> {
        self.memory.position()
    }

    fn open(&mut self, asked: Asked) {
        self.worker.close();
        self.open = Some(Task::new(self.position(), asked));
    }

    /// Opens a question for [`step`](Self::step) to work on, in place of any that is open.
    pub fn start(&mut self, question: Question) {
        self.open(Asked::Position(question));
    }

    /// Opens the question of the nimber that a move leads to.
    pub fn start_option(&mut self, mv: Move) {
        self.open(Asked::Option(mv));
    }

    pub(super) fn is_asking(&self, question: Question) -> bool {
        self.open.as_ref().is_some_and(|(task, _)| task.asked == Asked::Position(question))
    }

    /// Works on the open question for at most about `budget` steps; see [`crate::Solver::step`].
    /// It also returns between the pieces of a sum.
    ///
    /// # Errors
    /// Any [`Error`], which closes the question; [`Error::InvalidPosition`] if none is loaded.
    pub fn step(&mut self, budget: u32) -> Result<Poll<Answer<Move>>, Error> {
        let (mut task, mut next) = self.open.take().ok_or(Error::Idle)?;
        self.position().part(0).ok_or(Error::InvalidPosition)?;
        if let Asked::Option(mv) = task.asked {
            self.position().checked(mv)?;
        }
        if let Next::Work(job) = next {
            next = self.work(&mut task, job, budget)?;
        }
        let (found, next) = match next {
            Next::Done(answer) => return Ok(Poll::Ready(answer)),
            Next::Work(_) => (None, next),
            Next::Yield(mv) => (Some(mv), task.go_on(self.position())),
        };
        self.open = Some((task, next));
        Ok(found.map_or(Poll::Pending, |mv| Poll::Ready(Answer::Move(Some(mv)))))
    }

    fn work(&mut self, task: &mut Task, job: Job, budget: u32) -> Result<Next, Error> {
        let parts = self.memory.parts;
        let (words, tables) = self.memory.split();
        let Poll::Ready(answer) = self.worker.step(job, Position::new(words, parts), tables, budget)? else {
            return Ok(Next::Work(job));
        };
        if let (Job::Piece(place, None, _), Answer::Nimber(nimber)) = (job, answer) {
            self.memory.remember(place, nimber);
        }
        // A job that gives a move may have more.
        if !matches!(answer, Answer::Move(Some(_))) {
            self.worker.close();
        }
        Ok(task.absorb(self.memory.position(), answer))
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

    /// The position's nimber.
    ///
    /// # Errors
    /// If memory runs out or no position is loaded; see [`Error`].
    pub fn nimber(&mut self) -> Result<Nimber, Error> {
        self.ask(Asked::Position(Question::Nimber))?.nimber().ok_or(Error::Idle)
    }

    /// Who wins.
    ///
    /// # Errors
    /// As for [`nimber`](Self::nimber).
    pub fn outcome(&mut self, convention: Convention) -> Result<Outcome, Error> {
        self.ask(Asked::Position(Question::Outcome(convention)))?.outcome().ok_or(Error::Idle)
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
        self.ask(Asked::Option(mv))?.nimber().ok_or(Error::Idle)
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
