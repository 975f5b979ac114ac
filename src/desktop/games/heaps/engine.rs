//! Answers about heaps from a [`Sweep`].

use super::HeapNotation;
use super::sweep::Sweep;
use crate::answers::{Answer, Question};
use crate::desktop::position::{Step, encode};
use crate::desktop::solver::engine::{Engine, unpack};
use crate::rules::games::breaking::Break;
use crate::rules::games::heaps::{Heaps, TakeAndBreak};
use crate::rules::{Error, Game, Nimber, Progress};
use alloc::rc::Rc;
use core::task::Poll;

pub(super) struct HeapEngine {
    sweep: Sweep,
    asked: Option<(Heaps<3>, Question)>,
    /// The move that was looked at last.
    last: Option<Break>,
}

impl HeapEngine {
    pub fn new(rules: Rc<HeapNotation>, limit: usize) -> Self {
        Self { sweep: Sweep::new(rules, limit), asked: None, last: None }
    }
}

impl Engine for HeapEngine {
    fn start(&mut self, position: &[u8], question: Question) -> Result<(), Error> {
        (self.asked, self.last) = (Some((unpack(position)?, question)), None);
        Ok(())
    }

    fn step(&mut self, budget: &mut u32) -> Result<Poll<Answer<Step>>, Error> {
        let (heaps, question) = self.asked.ok_or(Error::Idle)?;
        // The first place has the largest heap.
        if self.sweep.reach(heaps.sizes()[0], budget)?.is_pending() {
            return Ok(Poll::Pending);
        }
        let (sequence, game) = (self.sweep.sequence(), TakeAndBreak::new(self.sweep.rules()));
        let nimber_of = |heaps: Heaps<3>| {
            heaps
                .sizes()
                .iter()
                .try_fold(Nimber::ZERO, |sum, &size| Some(sum ^ sequence.get(size)?))
        };
        let (nimber, target) = (nimber_of(heaps).ok_or(Error::InvalidPosition)?, question.target());
        match question {
            Question::Nimber => return Ok(Poll::Ready(Answer::Nimber(nimber))),
            Question::Outcome(_) => return Ok(Poll::Ready(Answer::Outcome(nimber.outcome()))),
            _ if nimber == target => return Ok(Poll::Ready(Answer::Move(None))),
            _ => {}
        }
        while *budget > 0 {
            *budget -= 1;
            let known = (|size| sequence.get(size), sequence.period);
            self.last = game.next_change(heaps.sizes(), self.last, nimber ^ target, known);
            if self.last.is_none_or(|mv: Break| nimber_of(game.play(heaps, mv)) == Some(target)) {
                return Ok(Poll::Ready(Answer::Move(self.last.map(encode))));
            }
        }
        Ok(Poll::Pending)
    }

    fn bytes(&self) -> usize {
        self.sweep.bytes()
    }

    fn progress(&self) -> Option<Progress> {
        self.sweep.progress
    }
}
