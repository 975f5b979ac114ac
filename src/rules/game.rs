//! The trait that every game implements.

use super::{Convention, Error, Machine, MemoryNeeded, Method, Need, Nimber, Outcome, Pack};

/// The rules of an impartial game.
///
/// The [`Solver`](crate::Solver) and formulas are for games that always end. One in which a
/// position can repeat needs a table from `build::TableBuilder`, or a `graph::GameGraph`.
///
/// Two types and two methods are required. The rest only make solving faster. The solver trusts
/// them: one that breaks its stated contract gives wrong answers.
///
/// For each position that it meets, the solver calls [`check`](Self::check) and
/// [`split`](Self::split). For each part it then tries [`known_nimber`](Self::known_nimber) and
/// [`known_outcome`](Self::known_outcome), and last looks in its cache under the
/// [`canonical`](Self::canonical) form. So the first two must take any position, split or not.
/// Misère play searches a sum as a whole, unless [`misere`](crate::misere) has a way round that.
///
/// ```
/// use grundy::{Game, Solver};
///
/// /// Take one to three counters.
/// struct Counters;
///
/// impl Game for Counters {
///     type Position = u16;
///     type Move = u16;
///
///     fn next_move(&self, left: u16, after: Option<u16>) -> Option<u16> {
///         let take = after.unwrap_or(0) + 1;
///         (take <= left.min(3)).then_some(take)
///     }
///
///     fn play(&self, left: u16, take: u16) -> u16 {
///         left - take
///     }
/// }
///
/// let mut memory = [0; 2048];
/// assert_eq!(Solver::new(Counters, &mut memory).nimber(21)?.get(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Game {
    /// Everything that the legal moves depend on.
    type Position: Pack;
    /// A move, as a player would be shown it.
    type Move: Pack;

    /// Set this where nimbers stay below about 15 and positions are many, as on boards that break
    /// into pieces. The search then asks "is it 0? is it 1?", skips the options that cannot change
    /// the answer, and tries the rest by [`part_cost`](Self::part_cost) and
    /// [`move_cost`](Self::move_cost). It keeps each open position's moves on the stack.
    const PRUNE: bool = false;

    /// How the solver goes about the game. Set it only in a game with a sweep, or in a wrapper.
    const METHOD: Method<Self> = Method::SEARCH;

    /// The first move if `after` is `None`, else the move that follows `after`, in any fixed order.
    fn next_move(&self, position: Self::Position, after: Option<Self::Move>) -> Option<Self::Move>;

    /// The position after a move, which must be legal. [`try_play`](TryPlay::try_play) checks first.
    fn play(&self, position: Self::Position, mv: Self::Move) -> Self::Position;

    /// Every move, in the order of [`next_move`](Self::next_move).
    fn moves(&self, position: Self::Position) -> impl Iterator<Item = Self::Move> {
        let mut last = None;
        core::iter::from_fn(move || {
            last = Some(self.next_move(position, last)?);
            last
        })
    }

    /// Whether `mv` is one of the position's moves. Override it where they are too many to list,
    /// or to list in one step of the solver.
    fn is_legal(&self, position: Self::Position, mv: Self::Move) -> bool {
        self.moves(position).any(|legal| legal == mv)
    }

    /// Whether the rules can work on this position. The solver asks it of every position
    /// that a search reaches, and a save or a human's move is refused if it fails.
    ///
    /// # Errors
    /// Usually [`Error::InvalidPosition`].
    #[inline]
    fn check(&self, _position: Self::Position) -> Result<(), Error> {
        Ok(())
    }

    /// One part and the rest, if the position is the sum of two simpler ones.
    ///
    /// Each is a whole position with the other blanked out: the boards `[a, b, c]` give `[a, 0, 0]`
    /// and `[0, b, c]`. The solver splits the rest again, so that must come to an end. It solves
    /// the part as it is, which is right but slower if the part could be split too.
    #[inline]
    fn split(&self, _position: Self::Position) -> Option<(Self::Position, Self::Position)> {
        None
    }

    /// One representative for positions that can stand in for each other in any sum, in both
    /// conventions. Equal nimbers are not enough, since it is used in misère play too.
    ///
    /// It may keep the game tree, as mirroring, sorting and dropping finished parts do. It may also
    /// drop `* + *`, two parts that any move ends, even if that leaves no move. It must not make
    /// the game longer, and the result must pass [`check`](Self::check).
    #[inline]
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The nimber, where a formula or a table gives it.
    #[inline]
    fn known_nimber(&self, _position: Self::Position) -> Option<Nimber> {
        None
    }

    /// The outcome, where a formula gives it and [`known_nimber`](Self::known_nimber) does not.
    #[inline]
    fn known_outcome(&self, _position: Self::Position, _convention: Convention) -> Option<Outcome> {
        None
    }

    /// In a [`Tame`](crate::misere::Tame) game: whether a part of this nimber is fickle, which is
    /// to say that it has nimber 0 and is won in misère play, or nimber 1 and is lost. By default
    /// every part of nimber 0 or 1 is.
    #[inline]
    fn is_fickle_part(&self, _part: Self::Position, nimber: Nimber) -> bool {
        nimber.get() < 2
    }

    /// With [`PRUNE`](Self::PRUNE): how hard this canonical part is to solve. Moves are tried by
    /// least total cost of the unsolved parts that they leave, plus their own cost.
    #[inline]
    fn part_cost(&self, _part: Self::Position) -> u32 {
        0
    }

    /// With [`PRUNE`](Self::PRUNE): how unpromising a move is.
    #[inline]
    fn move_cost(&self, _position: Self::Position, _mv: Self::Move) -> u32 {
        0
    }

    /// Like [`next_move`](Self::next_move), but free to skip moves that miss the goal, and to use
    /// another order. It lets a formula find a move among billions. The solver checks each
    /// candidate.
    ///
    /// `table` is the memory that the game's [sweep](crate::Sweep) works in; it may be empty.
    #[inline]
    fn next_candidate(
        &self,
        position: Self::Position,
        after: Option<Self::Move>,
        _goal: Goal,
        _table: &[u8],
    ) -> Option<Self::Move> {
        self.next_move(position, after)
    }

    /// The memory to lend a solver on this machine, for this position and for all that follow from
    /// it. `None` if the game cannot tell.
    fn memory_to_lend(
        &self,
        _position: Self::Position,
        _need: Need,
        _machine: Machine,
    ) -> Option<MemoryNeeded> {
        None
    }
}

/// Gives every [`Game`] a checked way to play.
pub trait TryPlay: Game {
    /// Plays a move that comes from outside, such as a human's.
    ///
    /// # Errors
    /// [`Error::IllegalMove`], or what [`Game::check`] says of either position.
    fn try_play(&self, position: Self::Position, mv: Self::Move) -> Result<Self::Position, Error> {
        self.check(position)?;
        if !self.is_legal(position, mv) {
            return Err(Error::IllegalMove);
        }
        let next = self.play(position, mv);
        self.check(next).map(|()| next)
    }
}

impl<G: Game + ?Sized> TryPlay for G {}

/// What the move that is sought must do; see [`Game::next_candidate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Goal {
    /// Leave a position that the next player loses.
    Win(Convention),
    /// Change the nimber by this nim-sum, which is the same for a part as for the whole.
    Change(Nimber),
    /// Change it by this nim-sum, give or take its lowest bit. The tame rule asks for that.
    TameChange(Nimber),
}
