//! A game in progress, with its opponent.

use super::asking::{Asking, Choice, Move, Position};
use super::source::check_start;
use super::tabled::Tabled;
use super::{Level, Reply, Side, Source};
use crate::answers::Solver;
use crate::answers::lookup::advice;
use crate::answers::tables::{Storage, Table};
use crate::rules::{Convention, Error, Game, Remoteness, TryPlay};
use core::fmt;
use core::task::Poll;
use heapless::Deque;
use rand_core::Rng;

/// All that a toy keeps of a game: the rules and their [`Source`] of answers, the position, whose
/// turn it is, the opponent's thinking, and the last `UNDO` positions, which must be at least 1.
///
/// ```
/// use grundy::games::nim::{Nim, Take};
/// use grundy::play::{Level, Match, SeededRng, Side};
/// use grundy::{Convention, Lookup};
///
/// let mut game = Match::<_, 8>::new(Lookup(Nim), [3, 5, 6], Convention::Normal, Side::Human)?;
/// game.play(Take { heap: 0, count: 3 })?;
/// let reply = game.reply(Level::Perfect, &mut SeededRng::new(1))?;
/// game.play(reply.mv)?;
/// assert_eq!(game.position(), [0, 5, 5]);
/// assert!(game.undo_to(Side::Human));
/// assert_eq!(game.position(), [3, 5, 6]);
/// # Ok::<(), grundy::Error>(())
/// ```
// The small fields come first, so that a small processor reaches them with short offsets.
#[repr(C)]
pub struct Match<S: Source, const UNDO: usize> {
    convention: Convention,
    turn: Side,
    /// That of `thought`.
    level: Level,
    thought: Option<Choice<S::Rules>>,
    position: Position<S>,
    source: S,
    history: Deque<Position<S>, UNDO>,
}

impl<G: Game, S: Storage, const UNDO: usize> Match<Tabled<G, S>, UNDO> {
    /// A game that is played from a table alone, in the table's convention.
    ///
    /// # Errors
    /// [`Error::WrongTable`] if the table is for other rules, or as for [`new`](Self::new).
    #[inline]
    pub fn from_table(
        rules: G,
        table: Table<G::Position, S>,
        start: G::Position,
        first: Side,
    ) -> Result<Self, Error> {
        Self::new(Tabled::new(rules, table), start, table.convention(), first)
    }
}

impl<'m, G: Game, S: Storage, const UNDO: usize> Match<Solver<'m, Tabled<G, S>>, UNDO> {
    /// The same for a table that was built for a `device`. What that leaves out is searched, in
    /// `memory`.
    ///
    /// # Errors
    /// As for [`from_table`](Match::from_table).
    #[inline]
    pub fn from_partial_table(
        rules: G,
        table: Table<G::Position, S>,
        memory: &'m mut [u8],
        start: G::Position,
        first: Side,
    ) -> Result<Self, Error> {
        let (tabled, convention) = (Tabled::new(rules, table), table.convention());
        if tabled.is_for_start(start, convention, first) == Some(false) {
            return Err(Error::NotCovered);
        }
        Self::new(Solver::new(tabled, memory), start, convention, first)
    }
}

impl<S: Source, const UNDO: usize> Match<S, UNDO> {
    /// A game that is played by formulas, with a [`Lookup`](crate::Lookup), or by a [`Solver`].
    ///
    /// # Errors
    /// [`Error::NotCovered`] if the source does not search, and does not cover play from `start` in
    /// this convention; or what [`Game::check`] says of `start`.
    #[inline]
    pub fn new(
        mut source: S,
        start: Position<S>,
        convention: Convention,
        first: Side,
    ) -> Result<Self, Error> {
        check_start(&mut source, &start, convention, first)?;
        Ok(Self {
            convention,
            turn: first,
            level: Level::Perfect,
            thought: None,
            position: start,
            source,
            history: Deque::new(),
        })
    }

    /// Starts another game, or one that was saved.
    ///
    /// # Errors
    /// As for [`new`](Self::new); the match is then unchanged.
    pub fn restart(&mut self, start: Position<S>, first: Side) -> Result<(), Error> {
        check_start(&mut self.source, &start, self.convention, first)?;
        self.history.clear();
        (self.position, self.turn, self.thought) = (start, first, None);
        Ok(())
    }

    /// The rules.
    pub fn rules(&self) -> &S::Rules {
        self.source.rules()
    }

