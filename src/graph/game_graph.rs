//! Walks a game's positions depth first, and settles each as soon as its options are.

use super::backward::Backward;
use super::nodes::{Id, Nodes};
use super::room::Limit;
use crate::rules::{Convention, Error, Game, Pack, Remoteness};
use alloc::vec::Vec;
use bytemuck::Zeroable;
use core::fmt;
use core::task::Poll;

/// The [`Remoteness`] of all that play can reach, in a game that may have cycles.
///
/// It uses only `check`, `next_move` and `play`, and keeps what it has found for later questions. A
/// position takes its packed bytes and about 30 more. Only a move that can lead to a cycle is kept,
/// in 8 bytes.
pub struct GameGraph<G: Game> {
    game: G,
    convention: Convention,
    limit: Limit,
    nodes: Nodes,
    backward: Backward,
    has_cycles: bool,
    asked: Option<G::Position>,
    /// The line of play: each position, and the last of its moves that was tried.
    line: Vec<(Id, Option<G::Move>)>,
    /// The last position of that line.
    current: Option<G::Position>,
}

impl<G: Game> GameGraph<G> {
    /// A graph with no position yet, which may take so many bytes.
    pub fn new(game: G, convention: Convention, most_bytes: usize) -> Self {
        let (nodes, backward, has_cycles, asked, line, current) = Default::default();
        let limit = Limit::new(most_bytes);
        Self { game, convention, limit, nodes, backward, has_cycles, asked, line, current }
    }

    /// The rules.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Opens the question of a position's remoteness, for [`step`](Self::step) to work on. If
    /// another is open, all that was found is dropped.
    pub fn start(&mut self, position: G::Position) {
        if self.asked.is_some() {
            self.clear();
        }
        self.asked = Some(position);
    }

    fn clear(&mut self) {
        (self.nodes, self.backward, self.has_cycles, self.asked, self.line, self.current) =
            Default::default();
        self.limit.used = 0;
    }

    /// Looks at about `budget` moves; at least one. Now and then a step also moves all positions to
    /// a larger table.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], [`Error::LossyPacking`] or what the game's `check` says, which drop
    /// all that was found; [`Error::Idle`] if no question is open.
    pub fn step(&mut self, budget: u32) -> Result<Poll<Remoteness>, Error> {
        self.step_within(&mut budget.max(1))
    }

    pub(crate) fn step_within(&mut self, budget: &mut u32) -> Result<Poll<Remoteness>, Error> {
        let asked = self.asked.ok_or(Error::Idle)?;
        while *budget > 0 {
            *budget -= 1;
            if let Some(remoteness) = self.advance(asked).inspect_err(|_| self.clear())? {
                self.asked = None;
                return Ok(Poll::Ready(remoteness));
            }
        }
        Ok(Poll::Pending)
    }

    /// Steps to the answer.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn remoteness(&mut self, position: G::Position) -> Result<Remoteness, Error> {
        self.start(position);
        loop {
            if let Poll::Ready(remoteness) = self.step(u32::MAX)? {
                return Ok(remoteness);
            }
        }
    }

    /// A move that wins soonest, or else draws, or else holds out longest; `None` if the game is
    /// over.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn best_move(&mut self, position: G::Position) -> Result<Option<G::Move>, Error> {
        let own = self.remoteness(position)?;
        let worth = |mv| self.get(self.game.play(position, mv)).map(Remoteness::for_mover);
        Ok(self.game.moves(position).find(|&mv| worth(mv) == Some(own)))
    }

    /// The remoteness of a position that play reaches from one that has been answered.
    pub fn get(&self, position: G::Position) -> Option<Remoteness> {
        self.nodes.get(self.find(position)?).settled()
    }

    /// Each such position.
    pub fn positions(&self) -> impl Iterator<Item = (G::Position, Remoteness)> {
        self.nodes.ids().filter_map(|id| self.position(id).zip(self.nodes.get(id).settled()))
    }

    /// How many positions it has met.
    pub const fn count(&self) -> usize {
        self.nodes.count
    }

    /// Whether play can come back to any of them.
    pub const fn has_cycles(&self) -> bool {
        self.has_cycles
    }

    /// The memory that it holds.
    pub const fn bytes(&self) -> usize {
        self.limit.used
    }

    #[inline]
    fn find(&self, position: G::Position) -> Option<Id> {
        self.nodes.find(bytemuck::bytes_of(&position.pack()))
    }

    fn position(&self, id: Id) -> Option<G::Position> {
        let (mut packed, key) = (Zeroable::zeroed(), self.nodes.key(id));
        bytemuck::bytes_of_mut(&mut packed)[..key.len()].copy_from_slice(key);
        G::Position::unpack(packed)
    }

    #[inline]
    fn advance(&mut self, asked: G::Position) -> Result<Option<Remoteness>, Error> {
        if let (Some((id, last)), Some(position)) = (self.line.last_mut(), self.current) {
            *last = self.game.next_move(position, *last);
            let (id, option) = (*id, last.map(|mv| self.game.play(position, mv)));
            match option.map(|option| self.find(option).ok_or(option)) {
                Some(Ok(known)) => {
                    self.backward.link(&mut self.nodes, [id, known], &mut self.limit)?
                }
                Some(Err(new)) => self.enter(new)?,
                None => self.leave(id)?,
            }
        } else if !self.backward.step(&mut self.nodes, &mut self.limit)? {
            let known = self.get(asked);
            return if known.is_some() { Ok(known) } else { self.enter(asked).map(|()| None) };
        }
        Ok(None)
    }

    fn enter(&mut self, position: G::Position) -> Result<(), Error> {
        self.game.check(position)?;
        let id = self.nodes.add(bytemuck::bytes_of(&position.pack()), &mut self.limit)?;
        self.current =
            Some(self.position(id).filter(|&read| read == position).ok_or(Error::LossyPacking)?);
        self.limit.push(&mut self.line, (id, None))
    }

    fn leave(&mut self, id: Id) -> Result<(), Error> {
        let node = self.nodes.edit(id);
        if node.open == 0 {
            node.settle(node.best().unwrap_or(Remoteness::at_end(self.convention)));
        } else {
            self.has_cycles = true;
            self.backward.adopt(&self.nodes, id, &mut self.limit)?;
        }
        self.line.pop();
        let Some(&(earlier, _)) = self.line.last() else { return Ok(()) };
        self.current = self.position(earlier);
        self.backward.link(&mut self.nodes, [earlier, id], &mut self.limit)
    }
}

impl<G: Game> fmt::Debug for GameGraph<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameGraph").field("count", &self.count()).finish_non_exhaustive()
    }
}
