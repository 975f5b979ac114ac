//! One open position of the search, and its form on the stack.
//!
//! The top frame is kept apart. Each frame under it lies on the stack like this, from the bottom:
//!
//! ```text
//! | list or marks | tally, if its option has split | `tried_bytes`, if it prunes | the rest |
//! ```
//!
//! The top frame's list or marks are the last bytes on the stack, where they can grow.

use super::bounds::{Asked, Small, SmallSet};
use super::stack::Stack;
use super::tally::{Tally, Unsolved, may_split};
use crate::rules::memory::pack::{self, Pack};
use crate::rules::{Error, Game};

/// What one walk through a position's options is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// Finding an option of this value.
    Seeking(Small),
    /// Marking the value of every option, to take the mex.
    Marking,
    /// Listing the unsolved options, with which a game that prunes begins.
    Listing,
}

impl Pass {
    /// The first pass that works on a question.
    #[inline]
    pub fn answering(asked: Asked) -> Self {
        match asked {
            Asked::Whether(value) => Self::Seeking(value),
            Asked::Exactly => Self::Marking,
        }
    }

    /// What it needs to know of each option.
    #[inline]
    fn asks(self) -> Asked {
        if let Self::Seeking(value) = self { Asked::Whether(value) } else { Asked::Exactly }
    }
}

/// The position, the move, `asked` with [`HAS_TALLY`], the pass, `ruled_out` and `own_bytes`.
type Stored<P, M> = (P, Option<M>, u8, u8, SmallSet, u32);
/// A bit that no [`Asked::code`] has. It is set if the frame's tally is stored too.
const HAS_TALLY: u8 = 0x80;

pub(super) type FrameOf<G> = Frame<<G as Game>::Position, <G as Game>::Move>;

#[derive(Debug, PartialEq)]
pub(super) struct Frame<P, M> {
    pub position: P,
    /// The move that the pass has come to.
    pub mv: Option<M>,
    pub asked: Asked,
    pub pass: Pass,
    /// Values that the position is known not to have, mostly because an option has them.
    pub ruled_out: SmallSet,
    /// The length of the list of unsolved options. Marking drops the list.
    pub list_bytes: usize,
    /// How much of the list this pass has been through.
    pub tried_bytes: usize,
    /// The length of the marks: a bit for each value that an option has and that is not small.
    pub mark_bytes: usize,
    /// Of the option that `mv` leads to.
    pub tally: Tally,
    /// Whether that option still has parts to solve.
    pub unfinished: bool,
}

impl<P: Pack, M: Pack> Frame<P, M> {
    /// On the stack, without a list, marks or a tally.
    pub const fn bytes(prunes: bool) -> usize {
        pack::size::<Stored<P, M>>() + if prunes { size_of::<u32>() } else { 0 }
    }

    #[inline]
    pub fn new(unsolved: Unsolved<P>, asked: Asked, prunes: bool) -> Self {
        Self {
            position: unsolved.part,
            mv: None,
            asked,
            pass: if prunes { Pass::Listing } else { Pass::answering(asked) },
            ruled_out: unsolved.ruled_out,
            list_bytes: 0,
            tried_bytes: 0,
            mark_bytes: 0,
            tally: Tally::empty(),
            unfinished: false,
        }
    }

    /// The length of its list or its marks. It never has both.
    #[inline]
    pub fn own_bytes(&self, prunes: bool) -> usize {
        debug_assert!(self.list_bytes == 0 || self.mark_bytes == 0);
        self.mark_bytes + if prunes { self.list_bytes } else { 0 }
    }

    // Inlined, like `pop`, so that the top frame can stay in registers.
    #[inline(always)]
    pub fn push(&self, stack: &mut Stack<'_>, prunes: bool) -> Result<(), Error> {
        debug_assert!(self.pass != Pass::Listing, "listing enters no option");
        if M::unpack(self.mv.ok_or(Error::LossyPacking)?.pack()) != self.mv {
            return Err(Error::LossyPacking);
        }
        let has_tally = self.tally.sum != 0 || !self.tally.awaits_last();
        if has_tally {
            stack.push(self.tally)?;
        }
        if prunes {
            stack.push(self.tried_bytes as u32)?;
        }
        let asked = self.asked.code() | if has_tally { HAS_TALLY } else { 0 };
        let (pass, own_bytes) = (self.pass.asks().code(), self.own_bytes(prunes) as u32);
        stack.push::<Stored<P, M>>((self.position, self.mv, asked, pass, self.ruled_out, own_bytes))
    }

