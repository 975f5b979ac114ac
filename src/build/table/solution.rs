//! The value of every position that play reaches, by a depth-first walk.
//!
//! It uses the game's `split` and `canonical`, and none of its formulas. Values are kept under
//! *keys*: the canonical form of each part, or of the whole position if the walk does not split.

use super::error::BuildError;
use super::limits::{Limits, list_bytes};
use super::progress::Progress;
use super::store::Store;
use crate::answers::lookup::known;
use crate::rules::{Convention, Error, Game, Pack};
use arrayvec::ArrayVec;
use std::{format, vec::Vec};

/// In a large game, the options that are looked up together.
const BATCH: usize = 16;

/// The value of a key whose options are still being walked. To meet it again is a cycle.
const OPEN: u32 = u32::MAX - 1;

/// How a position is taken apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keys {
    /// By the plain rules, with no `canonical` either.
    AsTheyLie,
    OfWholes,
    OfParts,
}

pub(super) struct Solution<'g, G: Game> {
    pub game: &'g G,
    pub convention: Convention,
    pub keys: Keys,
    pub limits: Limits,
    pub progress: &'g Progress<'g>,
    /// Nimbers, or misère values. Those show more slips than outcomes would.
    pub values: Store<G::Position>,
    /// If wanted, the keys with each one's options before it.
    pub order: Option<Vec<G::Position>>,
    pub has_split: bool,
    /// Whether `canonical` has changed any position.
    pub has_merged: bool,
    pub moves: u64,
    /// The memory of the line of play that is being walked.
    line_bytes: u64,
}

/// A position that has passed `check`. Most are one piece, and go faster without an iterator.
#[derive(Clone, Copy)]
enum Prepared<P> {
    Key(P),
    Sum(P),
}

impl<P> Prepared<P> {
    fn key(self) -> Option<P> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

/// A key whose options are being walked.
struct Frame<P, M> {
    key: P,
    /// The last move whose option is marked.
    done: Option<M>,
    /// Where its marks start: a bit for each value that an option has.
    marks: u32,
}

impl<'g, G: Game> Solution<'g, G> {
    pub fn new(
        game: &'g G,
        convention: Convention,
        keys: Keys,
        limits: Limits,
        progress: &'g Progress<'g>,
    ) -> Self {
        Self {
            game,
            convention,
            keys,
            limits,
            progress,
            values: Store::new(),
            order: None,
            has_split: false,
            has_merged: false,
            moves: 0,
            line_bytes: 0,
        }
    }

    /// A new walk of the same game.
    pub fn another(&self, convention: Convention, keys: Keys, limits: Limits) -> Self {
        Self::new(self.game, convention, keys, limits, self.progress)
    }

    /// Whether the walk so far is that of the plain rules.
    pub fn has_only_real_keys(&self) -> bool {
        !self.has_split && !self.has_merged
    }

    /// The most memory that it takes until it has one more key.
    pub fn bytes(&self) -> u64 {
        self.values.bytes_to_add_one()
            + self.order.as_deref().map_or(0, list_bytes)
            + self.line_bytes
    }

    /// The position's parts as they lie, or just the position.
    pub fn pieces(&self, position: G::Position) -> impl Iterator<Item = G::Position> + use<'g, G> {
        let mut parts = (self.keys == Keys::OfParts).then(|| known::parts(self.game, position));
        let mut whole = Some(position);
        core::iter::from_fn(move || parts.as_mut().map_or_else(|| whole.take(), Iterator::next))
    }

