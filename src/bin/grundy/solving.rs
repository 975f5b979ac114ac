//! The library's solver, run against the clock.

use crate::clock::Clock;
use crate::failure::Failure;
use crate::files::Files;
use crate::quotients::{self, Quotients, Sought};
use crate::value::Value;
use grundy::notation::{Genus, GenusFinder, Move, Opponent, Position, Solver};
use grundy::play::{Level, Reply};
use grundy::{Answer, Convention, Error, Outcome, Progress, Question, Remoteness};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// With no `--timeout`, the opponent then plays the best move that it has seen.
const THINKING_TIME: Duration = Duration::from_secs(10);

pub struct Solving {
    pub solver: Solver,
    /// The most bytes for its tables.
    pub limit: usize,
    pub quotients: Quotients,
    genus_finder: GenusFinder,
    pub files: Rc<Files>,
}

/// How a turn of work on the open question ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Answered,
    Unfinished,
    Failed,
}

impl Solving {
    pub fn new(limit: usize, files: Rc<Files>) -> Self {
        let (solver, genus_finder) = (Solver::new(limit), GenusFinder::new(limit));
        Self { solver, limit, quotients: Quotients::default(), genus_finder, files }
    }

    /// Drops the tables, and takes another limit for them.
    pub fn renew(&mut self, limit: usize) {
        *self = Self::new(limit, self.files.clone());
    }

    pub fn load(&mut self, text: &str, clock: &Clock) -> Result<(), Failure> {
        self.quotients.limit = None;
        self.solver.set_position(Position::default());
        self.files.position(text, clock).map(|position| self.solver.set_position(position))
    }

    pub fn position(&self) -> &Position {
        self.solver.position()
    }

    /// Calls `step` until it is ready. After each slice that is not, `goes_on` may stop it.
    fn drive<T>(
        &mut self,
        clock: &mut Clock,
        mut step: impl FnMut(&mut Solver, u32) -> Result<Poll<T>, Error>,
        mut goes_on: impl FnMut(Option<Progress>) -> bool,
    ) -> Result<T, Failure> {
        clock.drive(|budget| {
            let (poll, progress) = (step(&mut self.solver, budget), self.solver.progress());
            match poll? {
                Poll::Pending if !goes_on(progress) => Err(Error::Stopped.into()),
                poll => Ok((poll, progress)),
            }
        })
    }

    /// The next answer to the open question.
    pub fn finish(&mut self, clock: &mut Clock) -> Result<Answer<Move>, Failure> {
        let answer = self.drive(clock, Solver::step, |_| true);
        answer.map_err(|failure| self.quotients.limit.iter().fold(failure, Failure::with_note))
    }

    /// Works until `end`: on the genus, or else on the open question.
    pub fn take_turn(
        &mut self,
        sought: Sought,
        end: Instant,
        clock: &mut Clock,
    ) -> Result<Turn, Failure> {
        let mut is_over = false;
        let mut goes_on = || {
            is_over = Instant::now() >= end;
            !is_over
        };
        let answer = match sought {
            Sought::Genus => self.genus_while(clock, &mut goes_on).map(drop),
            _ => self.drive(clock, Solver::step, |_| goes_on()).map(drop),
        };
        Ok(match if_within_reach(answer)? {
            Some(()) => Turn::Answered,
            None if is_over => Turn::Unfinished,
            None => Turn::Failed,
        })
    }

    /// The answer to the open question; `None` if the position is drawn, or has no finite value.
    fn finish_with_cycles(
        &mut self,
        clock: &mut Clock,
        goes_on: impl FnMut(Option<Progress>) -> bool,
    ) -> Result<Option<Answer<Move>>, Failure> {
        let step = |solver: &mut Solver, budget| match solver.step(budget) {
            Err(Error::Drawn | Error::InfiniteValue) => Ok(Poll::Ready(None)),
            poll => Ok(poll?.map(Some)),
        };
        self.drive(clock, step, goes_on)
    }

    /// The open question must be for a nimber.
    fn finish_value(
        &mut self,
        clock: &mut Clock,
        goes_on: impl FnMut(Option<Progress>) -> bool,
    ) -> Result<Value, Failure> {
        let nimber = self.finish_with_cycles(clock, goes_on)?.and_then(Answer::nimber);
        Ok(nimber.map_or_else(|| Value::Infinite(self.solver.exits().into()), Value::Finite))
    }

