//! Depth-first search on an explicit stack.
//!
//! A frame answers one question about one part: "is its value `k`?", or "what is its value?". It
//! keeps the set of values that are ruled out. A value is ruled out if an option has it, and the
//! least value that no option has is the nimber.
//!
//! - "Is it `k`?" seeks an option of value `k`, which settles it as no. Failing that, it seeks an
//!   option of each smaller value. The first that is missing, or else `k`, is the nimber.
//! - "What is it?" marks every option and takes the mex. In a game that prunes it first seeks 0, 1,
//!   2 and so on, while those are small.
//!
//! So "is it 2?" of a position with options 0, 3 and 0 finds no 2, finds a 0 and finds no 1: the
//! nimber is 1. No pass needed to know that the second option is 3.
//!
//! `#[inline(always)]` here and in the files that this one calls keeps the whole loop inside
//! `simd::accelerated`, and the top frame in registers.

use super::bounds::{Asked, LARGEST, NimberBounds, Small, SmallSet};
use super::cache::Cache;
use super::fast_loop::Stop;
use super::frame::{Frame, FrameOf, Pass};
use super::stack::Stack;
use super::tally::{Tally, may_split};
use crate::rules::{Convention, Error, Game};

/// Evictions from a full cache, beyond 16 an entry, after which a search is going in circles.
pub(super) const HOPELESS_EVICTIONS: u32 = 1 << 24;

pub(super) struct Search<'a, G: Game> {
    pub game: &'a G,
    pub convention: Convention,
    pub stack: Stack<'a>,
    pub peak_stack: &'a mut usize,
    pub cache: Cache<'a, G>,
    pub evictions: &'a mut u32,
    /// The evictions, beyond 16 an entry, after which it gives up.
    pub patience: u32,
}

