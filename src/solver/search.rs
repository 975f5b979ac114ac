//! Depth-first search on an explicit stack.
//!
//! A frame answers one question about one part: "is its value `k`?", or "what is its value?".
//! The first looks for an option of value `k`, which settles it as no. Failing that, it looks for
//! an option of each smaller value. The second marks every option and takes the mex, or, in a game
//! that prunes, asks the first question of 0, 1, 2 and so on.

use super::cache::Cache;
use super::knowledge::{Knowledge, LARGEST, SMALL, bit, small};
use super::stack::Stack;
use super::tally::{Tally, Unsolved, may_split};
use crate::memory::pack::{self, Pack};
use crate::{Convention, Error, Game};

/// `Frame::sought` while all options are marked; as a question it means "exactly".
const EVERY_VALUE: u8 = SMALL;
/// `Frame::sought` while a pruning game's options are listed.
const LISTING: u8 = SMALL + 1;
/// Set in a stored frame's `asked` if its tally is stored too.
const HAS_TALLY: u8 = 0x80;

/// Evictions from a full cache, beyond 16 an entry, after which a search is going in circles.
pub(super) const HOPELESS_EVICTIONS: u32 = 1 << 24;

type Stored<P, M> = (P, Option<M>, u8, u8, u16, u32);
pub(super) type FrameOf<G> = Frame<<G as Game>::Position, <G as Game>::Move>;

/// Under a frame, on the stack, lie its notes: the list of moves, or a bit for each value seen.
pub(super) struct Frame<P, M> {
    pub position: P,
    pub mv: Option<M>,
    pub asked: u8,
    sought: u8,
    pub ruled_out: u16,
    pub notes: usize,
    /// The bytes of the list that this pass has been through.
    pub listed: usize,
    /// Of the option that `mv` leads to.
    pub tally: Tally,
    /// Whether that option still has parts to solve.
    unfinished: bool,
}

impl<P: Pack, M: Pack> Frame<P, M> {
    pub const fn bytes(prunes: bool) -> usize {
        pack::size::<Stored<P, M>>() + if prunes { size_of::<u32>() } else { 0 }
    }

    /// `asked` is a small value, or [`SMALL`] for the exact one.
    #[inline(always)]
    pub fn new(unsolved: Unsolved<P>, asked: u8, prunes: bool) -> Self {
        Self {
            position: unsolved.part,
            mv: None,
            asked,
            sought: if prunes { LISTING } else { asked },
            ruled_out: unsolved.ruled_out,
            notes: 0,
            listed: 0,
            tally: Tally::empty(),
            unfinished: false,
        }
    }

    #[inline(always)]
    fn push(&self, stack: &mut Stack<'_>, prunes: bool) -> Result<(), Error> {
        if M::unpack(self.mv.ok_or(Error::LossyPacking)?.pack()) != self.mv {
            return Err(Error::LossyPacking);
        }
        let has_tally = self.tally.sum != 0 || !self.tally.awaits_last();
        if has_tally {
            stack.push(self.tally)?;
        }
        if prunes {
            stack.push(self.listed as u32)?;
        }
        let asked = if has_tally { self.asked | HAS_TALLY } else { self.asked };
        stack.push::<Stored<P, M>>((self.position, self.mv, asked, self.sought, self.ruled_out, self.notes as u32))
    }

    #[inline(always)]
    fn pop<G: Game<Position = P, Move = M>>(stack: &mut Stack<'_>, game: &G) -> Result<Self, Error> {
        let (position, mv, asked, sought, ruled_out, notes) = stack.pop::<Stored<P, M>>()?;
        let listed = if G::PRUNE { stack.pop::<u32>()? as usize } else { 0 };
        let has_tally = asked & HAS_TALLY != 0 && may_split(game, || Some(game.play(position, mv?)));
        let tally = if has_tally { stack.pop()? } else { Tally::empty() };
        Ok(Self {
            position,
            mv,
            asked: asked & !HAS_TALLY,
            sought,
            ruled_out,
            notes: notes as usize,
            listed,
            tally,
            unfinished: false,
        })
    }