    pub fn value(&mut self, clock: &mut Clock) -> Result<Value, Failure> {
        self.solver.start(Question::Nimber);
        self.finish_value(clock, |_| true)
    }

    /// The nimber or Smith's value; or the misère value.
    pub fn value_in(
        &mut self,
        convention: Convention,
        clock: &mut Clock,
    ) -> Result<Value, Failure> {
        if convention == Convention::Normal {
            return self.value(clock);
        }
        self.prepare_for_values(Sought::Value, clock)?;
        self.solver.start_misere_value();
        let value = self.finish(clock)?.nimber();
        Ok(Value::Misere(value.expect("the answer is of the kind that was asked for")))
    }

    fn prepare_for_values(&mut self, sought: Sought, clock: &mut Clock) -> Result<(), Failure> {
        if self.position().has_cycles() {
            let message = "a game with cycles has no misère value; `solve --misere` gives who wins";
            return Err(Failure::bad_input(message));
        }
        quotients::prepare(sought, None, self, clock)
    }

    pub fn genus(&mut self, clock: &mut Clock) -> Result<Genus, Failure> {
        // This way, a sweep that cannot end in time is refused soon.
        self.value(clock)?;
        self.prepare_for_values(Sought::Genus, clock)?;
        self.genus_while(clock, &mut || true)
    }

    fn genus_while(
        &mut self,
        clock: &Clock,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Genus, Failure> {
        let mut bar = clock.bar();
        let genus = self.genus_finder.find(&mut self.solver, &mut || {
            bar.show(None, clock.elapsed());
            clock.check().is_ok() && goes_on()
        });
        genus.or_else(|error| clock.check().and(Err(error.into())))
    }

    pub fn is_lost(&mut self, convention: Convention, clock: &mut Clock) -> Result<bool, Failure> {
        self.solver.start(Question::Outcome(convention));
        let answer = self.finish_with_cycles(clock, |_| true)?;
        Ok(answer.and_then(Answer::outcome) == Some(Outcome::P))
    }

    pub fn option_value(&mut self, mv: Move, clock: &mut Clock) -> Result<Value, Failure> {
        self.solver.start_option(mv);
        self.finish_value(clock, |_| true)
    }

    /// The value, unless it is out of reach or `goes_on` stops the work.
    pub fn value_while(
        &mut self,
        clock: &mut Clock,
        goes_on: impl FnMut(Option<Progress>) -> bool,
    ) -> Result<Option<Value>, Failure> {
        self.solver.start(Question::Nimber);
        if_within_reach(self.finish_value(clock, goes_on))
    }

    pub fn is_drawn(&mut self, convention: Convention, clock: &mut Clock) -> Result<bool, Failure> {
        if !self.position().has_cycles() {
            return Ok(false);
        }
        self.solver.start(Question::Outcome(convention));
        Ok(self.finish_with_cycles(clock, |_| true)?.is_none())
    }

    pub fn remoteness(
        &mut self,
        is_misere: bool,
        clock: &mut Clock,
    ) -> Result<Remoteness, Failure> {
        self.solver.start_remoteness(crate::args::convention(is_misere));
        let answer = self
            .finish(clock)
            .map_err(|failure| failure.with_note("remoteness takes all that play can reach"));
        Ok(answer?.remoteness().expect("the answer is of the kind that was asked for"))
    }

    /// The opponent's move, which is a best effort; `None` if the game is over.
    pub fn think(
        &mut self,
        level: Level,
        convention: Convention,
        rng: &mut Xoshiro128PlusPlus,
        clock: &mut Clock,
    ) -> Result<Option<Reply<Move>>, Failure> {
        let mut opponent = Opponent::start(level, convention, rng).best_effort();
        let (start, limit) =
            (clock.start(), if clock.has_timeout() { Duration::MAX } else { THINKING_TIME });
        if convention == Convention::Misere {
            let deadline = start.checked_add(limit);
            if_within_reach(quotients::prepare(Sought::Winner, deadline, self, clock))?;
        }
        let reply = self.drive(
            clock,
            |solver, budget| Ok(opponent.step(solver, budget).map(Result::ok)),
            |_| start.elapsed() <= limit,
        );
        Ok(if_within_reach(reply)?.unwrap_or_else(|| opponent.best_so_far()))
    }
}

/// Turns a refusal into `None`, for work that the answer can do without.
fn if_within_reach<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match result {
        Err(Failure::Refused(_)) => Ok(None),
        result => result.map(Some),
    }
}
