//! Keeps only what the toy's own perfect play needs.
//!
//! It walks from the starts, largest position first, with every move for the human. For the toy it
//! takes a best option that is kept already, or else keeps the one that adds least. A toy may take
//! any that is kept, so the walk is made again until it keeps nothing more. That round is the proof.

use super::advice::{Judge, Kept, best_options};
use super::error::{BuildError, Cause};
use super::limits::{Limits, list_bytes};
use super::progress::Progress;
use super::store::Store;
use super::trim::{Device, DeviceSearch};
use crate::answers::Question;
use crate::answers::tables::Contents;
use crate::rules::value::remoteness::Advice;
use crate::rules::{Convention, Game, Remoteness};
use core::cmp::Reverse;
use std::collections::BinaryHeap;
use std::vec::Vec;

/// When the toy has its turn in a start; see [`TableBuilder::strategy`](super::TableBuilder::strategy).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToyMoves {
    /// The toy begins.
    First,
    /// The human begins.
    Second,
    /// Either may begin.
    Either,
}

pub(super) struct Strategy<'a, G: Game, J> {
    pub game: &'a G,
    pub judge: &'a mut J,
    pub starts: &'a [G::Position],
    pub convention: Convention,
    pub toy: ToyMoves,
    pub limits: Limits,
    pub progress: &'a Progress<'a>,
}

/// What the rounds share.
struct Found<P> {
    kept: Kept<P>,
    /// How often that has changed.
    changes: u64,
    search: Option<DeviceSearch>,
    /// For each key that the search was tried on, 1 if it settled that.
    tried: Store<P>,
    moves: u64,
}

/// The positions that one round has left to the human, and those that the toy is yet to face.
struct Round<P> {
    left: Store<P>,
    faced: Store<P>,
    positions: Vec<P>,
    /// Each one's number of moves, and its index.
    pending: BinaryHeap<(usize, Reverse<usize>)>,
    /// Whether positions are taken as they lie, and not as their keys.
    is_real: bool,
}

