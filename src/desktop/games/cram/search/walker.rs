//! One thread's depth-first search.
//!
//! A frame answers "is this piece's nimber `k`?" as the typed search does. It seeks an option of
//! value `k`, which settles it as no. Failing that, it seeks an option of each smaller value. The
//! first that is missing, or else `k`, is the nimber.
//!
//! Three questions in four are settled by an option whose pieces are all in the cache. So those are
//! looked up first, and only a piece that survives this gets a frame and has its options ranked.

use super::cache::Cache;
use super::layout::Layout;
use super::options::{LANES, Moves, REFUTED, index_in_rank};
use super::remainder::Remainder;
use super::stack::Stack;
use super::team::Team;
use super::value::{Asked, Known, LIMIT, Query};
use crate::rules::Error;
use core::sync::atomic::Ordering::Relaxed;

/// Few options have a value from this one on. Seeking one would solve them all, so a frame seeks
/// the smaller values first, and mostly finds that one of them is the nimber.
const RARE_VALUE: u64 = 4;
/// The steps between two looks at what the other threads have found.
const STEPS_BETWEEN_LOOKS: u32 = 32;
/// One of the first options may well end the pass, so the threads stay together for those.
const TRIES_TOGETHER: u16 = 2;
/// Set in the rank of an option that is left to another thread until the end of the pass.
const PUT_OFF: u64 = 1 << 62;

pub struct Walker<'a> {
    pub layout: Layout,
    pub cache: Cache<'a>,
    /// `None` if it works alone.
    pub team: Option<&'a Team>,
    pub stack: &'a mut Stack,
    /// What it has pushed out of the cache.
    pub losses: u64,
}

/// What the top frame does next.
enum Next {
    Ask(Query),
    Answer(Known),
    Again,
}

