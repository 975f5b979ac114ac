//! The remoteness of every position that play reaches, in a game that may have cycles.
//!
//! Positions are taken in their canonical form, and real play then checks that. A `canonical` may
//! keep every value and still shorten the game, by dropping `* + *`. So if the check fails, the
//! positions are taken as they lie.

use super::dice::Dice;
use super::error::{BuildError, Cause, packed};
use super::limits::Limits;
use super::progress::Progress;
use super::store::Store;
use crate::answers::lookup::known;
use crate::graph::GameGraph;
use crate::rules::{Convention, Error, Game, Pack, Remoteness};
use core::cell::Cell;
use core::task::Poll;
use std::{format, vec::Vec};

/// The rules from key to key.
struct Keyed<'g, G: Game> {
    game: &'g G,
    is_canonical: bool,
    has_merged: Cell<bool>,
    /// Why `check` has refused a key.
    fault: Cell<Option<BuildError>>,
}

impl<G: Game> Keyed<'_, G> {
    /// A position that the rules refuse stays as it is, for `check` to find.
    fn key(&self, position: G::Position) -> G::Position {
        if !self.is_canonical || self.game.check(position).is_err() {
            return position;
        }
        let key = self.game.canonical(position);
        self.has_merged.set(self.has_merged.get() || key != position);
        key
    }

    fn fault_at(&self, key: G::Position) -> Option<BuildError> {
        if let Err(error) = self.game.check(key) {
            return Some(BuildError::rules(error, key));
        } else if G::Position::unpack(key.pack()) != Some(key) {
            return Some(BuildError::rules(Error::LossyPacking, key));
        }
        // A list that goes in circles comes back to a move that is noted at powers of two (Brent).
        let mut noted = None;
        for (listed, mv) in (1u64..).zip(self.game.moves(key)) {
            if listed.is_power_of_two() {
                noted = Some(mv);
            } else if noted == Some(mv) {
                return Some(BuildError::endless_moves(key));
            }
        }
        None
    }
}

impl<G: Game> Game for Keyed<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn next_move(&self, key: G::Position, after: Option<G::Move>) -> Option<G::Move> {
        self.game.next_move(key, after)
    }

    fn play(&self, key: G::Position, mv: G::Move) -> G::Position {
        self.key(self.game.play(key, mv))
    }

    fn check(&self, key: G::Position) -> Result<(), Error> {
        let Some(fault) = self.fault_at(key) else { return Ok(()) };
        self.fault.set(Some(fault));
        Err(Error::InvalidPosition)
    }
}

pub(super) struct Distances<'g, G: Game> {
    graph: GameGraph<Keyed<'g, G>>,
    convention: Convention,
    limits: Limits,
    progress: &'g Progress<'g>,
    moves: u64,
    /// The real positions whose remoteness follows from their options', and whether those are all.
    pub checked: (usize, bool),
}

impl<'g, G: Game> Distances<'g, G> {
    pub fn of_play(
        game: &'g G,
        starts: &[G::Position],
        convention: Convention,
        limits: Limits,
        progress: &'g Progress<'g>,
    ) -> Result<Self, BuildError> {
        let solve = |is_canonical| {
            let (has_merged, fault) = Default::default();
            let keyed = Keyed { game, is_canonical, has_merged, fault };
            let graph =
                GameGraph::new(keyed, convention, limits.bytes.try_into().unwrap_or(usize::MAX));
            let mut solved =
                Self { graph, convention, limits, progress, moves: 0, checked: (0, true) };
            starts.iter().try_for_each(|&start| solved.solve(start).map(drop))?;
            solved.checked.0 = solved.graph.count();
            Ok::<_, BuildError>(solved)
        };
        let mut solved = solve(true)?;
        if solved.graph.game().has_merged.get() && !solved.holds_in_real_play(starts)? {
            drop(solved);
            solved = solve(false)?;
            solved.check_canonical()?;
        }
        solved.check_formulas().map(|()| solved)
    }

    pub fn has_cycles(&self) -> bool {
        self.graph.has_cycles()
    }

    pub fn has_real_keys(&self) -> bool {
        !self.graph.game().is_canonical
    }

    pub fn keys(&self) -> impl Iterator<Item = (G::Position, Remoteness)> {
        self.graph.positions()
    }

    pub fn key(&self, position: G::Position) -> G::Position {
        self.graph.game().key(position)
    }