impl<G: Game> Search<'_, G> {
    /// Works on the top frame and those under it until the bottom one has its answer, or the budget
    /// is spent.
    #[inline(always)]
    pub fn run(
        &mut self,
        frame: &mut FrameOf<G>,
        budget: &mut u32,
    ) -> Result<Option<NimberBounds>, Error> {
        let mut may_run_fast = true;
        while *budget > 0 {
            if self.cache.must_grow() {
                *budget = self.cache.grow(*budget);
                continue;
            }
            if Self::HAS_FAST_LOOP && may_run_fast {
                // A game that splits once will soon split again.
                may_run_fast = self.run_fast(frame, budget)? != Stop::Split;
                if *budget == 0 {
                    break;
                }
            }
            *budget -= 1;
            let Some(bounds) = self.advance(frame)? else { continue };
            if self.cache.put(frame.position, bounds) {
                *self.evictions = self.evictions.saturating_add(1);
                if self.evictions.saturating_sub(self.patience) / 16
                    > self.cache.extent.entries as u32
                {
                    return Err(Error::OutOfMemory);
                }
            }
            self.note_peak();
            self.stack.len -= frame.own_bytes(G::PRUNE);
            if self.stack.len == 0 {
                return Ok(Some(bounds));
            }
            *frame = Frame::pop(&mut self.stack, self.game)?;
            // Anything less says that the option does not have the value that is sought.
            if let NimberBounds::Exactly(value) = bounds {
                frame.tally.count(value);
                frame.unfinished = !frame.tally.awaits_last();
                if !frame.unfinished {
                    self.note_option(frame)?;
                }
            }
        }
        Ok(None)
    }

    /// Looks at one option, and enters one of its parts if need be. Returns the frame's answer once
    /// there is one.
    #[inline(always)]
    fn advance(&mut self, frame: &mut FrameOf<G>) -> Result<Option<NimberBounds>, Error> {
        if frame.ruled_out.refutes(frame.asked) {
            return Ok(Some(NimberBounds::NoneOf(frame.ruled_out)));
        }
        if matches!(frame.pass, Pass::Seeking(value) if frame.ruled_out.contains(value)) {
            return Ok(self.seek_least(frame));
        }
        let is_listing = G::PRUNE && matches!(frame.pass, Pass::Listing);
        let is_from_list = G::PRUNE && matches!(frame.pass, Pass::Seeking(_));
        let is_resumed = core::mem::take(&mut frame.unfinished)
            && may_split(self.game, || Some(self.game.play(frame.position, frame.mv?)));
        if !is_resumed {
            frame.tally = Tally::empty();
            frame.mv = if is_from_list {
                self.next_listed(frame)
            } else {
                self.game.next_move(frame.position, frame.mv)
            };
        }
        let Some(mv) = frame.mv else { return self.end_pass(frame) };

        let option = self.game.play(frame.position, mv);
        let unsolved = frame.tally.survey(self.game, self.convention, &mut self.cache, option)?;
        let Some(unsolved) = unsolved else {
            self.note_option(frame)?;
            return Ok(None);
        };
        if is_listing {
            self.list(
                frame,
                unsolved.cost.saturating_add(self.game.move_cost(frame.position, mv)),
                mv,
            )?;
            return Ok(None);
        }
        // Of an option's last part, it is enough to know whether it makes up the value sought.
        let asked = match frame.pass {
            Pass::Seeking(value) if frame.tally.awaits_last() => {
                Asked::about(frame.tally.sum ^ value.get())
            }
            _ => Asked::Exactly,
        };
        if !unsolved.ruled_out.refutes(asked) {
            let whole_frames = self.stack.len;
            frame.push(&mut self.stack, G::PRUNE).inspect_err(|_| self.stack.len = whole_frames)?;
            *frame = Frame::new(unsolved, asked, G::PRUNE);
        }
        Ok(None)
    }

    /// Called wherever the stack is about to shrink.
    #[inline(always)]
    fn note_peak(&mut self) {
        if self.stack.len > *self.peak_stack {
            *self.peak_stack = self.stack.len;
        }
    }

    /// Rules out the value of the current option, which is in the tally.
    #[inline(always)]
    fn note_option(&mut self, frame: &mut FrameOf<G>) -> Result<(), Error> {
        let value = frame.tally.sum;
        frame.ruled_out.add(SmallSet::of(value));
        if matches!(frame.pass, Pass::Marking)
            && (Small::COUNT.into()..=LARGEST.into()).contains(&value)
        {
            let offset = value as usize - usize::from(Small::COUNT);
            while frame.mark_bytes <= offset / 8 {
                self.stack.push(0u8)?;
                frame.mark_bytes += 1;
            }
            if let Some(byte) = self.stack.top(frame.mark_bytes).get_mut(offset / 8) {
                *byte |= 1 << (offset % 8);
            }
        }
        Ok(())
    }

    /// After the last option: starts the next pass, or returns the frame's answer.
    #[inline(always)]
    fn end_pass(&mut self, frame: &mut FrameOf<G>) -> Result<Option<NimberBounds>, Error> {
        if G::PRUNE && matches!(frame.pass, Pass::Listing) {
            let Asked::Whether(value) = frame.asked else { return Ok(self.seek_least(frame)) };
            // Each value below the one asked about needs an option of its own.
            if frame.ruled_out.count_missing_below(value) * Self::LISTED > frame.list_bytes {
                frame.ruled_out.add(SmallSet::of(value.get()));
            }
            frame.pass = Pass::Seeking(value);
            return Ok(None);
        }
        let least = frame.ruled_out.least_missing();
        if matches!(frame.pass, Pass::Seeking(value) if least != Some(value)) {
            return Ok(self.seek_least(frame));
        }
        // A canonical form that drops `* + *` may have no move left: in misère play, a win.
        if self.convention == Convention::Misere
            && self.game.next_move(frame.position, None).is_none()
        {
            return Ok(Some(NimberBounds::WON));
        }
        let mex = match least {
            Some(value) => value as u32,
            None => least_unmarked(self.stack.top(frame.mark_bytes)),
        };
        if mex > LARGEST.into() {
            Err(Error::NimberTooLarge)
        } else {
            Ok(Some(NimberBounds::Exactly(mex.into())))
        }
    }

    /// Starts a pass in search of the least value that is not ruled out.
    #[inline(always)]
    fn seek_least(&mut self, frame: &mut FrameOf<G>) -> Option<NimberBounds> {
        (frame.mv, frame.tried_bytes) = (None, 0);
        let Some(least) = frame.ruled_out.least_missing() else {
            if G::PRUNE {
                self.note_peak();
                self.stack.len -= core::mem::take(&mut frame.list_bytes);
            }
            frame.pass = Pass::Marking;
            return None;
        };
        frame.pass = Pass::Seeking(least);
        // The first pass found no option of the value that was asked about.
        (frame.asked == Asked::Whether(least)).then_some(NimberBounds::Exactly(least.get()))
    }

    /// Tells a cycle from a stack that is merely too short, by unwinding a frame a step, in search
    /// of one with the top's position. Returns the error once it is known.
    #[cold]
    pub fn diagnose(&mut self, top: &mut FrameOf<G>, budget: &mut u32) -> Option<Error> {
        while *budget > 0 {
            *budget -= 1;
            self.note_peak();
            let was_free = self.stack.free();
            self.stack.len = self.stack.len.wrapping_sub(top.own_bytes(G::PRUNE));
            let Ok(frame) = FrameOf::<G>::pop(&mut self.stack, self.game) else {
                return Some(Error::StackFull);
            };
            if frame.position == top.position {
                return Some(Error::Cycle);
            }
            (top.list_bytes, top.mark_bytes) = (frame.list_bytes, frame.mark_bytes);
            // The top may be a branch off the cycle, so another frame takes its place each time the
            // free bytes pass a power of two (Brent's method).
            if self.stack.free() ^ was_free > was_free {
                top.position = frame.position;
            }
        }
        None
    }
}

/// The mex, where every small value is taken and `marks` has a bit for each later one.
#[inline]
pub(super) fn least_unmarked(marks: &[u8]) -> u32 {
    let mut mex = Small::COUNT.into();
    for &byte in marks {
        let mut seen = byte;
        while seen & 1 == 1 {
            (mex, seen) = (mex + 1, seen >> 1);
        }
        if byte != u8::MAX {
            break;
        }
    }
    mex
}
