//! The lines that wait for their turn, and which of them are sent to helpers.
//!
//! A batch looks ahead only while its lines are slow, so quick ones cost no more for it.

use super::helpers::{Answered, Helpers, Job, Receipt, STACK_BYTES};
use super::input::{Input, LONG_LINE_BYTES, Line};
use super::survey::{Needs, Survey};
use crate::answers::Answerer;
use crate::args::{Ask, Solve};
use crate::clock::{Clock, FLUSH_AFTER};
use crate::failure::Failure;
use crate::memory::{self, Halt, Terms};
use grundy::notation::Position;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::thread::Scope;
use std::time::Duration;

const MOST_LINES: usize = 1024;
/// So many lines must follow one before its table counts as its own, unless the input has ended.
const WITNESSES: usize = 8;
/// Lines that take less on average are not worth handing over.
const SLOW_LINE: Duration = Duration::from_micros(40);
/// The batch looks ahead each time that its lines have taken this much more than that.
const LOOK_AFTER: Duration = Duration::from_millis(2);
const WAIT: Duration = Duration::from_millis(10);

enum Stage {
    Waiting,
    Sent(Receipt),
    /// With no answer, it is left to the main thread.
    Returned(Option<Box<Answered>>),
}

pub struct Entry {
    pub line: Line,
    needs: Option<Needs>,
    stage: Stage,
    /// What a helper took for it.
    helped_for: Option<Duration>,
}

impl Entry {
    fn new(line: Line) -> Self {
        Self { line, needs: None, stage: Stage::Waiting, helped_for: None }
    }

    /// Waits this long for the helper that has it, if one does.
    fn collect(&mut self, patience: Duration) {
        let Stage::Sent(receipt) = &self.stage else { return };
        self.stage = match receipt.recv_timeout(patience) {
            Ok(answered) => Stage::Returned(answered.map(Box::new)),
            Err(RecvTimeoutError::Disconnected) => Stage::Waiting,
            Err(RecvTimeoutError::Timeout) => return,
        };
    }

    fn is_sent(&self) -> bool {
        matches!(self.stage, Stage::Sent(_))
    }

    pub fn take_answer(&mut self) -> Option<Answered> {
        let Stage::Returned(answered) = &mut self.stage else { return None };
        self.helped_for = answered.as_ref().map(|answered| answered.time);
        answered.take().map(|answered| *answered)
    }
}

pub struct Ahead<'scope, 'a> {
    input: Input,
    entries: VecDeque<Entry>,
    survey: Survey<'a>,
    /// Has begun no line. Each helper answers with a copy.
    answerer: Answerer<'a>,
    scope: &'scope Scope<'scope, 'a>,
    threads: usize,
    /// False with one thread, where moves are picked, or once the system has had no room for helpers.
    may_share: bool,
    /// How many helpers there may be, and the bytes for each, once that has been asked.
    shares: Option<(usize, usize)>,
    helpers: Option<Helpers<'scope>>,
    /// What the lines since the last look ahead have taken beyond [`SLOW_LINE`] each.
    slow_time: Duration,
    /// In this loan, the seconds of the lines that helpers could have had, less the others'.
    /// Helpers need part of the loan, and the others' tables are dropped only once that pays.
    credit: f64,
}

impl<'scope, 'a> Ahead<'scope, 'a> {
    pub fn new(ask: &'a Ask, json: bool, scope: &'scope Scope<'scope, 'a>, threads: usize) -> Self {
        // Which winning move is found depends on what the tables hold, and so on the order of work.
        let picks_moves = matches!(ask, Ask::Solve(Solve { all: false, .. }) | Ask::Reply { .. });
        Self {
            input: Input::new(),
            entries: VecDeque::new(),
            survey: Survey::new(ask),
            answerer: Answerer::new(ask, json),
            scope,
            threads,
            may_share: threads > 1 && !picks_moves,
            shares: None,
            helpers: None,
            slow_time: Duration::ZERO,
            credit: 0.0,
        }
    }

    /// Waits until there is a line. False if the input has ended.
    pub fn await_line(&mut self, before_waiting: impl FnMut() -> io::Result<()>) -> bool {
        if self.entries.is_empty() {
            self.entries.extend(self.input.next(before_waiting).map(Entry::new));
        }
        !self.entries.is_empty()
    }

    /// The first line, once no helper is at work on it.
    pub fn take_first(&mut self, terms: &mut Terms, clock: &mut Clock) -> Result<Entry, Halt> {
        if self.slow_time >= LOOK_AFTER {
            self.look(terms, clock)?;
        }
        let (mut bar, was_sent) = (clock.bar(), self.entries[0].is_sent());
        self.set_main_busy(false);
        self.entries[0].collect(FLUSH_AFTER);
        while self.entries[0].is_sent() {
            clock.out.flush().map_err(Failure::from)?;
            bar.show(None, clock.elapsed());
            self.look(terms, clock)?;
            self.entries[0].collect(WAIT);
        }
        self.set_main_busy(true);
        if was_sent && !matches!(self.entries[0].stage, Stage::Returned(Some(_))) {
            // The limits for one position start again with its work.
            clock.end_position();
            clock.begin_position();
        }
        Ok(self.entries.pop_front().expect("a line was awaited"))
    }

