//! Finds a position's value by the cheapest way: what the rules know, the cache, a sweep, a search.
//!
//! `#[inline(always)]` here lets the compiler see that a formula answers every query, or that there
//! is no fallback, and drop the rest from a device's flash.

use super::bounds::{Asked, NimberBounds};
use super::cache::{Cache, Extent};
use super::fallback::Fallback;
use super::frame::{Frame, FrameOf};
use super::search::{HOPELESS_EVICTIONS, Search};
use super::stack::Stack;
use super::tally::{Tally, Unsolved};
use super::usage::Usage;
use crate::rules::sweep::{self, Need, Progress, Swept};
use crate::rules::{Convention, Error, Game, MemoryUse, Outcome, Settings};
use core::task::Poll;

/// What the lent memory holds. With the memory and the rules, it is all that outlasts a question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contents {
    pub(super) cache: Extent,
    /// The convention that the cache's entries hold for.
    convention: Convention,
    pub(super) has_table: bool,
}

impl Contents {
    /// A function: copying a constant would make a Cortex-M0 link `memcpy`.
    pub const fn nothing() -> Self {
        Self { cache: Extent::empty(), convention: Convention::Normal, has_table: false }
    }
}

/// What is asked of a position.
#[derive(Clone, Copy)]
pub(super) struct Query<P> {
    pub position: P,
    /// If given, it is enough to learn that the value is another.
    pub hoped: Option<u64>,
    /// If not, a position that needs a search counts as having another value.
    pub may_search: bool,
}

/// An evaluator without its rules and memory.
pub(super) struct Work<P, M> {
    pub contents: Contents,
    tally: Tally,
    top: Option<Frame<P, M>>,
    stack_len: usize,
    /// Whether the stack was full, and is being unwound to look for a cycle.
    is_unwinding: bool,
    evictions: u32,
    /// Whether this question has needed a search, which a sweep in the same memory would undo.
    has_searched: bool,
    pub progress: Option<Progress>,
}

impl<P, M> Work<P, M> {
    pub const fn new(contents: Contents) -> Self {
        Self {
            contents,
            tally: Tally::empty(),
            top: None,
            stack_len: 0,
            is_unwinding: false,
            evictions: 0,
            has_searched: false,
            progress: None,
        }
    }
}

pub(super) struct Evaluator<'m, G: Game> {
    pub game: G,
    memory: &'m mut [u8],
    stack_bytes: usize,
    peak_stack: usize,
    /// Of the searches before the open one.
    earlier_evictions: u32,
    pub work: Work<G::Position, G::Move>,
}

impl<'m, G: Game> Evaluator<'m, G> {
    pub const fn search_bytes(memory: usize) -> usize {
        if matches!(G::MEMORY_USE, MemoryUse::Both) { memory / 2 } else { memory }
    }

    pub const fn new(game: G, memory: &'m mut [u8], stack_bytes: usize) -> Self {
        Self {
            game,
            memory,
            stack_bytes,
            peak_stack: 0,
            earlier_evictions: 0,
            work: Work::new(Contents::nothing()),
        }
    }

    /// Drops any open work and keeps what was learnt, if it holds for this convention.
    pub fn restart(&mut self, convention: Convention) {
        let contents = &mut self.work.contents;
        if contents.convention != convention || Cache::<G>::is_unsettled(&contents.cache) {
            (contents.convention, contents.cache) = (convention, Extent::empty());
        }
        self.drop_search();
        (self.work.tally, self.work.has_searched) = (Tally::empty(), false);
    }

    fn drop_search(&mut self) {
        self.earlier_evictions = self.evictions();
        let work = &mut self.work;
        (work.top, work.stack_len, work.is_unwinding) = (None, 0, false);
        (work.evictions, work.progress) = (0, None);
    }

    fn evictions(&self) -> u32 {
        self.earlier_evictions.saturating_add(self.work.evictions)
    }

    pub fn convention(&self) -> Convention {
        self.work.contents.convention
    }

    pub fn has_cache(&self) -> bool {
        self.work.contents.cache.entries > 0
    }

    pub fn has_searched(&self) -> bool {
        self.work.has_searched
    }

    pub fn usage(&self) -> Usage {
        let cache = self.memory.get(self.stack_bytes..).unwrap_or_default();
        Usage {
            peak_stack: self.peak_stack.max(self.work.stack_len),
            entries: Cache::<G>::count_used(cache, &self.work.contents.cache),
            evictions: self.evictions(),
        }
    }

    fn table_start(&self) -> usize {
        if matches!(G::MEMORY_USE, MemoryUse::Both) {
            Self::search_bytes(self.memory.len())
        } else {
            0
        }
    }

