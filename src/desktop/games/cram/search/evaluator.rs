//! Finds the value of one position at a time, in lent memory and in slices.

use super::cache::{Cache, Extent};
use super::layout::Layout;
use super::news::News;
use super::remainder::Remainder;
use super::shared::MOST_THREADS;
use super::stack::Stack;
use super::team::{Signals, Team};
use super::value::{Asked, Known, Query};
use super::walker::Walker;
use crate::games::cram::{Board, Cram};
use crate::memory::{carve, carve_one};
use crate::{Error, threads};
use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

/// The stacks take at most this fraction of the memory, if there are several.
const STACKS_SHARE: usize = 8;
/// A query gets more threads after this many steps, which take about a millisecond.
const STEPS_ALONE: u64 = 1 << 12;
/// A shorter slice is not worth waking a thread for.
const LEAST_SHARED_STEPS: u32 = 1 << 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    layout: Layout,
    extent: Extent,
    stacks: u64,
    /// The position that is being evaluated.
    position: Remainder,
    /// What the stacks are working on; no cells if they are idle.
    query: Query,
    /// The steps that the query has taken, and what it has pushed out of the cache.
    steps: u64,
    losses: u64,
    /// How far the [`News`] has been read.
    news_seen: u64,
}

pub struct Evaluator<'m> {
    header: &'m mut Header,
    signals: &'m mut Signals,
    stacks: &'m mut [Stack],
    cache: &'m mut [u64],
}

/// One thread's part of a slice.
struct Share<'a> {
    stack: &'a mut Stack,
    budget: u32,
    losses: u64,
    news_seen: u64,
    answer: Result<Option<Known>, Error>,
}

impl<'m> Evaluator<'m> {
    /// Goes on where the last evaluator in this memory left off, unless the memory is new.
    pub fn new(cram: &Cram, mut memory: &'m mut [u8], is_new: bool) -> Option<Self> {
        let header: &mut Header = carve_one(&mut memory)?;
        if is_new {
            let room = memory.len() / STACKS_SHARE / size_of::<Stack>();
            let stacks = threads::most().min(room).clamp(1, MOST_THREADS) as u64;
            *header = Header { layout: Layout::new(cram), stacks, ..Header::zeroed() };
        }
        let (signals, stacks) = (carve_one(&mut memory)?, carve(&mut memory, header.stacks as _)?);
        let words = memory.len() / size_of::<u64>();
        if is_new {
            header.extent = Extent::new(words);
        }
        Some(Self { header, signals, stacks, cache: carve(&mut memory, words)? })
    }

    pub fn is_cramped(&self) -> bool {
        self.header.extent.is_cramped_in(self.cache.len())
    }

    /// Takes a position in place of any that is open.
    pub fn start(&mut self, cram: &Cram, board: Board) {
        self.header.position = Remainder::new(self.header.layout.lay_out(cram, board), 0);
        self.header.query.cells = 0;
    }

    /// The position's nimber, if that needs no search. `None` if the budget is spent.
    pub fn recall(&mut self, budget: &mut u32) -> Option<Known> {
        let Header { layout, extent, position, .. } = &mut *self.header;
        extent.prepare(self.cache, budget).then(|| {
            let query = position.next_query(layout, Cache::new(self.cache, extent), Asked::EXACTLY);
            if query.is_none() { Known::new(position.sum) } else { Known::NONE }
        })
    }

    /// Works on the position. `None` if the budget is spent; it must then be asked the same again.
    pub fn step(&mut self, asked: Asked, budget: &mut u32) -> Result<Option<Known>, Error> {
        while self.header.extent.prepare(self.cache, budget) && *budget > 0 {
            if self.header.query.cells == 0 {
                *budget -= 1;
                let Header { layout, extent, position, .. } = &mut *self.header;
                match position.next_query(layout, Cache::new(self.cache, extent), asked) {
                    Some(query) => self.open(query),
                    None => return Ok(Some(Known::new(position.sum))),
                }
            } else if let Some(answer) = self.search(budget)? {
                self.header.query.cells = 0;
                let Some(nimber) = answer.get() else { return Ok(Some(Known::NONE)) };
                self.header.position.count(nimber);
            }
        }
        Ok(None)
    }

    fn open(&mut self, query: Query) {
        (self.header.query, self.header.steps, self.header.losses) = (query, 0, 0);
        self.stacks[0].truncate(0);
    }

    /// Works on the query, for so few steps that the cache need not grow meanwhile.
    fn search(&mut self, budget: &mut u32) -> Result<Option<Known>, Error> {
        let Header { layout, query, extent, steps: taken, news_seen, .. } = *self.header;
        let mut steps = (*budget).min(extent.buckets() as u32);
        let mut threads = threads::available().min(self.stacks.len());
        if taken < STEPS_ALONE {
            (steps, threads) = (steps.min((STEPS_ALONE - taken) as u32), 1);
        } else if steps < LEAST_SHARED_STEPS {
            threads = 1;
        }
        let (cache, team) = (Cache::new(self.cache, &extent), Team::start(self.signals));
        let share = |stack| Share { stack, budget: steps, losses: 0, news_seen, answer: Ok(None) };
        let mut shares: ArrayVec<_, MOST_THREADS> =
            self.stacks[..threads].iter_mut().map(share).collect();
        // Other threads than the job's own are running other lines of a batch.
        let has_company = threads::available() < threads::most();
        threads::each(&mut shares, |share| {
            let (stack, mut left) = (&mut *share.stack, share.budget);
            let mut news = has_company.then(|| News::open(&layout, news_seen));
            let mut walker = Walker {
                layout,
                cache,
                team: (threads > 1).then_some(team),
                news: news.as_mut(),
                stack,
                losses: 0,
            };
            share.answer = crate::simd::accelerated(
                #[inline(always)]
                || walker.run(query, &mut left),
            );
            (share.budget, share.losses) = (left, walker.losses);
            team.stop();
            if let Some(news) = &mut news {
                share.losses += news.exchange(cache);
                share.news_seen = news.seen;
            }
        });

        let (mut spent, mut answer) = (0, None);
        for share in shares {
            self.header.extent.losses += share.losses;
            self.header.losses += share.losses;
            self.header.news_seen = self.header.news_seen.max(share.news_seen);
            (spent, answer) = (spent.max(steps - share.budget), answer.or(share.answer?));
        }
        *budget -= spent;
        self.header.steps += u64::from(spent);
        // Only a query that comes to be shared touches the memory of the other threads.
        if taken < STEPS_ALONE && self.header.steps == STEPS_ALONE {
            self.stacks[1..].iter_mut().for_each(|stack| stack.truncate(0));
            *self.signals = Signals::zeroed();
        }
        if extent.is_hopeless(self.header.losses) { Err(Error::OutOfMemory) } else { Ok(answer) }
    }
}