    /// The source, to ask it for a [`hint`](super::hint) or a [`fair_start`](super::fair_start).
    pub const fn source(&mut self) -> &mut S {
        &mut self.source
    }

    /// The position now.
    pub const fn position(&self) -> Position<S> {
        self.position
    }

    /// Whether the last mover wins or loses.
    pub const fn convention(&self) -> Convention {
        self.convention
    }

    /// The side to move.
    pub const fn turn(&self) -> Side {
        self.turn
    }

    /// The winner, once no move is left.
    pub fn winner(&self) -> Option<Side> {
        let winner =
            if self.convention == Convention::Normal { self.turn.other() } else { self.turn };
        self.rules().next_move(self.position, None).is_none().then_some(winner)
    }

    /// How the game ends for the side to move, as [`Tabled::remoteness`] gives it.
    ///
    /// # Errors
    /// [`Error::NotCovered`] unless a table of remoteness covers the position.
    pub fn remoteness(&self) -> Result<Remoteness, Error> {
        advice::remoteness(self.rules(), self.position, self.convention)
    }

    /// Plays a move for the side to move. The oldest position is forgotten if the history is full.
    ///
    /// # Errors
    /// As for [`TryPlay::try_play`]; the game is then unchanged.
    pub fn play(&mut self, mv: Move<S>) -> Result<(), Error> {
        let next = self.rules().try_play(self.position, mv)?;
        if self.history.is_full() {
            self.history.pop_front();
        }
        // There is room now.
        let _ = self.history.push_back(self.position);
        (self.position, self.turn, self.thought) = (next, self.turn.other(), None);
        Ok(())
    }

    /// Thinks for about `budget` steps on a move for the side to move, which it does not play.
    /// The next call goes on from there, unless the position or the level has changed. Each move
    /// takes one number from `rng`.
    ///
    /// # Errors
    /// As for [`Opponent::step`](super::Opponent::step).
    pub fn think(
        &mut self,
        level: Level,
        rng: &mut (impl Rng + ?Sized),
        budget: u32,
    ) -> Poll<Result<Reply<Move<S>>, Error>> {
        let Self { source, position, convention, .. } = self;
        if core::mem::replace(&mut self.level, level) != level {
            self.thought = None;
        }
        let choice =
            self.thought.get_or_insert_with(|| Choice::<S::Rules>::new(level, *convention, rng));
        let reply = choice.step(&mut Asking { source, position, convention: *convention }, budget);
        if let Poll::Ready(Ok(_)) = reply {
            self.thought = None;
        }
        reply
    }

    /// [Thinks](Self::think) to the end. At [`Level::Perfect`] in the human's turn, that is a hint.
    ///
    /// # Errors
    /// As for [`think`](Self::think).
    pub fn reply(
        &mut self,
        level: Level,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Reply<Move<S>>, Error> {
        loop {
            if let Poll::Ready(reply) = self.think(level, rng, u32::MAX) {
                return reply;
            }
        }
    }

    /// The move to play if there is no more time to [`think`](Self::think), or after an error. It
    /// may be unproved.
    pub fn best_so_far(&self) -> Option<Reply<Move<S>>> {
        self.thought.as_ref()?.best()
    }

    /// The number of moves that can be taken back.
    pub fn undoable(&self) -> usize {
        self.history.len()
    }

    /// Takes back one move. Returns false, and does nothing, if none is remembered.
    pub fn undo(&mut self) -> bool {
        let Some(previous) = self.history.pop_back() else { return false };
        (self.position, self.turn, self.thought) = (previous, self.turn.other(), None);
        true
    }

    /// Takes back this side's last move, and any reply to it, so that it is to move again. Returns
    /// false, and does nothing, if that move is not remembered: give `UNDO` 2 for each such turn.
    pub fn undo_to(&mut self, side: Side) -> bool {
        let moves = if self.turn == side { 2 } else { 1 };
        moves <= self.undoable() && (0..moves).all(|_| self.undo())
    }
}

impl<S: Source<Rules: Game<Position: fmt::Debug>>, const UNDO: usize> fmt::Debug
    for Match<S, UNDO>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("position", &self.position)
            .field("convention", &self.convention)
            .field("turn", &self.turn)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<S: Source<Rules: Game<Position: defmt::Format>>, const UNDO: usize> defmt::Format
    for Match<S, UNDO>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Match {{ position: {}, convention: {}, turn: {} }}",
            self.position,
            self.convention,
            self.turn
        );
    }
}
