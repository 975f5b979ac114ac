//! Every position that play reaches, solved by `next_move` and `play` alone.
//!
//! The walk goes on past a fault in those rules, leaving out the faulty moves, so that the smallest
//! position with one can be told.

use super::error::{CheckError, shown};
use super::forms::{FormId, Forms};
use crate::rules::{Error, Game, Nimber, Pack};
use core::hash::{Hash, Hasher};
use core::ops::Range;
use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

pub(super) const MOST_POSITIONS: usize = 500_000;
pub(super) const MOST_MOVES: usize = 4_000_000;
/// Positions that pack alike hash alike, so a walk among many would take quadratic time.
const MOST_LOSSY: usize = 2000;

pub(super) type Id = usize;
type Failure<G> = CheckError<<G as Game>::Position>;

/// Hashes a position or a move by its packed bytes.
#[derive(PartialEq, Eq)]
pub(super) struct Key<T>(pub T);

impl<T: Pack> Hash for Key<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(bytemuck::bytes_of(&self.0.pack()));
    }
}

pub(super) struct Node<P> {
    pub position: P,
    /// `None` until it is solved.
    form: Option<FormId>,
    /// The moves of its longest game.
    pub length: usize,
    pub misere_value: u64,
    /// Its place in [`Positions::options`].
    options: Range<usize>,
}

/// A position on the current line of play.
struct Open<M> {
    id: Id,
    last: Option<M>,
    /// The latest move whose number was a power of two. A list that repeats comes back to it.
    landmark: Option<M>,
    options: Vec<Id>,
}

pub(super) struct Positions<'g, G: Game> {
    game: &'g G,
    pub forms: Forms,
    pub nodes: Vec<Node<G::Position>>,
    /// In the order in which they were solved.
    pub solved: Vec<Id>,
    ids: HashMap<Key<G::Position>, Id>,
    options: Vec<Id>,
    /// The first fault of each position that has one.
    faults: HashMap<Id, Failure<G>>,
    positions_left: usize,
    moves_left: usize,
    lossy: usize,
}

impl<'g, G: Game> Positions<'g, G> {
    pub fn new(game: &'g G) -> Self {
        Self {
            game,
            forms: Forms::default(),
            nodes: Vec::new(),
            solved: Vec::new(),
            ids: HashMap::new(),
            options: Vec::new(),
            faults: HashMap::new(),
            positions_left: MOST_POSITIONS,
            moves_left: MOST_MOVES,
            lossy: 0,
        }
    }

    /// Allows as much again, for what `split` and `canonical` give.
    pub fn renew_limits(&mut self) {
        (self.positions_left, self.moves_left) = (MOST_POSITIONS, MOST_MOVES);
    }

    pub fn moves(&self) -> usize {
        self.options.len()
    }

    /// In the order of the moves.
    pub fn options(&self, id: Id) -> &[Id] {
        &self.options[self.nodes[id].options.clone()]
    }

    pub fn form(&self, id: Id) -> FormId {
        self.nodes[id].form.expect("only solved positions are asked about")
    }

    /// What orders positions from the smallest up. One that is not solved comes last.
    pub fn size(&self, id: Id) -> (usize, usize) {
        let node = &self.nodes[id];
        node.form.map_or((usize::MAX, usize::MAX - id), |_| (node.length, node.options.len()))
    }

    /// Solves a position and all that follow from it; `None` if its game can be longer than this.
    pub fn solve(&mut self, start: G::Position, length: usize) -> Result<Option<Id>, Failure<G>> {
        let mut line = vec![];
        let solved = self.enter(start, &mut line).and_then(|id| {
            while !line.is_empty() && line.len() - 1 <= length {
                self.advance(&mut line)?;
            }
            Ok((line.is_empty() && self.nodes[id].length <= length).then_some(id))
        });
        for open in line {
            self.ids.remove(&Key(self.nodes[open.id].position));
        }
        match self.faults.iter().min_by_key(|&(&id, _)| (self.size(id), id)) {
            Some((_, fault)) => Err(fault.clone()),
            None => solved.map_err(|limit| match limit {
                Limit::Size => CheckError::too_large(start),
                Limit::Parts => CheckError::past_limit(start, "more parts than it holds".into()),
            }),
        }
    }