impl Walker<'_> {
    /// Works on a query, which must stay the same until it is answered or the stack is emptied.
    #[inline(always)]
    pub fn run(&mut self, root: Query, budget: &mut u32) -> Result<Option<Known>, Error> {
        while *budget > 0 {
            *budget -= 1;
            let mut answer = None;
            if let Some(team) = self.team.filter(|_| budget.is_multiple_of(STEPS_BETWEEN_LOOKS)) {
                if team.is_stopped.load(Relaxed) {
                    break;
                }
                answer = self.catch_up();
            }
            if answer.is_none() {
                let is_new = self.stack.frames().is_empty();
                answer = match if is_new { Next::Ask(root) } else { self.advance()? } {
                    Next::Ask(query) => self.open(query),
                    Next::Answer(answer) => Some(self.close(answer)),
                    Next::Again => None,
                };
            }
            match answer {
                Some(_) if self.stack.frames().is_empty() => return Ok(answer),
                Some(answer) => self.stack.top().absorb(answer),
                None => {}
            }
        }
        Ok(None)
    }

    /// The answer if the cache has it, and else the values that it excludes.
    #[inline(always)]
    fn recall(&self, query: Query) -> Result<Known, u64> {
        let [nimber] = self.cache.nimbers(&[query.key]);
        let excluded = self.cache.excluded(&[query.key])[0].as_set();
        if nimber.is_some() | query.asked.is_among(excluded) { Ok(nimber) } else { Err(excluded) }
    }

    /// Answers by the options that are known already, or else pushes a frame.
    #[inline(always)]
    fn open(&mut self, query: Query) -> Option<Known> {
        let mut excluded = match self.recall(query) {
            Ok(answer) => return Some(answer),
            Err(excluded) => excluded,
        };
        let (siblings, room) = self.stack.options_and_room();
        let (mut moves, mut count) = (Moves::of(&self.layout, query.cells), 0);
        while !moves.is_empty() {
            room[count].fill(self.layout, query.cells, &mut moves);
            excluded |= room[count].look_up(self.cache);
            if query.asked.is_among(excluded) {
                // If one move refutes another, the two in the other order show the converse.
                let replies = room[count].moves_to(query.asked);
                for options in siblings {
                    options.refute(replies);
                }
                self.losses += self.cache.keep(query.key, Known::NONE, excluded);
                return Some(Known::NONE);
            }
            count += 1;
        }
        for options in &mut room[..count] {
            options.appraise(self.layout, self.cache, query.cells);
        }
        self.stack.push(query, excluded, count);
        let mut top = self.stack.top();
        top.seek(first_sought(query.asked).unwrap_or(top.frame.least_not_excluded()));
        if let Some(team) = self.team {
            team.set_busy(query, true);
        }
        None
    }

    /// Goes on with the top frame's option, or takes the next.
    #[inline(always)]
    fn advance(&mut self) -> Result<Next, Error> {
        let mut top = self.stack.top();
        if top.frame.query.asked.is_among(top.frame.excluded) {
            return Ok(Next::Answer(Known::NONE));
        }
        let sought = Asked::whether(top.frame.sought);
        if top.frame.option.cells == 0 {
            let Some(rank) = top.least_rank().filter(|_| !sought.is_among(top.frame.excluded))
            else {
                return self.end_pass();
            };
            let index = index_in_rank(rank);
            let (options, lane) = (&mut top.options[index / LANES], index % LANES);
            let (cells, sum, key) = options.unsolved(&self.layout, lane);
            let query = key.map(|key| Query { cells, key, asked: sought.beside(sum) });
            if let (Some(team), Some(query)) = (self.team, query)
                && top.frame.tries >= TRIES_TOGETHER
                && rank & PUT_OFF == 0
                && team.is_busy(query)
            {
                options.ranks[lane] |= PUT_OFF;
                return Ok(Next::Again);
            }
            options.ranks[lane] = REFUTED;
            (top.frame.option, top.frame.current) = (Remainder::new(cells, sum), index as u16);
            top.frame.tries += 1;
            if let Some(query) = query {
                return Ok(Next::Ask(query));
            }
        }
        let query = top.frame.option.next_query(&self.layout, self.cache, sought);
        if query.is_none() {
            top.note_solved();
        }
        Ok(query.map_or(Next::Again, Next::Ask))
    }

    /// Answers the top frame if every option was refuted for its least open value, or seeks that.
    #[inline(always)]
    fn end_pass(&mut self) -> Result<Next, Error> {
        let mut top = self.stack.top();
        let least = top.frame.least_not_excluded();
        if least == LIMIT {
            Err(Error::NimberTooLarge)
        } else if least == top.frame.sought || first_sought(top.frame.query.asked) == Some(least) {
            Ok(Next::Answer(Known::new(least)))
        } else {
            top.seek(least);
            Ok(Next::Again)
        }
    }

    /// Pops the top frame, and keeps its answer.
    #[inline(always)]
    fn close(&mut self, answer: Known) -> Known {
        let frame = self.stack.top().frame;
        self.losses += self.cache.keep(frame.query.key, answer, frame.excluded);
        self.drop_frames_from(self.stack.frames().len() - 1);
        answer
    }

    /// If another thread has answered a frame, drops it and those above, and returns the answer.
    #[inline(always)]
    fn catch_up(&mut self) -> Option<Known> {
        for depth in 0..self.stack.frames().len() {
            if let Ok(answer) = self.recall(self.stack.frames()[depth].query) {
                self.drop_frames_from(depth);
                return Some(answer);
            }
        }
        None
    }

    #[inline(always)]
    fn drop_frames_from(&mut self, depth: usize) {
        if let Some(team) = self.team {
            for frame in &self.stack.frames()[depth..] {
                team.set_busy(frame.query, false);
            }
        }
        self.stack.truncate(depth);
    }
}

/// The value that a frame seeks before the smaller ones.
#[inline(always)]
fn first_sought(asked: Asked) -> Option<u64> {
    asked.value().filter(|&value| value < RARE_VALUE)
}