    fn set_main_busy(&self, is_busy: bool) {
        self.helpers.iter().for_each(|helpers| helpers.threads.set_main_busy(is_busy));
    }

    /// Takes a line back that is to be done again in another loan.
    pub fn put_back(&mut self, entry: Entry, halt: &Halt, terms: &mut Terms, clock: &mut Clock) {
        self.entries.push_front(entry);
        (self.slow_time, self.credit) = (LOOK_AFTER, 0.0);
        if !matches!(halt, Halt::Outgrown { wanted } if *wanted <= terms.share) {
            (self.helpers, clock.threads, terms.share) = (None, None, usize::MAX);
            grundy::allow_threads(self.threads);
            self.entries.iter_mut().for_each(|entry| entry.collect(Duration::ZERO));
        }
    }

    /// Counts a line that is done. `position` is its own if the main thread has answered it.
    pub fn note_done(&mut self, entry: Entry, position: Position<'_>, time: Duration) {
        if !self.may_share {
            return;
        }
        let needs = entry.needs.unwrap_or_else(|| self.survey.note(position));
        let time = entry.helped_for.unwrap_or(time);
        self.slow_time = (self.slow_time + time).saturating_sub(SLOW_LINE);
        if time >= SLOW_LINE {
            let could_leave = matches!(entry.stage, Stage::Waiting) && self.may_leave(&needs);
            self.credit += time.as_secs_f64() * if could_leave { 1.0 } else { -1.0 };
        }
    }

    fn may_leave(&self, needs: &Needs) -> bool {
        needs.can_leave && !self.survey.is_tied(needs)
    }

    /// Reads the lines that have come, and sends helpers those that they may have.
    fn look(&mut self, terms: &mut Terms, clock: &mut Clock) -> Result<(), Halt> {
        self.slow_time = Duration::ZERO;
        if self.may_share && self.shares.is_none() {
            self.shares = memory::shares(terms, self.threads, STACK_BYTES);
            self.may_share = self.shares.is_some();
        }
        let Some(shares) = self.shares.filter(|_| self.may_share) else { return Ok(()) };
        self.read_on();
        let leaving = self.leaving();
        if leaving.len() + usize::from(self.entries.iter().any(Entry::is_sent)) < 2 {
            return Ok(());
        }
        if self.helpers.is_none() {
            // A line that stays may have just got this loan, and would ask for it again.
            if terms.lent() > shares.1 && (self.credit < 0.0 || leaving.first() != Some(&0)) {
                return Ok(());
            }
            terms.keep_to(shares.1).inspect_err(|_| self.slow_time = LOOK_AFTER)?;
            self.helpers = Helpers::start(self.scope, &self.answerer, shares, self.threads);
        }
        let Some(helpers) = &self.helpers else {
            self.may_share = false;
            return Ok(());
        };
        clock.threads = Some(helpers.threads.clone());
        for index in leaving {
            let entry = &mut self.entries[index];
            let (Ok(text), Some(needs)) = (&entry.line.text, &entry.needs) else { continue };
            let job = Job { text: text.clone(), is_search: needs.is_search, time: clock.allowed() };
            entry.stage = Stage::Sent(helpers.send(job));
        }
        Ok(())
    }

    fn read_on(&mut self) {
        let is_short =
            |entry: &Entry| entry.line.text.as_ref().is_ok_and(|text| text.len() < LONG_LINE_BYTES);
        while self.entries.len() < MOST_LINES
            && self.entries.back().is_none_or(is_short)
            && let Some(line) = self.input.next_at_hand()
        {
            self.entries.push_back(Entry::new(line));
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.needs.is_none()) {
            let needs = entry.line.text.as_ref().map(|text| self.survey.note_text(text));
            entry.needs = Some(needs.unwrap_or_default());
        }
    }

    /// The places of the lines that are to be sent.
    fn leaving(&self) -> Vec<usize> {
        let unwitnessed = if matches!(self.input, Input::Ended) { 0 } else { WITNESSES };
        let is_leaving = |&(index, needs): &(usize, &Needs)| {
            matches!(self.entries[index].stage, Stage::Waiting)
                && (needs.private_tables.is_empty() || index + unwitnessed < self.entries.len())
                && self.may_leave(needs)
        };
        let needs = self.entries.iter().filter_map(|entry| entry.needs.as_ref());
        needs.enumerate().filter(is_leaving).map(|(index, _)| index).collect()
    }
}
