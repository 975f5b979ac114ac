//! Two games side by side.

use super::memory::entry_bytes;
use super::{
    Convention, Error, Game, Goal, Machine, MemoryNeeded, MemoryUse, Method, Need, Nimber, Outcome,
    Pack, Settings, Swept, sweep, tame,
};

/// The sum of two games: a move is made in one of them. Nest it for more.
///
/// Where one part's nimber does not fit the memory, its outcome is enough to find the winner and
/// a winning move, if the other parts add up to 0. In misère play they must have no moves.
///
/// ```
/// use grundy::games::{nim::Nim, wythoff::Wythoff};
/// use grundy::{Convention, Either, Parts, Solver, Sum};
///
/// let mut memory = [0; 1024];
/// let mut solver = Solver::new(Sum(Nim::<2>, Wythoff), &mut memory);
/// let position = Parts::new([1, 3], (4, 7));
/// assert_eq!(solver.nimber(position)?.get(), 2);
/// assert!(matches!(solver.winning_move(position, Convention::Normal)?, Some(Either::Left(_))));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sum<A, B>(pub A, pub B);

/// A position of a [`Sum`]. It packs as an `Option` of each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Parts<A, B> {
    left: Option<A>,
    right: Option<B>,
}

impl<A: Copy, B: Copy> Parts<A, B> {
    /// A position in each game.
    pub const fn new(left: A, right: B) -> Self {
        Self { left: Some(left), right: Some(right) }
    }

    const fn only_left(left: A) -> Self {
        Self { left: Some(left), right: None }
    }

    const fn only_right(right: B) -> Self {
        Self { left: None, right: Some(right) }
    }

    /// One part and the rest, given how each side splits.
    #[inline]
    fn split_by(
        self,
        split_left: impl FnOnce(A) -> Option<(A, A)>,
        split_right: impl FnOnce(B) -> Option<(B, B)>,
    ) -> Option<(Self, Self)> {
        let Some(left) = self.left else {
            let (part, rest) = split_right(self.right?)?;
            return Some((Self::only_right(part), Self::only_right(rest)));
        };
        match split_left(left) {
            Some((part, rest)) => Some((Self::only_left(part), Self { left: Some(rest), ..self })),
            None => Some((Self::only_left(left), Self::only_right(self.right?))),
        }
    }

    /// The position in the first game; `None` only in a part that [`Game::split`] made.
    pub const fn left(self) -> Option<A> {
        self.left
    }

    /// The position in the second game; `None` only in a part that [`Game::split`] made.
    pub const fn right(self) -> Option<B> {
        self.right
    }
}

impl<A: Pack, B: Pack> Pack for Parts<A, B> {
    type Bytes = <(Option<A>, Option<B>) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        (self.left, self.right).pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        Pack::unpack(bytes).map(|(left, right)| Self { left, right })
    }
}

/// A move of a [`Sum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Either<A, B> {
    /// A move in the first game.
    Left(A),
    /// A move in the second game.
    Right(B),
}

impl<A: Pack, B: Pack> Pack for Either<A, B> {
    type Bytes = <(Option<A>, Option<B>) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        match self {
            Self::Left(left) => (Some(left), None::<B>).pack(),
            Self::Right(right) => (None::<A>, Some(right)).pack(),
        }
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        match <(Option<A>, Option<B>)>::unpack(bytes)? {
            (Some(left), None) => Some(Self::Left(left)),
            (None, Some(right)) => Some(Self::Right(right)),
            _ => None,
        }
    }
}

/// Continues through the left game's moves, then the right's.
fn chain<A: Copy, B>(
    after: Option<Either<A, B>>,
    left: impl FnOnce(Option<A>) -> Option<A>,
    right: impl FnOnce(Option<B>) -> Option<B>,
) -> Option<Either<A, B>> {
    let (in_left, right_after) = match after {
        None => (left(None), None),
        Some(Either::Left(mv)) => (left(Some(mv)), None),
        Some(Either::Right(mv)) => (None, Some(mv)),
    };
    in_left.map(Either::Left).or_else(|| right(right_after).map(Either::Right))
}

type PartsOf<A, B> = Parts<<A as Game>::Position, <B as Game>::Position>;

/// A sum's table starts with a byte that says whether those of its games have been reset.
const TABLE_HEADER: usize = 16;

impl<A: Game, B: Game> Sum<A, B> {
    /// Where, after the header, the right game's table starts.
    fn boundary(length: usize) -> usize {
        match (A::MEMORY_USE, B::MEMORY_USE) {
            (MemoryUse::Search, _) => 0,
            (_, MemoryUse::Search) => length,
            _ => length / 2,
        }
    }

