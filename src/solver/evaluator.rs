//! Finds a position's value by the cheapest way: what the rules know, the cache, a sweep, a search.

use super::IS_SMALL_DEVICE;
use super::cache::{Cache, Extent};
use super::knowledge::{Knowledge, SMALL, bit, small};
use super::search::{Frame, FrameOf, Search};
use super::stack::Stack;
use super::tally::{Tally, Unsolved};
use crate::sweep::{self, Need, Progress, Swept};
use crate::{Convention, Error, Game, Method, Outcome};
use core::task::Poll;

/// What the lent memory holds. With the memory and the rules, it is all that outlasts a question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contents {
    cache: Extent,
    /// The convention that the cache's entries hold for.
    convention: Convention,
    has_table: bool,
}

impl Contents {
    pub const NOTHING: Self = Self { cache: Extent::EMPTY, convention: Convention::Normal, has_table: false };

    /// Whether a search has outgrown the memory, and would be faster in more.
    pub fn is_cramped(&self) -> bool {
        self.cache.is_cramped()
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
    pub work: Work<G::Position, G::Move>,
}

impl<'m, G: Game> Evaluator<'m, G> {
    pub const fn search_bytes(memory: usize) -> usize {
        if matches!(G::METHOD, Method::Both) { memory / 2 } else { memory }
    }

    pub const fn new(game: G, memory: &'m mut [u8], stack_bytes: usize) -> Self {
        Self { game, memory, stack_bytes, work: Work::new(Contents::NOTHING) }
    }

    /// Drops any open work and keeps what was learnt, if it holds for this convention.
    pub fn restart(&mut self, convention: Convention) {
        let contents = &mut self.work.contents;
        if contents.convention != convention || contents.cache.is_unsettled() {
            (contents.convention, contents.cache) = (convention, Extent::EMPTY);
        }
        let work = &mut self.work;
        (work.tally, work.top, work.stack_len) = (Tally::empty(), None, 0);
        (work.evictions, work.has_searched, work.progress) = (0, false, None);
    }

    pub fn convention(&self) -> Convention {
        self.work.contents.convention
    }

    pub fn has_cache(&self) -> bool {
        self.work.contents.cache.entries > 0
    }

    fn table_start(&self) -> usize {
        if matches!(G::METHOD, Method::Both) { Self::search_bytes(self.memory.len()) } else { 0 }
    }

    pub fn table(&self) -> &[u8] {
        self.memory.get(self.table_start()..).filter(|_| self.work.contents.has_table).unwrap_or_default()
    }

    #[inline(always)]
    fn search(&mut self) -> (Search<'_, G>, &mut Tally, &mut Option<FrameOf<G>>) {
        let length = Self::search_bytes(self.memory.len());
        let area = self.memory.get_mut(..length).unwrap_or_default();
        let (stack, cache) = area.split_at_mut_checked(self.stack_bytes.min(length)).unwrap_or_default();
        let search = Search {
            game: &self.game,
            convention: self.work.contents.convention,
            stack: Stack { bytes: stack, len: self.work.stack_len },
            cache: Cache::new(cache, &mut self.work.contents.cache),
            evictions: &mut self.work.evictions,
        };
        (search, &mut self.work.tally, &mut self.work.top)
    }

    /// The value, or `None` if it is not the one hoped for. Call it with the same query until it is ready.
    pub fn evaluate(&mut self, query: &Query<G::Position>, budget: &mut u32) -> Result<Poll<Option<u64>>, Error> {
        if *budget > 0
            && let Some(value) = self.by_formula(query)?
        {
            *budget -= 1;
            return Ok(Poll::Ready(value));
        }
        while *budget > 0 {
            let learnt = if self.work.top.is_some() {
                self.run_search(budget)?
            } else {
                let (mut search, tally, _) = self.search();
                let Some(unsolved) = tally.survey(search.game, search.convention, &mut search.cache, query.position)?
                else {
                    *budget -= 1;
                    return Ok(self.finish(true));
                };
                // Charged afterwards, or a budget of 1 would leave a sweep nothing, for ever.
                let learnt = self.begin(unsolved, query, budget)?;
                *budget = budget.saturating_sub(1);
                learnt
            };
            match learnt {
                Some(Knowledge::Exactly(value)) => {
                    self.work.tally.count(value);
                    if self.work.tally.awaits_last() {
                        return Ok(self.finish(true));
                    }
                }
                Some(Knowledge::NoneOf(_)) => return Ok(self.finish(false)),
                None => {}
            }
        }
        Ok(Poll::Pending)
    }

