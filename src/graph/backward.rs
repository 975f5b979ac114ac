//! Settles the positions that lead to a cycle, backward from those whose end is known.
//!
//! A position is won once an option is lost, and lost once all are won. Taking the nearest end
//! first makes each win the shortest. What this never reaches is drawn.

use super::nodes::{Id, Nodes};
use super::room::Limit;
use crate::rules::{Error, Remoteness};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

#[derive(Default)]
pub(super) struct Backward {
    /// The arcs to options that are not settled: whose each is, and as `Node::waiting`, the arc
    /// before it that waits for the same option.
    arcs: Vec<(Id, u32)>,
    unsettled: Vec<Id>,
    /// Positions whose end is so many moves away, unless a shorter win comes first.
    due: BinaryHeap<Reverse<(u32, Id)>>,
    /// The worth of a move to the position that was settled last, and the next arc to tell.
    telling: Option<(Remoteness, u32)>,
}

impl Backward {
    /// Notes a move. Only one to an option that is not settled has to be kept.
    #[inline]
    pub fn link(
        &mut self,
        nodes: &mut Nodes,
        [from, to]: [Id; 2],
        limit: &mut Limit,
    ) -> Result<(), Error> {
        if let Some(option) = nodes.get(to).settled() {
            nodes.edit(from).offer(option.for_mover());
            return Ok(());
        }
        limit.push(&mut self.arcs, (from, nodes.get(to).waiting))?;
        nodes.edit(to).waiting = u32::try_from(self.arcs.len()).or(Err(Error::OutOfMemory))?;
        nodes.edit(from).open += 1;
        Ok(())
    }

    /// Takes on a position whose moves are all noted, and some of which wait.
    pub fn adopt(&mut self, nodes: &Nodes, id: Id, limit: &mut Limit) -> Result<(), Error> {
        limit.push(&mut self.unsettled, id)?;
        match nodes.get(id).best() {
            Some(Remoteness::Win(moves)) => self.schedule(moves, id, limit),
            _ => Ok(()),
        }
    }

    fn schedule(&mut self, moves: u32, id: Id, limit: &mut Limit) -> Result<(), Error> {
        if self.due.len() == self.due.capacity() {
            let mut due = core::mem::take(&mut self.due).into_vec();
            let wanted = due.len() + 1;
            limit.reserve(&mut due, wanted)?;
            self.due = due.into();
        }
        self.due.push(Reverse((moves, id)));
        Ok(())
    }

    /// Does an arc's work or a position's. False once all are settled.
    pub fn step(&mut self, nodes: &mut Nodes, limit: &mut Limit) -> Result<bool, Error> {
        if let Some((worth, arc @ 1..)) = self.telling {
            let (id, earlier) = self.arcs[arc as usize - 1];
            self.telling = Some((worth, earlier));
            let node = nodes.edit(id);
            if node.settled().is_none() {
                node.open -= 1;
                match (node.offer(worth), node.best(), node.open) {
                    (true, Some(Remoteness::Win(moves)), _)
                    | (_, Some(Remoteness::Loss(moves)), 0) => {
                        self.schedule(moves, id, limit)?;
                    }
                    _ => {}
                }
            }
        } else if let Some(Reverse((_, id))) = self.due.pop() {
            let node = nodes.edit(id);
            if let (None, Some(remoteness)) = (node.settled(), node.best()) {
                node.settle(remoteness);
                self.telling = Some((remoteness.for_mover(), node.waiting));
            }
        } else if let Some(id) = self.unsettled.pop() {
            let node = nodes.edit(id);
            node.settle(node.settled().unwrap_or(Remoteness::Draw));
        } else {
            self.arcs.clear();
            return Ok(false);
        }
        Ok(true)
    }
}