impl<G: Game, J: Judge<G>> Strategy<'_, G, J> {
    /// The entries, and whether a device's search is needed beside them.
    pub fn find(mut self, device: Option<Device>) -> Result<(Kept<G::Position>, bool), BuildError> {
        /// Real play is walked for so many moves, or as many as the keys took.
        const QUICK_MOVES: u64 = 1 << 21;
        // A search finds no remoteness.
        let search = device.filter(|_| !J::IS_TIMED).map(DeviceSearch::new);
        let found = &mut Found {
            kept: Kept::new(self.convention),
            changes: 0,
            search,
            tried: Store::new(),
            moves: 0,
        };
        while self.round(found, false, u64::MAX)? {}
        // If `canonical` drops `* + *`, or gives alike positions several forms, real play needs more.
        if self.round(found, true, found.moves + QUICK_MOVES.max(found.moves))? {
            while self.round(found, true, u64::MAX)? {}
        }
        self.keep_hints(found)?;
        let searches = found.tried.iter().any(|(_, is_settled)| is_settled == 1);
        Ok((core::mem::replace(&mut found.kept, Kept::new(self.convention)), searches))
    }

    /// Says whether it kept more. If it ends at `last_move`, it has been a sample.
    fn round(
        &mut self,
        found: &mut Found<G::Position>,
        is_real: bool,
        last_move: u64,
    ) -> Result<bool, BuildError> {
        let (positions, pending, changes) = (Vec::new(), BinaryHeap::new(), found.changes);
        let round =
            &mut Round { left: Store::new(), faced: Store::new(), positions, pending, is_real };
        for &start in self.starts {
            if self.toy != ToyMoves::First {
                self.keep(found, start, true)?;
                self.leave(found, round, start);
            }
            if self.toy != ToyMoves::Second {
                self.meet(round, start);
            }
        }
        // A sample goes deep soon, since most slips of `canonical` show near the end.
        let is_sample = last_move < u64::MAX;
        while let Some(position) = round.next(is_sample).filter(|_| found.moves < last_move) {
            self.face(found, round, position)?;
            let bytes = round.faced.bytes_to_add_one() + 3 * list_bytes(&round.positions);
            if is_sample && self.limits.allow_positions(round.faced.len(), bytes).is_err() {
                break;
            }
            self.limits.allow_positions(round.faced.len(), bytes)?;
            self.limits.allow_moves(found.moves / 4)?;
            if round.faced.len().is_multiple_of(64) {
                self.progress
                    .show(format_args!("choosing a strategy, with {} kept", found.kept.len()));
            }
        }
        Ok(found.changes > changes)
    }

    /// Where the toy leaves a won position, the table has a winning move for the human too.
    fn keep_hints(&mut self, found: &mut Found<G::Position>) -> Result<(), BuildError> {
        let is_won = |value| {
            matches!(Advice::from_value(value, self.convention).remoteness, Remoteness::Win(_))
        };
        let won =
            Vec::from_iter(found.kept.decided.positions().filter(|&(_, value)| is_won(value)));
        for (position, _) in won {
            let Some((_, best)) = best_options(self.game, self.judge, position)? else { continue };
            if best.iter().all(|&option| self.advice(found, option).is_none()) {
                self.keep(found, best[0], false)?;
            }
        }
        Ok(())
    }

    fn form(&self, round: &Round<G::Position>, position: G::Position) -> G::Position {
        if round.is_real { position } else { self.judge.key(position) }
    }

    fn advice(&self, found: &Found<G::Position>, position: G::Position) -> Option<Advice> {
        found.kept.get(self.judge.key(position))
    }

    fn keep(
        &mut self,
        found: &mut Found<G::Position>,
        position: G::Position,
        may_leave: bool,
    ) -> Result<(), BuildError> {
        if self.advice(found, position).is_none_or(|kept| may_leave && !kept.may_leave) {
            let advice = Advice { remoteness: self.remoteness(position)?, may_leave };
            found.kept.set(self.judge.key(position), advice);
            found.changes += 1;
        }
        Ok(())
    }

    /// What the table says of a position. With no remoteness it still tells a win in one from a
    /// later one, so that a lost toy does not hand the game over.
    fn remoteness(&mut self, position: G::Position) -> Result<Remoteness, BuildError> {
        let (game, key) = (self.game, self.judge.key(position));
        let is_misere = self.convention == Convention::Misere;
        Ok(match self.judge.judge(position)? {
            Remoteness::Win(_) if !J::IS_TIMED && !self.is_over(key) => {
                let mut options = game.moves(key).map(|mv| game.play(key, mv));
                let is_at_once =
                    options.any(|it| self.is_last_stand(it) && self.is_over(it) != is_misere);
                Remoteness::Win(if is_at_once { 1 } else { 3 } + u32::from(is_misere))
            }
            remoteness => remoteness,
        })
    }

    /// The won options that take the human longest, as far as the table tells.
    fn slowest(&mut self, options: Vec<G::Position>) -> Result<Vec<G::Position>, BuildError> {
        let each = options.iter().map(|&option| self.remoteness(option));
        let each = each.collect::<Result<Vec<_>, _>>()?;
        let least = each.iter().min();
        Ok(options.into_iter().zip(&each).filter(|it| Some(it.1) == least).map(|it| it.0).collect())
    }

    /// The toy may have to move here.
    fn meet(&self, round: &mut Round<G::Position>, position: G::Position) {
        let position = self.form(round, position);
        if round.faced.set(position, 0) {
            round.pending.push((self.game.moves(position).count(), Reverse(round.positions.len())));
            round.positions.push(position);
        }
    }

    /// The human may have to move here.
    fn leave(
        &self,
        found: &mut Found<G::Position>,
        round: &mut Round<G::Position>,
        position: G::Position,
    ) {
        let position = self.form(round, position);
        if round.left.set(position, 0) {
            for mv in self.game.moves(position) {
                self.meet(round, self.game.play(position, mv));
                found.moves += 1;
            }
        }
    }

    fn face(
        &mut self,
        found: &mut Found<G::Position>,
        round: &mut Round<G::Position>,
        position: G::Position,
    ) -> Result<(), BuildError> {
        let game = self.game;
        let Some((remoteness, best)) = best_options(game, self.judge, position)? else {
            return Ok(());
        };
        found.moves += game.moves(position).count() as u64;
        let is_won = matches!(remoteness, Remoteness::Loss(_));
        let is_kept = |this: &Self, found: &Found<_>, option| {
            this.advice(found, option).is_some_and(|it| it.may_leave)
        };
        let best = if is_won { best } else { self.slowest(best)? };
        let has_kept = best.iter().any(|&option| is_kept(self, found, option));
        // In a won position that is kept, the toy would take a hint's move in place of a search.
        let is_open = !is_won || !(has_kept || is_kept(self, found, position));
        if is_open && self.is_searched(found, position, is_won)? {
            return Ok(());
        } else if !is_won {
            self.keep(found, position, false)?;
        }
        let cheapest = best
            .iter()
            .copied()
            .filter(|_| !has_kept)
            .min_by_key(|&option| self.new_work(round, option));
        // The opponent takes a win at once, whatever the table has.
        let at_once = best.iter().copied().filter(|&option| is_won && self.is_last_stand(option));
        for option in Vec::from_iter(cheapest.into_iter().chain(at_once)) {
            self.keep(found, option, true)?;
        }
        for option in best {
            if is_kept(self, found, option) {
                self.leave(found, round, option);
            }
        }
        Ok(())
    }

    /// A guess at what it takes to answer each move from here that the toy does not face already.
    fn new_work(&self, round: &Round<G::Position>, position: G::Position) -> usize {
        let mut keys = Store::new();
        let options = self.game.moves(position).map(|mv| self.game.play(position, mv));
        let new = options.filter(|&option| {
            round.faced.get(self.form(round, option)).is_none()
                && keys.set(self.judge.key(option), 0)
        });
        new.map(|option| self.game.moves(option).count().pow(2)).sum()
    }

    /// Whether the game is over here, or each move ends it.
    fn is_last_stand(&self, position: G::Position) -> bool {
        self.game.moves(position).all(|mv| self.is_over(self.game.play(position, mv)))
    }

    fn is_over(&self, position: G::Position) -> bool {
        self.game.next_move(position, None).is_none()
    }

    /// Whether the device's search settles the position.
    fn is_searched(
        &mut self,
        found: &mut Found<G::Position>,
        position: G::Position,
        is_won: bool,
    ) -> Result<bool, BuildError> {
        let (key, Some(search)) = (self.judge.key(position), &mut found.search) else {
            return Ok(false);
        };
        if let Some(is_settled) = found.tried.get(key) {
            return Ok(is_settled == 1);
        }
        let (nothing, question) = (Store::new(), Question::WinningMove(self.convention));
        let (answer, steps) =
            search.ask(self.game, (&nothing, Contents::LostPositions), position, question);
        found.moves += u64::from(steps) / 4;
        if let Some(answer) = answer {
            let left =
                answer.mv().map(|mv| self.judge.judge(self.game.play(position, mv))).transpose()?;
            if left.map_or(is_won, |left| !matches!(left, Remoteness::Loss(_))) {
                return Err(Cause::WrongSearch(super::error::packed(position)).into());
            }
        }
        found.tried.set(key, answer.is_some().into());
        Ok(answer.is_some())
    }
}

impl<P: Copy> Round<P> {
    fn next(&mut self, is_deep_first: bool) -> Option<P> {
        if is_deep_first {
            self.pending.clear();
            return self.positions.pop();
        }
        self.pending.pop().map(|(_, Reverse(index))| self.positions[index])
    }
}