    pub fn keys(&self, position: G::Position) -> impl Iterator<Item = G::Position> + use<'g, G> {
        let game = self.game;
        self.pieces(position).map(move |piece| game.canonical(piece))
    }

    /// The value of a position whose keys are all solved.
    pub fn known_value(&self, position: G::Position) -> Option<u32> {
        self.keys(position).try_fold(0, |sum, key| Some(sum ^ self.values.get(key)?))
    }

    /// The value of a position, after walking whatever that takes.
    pub fn solve(&mut self, position: G::Position) -> Result<u32, BuildError> {
        loop {
            match self.value(position)? {
                Ok(value) => return Ok(value),
                Err(key) => self.walk(key)?,
            }
        }
    }

    /// The value of a position, or else a key of it that has none yet.
    fn value(&mut self, position: G::Position) -> Result<Result<u32, G::Position>, BuildError> {
        let prepared = self.prepare(position)?;
        self.look_up(prepared)
    }

    fn prepare(&mut self, position: G::Position) -> Result<Prepared<G::Position>, BuildError> {
        if let Err(error) = self.game.check(position) {
            return Err(BuildError::rules(error, position));
        }
        if !matches!(self.keys, Keys::OfParts) || self.game.split(position).is_none() {
            return Ok(Prepared::Key(self.key(position)));
        }
        self.has_split = true;
        Ok(Prepared::Sum(position))
    }

    fn key(&mut self, piece: G::Position) -> G::Position {
        if matches!(self.keys, Keys::AsTheyLie) {
            return piece;
        }
        let key = self.game.canonical(piece);
        self.has_merged = self.has_merged || key != piece;
        key
    }

    fn look_up(
        &mut self,
        prepared: Prepared<G::Position>,
    ) -> Result<Result<u32, G::Position>, BuildError> {
        let position = match prepared {
            Prepared::Key(key) => return self.value_of_key(key),
            Prepared::Sum(position) => position,
        };
        let (mut sum, mut last) = (0, position);
        for part in known::parts(self.game, position) {
            let key = self.key(part);
            match self.value_of_key(key)? {
                Ok(value) => (sum, last) = (sum ^ value, part),
                unsolved => return Ok(unsolved),
            }
        }
        if matches!(self.game.split(last), Some((_, rest)) if rest == last) {
            return Err(BuildError::slip("`split`", last, "the rest is the same position again"));
        }
        Ok(Ok(sum))
    }

    fn value_of_key(&self, key: G::Position) -> Result<Result<u32, G::Position>, BuildError> {
        match self.values.get(key) {
            None => Ok(Err(key)),
            Some(OPEN) => Err(BuildError::rules(Error::Cycle, key)),
            Some(value) => Ok(Ok(value)),
        }
    }

    fn walk(&mut self, root: G::Position) -> Result<(), BuildError> {
        let (mut stack, mut marks) = (Vec::new(), Vec::new());
        let mut frame = self.open(root, &marks)?;
        loop {
            if let Some(unsolved) = self.mark_options(&mut frame, &mut marks, root)? {
                self.line_bytes = list_bytes(&stack) + list_bytes(&marks);
                let next = self.open(unsolved, &marks)?;
                stack.push(core::mem::replace(&mut frame, next));
                continue;
            }
            let own = &marks[frame.marks as usize..];
            let full = own.iter().take_while(|&&byte| byte == u8::MAX).count();
            let mex = 8 * full as u32 + own.get(full).map_or(0, |byte| byte.trailing_ones());
            let value = match self.convention {
                Convention::Misere if frame.done.is_none() => 1,
                _ => mex,
            };
            self.values.replace(frame.key, value);
            if let Some(order) = &mut self.order {
                order.push(frame.key);
            }
            marks.truncate(frame.marks as usize);
            let Some(below) = stack.pop() else { return Ok(()) };
            frame = below;
        }
    }

    fn open(
        &mut self,
        key: G::Position,
        marks: &[u8],
    ) -> Result<Frame<G::Position, G::Move>, BuildError> {
        if G::Position::unpack(key.pack()) != Some(key) {
            return Err(BuildError::rules(Error::LossyPacking, key));
        }
        if let Err(error) = self.game.check(key) {
            let method = if self.has_split { "`canonical` or `split`" } else { "`canonical`" };
            let fault = format!("it gives this position, which `check` refuses: {error}");
            return Err(BuildError::slip(method, key, fault));
        }
        self.limits.allow_positions(self.values.len() + 1, self.bytes())?;
        self.values.set(key, OPEN);
        Ok(Frame { key, done: None, marks: marks.len() as u32 })
    }

    /// Marks the options in turn, and stops at the first that has an unsolved key.
    fn mark_options(
        &mut self,
        frame: &mut Frame<G::Position, G::Move>,
        marks: &mut Vec<u8>,
        root: G::Position,
    ) -> Result<Option<G::Position>, BuildError> {
        // A list that goes in circles comes back to a move that is noted at powers of two (Brent).
        let (mut listed, mut noted) = (0u64, None);
        let (mut batch, mut last) = (ArrayVec::new(), frame.done);
        let is_large = self.values.is_large();
        while let Some(mv) = self.game.next_move(frame.key, last) {
            (listed, last) = (listed + 1, Some(mv));
            if listed & (listed - 1) == 0 {
                noted = last;
            } else if matches!(noted, Some(noted) if noted == mv) {
                return Err(BuildError::endless_moves(frame.key));
            }
            let option = self.prepare(self.game.play(frame.key, mv))?;
            let unsolved = if is_large {
                batch.push((mv, option));
                if batch.is_full() {
                    self.mark_batch(frame, marks, &mut batch, root)?
                } else {
                    None
                }
            } else {
                self.mark(frame, marks, (mv, option), root)?
            };
            if let Some(unsolved) = unsolved {
                return Ok(Some(unsolved));
            }
        }
        if is_large { self.mark_batch(frame, marks, &mut batch, root) } else { Ok(None) }
    }

    /// Marks options as [`mark`](Self::mark) does, and empties the batch.
    fn mark_batch(
        &mut self,
        frame: &mut Frame<G::Position, G::Move>,
        marks: &mut Vec<u8>,
        batch: &mut ArrayVec<(G::Move, Prepared<G::Position>), BATCH>,
        root: G::Position,
    ) -> Result<Option<G::Position>, BuildError> {
        self.values.warm::<BATCH>(batch.iter().filter_map(|(_, option)| option.key()));
        batch
            .drain(..)
            .find_map(|option| self.mark(frame, marks, option, root).transpose())
            .transpose()
    }

    /// Marks the value of a move's option, or else returns a key of it that has none yet.
    fn mark(
        &mut self,
        frame: &mut Frame<G::Position, G::Move>,
        marks: &mut Vec<u8>,
        (mv, option): (G::Move, Prepared<G::Position>),
        root: G::Position,
    ) -> Result<Option<G::Position>, BuildError> {
        let value = match self.look_up(option)? {
            Ok(value) => value,
            Err(unsolved) => return Ok(Some(unsolved)),
        };
        let byte = frame.marks as usize + value as usize / 8;
        if marks.len() <= byte {
            marks.resize(byte + 1, 0);
        }
        marks[byte] |= 1 << (value % 8);
        frame.done = Some(mv);
        self.count_move(root).map(|()| None)
    }

    /// Counts a move against the limit. Once the game has shown itself large, sizes it up.
    pub fn count_move(&mut self, root: G::Position) -> Result<(), BuildError> {
        const LARGE: u64 = 1 << 21;
        self.moves += 1;
        if self.moves & 0xFFFF == 0 {
            let (keys, moves) = (self.values.len(), self.moves);
            self.progress.show(format_args!("solving, at {keys} positions and {moves} moves"));
            if moves == LARGE && self.keys != Keys::AsTheyLie {
                self.size_up(root)?;
            }
        }
        self.limits.allow_moves(self.moves)
    }

    /// Refuses a game that is far too large, long before the walk would.
    ///
    /// Going breadth first, nearly every move in such a game finds a new key, where the walk tries
    /// all of a key's moves for each one. It stops as soon as new keys become rare, or it
    /// would take the walk's memory.
    fn size_up(&self, root: G::Position) -> Result<(), BuildError> {
        const MOVES_A_KEY: usize = 4;
        let (mut seen, mut found, mut moves) = (Store::new(), Vec::from([root]), 0);
        let mut done = 0;
        while let Some(&position) = found.get(done) {
            for mv in self.game.moves(position) {
                moves += 1;
                if moves > MOVES_A_KEY * (seen.len() + 1024) {
                    return Ok(());
                }
                let option = self.game.play(position, mv);
                for key in self.game.check(option).into_iter().flat_map(|()| self.keys(option)) {
                    self.limits.allow_positions(seen.len(), 0)?;
                    if self.bytes() + seen.bytes_to_add_one() + list_bytes(&found)
                        > self.limits.bytes
                    {
                        return Ok(());
                    } else if seen.set(key, 0) {
                        found.push(key);
                    }
                }
            }
            done += 1;
        }
        Ok(())
    }
}