    /// The memory that gives each side what it would have in `left` or `right` bytes of its own.
    ///
    /// ```text
    /// | stack and cache, for both sides | header | left table | right table |
    /// ```
    fn bytes_for(left: u64, right: u64) -> u64 {
        let ((left_search, left_table), (right_search, right_table)) =
            (Self::shares::<A>(left), Self::shares::<B>(right));
        let search = left_search.saturating_add(right_search);
        let tables = match (A::MEMORY_USE, B::MEMORY_USE) {
            (MemoryUse::Search, MemoryUse::Search) => return search,
            (MemoryUse::Search, _) | (_, MemoryUse::Search) => left_table.max(right_table),
            _ => left_table.max(right_table).saturating_mul(2),
        };
        let header = if tables == 0 { 0 } else { TABLE_HEADER as u64 };
        search.max(tables.saturating_add(header)).saturating_mul(2)
    }

    /// What a side's own memory comes to in the sum's search, and as a table.
    fn shares<G: Game>(bytes: u64) -> (u64, u64) {
        // Each position in the stack and the cache has room for both sides.
        let growth = entry_bytes::<PartsOf<A, B>>().div_ceil(entry_bytes::<G::Position>());
        match G::MEMORY_USE {
            MemoryUse::Search => (bytes.saturating_mul(growth as u64), 0),
            MemoryUse::Sweep => (0, bytes),
            MemoryUse::Both => (bytes.div_ceil(2), bytes.div_ceil(2)),
        }
    }

    #[inline]
    fn sweep_one_side(
        &self,
        machine: Machine,
        parts: PartsOf<A, B>,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        let Some(([is_ready, ..], tables)) = table.split_first_chunk_mut::<TABLE_HEADER>() else {
            return Ok(Swept::Unavailable);
        };
        let (left_table, right_table) = tables.split_at_mut(Self::boundary(tables.len()));
        if core::mem::replace(is_ready, 1) == 0 {
            sweep::reset(left_table);
            sweep::reset(right_table);
        }
        // Misère play does not split a sum, so a side that is over may still be here.
        let parts =
            if need == Need::Outcome(Convention::Misere) { self.live(parts) } else { parts };
        match (parts.left, parts.right) {
            (Some(left), None) => self.0.sweep(machine, left, need, left_table, budget),
            (None, Some(right)) => self.1.sweep(machine, right, need, right_table, budget),
            _ => Ok(Swept::Unavailable),
        }
    }

    /// The position without a side that has no move.
    fn live(&self, parts: PartsOf<A, B>) -> PartsOf<A, B> {
        Parts {
            left: parts.left.filter(|&left| self.0.next_move(left, None).is_some()),
            right: parts.right.filter(|&right| self.1.next_move(right, None).is_some()),
        }
    }
}

impl<A: Game, B: Game> Game for Sum<A, B> {
    type Position = Parts<A::Position, B::Position>;
    type Move = Either<A::Move, B::Move>;

    const PRUNE: bool = A::PRUNE || B::PRUNE;
    const METHOD: Method<Self> = Method {
        machine: if matches!(A::MACHINE, Machine::SmallDevice) { A::MACHINE } else { B::MACHINE },
        lookups: A::LOOKUPS.with(B::LOOKUPS),
        memory_use: match (A::MEMORY_USE, B::MEMORY_USE) {
            (MemoryUse::Search, MemoryUse::Search) => MemoryUse::Search,
            _ => MemoryUse::Both,
        },
        sweep: Self::sweep_one_side,
        is_declared_tame: A::IS_DECLARED_TAME || B::IS_DECLARED_TAME,
        is_tame: |Self(first, second), parts| {
            let left = parts.left.map_or(Some(true), |left| first.is_tame(left));
            let right = parts.right.map_or(Some(true), |right| second.is_tame(right));
            if left == Some(true) || right == Some(false) { right } else { left }
        },
        split_for_tame_rule: |Self(first, second), parts| {
            parts.split_by(
                |left| first.split_for_tame_rule(left),
                |right| second.split_for_tame_rule(right),
            )
        },
        ..Method::SEARCH
    };

    fn next_move(&self, parts: Self::Position, after: Option<Self::Move>) -> Option<Self::Move> {
        chain(
            after,
            |after| self.0.next_move(parts.left?, after),
            |after| self.1.next_move(parts.right?, after),
        )
    }

    fn play(&self, parts: Self::Position, mv: Self::Move) -> Self::Position {
        match mv {
            Either::Left(mv) => {
                Parts { left: parts.left.map(|left| self.0.play(left, mv)), ..parts }
            }
            Either::Right(mv) => {
                Parts { right: parts.right.map(|right| self.1.play(right, mv)), ..parts }
            }
        }
    }

