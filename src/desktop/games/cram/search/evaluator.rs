//! Finds the value of one position at a time, in slices and on the threads at hand.

use super::cache::Tables;
use super::layout::Layout;
use super::remainder::Remainder;
use super::stack::Stack;
use super::team::Team;
use super::value::{Asked, Known, Query};
use super::walker::Walker;
use crate::desktop::{room, threads};
use crate::rules::Error;
use crate::rules::simd::accelerated;
use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;
use core::task::Poll;

/// The stacks take at most this fraction of the memory, if there are several.
const STACKS_SHARE: usize = 8;
/// A query gets more threads after this many steps, which take about a millisecond.
const STEPS_ALONE: u64 = 1 << 12;
/// A shorter slice is not worth waking a thread for.
const LEAST_SHARED_STEPS: u32 = 1 << 8;

pub struct Evaluator {
    pub layout: Layout,
    tables: Tables,
    team: Team,
    /// One for each thread.
    stacks: Vec<Share>,
    most_stacks: usize,
    /// The position that is being evaluated, and the query about it that the stacks work on.
    position: Remainder,
    query: Option<Query>,
    /// The steps that the query has taken, and what it has pushed out of the cache.
    steps: u64,
    losses: u64,
}

/// One thread's stack, and what has come of its last slice.
struct Share {
    /// A list of one, which is made with no copy on the thread's own stack.
    stack: Vec<Stack>,
    spent: u32,
    losses: u64,
    answer: Result<Option<Known>, Error>,
}

impl Share {
    fn new() -> Result<Self, Error> {
        Ok(Self { stack: room::zeroed(1)?, spent: 0, losses: 0, answer: Ok(None) })
    }
}

impl Evaluator {
    pub fn new(layout: Layout, limit: usize) -> Result<Self, Error> {
        let most_stacks = (limit / STACKS_SHARE / size_of::<Stack>()).clamp(1, 64);
        Ok(Self {
            layout,
            tables: Tables::new(limit - most_stacks * size_of::<Stack>())?,
            team: Team::new(),
            stacks: alloc::vec![Share::new()?],
            most_stacks,
            position: Remainder::new(0, 0),
            query: None,
            steps: 0,
            losses: 0,
        })
    }

    pub const fn bytes(&self) -> usize {
        self.tables.bytes() + self.stacks.len() * size_of::<Stack>()
    }

    /// Takes these trimmed cells in place of any position that is open.
    pub fn start(&mut self, cells: u64) {
        (self.position, self.query) = (Remainder::new(cells, 0), None);
    }

    /// Works on the position, which must be asked the same until it is ready. With no question, it
    /// gives the nimber only if that needs no search.
    pub fn step(&mut self, asked: Option<Asked>, budget: &mut u32) -> Result<Poll<Known>, Error> {
        while let Some(cache) = self.tables.prepare(budget).filter(|_| *budget > 0) {
            let Some(query) = self.query else {
                *budget -= 1;
                let wanted = asked.unwrap_or(Asked::EXACTLY);
                match (self.position.next_query(&self.layout, cache, wanted), asked) {
                    (None, _) => return Ok(Poll::Ready(Known::new(self.position.sum))),
                    (_, None) => return Ok(Poll::Ready(Known::NONE)),
                    (query, _) => (self.query, self.steps, self.losses) = (query, 0, 0),
                }
                self.stacks.iter_mut().for_each(|share| share.stack[0].truncate(0));
                continue;
            };
            if let Some(answer) = self.search(query, budget)? {
                self.query = None;
                let Some(nimber) = answer.get() else { return Ok(Poll::Ready(Known::NONE)) };
                self.position.count(nimber);
            }
        }
        Ok(Poll::Pending)
    }

    /// Works on the query, for so few steps that the cache need not grow meanwhile.
    fn search(&mut self, query: Query, budget: &mut u32) -> Result<Option<Known>, Error> {
        let mut steps = (*budget).min(self.tables.buckets() as u32);
        let mut threads = threads::available().min(self.most_stacks);
        if self.steps < STEPS_ALONE {
            (steps, threads) = (steps.min((STEPS_ALONE - self.steps) as u32), 1);
        } else if steps < LEAST_SHARED_STEPS {
            threads = 1;
        }
        self.stacks.extend((self.stacks.len()..threads).map_while(|_| Share::new().ok()));
        let threads = threads.min(self.stacks.len());
        let (layout, team, shares) = (self.layout, &self.team, &mut self.stacks[..threads]);
        let cache = self.tables.prepare(budget).ok_or(Error::Idle)?;
        team.is_stopped.store(false, Relaxed);
        threads::share(&mut [(); 64][..threads], shares.iter_mut(), |_, share| {
            let (stack, mut left) = (&mut share.stack[0], steps);
            let mut walker =
                Walker { layout, cache, team: (threads > 1).then_some(team), stack, losses: 0 };
            share.answer = accelerated(
                #[inline(always)]
                || walker.run(query, &mut left),
            );
            (share.spent, share.losses) = (steps - left, walker.losses);
            team.is_stopped.store(true, Relaxed);
        });

        let (mut spent, mut answer) = (0, None);
        for share in shares {
            self.tables.losses += share.losses;
            self.losses += share.losses;
            (spent, answer) = (spent.max(share.spent), answer.or(share.answer?));
        }
        *budget -= spent;
        self.steps += u64::from(spent);
        if self.steps == STEPS_ALONE {
            // The last query's marks would make the threads put pieces off for nothing.
            self.team = Team::new();
        }
        if self.tables.is_hopeless(self.losses) { Err(Error::OutOfMemory) } else { Ok(answer) }
    }
}