    /// The answer, if the rules know it outright. Where they always do, as in Nim, no search is linked.
    #[inline(always)]
    fn by_formula(&self, query: &Query<G::Position>) -> Result<Option<Option<u64>>, Error> {
        self.game.check(query.position)?;
        Ok(match self.convention() {
            Convention::Normal => self.game.known_nimber(query.position).map(|nimber| Some(nimber.get())),
            Convention::Misere => {
                let outcome = self.game.known_outcome(query.position, Convention::Misere);
                outcome.map(|outcome| (outcome == Outcome::P).then_some(0))
            }
        })
    }

    fn finish(&mut self, is_exact: bool) -> Poll<Option<u64>> {
        self.work.progress = None;
        Poll::Ready(is_exact.then_some(core::mem::replace(&mut self.work.tally, Tally::empty()).sum))
    }

    /// Settles a part by what is known or by a sweep, or else opens a search of it.
    fn begin(
        &mut self,
        unsolved: Unsolved<G::Position>,
        query: &Query<G::Position>,
        budget: &mut u32,
    ) -> Result<Option<Knowledge>, Error> {
        let asked = query
            .hoped
            .filter(|_| self.work.tally.awaits_last())
            .map_or(SMALL, |hoped| small(hoped ^ self.work.tally.sum));
        if unsolved.ruled_out & bit(asked) != 0 {
            return Ok(Some(Knowledge::NoneOf(unsolved.ruled_out)));
        }
        let shares_memory = matches!(G::METHOD, Method::Sweep);
        if matches!(G::METHOD, Method::Both) || (shares_memory && !self.work.has_searched) {
            let start = self.table_start();
            let table = self.memory.get_mut(start..).unwrap_or_default();
            if shares_memory {
                self.work.contents.cache = Extent::EMPTY;
            }
            if !core::mem::replace(&mut self.work.contents.has_table, true) {
                sweep::reset(table);
            }
            let need = if asked == 0 { Need::Outcome(self.work.contents.convention) } else { Need::Nimber };
            match self.game.sweep(unsolved.part, need, table, budget)? {
                Swept::Pending(progress) => {
                    self.work.progress = Some(progress);
                    return Ok(None);
                }
                Swept::Nimber(nimber) if self.work.contents.convention == Convention::Normal => {
                    return Ok(Some(Knowledge::Exactly(nimber.get())));
                }
                Swept::Outcome(outcome) if asked == 0 => {
                    return Ok(Some(if outcome == Outcome::P { Knowledge::Exactly(0) } else { Knowledge::WON }));
                }
                _ => self.work.progress = None,
            }
        }
        if !query.may_search {
            return Ok(Some(Knowledge::NOTHING));
        }
        self.work.has_searched = true;
        self.work.contents.has_table &= !shares_memory;
        self.search().0.cache.prepare();
        self.work.top = Some(Frame::new(unsolved, asked, G::PRUNE));
        Ok(None)
    }

    #[inline(never)]
    fn run_search(&mut self, budget: &mut u32) -> Result<Option<Knowledge>, Error> {
        let (mut search, _, top) = self.search();
        // A copy of the frame can live in registers, where there are enough of them.
        let mut copy = if IS_SMALL_DEVICE { None } else { top.take() };
        let Some(frame) = (if IS_SMALL_DEVICE { top.as_mut() } else { copy.as_mut() }) else { return Ok(None) };
        let mut left = *budget;
        // Games that prune live on bit counts; others would only pay the extra code.
        let learnt = if G::PRUNE {
            crate::simd::accelerated(
                #[inline(always)]
                || search.run(frame, &mut left),
            )
        } else {
            search.run(frame, &mut left)
        };
        *budget = left;
        match learnt {
            Err(Error::StackFull) => return Err(search.diagnose(frame)),
            Ok(None) if IS_SMALL_DEVICE => {}
            Ok(None) => *top = copy,
            _ => *top = None,
        }
        self.work.stack_len = search.stack.len;
        learnt
    }
}
