//! One thread's open pieces, and their options.

use super::options::{LANES, Options, REFUTED};
use super::remainder::Remainder;
use super::value::{Known, Query};
use bytemuck::Zeroable;
use core::ops::Range;

/// Each frame's piece has at least two cells fewer than the last.
const MOST_FRAMES: usize = 32;
/// A piece has fewer dominoes each way than cells, and a batch takes 4 each way. So two frames need
/// up to 16 batches each, the next two 15, and so on.
const MOST_BATCHES: usize = 16 * 17;

/// A piece whose options are being tried.
#[derive(Clone, Copy, Zeroable)]
pub struct Frame {
    pub query: Query,
    /// A bit for each value that the piece's nimber is known not to be.
    pub excluded: u64,
    /// The value that this pass over the options seeks.
    pub sought: u64,
    /// What is left of the option that is being tried; no cells between two options.
    pub option: Remainder,
    /// That option's index.
    pub current: u16,
    /// The options that this pass has tried.
    pub tries: u16,
    /// Where its options lie on the stack.
    batches: [u16; 2],
}

impl Frame {
    #[inline]
    fn batches(&self) -> Range<usize> {
        self.batches[0].into()..self.batches[1].into()
    }

    #[inline]
    pub fn least_not_excluded(&self) -> u64 {
        self.excluded.trailing_ones().into()
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Stack {
    batches: [Options; MOST_BATCHES],
    frames: [Frame; MOST_FRAMES],
    depth: usize,
}

impl Stack {
    #[inline]
    pub fn frames(&self) -> &[Frame] {
        &self.frames[..self.depth]
    }

    #[inline]
    pub fn truncate(&mut self, depth: usize) {
        self.depth = depth;
    }

    /// There must be a frame.
    #[inline]
    pub fn top(&mut self) -> Top<'_> {
        let frame = &mut self.frames[self.depth - 1];
        Top { options: &mut self.batches[frame.batches()], frame }
    }

    /// The top frame's options, if there is one, and the room for the next frame's.
    #[inline]
    pub fn options_and_room(&mut self) -> (&mut [Options], &mut [Options]) {
        let used = self.frames().last().map_or(0..0, Frame::batches);
        let (below, room) = self.batches.split_at_mut(used.end);
        (&mut below[used], room)
    }

    /// Adds a frame whose options are the first `count` batches of the room.
    #[inline]
    pub fn push(&mut self, query: Query, excluded: u64, count: usize) {
        let start = self.frames().last().map_or(0, |frame| frame.batches[1]);
        let batches = [start, start + count as u16];
        self.frames[self.depth] = Frame { query, excluded, batches, ..Frame::zeroed() };
        self.depth += 1;
    }
}

pub struct Top<'a> {
    pub frame: &'a mut Frame,
    pub options: &'a mut [Options],
}

impl Top<'_> {
    /// Starts a pass over the options.
    #[inline(always)]
    pub fn seek(&mut self, value: u64) {
        (self.frame.sought, self.frame.tries) = (value, 0);
        for (batch, options) in self.options.iter_mut().enumerate() {
            options.rank(value, batch * LANES);
        }
    }

    /// The least rank of the options that this pass has yet to try.
    #[inline(always)]
    pub fn least_rank(&self) -> Option<u64> {
        let mut least = [REFUTED; LANES];
        for options in &*self.options {
            for (least, &rank) in least.iter_mut().zip(&options.ranks) {
                *least = rank.min(*least);
            }
        }
        Some(least.into_iter().fold(REFUTED, u64::min)).filter(|&least| least != REFUTED)
    }

    /// Takes the answer about a piece of the current option.
    #[inline(always)]
    pub fn absorb(&mut self, answer: Known) {
        let Some(nimber) = answer.get() else {
            self.frame.option.cells = 0;
            return;
        };
        self.frame.option.count(nimber);
        if self.frame.option.cells == 0 {
            self.note_solved();
        }
    }

    /// Excludes the value of the current option, all of whose pieces are added up.
    #[inline]
    pub fn note_solved(&mut self) {
        let current = usize::from(self.frame.current);
        self.frame.excluded |= 1 << self.frame.option.sum;
        self.options[current / LANES].note_solved(current % LANES);
    }
}
