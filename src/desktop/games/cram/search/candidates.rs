//! Looks for the moves to a nimber.
//!
//! They are tried in an order that only the board decides. So the move that is given does not
//! depend on what the cache holds, nor on the threads that filled it.

use super::evaluator::Evaluator;
use super::value::Asked;
use crate::games::cram::{Board, Cram, Domino};
use crate::{Error, Game};
use bytemuck::{Pod, Zeroable};

pub struct Goal<'a> {
    pub cram: &'a Cram,
    pub board: Board,
    pub target: u64,
    /// All are given in the order of [`Game::next_move`]; of one, the cheapest to prove.
    pub wants_all: bool,
}

impl Goal<'_> {
    /// How hard the move is to prove, by the costs that the rules give.
    fn cost(&self, domino: Domino) -> u32 {
        let (cram, option) = (self.cram, self.cram.play(self.board, domino));
        let (piece, rest) = cram.split(option).unwrap_or((option, Board(0)));
        let unknown = [piece, rest].into_iter().filter(|&part| cram.known_nimber(part).is_none());
        match unknown.map(|part| cram.part_cost(cram.search_key(part))).sum() {
            0 => 0,
            cost => cost + cram.move_cost(Board(cram.0.trimmed(self.board.0)), domino),
        }
    }

    /// The move of the least rank above this one. A rank is a cost above a move's number from 1.
    fn next_after(&self, rank: u64) -> Option<(u64, Domino)> {
        let ranked = self.cram.moves(self.board).zip(1..).map(|(domino, number)| {
            let cost = if self.wants_all { 0 } else { self.cost(domino) };
            (u64::from(cost) << 8 | number, domino)
        });
        ranked.filter(|&(next, _)| next > rank).min_by_key(|&(next, _)| next)
    }

    /// The first move that leaves the same shape.
    fn first_like(&self, domino: Domino) -> Domino {
        let shape = |domino| self.cram.search_key(self.cram.play(self.board, domino));
        let found = shape(domino);
        self.cram.moves(self.board).find(|&other| shape(other) == found).unwrap_or(domino)
    }
}

/// How far the search among the moves has come. All zeros is the start.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Candidates {
    /// The rank of the last move that was taken up.
    rank: u64,
    /// 1 while the evaluator works on that move's option.
    is_evaluating: u64,
}

impl Candidates {
    /// The next move that meets the goal, if there is one. `None` if the budget is spent.
    ///
    /// At the start, the evaluator must hold the board itself.
    pub fn seek(
        &mut self,
        goal: &Goal<'_>,
        evaluator: &mut Evaluator<'_>,
        budget: &mut u32,
    ) -> Result<Option<Option<Domino>>, Error> {
        if self.rank == 0 {
            let Some(own) = evaluator.recall(budget) else { return Ok(None) };
            // No option has the board's own nimber.
            if own.get() == Some(goal.target) {
                return Ok(Some(None));
            }
        }
        while *budget > 0 {
            if self.is_evaluating == 0 {
                let Some((rank, domino)) = goal.next_after(self.rank) else {
                    return Ok(Some(None));
                };
                evaluator.start(goal.cram, goal.cram.play(goal.board, domino));
                (self.rank, self.is_evaluating) = (rank, 1);
                *budget = budget.saturating_sub(goal.board.0.count_ones());
            } else if let Some(known) = evaluator.step(Asked::whether(goal.target), budget)? {
                self.is_evaluating = 0;
                if known.get() == Some(goal.target) {
                    let domino = goal.cram.moves(goal.board).nth(self.rank as u8 as usize - 1);
                    return Ok(Some(if goal.wants_all {
                        domino
                    } else {
                        domino.map(|domino| goal.first_like(domino))
                    }));
                }
            }
        }
        Ok(None)
    }
}
