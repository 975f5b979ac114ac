//! Finds a heap game's misère quotient where that beats the search.
//!
//! Neither's cost can be foreseen, so they take turns of equal and doubling length until one is
//! done. Both give the same answers in the same order, so the race never shows in the output.

use crate::clock::Clock;
use crate::failure::Failure;
use crate::room;
use crate::solving::{Solving, Turn};
use grundy::build::{FoundQuotient, HeapQuotientFinder, QuotientError, QuotientLimit};
use grundy::games::heaps::HeapRules;
use grundy::notation::Solver;
use grundy::{Convention, Question};
use std::time::{Duration, Instant};

const MOST_BYTES: usize = 256 << 20;
const FIRST_TURN: Duration = Duration::from_millis(1);
/// The finders that are kept for later positions.
const KEPT: usize = 6;
/// A quotient is sought with the Nim heaps up to one of these. A misère value needs one with a heap
/// of that value, so for a value each is tried in turn.
const LAST_NIM_HEAPS: [u8; 5] = [1, 3, 7, 15, 31];

/// What is about to be asked in misère play.
#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    Winner,
    Value,
    Genus,
}

impl Sought {
    fn start(self, solver: &mut Solver) {
        match self {
            Self::Winner => solver.start(Question::Outcome(Convention::Misere)),
            Self::Value => solver.start_misere_value(),
            Self::Genus => {}
        }
    }
}

struct Attempt {
    finder: HeapQuotientFinder,
    last_nim_heap: u8,
    found: Option<FoundQuotient>,
    /// Why there is no quotient of more heaps.
    limit: Option<QuotientError>,
    is_exhausted: bool,
}

impl Attempt {
    fn covers(&self, heap: u64) -> bool {
        self.found.as_ref().is_some_and(|found| heap <= found.get().last_heap())
    }

    /// Past a limit, it settles for the heaps before that, which shorten the search.
    fn work(&mut self, last_heap: u64, goes_on: impl FnMut() -> bool) {
        let last_heap = self.limit.map_or(last_heap, |limit| limit.last_heap);
        match self.finder.find_while(last_heap, goes_on) {
            Ok(found) => (self.found, self.is_exhausted) = (Some(found), self.limit.is_some()),
            Err(error) if error.limit == QuotientLimit::Stopped => {}
            Err(error) => self.is_exhausted = self.limit.replace(error).is_some(),
        }
    }
}

/// The attempts on recent games, the latest last.
#[derive(Default)]
pub struct Quotients {
    attempts: Vec<Attempt>,
    /// Why the loaded position has no quotient, if one was sought.
    pub limit: Option<QuotientError>,
}

impl Quotients {
    /// Makes the attempt on this game the latest.
    fn take_up(&mut self, rules: HeapRules<'_>, last_nim_heap: u8) {
        let is_same =
            |old: &Attempt| old.last_nim_heap == last_nim_heap && old.finder.rules() == rules;
        let attempt = match self.attempts.iter().position(is_same) {
            Some(index) => self.attempts.remove(index),
            None => {
                let finder = HeapQuotientFinder::with_nim_heaps(rules, last_nim_heap);
                Attempt { finder, last_nim_heap, found: None, limit: None, is_exhausted: false }
            }
        };
        self.attempts.drain(..self.attempts.len().saturating_sub(KEPT - 1));
        // Only the latest may hold much memory.
        self.attempts.last_mut().into_iter().for_each(|old| old.finder.limit_memory(0));
        self.attempts.push(attempt);
    }

    fn latest(&mut self) -> &mut Attempt {
        self.attempts.last_mut().expect("an attempt has been taken up")
    }
}

/// What the finding of a quotient may take. It cannot ask before it allocates, so the system is
/// asked first.
pub fn bytes_for_quotient(limit: usize) -> Option<usize> {
    /// For what the finder does not count, which is mostly its proof.
    const UNCOUNTED_BYTES: usize = 64 << 20;
    let halves = std::iter::successors(Some(limit.min(MOST_BYTES)), |bytes| Some(bytes / 2));
    halves.take(8).find(|bytes| room::is_free(bytes + UNCOUNTED_BYTES))
}

/// Gives the solver a quotient for its position, unless the search is done first or there is none.
/// It gives up at the deadline.
pub fn prepare(
    sought: Sought,
    deadline: Option<Instant>,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    let mut turn = FIRST_TURN;
    for last_nim_heap in LAST_NIM_HEAPS {
        let Some(wanted) = solving.solver.wanted_quotient() else { break };
        let least = wanted.last_nim_heap.max(if sought == Sought::Winner { 0 } else { 3 });
        if wanted.is_ready_made && sought == Sought::Winner {
            break;
        } else if least > last_nim_heap.into() || (wanted.is_ready_made && last_nim_heap <= 3) {
            continue;
        }
        let last_heap = wanted.last_heap;
        solving.quotients.take_up(wanted.rules, last_nim_heap);
        sought.start(&mut solving.solver);
        let mut search = Turn::Unfinished;
        while !solving.quotients.latest().covers(last_heap)
            && !solving.quotients.latest().is_exhausted
        {
            if search == Turn::Unfinished {
                search = solving.take_turn(sought, Instant::now() + turn, clock)?;
            }
            if search == Turn::Answered
                || deadline.is_some_and(|deadline| Instant::now() > deadline)
            {
                return Ok(());
            }
            clock.check()?;
            let Some(bytes) = bytes_for_quotient(solving.limit) else { return Ok(()) };
            let end =
                deadline.map_or(Instant::now() + turn, |last| last.min(Instant::now() + turn));
            let attempt = solving.quotients.latest();
            attempt.finder.limit_memory(bytes);
            attempt.work(last_heap, || Instant::now() < end && clock.check().is_ok());
            turn *= 2;
        }
        let attempt = solving.quotients.latest();
        let (is_covered, limit) = (attempt.covers(last_heap), attempt.limit);
        if let Some(found) = &attempt.found {
            solving.solver.use_quotient(found.bytes())?;
        }
        if sought == Sought::Winner || !is_covered {
            solving.quotients.limit = limit.filter(|_| !is_covered && sought == Sought::Winner);
            break;
        }
    }
    Ok(())
}