    /// The frame that ends at `end` in a game that does not prune, if it has no tally and is in its
    /// first pass for this question.
    #[inline(always)]
    pub fn plain_below(stack: &Stack<'_>, end: usize, asked: Asked) -> Option<Self> {
        let (position, mv, stored_asked, pass, ruled_out, mark_bytes) =
            stack.get::<Stored<P, M>>(end.checked_sub(Self::bytes(false))?).ok()?;
        let new = Self::new(Unsolved::alone(position, ruled_out), asked, false);
        (stored_asked == asked.code() && pass == asked.code()).then_some(Self {
            mv,
            mark_bytes: mark_bytes as usize,
            ..new
        })
    }

    #[inline(always)]
    pub fn pop<G: Game<Position = P, Move = M>>(
        stack: &mut Stack<'_>,
        game: &G,
    ) -> Result<Self, Error> {
        let (position, mv, asked, pass, ruled_out, own_bytes) = stack.pop::<Stored<P, M>>()?;
        let tried_bytes = if G::PRUNE { stack.pop::<u32>()? as usize } else { 0 };
        let has_tally =
            asked & HAS_TALLY != 0 && may_split(game, || Some(game.play(position, mv?)));
        let tally = if has_tally { stack.pop()? } else { Tally::empty() };
        let (pass, own_bytes) = (Pass::answering(Asked::about(pass.into())), own_bytes as usize);
        let has_list = G::PRUNE && pass != Pass::Marking;
        Ok(Self {
            position,
            mv,
            asked: Asked::about((asked & !HAS_TALLY).into()),
            pass,
            ruled_out,
            list_bytes: if has_list { own_bytes } else { 0 },
            tried_bytes,
            mark_bytes: if has_list { 0 } else { own_bytes },
            tally,
            unfinished: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::games::node_kayles::{Graph, NodeKayles};

    fn frame(asked: Asked, pass: Pass) -> Frame<u64, u8> {
        let new = Frame::new(Unsolved::alone(0b111, SmallSet::of(3)), asked, true);
        Frame { mv: Some(1), pass, ..new }
    }

    #[test]
    fn frames_come_back_as_they_were_pushed() {
        let seeking = frame(Asked::about(14), Pass::Seeking(Small::V2));
        let mut frames = [
            Frame { list_bytes: 70, tried_bytes: 15, ..seeking },
            Frame { mark_bytes: 3, ..frame(Asked::Exactly, Pass::Marking) },
            frame(Asked::Exactly, Pass::Seeking(Small::V14)),
        ];
        frames[2].tally.count(1 << 40);
        let mut stack = Stack { bytes: &mut [0xFF; 100], len: 0 };
        frames.iter().for_each(|frame| frame.push(&mut stack, true).unwrap());
        assert_eq!(stack.len, 3 * Frame::<u64, u8>::bytes(true) + pack::size::<Tally>());
        for frame in frames.into_iter().rev() {
            assert_eq!(Frame::pop(&mut stack, &NodeKayles::new(&Graph::new())), Ok(frame));
        }
        assert_eq!(stack.len, 0);
    }

    #[test]
    fn a_frame_takes_exactly_its_stated_size() {
        let (frame, mut bytes) = (frame(Asked::Exactly, Pass::Marking), [0; 100]);
        for prunes in [false, true] {
            let size = Frame::<u64, u8>::bytes(prunes);
            let mut push =
                |size| frame.push(&mut Stack { bytes: &mut bytes[..size], len: 0 }, prunes);
            assert_eq!([push(size), push(size - 1)], [Ok(()), Err(Error::StackFull)]);
        }
    }
}
