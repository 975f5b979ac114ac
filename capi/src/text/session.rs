//! What a solver for text keeps between calls.

use crate::pointers::Output;
use crate::slices::{self, Job};
use crate::status::Code::{self, *};
use crate::status::Result;
use crate::types::Verdict;
use core::fmt;
use engine::notation::{Move, Opponent, ParseError, Position, Solver};
use engine::play::{Level, SeededRng};
use engine::{Answer, Convention, Question};

/// Why a text was refused.
pub(super) enum Fault {
    NotUtf8 { offset: usize },
    Parse(ParseError),
}

impl Fault {
    pub fn parse(text: &[u8]) -> core::result::Result<Position, Self> {
        let text =
            str::from_utf8(text).map_err(|error| Self::NotUtf8 { offset: error.valid_up_to() });
        text?.parse().map_err(Self::Parse)
    }

    pub fn offset(&self) -> usize {
        match self {
            Self::NotUtf8 { offset } => *offset,
            Self::Parse(error) => error.offset(),
        }
    }

    pub fn code(&self) -> Code {
        match self {
            Self::NotUtf8 { .. } => GRUNDY_NOT_UTF8,
            Self::Parse(error) if error.is_out_of_memory() => GRUNDY_OUT_OF_MEMORY,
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
    solver: Solver,
    pub convention: Convention,
    is_loaded: bool,
    pub fault: Option<Fault>,
    pub chosen: Option<Move>,
    /// The job whose last slice did not finish it.
    pending: Option<Job>,
    opponent: Option<Opponent>,
}

impl Session {
    pub fn new(convention: Convention, most_bytes: usize) -> Self {
        Self {
            solver: Solver::new(most_bytes),
            convention,
            is_loaded: false,
            fault: None,
            chosen: None,
            pending: None,
            opponent: None,
        }
    }

    pub fn load(&mut self, text: &[u8]) -> Result {
        self.solver.set_position(Position::default());
        self.fault = Fault::parse(text).map(|position| self.solver.set_position(position)).err();
        (self.is_loaded, self.chosen, self.pending) = (self.fault.is_none(), None, None);
        self.fault.as_ref().map_or(Ok(()), |fault| Err(fault.code()))
    }

    pub fn position(&self) -> Result<&Position> {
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
                this.opponent =
                    Some(Opponent::start(level, this.convention, &mut SeededRng::new(seed)));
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