    /// The least value not ruled out; [`SMALL`] if there is no small one.
    #[inline(always)]
    fn least(&self) -> u8 {
        let mut value = 0;
        while self.ruled_out & bit(value) != 0 {
            value += 1;
        }
        value
    }
}

pub(super) struct Search<'a, G: Game> {
    pub game: &'a G,
    pub convention: Convention,
    pub stack: Stack<'a>,
    pub cache: Cache<'a, G>,
    pub evictions: &'a mut u32,
    /// The evictions, beyond 16 an entry, after which it gives up.
    pub patience: u32,
}

impl<G: Game> Search<'_, G> {
    /// Works on the top frame and those under it until the bottom one has its answer, or the budget is spent.
    #[inline(always)]
    pub fn run(&mut self, frame: &mut FrameOf<G>, budget: &mut u32) -> Result<Option<Knowledge>, Error> {
        while *budget > 0 {
            if self.cache.must_double() {
                *budget = self.cache.double(*budget);
                continue;
            }
            *budget -= 1;
            let Some(knowledge) = self.advance(frame)? else { continue };
            if self.cache.put(frame.position, knowledge) {
                *self.evictions = self.evictions.saturating_add(1);
                if self.evictions.saturating_sub(self.patience) / 16 > self.cache.extent.entries as u32 {
                    return Err(Error::OutOfMemory);
                }
            }
            self.stack.len -= frame.notes;
            if self.stack.len == 0 {
                return Ok(Some(knowledge));
            }
            *frame = Frame::pop(&mut self.stack, self.game)?;
            if let Knowledge::Exactly(value) = knowledge {
                frame.tally.count(value);
                frame.unfinished = !frame.tally.awaits_last();
                if !frame.unfinished {
                    self.note_option(frame)?;
                }
            }
        }
        Ok(None)
    }

    /// Looks at one option, and enters one of its parts if need be. Returns the frame's answer once there is one.
    #[inline(always)]
    fn advance(&mut self, frame: &mut FrameOf<G>) -> Result<Option<Knowledge>, Error> {
        if frame.ruled_out & bit(frame.asked) != 0 {
            return Ok(Some(Knowledge::NoneOf(frame.ruled_out)));
        }
        if frame.sought < SMALL && frame.ruled_out & bit(frame.sought) != 0 {
            return Ok(self.seek_least(frame));
        }
        if Self::HAS_BATCHES && frame.sought == LISTING && self.convention == Convention::Normal {
            let goes_on = self.list_batch(frame)?;
            return if goes_on { Ok(None) } else { self.end_pass(frame) };
        }
        let is_from_list = G::PRUNE && frame.sought < SMALL;
        let is_resumed = core::mem::take(&mut frame.unfinished)
            && may_split(self.game, || Some(self.game.play(frame.position, frame.mv?)));
        if !is_resumed {
            frame.tally = Tally::empty();
            frame.mv =
                if is_from_list { self.next_listed(frame) } else { self.game.next_move(frame.position, frame.mv) };
        }
        let Some(mv) = frame.mv else { return self.end_pass(frame) };

        let shortcut = if Self::HAS_BATCHES && is_from_list && !is_resumed { self.take_shortcut(frame) } else { None };
        let unsolved = match shortcut {
            Some(unsolved) => unsolved,
            None => {
                frame.tally.survey(self.game, self.convention, &mut self.cache, self.game.play(frame.position, mv))?
            }
        };
        let Some(unsolved) = unsolved else {
            self.note_option(frame)?;
            return Ok(None);
        };
        if G::PRUNE && frame.sought == LISTING {
            self.list(frame, unsolved.cost.saturating_add(self.game.move_cost(frame.position, mv)), mv)?;
            return Ok(None);
        }
        let one_question = frame.sought < SMALL && frame.tally.awaits_last();
        let asked = if one_question { small(frame.tally.sum ^ u64::from(frame.sought)) } else { SMALL };
        if unsolved.ruled_out & bit(asked) == 0 {
            let whole_frames = self.stack.len;
            frame.push(&mut self.stack, G::PRUNE).inspect_err(|_| self.stack.len = whole_frames)?;
            *frame = Frame::new(unsolved, asked, G::PRUNE);
        }
        Ok(None)
    }

    /// The current option's value is in the tally.
    #[inline(always)]
    fn note_option(&mut self, frame: &mut FrameOf<G>) -> Result<(), Error> {
        let value = frame.tally.sum;
        frame.ruled_out |= bit(small(value));
        if frame.sought == EVERY_VALUE && (SMALL.into()..=LARGEST.into()).contains(&value) {
            let offset = value as usize - usize::from(SMALL);
            while frame.notes <= offset / 8 {
                self.stack.push(0u8)?;
                frame.notes += 1;
            }
            if let Some(byte) = self.stack.top(frame.notes).get_mut(offset / 8) {
                *byte |= 1 << (offset % 8);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn end_pass(&mut self, frame: &mut FrameOf<G>) -> Result<Option<Knowledge>, Error> {
        let least = frame.least();
        if G::PRUNE && frame.sought == LISTING {
            if frame.asked == SMALL {
                return Ok(self.seek_least(frame));
            }
            // Each value below the one asked about needs an option of its own.
            let needed = (!frame.ruled_out & (bit(frame.asked) - 1)).count_ones() as usize;
            if needed * Self::LISTED > frame.notes {
                frame.ruled_out |= bit(frame.asked);
            }
            frame.sought = frame.asked;
            return Ok(None);
        }
        if frame.sought != EVERY_VALUE && frame.sought != least {
            return Ok(self.seek_least(frame));
        }
        // A canonical form that drops `* + *` may have no move left, which in misère play is a win.
        if self.convention == Convention::Misere && self.game.next_move(frame.position, None).is_none() {
            return Ok(Some(Knowledge::WON));
        }
        let mut mex = u32::from(least);
        if least == SMALL {
            for &byte in self.stack.top(frame.notes).iter() {
                let mut seen = byte;
                while seen & 1 == 1 {
                    (mex, seen) = (mex + 1, seen >> 1);
                }
                if byte != u8::MAX {
                    break;
                }
            }
        }
        if mex > LARGEST.into() { Err(Error::NimberTooLarge) } else { Ok(Some(Knowledge::Exactly(mex.into()))) }
    }

    /// Starts a pass in search of the least value that is not ruled out.
    #[inline(always)]
    fn seek_least(&mut self, frame: &mut FrameOf<G>) -> Option<Knowledge> {
        (frame.sought, frame.mv, frame.listed) = (frame.least(), None, 0);
        if frame.sought == EVERY_VALUE {
            self.stack.len -= core::mem::take(&mut frame.notes);
            return None;
        }
        // The first pass found no option of the value that was asked about.
        (frame.sought == frame.asked).then_some(Knowledge::Exactly(frame.asked.into()))
    }

    /// Tells a cycle from a stack that is merely too short, by unwinding a frame a step, in search of
    /// one with the top's position. Returns the error once it is known.
    #[cold]
    pub fn diagnose(&mut self, top: &mut FrameOf<G>, budget: &mut u32) -> Option<Error> {
        while *budget > 0 {
            *budget -= 1;
            let was_free = self.stack.free();
            self.stack.len = self.stack.len.wrapping_sub(top.notes);
            let Ok(frame) = FrameOf::<G>::pop(&mut self.stack, self.game) else { return Some(Error::StackFull) };
            if frame.position == top.position {
                return Some(Error::Cycle);
            }
            top.notes = frame.notes;
            // The top may be a branch off the cycle, so another frame takes its place each time the
            // free bytes pass a power of two (Brent's method).
            if self.stack.free() ^ was_free > was_free {
                top.position = frame.position;
            }
        }
        None
    }
}
