//! A search of Cram's own.
//!
//! It asks what the typed [`Solver`](crate::Solver) asks, and is faster because it knows the game:
//! a piece has a key in a few instructions (`layout`), a word holds all that is known of it
//! (`cache`), its options are worked out side by side (`options`), and threads share the cache
//! (`team`). This file turns a question into positions for the `evaluator`.

mod cache;
mod cost;
mod evaluator;
mod grid;
mod layout;
mod options;
mod remainder;
mod stack;
mod team;
mod value;
mod walker;

use crate::answers::{Answer, Question};
use crate::desktop::position::{Step, encode};
use crate::desktop::sliced::{Slice, Sliced};
use crate::desktop::solver::engine::{Engine, unpack};
use crate::rules::games::cram::{Board, Cram, Domino};
use crate::rules::{Error, Game, Nimber, Outcome};
use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;
use core::task::Poll;
use evaluator::Evaluator;
use layout::Layout;
use value::Asked;

/// In less, the stack would leave too little for the cache.
pub(super) const LEAST_BYTES: usize = 512 << 10;

pub(super) struct CramEngine {
    cram: Cram,
    limit: usize,
    evaluator: Option<Rc<RefCell<Evaluator>>>,
    open: Option<Sliced<Answer<Step>>>,
}

impl CramEngine {
    pub const fn new(cram: Cram, limit: usize) -> Self {
        Self { cram, limit, evaluator: None, open: None }
    }
}

impl Engine for CramEngine {
    fn start(&mut self, position: &[u8], question: Question) -> Result<(), Error> {
        let (cram, board) = (self.cram, unpack(position)?);
        let evaluator = match self.evaluator.take() {
            Some(evaluator) => evaluator,
            None => Rc::new(Evaluator::new(Layout::new(&cram), self.limit)?.into()),
        };
        self.evaluator = Some(evaluator.clone());
        self.open =
            Some(Sliced::new(|slice| Task { cram, evaluator, slice }.answer(board, question)));
        Ok(())
    }

    fn step(&mut self, budget: &mut u32) -> Result<Poll<Answer<Step>>, Error> {
        self.open.as_mut().ok_or(Error::Idle)?.step(budget)
    }

    fn bytes(&self) -> usize {
        self.evaluator.as_ref().map_or(0, |evaluator| evaluator.borrow().bytes())
    }
}

struct Task {
    cram: Cram,
    evaluator: Rc<RefCell<Evaluator>>,
    slice: Rc<Slice<Answer<Step>>>,
}

impl Task {
    /// The nimber; `None` if it is only known not to be the one that is asked about.
    async fn evaluate(&self, board: Board, asked: Option<Asked>) -> Result<Option<u64>, Error> {
        let cells = self.evaluator.borrow().layout.lay_out(&self.cram, board);
        self.evaluator.borrow_mut().start(cells);
        Ok(self.slice.run(|budget| self.evaluator.borrow_mut().step(asked, budget)).await?.get())
    }

    /// The question must be about normal play.
    async fn answer(self, board: Board, question: Question) -> Result<Answer<Step>, Error> {
        let target = question.target().get();
        let is_target = Some(Asked::whether(target));
        match question {
            Question::Nimber => {
                let nimber = self.evaluate(board, Some(Asked::EXACTLY)).await?;
                return Ok(Answer::Nimber(Nimber::new(nimber.ok_or(Error::NimberTooLarge)?)));
            }
            Question::Outcome(_) => {
                let is_lost = self.evaluate(board, is_target).await? == Some(0);
                return Ok(Answer::Outcome(if is_lost { Outcome::P } else { Outcome::N }));
            }
            // No option has the board's own nimber.
            _ if self.evaluate(board, None).await? == Some(target) => {
                return Ok(Answer::Move(None));
            }
            _ => {}
        }
        // Only the board decides the order, so the move that is given does not depend on what the
        // cache holds, nor on the threads that filled it.
        let mut moves = Vec::new();
        for domino in self.cram.moves(board) {
            moves.push((
                if question.wants_every_move() { 0 } else { self.cost(board, domino) },
                domino,
            ));
            self.slice.spend(1).await;
        }
        moves.sort_by_key(|&(cost, _)| cost);
        for (_, domino) in moves {
            if self.evaluate(self.cram.play(board, domino), is_target).await? == Some(target) {
                let answer = Answer::Move(Some(encode(domino)));
                if !question.wants_every_move() {
                    return Ok(answer);
                }
                self.slice.give(answer).await;
            }
        }
        Ok(Answer::Move(None))
    }

    /// How hard a move is to prove, by the costs that the rules give.
    fn cost(&self, board: Board, domino: Domino) -> u32 {
        let (cram, option) = (self.cram, self.cram.play(board, domino));
        let (piece, rest) = cram.split(option).unwrap_or((option, Board(0)));
        let unknown = [piece, rest].into_iter().filter(|&part| cram.known_nimber(part).is_none());
        match unknown.map(|part| cram.part_cost(cram.canonical(part))).sum() {
            0 => 0,
            cost => cost + cram.move_cost(board, domino),
        }
    }
}