    pub fn table(&self) -> &[u8] {
        self.memory
            .get(self.table_start()..)
            .filter(|_| self.work.contents.has_table)
            .unwrap_or_default()
    }

    #[inline(always)]
    fn search(&mut self) -> (Search<'_, G>, &mut Tally, &mut Option<FrameOf<G>>) {
        let length = Self::search_bytes(self.memory.len());
        let area = self.memory.get_mut(..length).unwrap_or_default();
        let (stack, cache) =
            area.split_at_mut_checked(self.stack_bytes.min(length)).unwrap_or_default();
        let search = Search {
            game: &self.game,
            convention: self.work.contents.convention,
            stack: Stack { bytes: stack, len: self.work.stack_len },
            peak_stack: &mut self.peak_stack,
            cache: Cache::new(cache, &mut self.work.contents.cache),
            evictions: &mut self.work.evictions,
            patience: HOPELESS_EVICTIONS,
        };
        (search, &mut self.work.tally, &mut self.work.top)
    }

    /// The value, or `None` if it is not the one hoped for. Call it with the same query until it is
    /// ready. With a `fallback`, outcomes may stand in for the nimbers of parts.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        query: &Query<G::Position>,
        mut fallback: Option<&mut Fallback>,
        budget: &mut u32,
    ) -> Result<Poll<Option<u64>>, Error> {
        if *budget > 0
            && let Some(value) = self.by_formula(query)?
        {
            *budget -= 1;
            return Ok(Poll::Ready(value));
        }
        while *budget > 0 {
            match (self.advance(query, fallback.as_deref_mut(), budget), fallback.as_deref_mut()) {
                (Ok(Poll::Pending), _) => {}
                (Err(error), Some(fallback)) => self.recover(error, fallback)?,
                (result, _) => return result,
            }
        }
        Ok(Poll::Pending)
    }

    /// Works on one part, and returns the position's value if that was the last.
    #[inline(always)]
    fn advance(
        &mut self,
        query: &Query<G::Position>,
        mut fallback: Option<&mut Fallback>,
        budget: &mut u32,
    ) -> Result<Poll<Option<u64>>, Error> {
        let learnt = if self.work.is_unwinding {
            return self.unwind(budget).map_or(Ok(Poll::Pending), Err);
        } else if self.work.top.is_some() {
            self.run_search(
                fallback.as_deref().map_or(HOPELESS_EVICTIONS, Fallback::patience),
                budget,
            )?
        } else {
            let (mut search, tally, _) = self.search();
            let Some(unsolved) =
                tally.survey(search.game, search.convention, &mut search.cache, query.position)?
            else {
                *budget -= 1;
                return self.finish(true, fallback);
            };
            // Charged afterwards, or a budget of 1 would leave a sweep nothing, for ever.
            let learnt = self.begin(unsolved, query, fallback.as_deref_mut(), budget);
            *budget = budget.saturating_sub(1);
            learnt?
        };
        let value = match learnt {
            None => return Ok(Poll::Pending),
            Some(NimberBounds::Exactly(value)) => value,
            // A part that needs a search is left alone, as the query says.
            Some(NimberBounds::UNKNOWN) => return self.finish(false, None),
            Some(_) if fallback.as_deref_mut().map_or(Ok(false), Fallback::set_aside)? => 0,
            Some(_) => return self.finish(false, fallback),
        };
        self.work.tally.count(value);
        if self.work.tally.awaits_last() { self.finish(true, fallback) } else { Ok(Poll::Pending) }
    }

    /// Goes on after an error, if there is another way to the answer.
    fn recover(&mut self, error: Error, fallback: &mut Fallback) -> Result<(), Error> {
        let evictions = self.work.evictions;
        self.drop_search();
        if !fallback.give_up_part(error, evictions) {
            self.work.tally = Tally::empty();
            fallback.start_again(error)?;
        }
        Ok(())
    }

    /// The answer, if the rules know it outright. Where they always do, as in Nim, no search is
    /// linked.
    #[inline(always)]
    fn by_formula(&self, query: &Query<G::Position>) -> Result<Option<Option<u64>>, Error> {
        self.game.check(query.position)?;
        Ok(match self.convention() {
            Convention::Normal => {
                self.game.known_nimber(query.position).map(|nimber| Some(nimber.get()))
            }
            Convention::Misere => {
                let outcome = self.game.known_outcome(query.position, Convention::Misere);
                outcome.map(|outcome| (outcome == Outcome::P).then_some(0))
            }
        })
    }

    #[inline(always)]
    fn finish(
        &mut self,
        is_exact: bool,
        fallback: Option<&mut Fallback>,
    ) -> Result<Poll<Option<u64>>, Error> {
        self.work.progress = None;
        let sum = is_exact.then_some(core::mem::replace(&mut self.work.tally, Tally::empty()).sum);
        fallback.map_or(Ok(sum), |fallback| fallback.conclude(sum)).map(Poll::Ready)
    }

    /// Settles a part by what is known or by a sweep, or else opens a search of it.
    fn begin(
        &mut self,
        unsolved: Unsolved<G::Position>,
        query: &Query<G::Position>,
        fallback: Option<&mut Fallback>,
        budget: &mut u32,
    ) -> Result<Option<NimberBounds>, Error> {
        let asked = query
            .hoped
            .filter(|_| self.work.tally.awaits_last())
            .map_or(Asked::Exactly, |hoped| Asked::about(hoped ^ self.work.tally.sum));
        let asked = fallback.map_or(asked, |fallback| fallback.ask(unsolved.index(), asked));
        if unsolved.ruled_out.refutes(asked) {
            return Ok(Some(NimberBounds::NoneOf(unsolved.ruled_out)));
        }
        let shares_memory = matches!(G::MEMORY_USE, MemoryUse::Sweep);
        if matches!(G::MEMORY_USE, MemoryUse::Both) || (shares_memory && !self.work.has_searched) {
            let start = self.table_start();
            let table = self.memory.get_mut(start..).unwrap_or_default();
            if shares_memory {
                self.work.contents.cache = Extent::empty();
            }
            if !core::mem::replace(&mut self.work.contents.has_table, true) {
                sweep::reset(table);
            }
            let need = if asked == Asked::WHO_WINS {
                Need::Outcome(self.work.contents.convention)
            } else {
                Need::Nimber
            };
            match self.game.sweep(G::MACHINE, unsolved.part, need, table, budget)? {
                Swept::Pending(progress) => {
                    self.work.progress = Some(progress);
                    return Ok(None);
                }
                Swept::Nimber(nimber) if self.work.contents.convention == Convention::Normal => {
                    return Ok(Some(NimberBounds::Exactly(nimber.get())));
                }
                Swept::Outcome(outcome) if asked == Asked::WHO_WINS => {
                    return Ok(Some(if outcome == Outcome::P {
                        NimberBounds::Exactly(0)
                    } else {
                        NimberBounds::WON
                    }));
                }
                _ => self.work.progress = None,
            }
        }
        if !query.may_search {
            return Ok(Some(NimberBounds::UNKNOWN));
        }
        self.work.has_searched = true;
        self.work.contents.has_table &= !shares_memory;
        self.search().0.cache.prepare();
        self.work.top = Some(Frame::new(unsolved, asked, G::PRUNE));
        Ok(None)
    }

    #[inline(never)]
    fn run_search(
        &mut self,
        patience: u32,
        budget: &mut u32,
    ) -> Result<Option<NimberBounds>, Error> {
        let (mut search, _, top) = self.search();
        // Only such a game is ever hurried; in others the limit stays a constant.
        if matches!(G::MEMORY_USE, MemoryUse::Both) {
            search.patience = patience;
        }
        // A copy of the frame can live in registers, where there are enough of them.
        let in_place =
            const { G::MACHINE.is_small() } || size_of::<G::Position>() > 4 * size_of::<usize>();
        let mut copy = if in_place { None } else { top.take() };
        let Some(frame) = (if in_place { top.as_mut() } else { copy.as_mut() }) else {
            return Ok(None);
        };
        let mut left = *budget;
        // Games that prune live on bit counts; others would only pay the extra code.
        let learnt = if G::PRUNE {
            crate::rules::simd::accelerated(
                #[inline(always)]
                || search.run(frame, &mut left),
            )
        } else {
            search.run(frame, &mut left)
        };
        *budget = left;
        let is_full = learnt == Err(Error::StackFull);
        match learnt {
            Ok(Some(_)) => *top = None,
            _ if in_place => {}
            _ => *top = copy,
        }
        (self.work.stack_len, self.work.is_unwinding) = (search.stack.len, is_full);
        if is_full { Ok(None) } else { learnt }
    }

    /// Why the stack is full, once that is known.
    #[inline(never)]
    fn unwind(&mut self, budget: &mut u32) -> Option<Error> {
        let (mut search, _, top) = self.search();
        let error = top.as_mut().map_or(Some(Error::StackFull), |top| search.diagnose(top, budget));
        self.work.stack_len = search.stack.len;
        error
    }
}