    fn is_legal(&self, parts: Self::Position, mv: Self::Move) -> bool {
        match mv {
            Either::Left(mv) => parts.left.is_some_and(|left| self.0.is_legal(left, mv)),
            Either::Right(mv) => parts.right.is_some_and(|right| self.1.is_legal(right, mv)),
        }
    }

    fn check(&self, parts: Self::Position) -> Result<(), Error> {
        parts.left.map_or(Ok(()), |left| self.0.check(left))?;
        parts.right.map_or(Ok(()), |right| self.1.check(right))
    }

    fn split(&self, parts: Self::Position) -> Option<(Self::Position, Self::Position)> {
        parts.split_by(|left| self.0.split(left), |right| self.1.split(right))
    }

    /// A part has only one side.
    fn is_fickle_part(&self, part: Self::Position, nimber: Nimber) -> bool {
        part.left.is_none_or(|left| self.0.is_fickle_part(left, nimber))
            && part.right.is_none_or(|right| self.1.is_fickle_part(right, nimber))
    }

    fn canonical(&self, parts: Self::Position) -> Self::Position {
        Parts {
            left: parts.left.map(|left| self.0.canonical(left)),
            right: parts.right.map(|right| self.1.canonical(right)),
        }
    }

    fn known_nimber(&self, parts: Self::Position) -> Option<Nimber> {
        let left = parts.left.map_or(Some(Nimber::ZERO), |left| self.0.known_nimber(left))?;
        Some(left ^ parts.right.map_or(Some(Nimber::ZERO), |right| self.1.known_nimber(right))?)
    }

    fn known_outcome(&self, parts: Self::Position, convention: Convention) -> Option<Outcome> {
        let Parts { left, right } = self.live(parts);
        match (left, right) {
            (Some(left), None) => self.0.known_outcome(left, convention),
            (None, Some(right)) => self.1.known_outcome(right, convention),
            _ => None,
        }
    }

    fn part_cost(&self, parts: Self::Position) -> u32 {
        let left = parts.left.map_or(0, |left| self.0.part_cost(left));
        left.saturating_add(parts.right.map_or(0, |right| self.1.part_cost(right)))
    }

    fn move_cost(&self, parts: Self::Position, mv: Self::Move) -> u32 {
        match mv {
            Either::Left(mv) => parts.left.map_or(0, |left| self.0.move_cost(left, mv)),
            Either::Right(mv) => parts.right.map_or(0, |right| self.1.move_cost(right, mv)),
        }
    }

    /// `None` in misère play while both sides have moves, if the sum is then searched whole.
    fn memory_to_lend(
        &self,
        parts: Self::Position,
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        let machine = if Self::MACHINE.is_small() { Self::MACHINE } else { machine };
        let (parts, need) = match (need, self.live(parts)) {
            _ if Self::IS_DECLARED_TAME && tame::is_needed(self, parts) => (parts, Need::Nimber),
            (Need::Outcome(Convention::Misere), Parts { left: Some(_), right: Some(_) }) => {
                return None;
            }
            (Need::Outcome(Convention::Misere), live) => (live, need),
            _ => (parts, Need::Nimber),
        };
        let nothing = Some(MemoryNeeded::NONE);
        let left = parts.left.map_or(nothing, |left| self.0.memory_to_lend(left, need, machine))?;
        let right =
            parts.right.map_or(nothing, |right| self.1.memory_to_lend(right, need, machine))?;
        Some(MemoryNeeded::new(
            Self::bytes_for(left.least, right.least),
            Self::bytes_for(left.ample, right.ample),
        ))
    }

    fn next_candidate(
        &self,
        parts: Self::Position,
        after: Option<Self::Move>,
        goal: Goal,
        table: &[u8],
    ) -> Option<Self::Move> {
        let tables =
            table.get(TABLE_HEADER..).filter(|_| table.first() == Some(&1)).unwrap_or_default();
        let (left_table, right_table) = tables.split_at(Self::boundary(tables.len()));
        let mut sides = parts;
        if let Goal::Win(_) = goal {
            // A win in one side is a win in the sum only if the other side is over.
            sides = self.live(parts);
            if sides.left.is_some() && sides.right.is_some() {
                return self.next_move(parts, after);
            }
        }
        chain(
            after,
            |after| self.0.next_candidate(sides.left?, after, goal, left_table),
            |after| self.1.next_candidate(sides.right?, after, goal, right_table),
        )
    }
}