    fn blame(&mut self, id: Id, method: &'static str, fault: impl FnOnce() -> String) {
        let position = self.nodes[id].position;
        self.faults.entry(id).or_insert_with(|| CheckError::new(method, position, fault()));
    }

    /// The position's number. If it is new, it is put on the line.
    fn enter(&mut self, position: G::Position, line: &mut Vec<Open<G::Move>>) -> Result<Id, Limit> {
        if let Some(&id) = self.ids.get(&Key(position)) {
            return Ok(id);
        }
        let checked = self.game.check(position);
        if checked == Err(Error::TooManyParts) {
            return Err(Limit::Parts);
        } else if self.positions_left == 0 || self.lossy == MOST_LOSSY {
            return Err(Limit::Size);
        }
        self.positions_left -= 1;
        let id = self.nodes.len();
        self.nodes.push(Node { position, form: None, length: 0, misere_value: 1, options: 0..0 });
        self.ids.insert(Key(position), id);
        if G::Position::unpack(position.pack()) != Some(position) {
            self.lossy += 1;
            self.blame(id, "pack", || "those bytes do not unpack to the same position".into());
        }
        match checked {
            Ok(()) => line.push(Open { id, last: None, landmark: None, options: Vec::new() }),
            Err(error) => {
                self.blame(id, "check", || format!("play reaches it, but it is refused: {error}"));
                self.close(id, &[]);
            }
        }
        Ok(id)
    }

    /// Takes the next move of the last position on the line.
    fn advance(&mut self, line: &mut Vec<Open<G::Move>>) -> Result<(), Limit> {
        let depth = line.len() - 1;
        let (id, position) = (line[depth].id, self.nodes[line[depth].id].position);
        let Some(mv) = self.next_new_move(&mut line[depth]) else {
            self.close(id, &line[depth].options);
            line.pop();
            return Ok(());
        };
        self.moves_left = self.moves_left.checked_sub(1).ok_or(Limit::Size)?;
        if G::Move::unpack(mv.pack()) != Some(mv) {
            self.blame(id, "pack", || format!("its move {} unpacks to another", shown(mv)));
        }
        let option = self.enter(self.game.play(position, mv), line)?;
        if line.len() == depth + 1 && self.nodes[option].form.is_none() {
            self.blame(id, "play", || {
                format!("after the move {} play can come back here, and never end", shown(mv))
            });
        }
        line[depth].options.push(option);
        Ok(())
    }

    fn next_new_move(&mut self, open: &mut Open<G::Move>) -> Option<G::Move> {
        let mv = self.game.next_move(self.nodes[open.id].position, open.last)?;
        if open.last == Some(mv) || open.landmark == Some(mv) {
            self.blame(open.id, "next_move", || {
                format!("it gives the move {} again; it must go on from `after`", shown(mv))
            });
            return None;
        }
        open.last = Some(mv);
        if (open.options.len() + 1).is_power_of_two() {
            open.landmark = open.last;
        }
        Some(mv)
    }

    fn close(&mut self, id: Id, options: &[Id]) {
        let nodes = options.iter().map(|&option| &self.nodes[option]);
        let length = nodes.clone().map(|node| node.length + 1).max().unwrap_or(0);
        let values = Vec::from_iter(nodes.clone().map(|node| Nimber::new(node.misere_value)));
        let form = self.forms.with_options(nodes.filter_map(|node| node.form).collect());
        let first = self.options.len();
        self.options.extend(options);
        let node = &mut self.nodes[id];
        (node.form, node.length, node.options) = (Some(form), length, first..self.options.len());
        node.misere_value = if values.is_empty() { 1 } else { Nimber::mex(&values).get() };
        self.solved.push(id);
    }
}

/// What stops a walk.
enum Limit {
    Size,
    Parts,
}