    pub fn solve(&mut self, position: G::Position) -> Result<Remoteness, BuildError> {
        const SLICE: u32 = 1 << 12;
        let key = self.key(position);
        self.graph.start(key);
        loop {
            let (mut budget, keys) = (SLICE, self.graph.count());
            let poll = self.graph.step_within(&mut budget).map_err(|error| {
                let fault = self.graph.game().fault.take();
                fault.unwrap_or_else(|| match error {
                    Error::OutOfMemory => {
                        Cause::TooMuchMemory { positions: keys, limit: self.limits.bytes }.into()
                    }
                    _ => BuildError::rules(error, key),
                })
            })?;
            self.moves += u64::from(SLICE - budget);
            self.limits.allow_positions(self.graph.count(), 0)?;
            self.limits.allow_moves(self.moves)?;
            match poll {
                Poll::Ready(remoteness) => return Ok(remoteness),
                Poll::Pending => self
                    .progress
                    .show(format_args!("solving, at {keys} positions and {} moves", self.moves)),
            }
        }
    }

    /// The remoteness of a position that need not be new.
    pub fn of(&mut self, position: G::Position) -> Result<Remoteness, BuildError> {
        self.graph.get(self.key(position)).map_or_else(|| self.solve(position), Ok)
    }

    /// Whether the position's remoteness follows from its own options'. Where that holds of all that
    /// play reaches, each is right: a win or a loss by induction, and a draw since no other is left.
    fn follows(
        &mut self,
        position: G::Position,
        options: &mut Vec<G::Position>,
    ) -> Result<bool, BuildError> {
        let game = self.graph.game().game;
        let (own, mut best) = (self.of(position)?, None);
        options.clear();
        options.extend(game.moves(position).map(|mv| game.play(position, mv)));
        for &option in &*options {
            best = best.max(Some(self.of(option)?.for_mover()));
        }
        Ok(own == best.unwrap_or(Remoteness::at_end(self.convention)))
    }

    /// It checks every real position if those are not many more than the keys, and else random games.
    fn holds_in_real_play(&mut self, starts: &[G::Position]) -> Result<bool, BuildError> {
        const QUICK_POSITIONS: usize = 1 << 17;
        const QUICK_MOVES: u64 = 1 << 21;
        let (keys, most_moves) = (self.graph.count(), QUICK_MOVES.max(2 * self.moves));
        let (mut met, mut pending, mut options) = (Store::new(), Vec::from(starts), Vec::new());
        let mut moves = 0;
        // A key that the walk missed shows that `canonical` gives alike positions several forms.
        while self.graph.count() > keys
            || (met.len() < QUICK_POSITIONS.max(2 * keys) && moves < most_moves)
        {
            let Some(position) = pending.pop() else {
                self.checked = (met.len(), true);
                return Ok(true);
            };
            if !self.follows(position, &mut options)? {
                return Ok(false);
            }
            met.set(position, 0);
            moves += options.len() as u64;
            pending.extend(options.iter().filter(|&&option| met.set(option, 0)));
            self.limits.allow_positions(met.len(), met.bytes_to_add_one())?;
            self.limits.allow_moves(moves / 2)?;
        }
        self.checked = (met.len() - pending.len(), false);
        Ok(self.holds_in_random_games(starts)? && self.graph.count() == keys)
    }

    fn holds_in_random_games(&mut self, starts: &[G::Position]) -> Result<bool, BuildError> {
        /// A game with cycles is begun again after so many moves.
        const LONGEST: usize = 1 << 10;
        let (mut dice, mut options) = (Dice::new(), Vec::new());
        let mut moves_left = (self.moves / 4).max(1 << 18);
        while moves_left > 0 {
            let mut next = starts.get(dice.roll(starts.len())).copied();
            for _ in 0..LONGEST {
                let Some(position) = next else { break };
                if !self.follows(position, &mut options)? {
                    return Ok(false);
                }
                moves_left = moves_left.saturating_sub(1 + options.len() as u64);
                next = options.get(dice.roll(options.len())).copied();
            }
        }
        Ok(true)
    }

    /// The table does without `canonical` now, but one that changes who wins is a slip.
    fn check_canonical(&mut self) -> Result<(), BuildError> {
        let game = self.graph.game().game;
        for (position, own) in Vec::from_iter(self.keys()) {
            let form = game.canonical(position);
            let other = self.of(form)?;
            if other.outcome() != own.outcome() {
                let fault =
                    format!("the player to move {own}, but in its form {:?} {other}", packed(form));
                return Err(BuildError::slip("`canonical`", position, fault));
            }
        }
        Ok(())
    }

    /// A solver asks the formulas before the table.
    fn check_formulas(&self) -> Result<(), BuildError> {
        let game = self.graph.game().game;
        let differs = |&(key, own): &(_, Remoteness)| {
            known::outcome(game, &key, self.convention)
                .is_some_and(|said| Some(said) != own.outcome())
        };
        let Some((key, own)) = self.keys().find(differs) else { return Ok(()) };
        let methods = "`known_outcome`, `known_nimber` or `split`";
        Err(BuildError::slip(methods, key, format!("the player to move {own}")))
    }
}
