//! What a solver for text keeps between calls.

use crate::pointers::Output;
use crate::slices::{self, Job};
use crate::status::Code::{self, *};
use crate::status::Result;
use crate::types::Verdict;
use crate::workspace::{Sealed, TEXT_BRAND};
use core::fmt;
use engine::notation::{self, Move, Opponent, ParseError, Position, Solver};
use engine::play::{Level, SeededRng};
use engine::{Answer, Convention, Question};

/// A solver for positions in the notation, inside a workspace. It holds one position, and the move
/// that was last chosen in it. It keeps its tables from position to position. Budgets are as for
/// grundy_solver.
pub struct TextSolver;

/// What a `grundy_text_solver *` points to.
pub(super) type Handle = Sealed<Session, TEXT_BRAND>;

/// Why a text was refused.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    NotUtf8 { offset: usize },
    Parse(ParseError),
}

impl Fault {
    pub fn utf8(text: &[u8]) -> core::result::Result<&str, Self> {
        str::from_utf8(text).map_err(|error| Self::NotUtf8 { offset: error.valid_up_to() })
    }

    pub fn offset(self) -> usize {
        match self {
            Self::NotUtf8 { offset } => offset,
            Self::Parse(error) => error.offset(),
        }
    }

    pub fn code(self) -> Code {
        match self {
            Self::NotUtf8 { .. } => GRUNDY_NOT_UTF8,
            Self::Parse(error) if error.is_past_limit() => GRUNDY_PAST_LIMIT,
            Self::Parse(_) => GRUNDY_BAD_TEXT,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUtf8 { .. } => f.write_str("the text is not UTF-8"),
            Self::Parse(error) => error.fmt(f),
        }
    }
}

pub(super) struct Session {
    solver: Solver<'static>,
    pub convention: Convention,
    is_loaded: bool,
    pub fault: Option<Fault>,
    pub chosen: Option<Move>,
    /// The job whose last slice did not finish it.
    pending: Option<Job>,
    opponent: Option<Opponent>,
}

impl Session {
    pub fn new(convention: Convention, memory: &'static mut [u8]) -> Self {
        let solver = Solver::new(memory);
        Self {
            solver,
            convention,
            is_loaded: false,
            fault: None,
            chosen: None,
            pending: None,
            opponent: None,
        }
    }

    pub fn load(&mut self, text: &[u8]) -> Result {
        let text = Fault::utf8(text);
        self.fault = text.and_then(|text| self.solver.load(text).map_err(Fault::Parse)).err();
        (self.is_loaded, self.chosen, self.pending) = (self.fault.is_none(), None, None);
        match self.fault.map(Fault::code) {
            None => Ok(()),
            // The one limit that measuring the text does not meet is that of the memory.
            Some(GRUNDY_PAST_LIMIT)
                if text.is_ok_and(|text| notation::bytes_needed(text).is_ok()) =>
            {
                Err(GRUNDY_OUT_OF_MEMORY)
            }
            Some(code) => Err(code),
        }
    }

    pub fn position(&self) -> Result<Position<'_>> {
        if self.is_loaded { Ok(self.solver.position()) } else { Err(GRUNDY_BAD_POSITION) }
    }

    /// Runs a slice of a job. The flag tells `slice` that the job is to be started.
    fn run<T>(&mut self, job: Job, slice: impl FnOnce(&mut Self, bool) -> Result<T>) -> Result<T> {
        self.position()?;
        let is_new = self.pending.take() != Some(job);
        slice(self, is_new)
            .inspect_err(|&code| self.pending = (code == GRUNDY_PENDING).then_some(job))
    }

    pub fn solve(&mut self, question: Question, budget: u32) -> Result<Answer<Move>> {
        self.run(Job::Solve(question), |this, is_new| {
            if is_new {
                this.solver.start(question);
            }
            slices::answer(this.solver.step(budget))
        })
    }

    pub fn value(&mut self, budget: u32) -> Result<u64> {
        self.solve(Question::Nimber, budget)?.nimber().map(u64::from).ok_or(GRUNDY_INTERNAL_ERROR)
    }

    fn choose(&mut self, mv: Option<Move>) -> Result {
        self.chosen = mv;
        mv.map(drop).ok_or(GRUNDY_NO_MOVE)
    }

    pub fn choose_next(&mut self) -> Result {
        self.choose(self.position()?.next_move(self.chosen))
    }

    pub fn choose_winning(&mut self, budget: u32) -> Result {
        self.chosen = None;
        let answer = self.solve(Question::WinningMove(self.convention), budget)?;
        self.choose(answer.mv())
    }

    pub fn choose_reply(
        &mut self,
        level: Level,
        seed: u32,
        budget: u32,
        verdict: &Output<Verdict>,
    ) -> Result {
        self.run(Job::Reply(level, self.convention), |this, is_new| {
            if is_new {
                this.opponent = Some(Opponent::start(
                    &this.solver,
                    level,
                    this.convention,
                    &mut SeededRng::new(seed),
                ));
            }
            let opponent = this.opponent.as_mut().ok_or(GRUNDY_INTERNAL_ERROR)?;
            slices::reply(
                opponent.step(&mut this.solver, budget),
                opponent.best_so_far(),
                |mv, proved| {
                    this.chosen = Some(mv);
                    verdict.set(proved);
                },
            )
        })
    }
}
