//! Fibonacci Nim's moves, and its formula.
//!
//! Every number is a sum of Fibonacci numbers of which no two are neighbours, in just one way
//! (Zeckendorf). In normal play a pile is won if its least such term can be taken (Whinihan). In
//! misère play the last counter is left to the other side, so the same holds of a pile one smaller.

use super::sweep;
use crate::rules::{Convention, Game, Goal, Machine, MemoryNeeded, Method, Need, Outcome, Pack};

/// The rules of Fibonacci Nim. A move is the number of counters taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FibonacciNim;

/// The counters, and the most that the next move may take. It packs as those two `u64`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pile {
    counters: u64,
    limit: u64,
}

impl Pile {
    /// A pile in mid-game. A limit above the counters is cut to them.
    pub const fn new(counters: u64, limit: u64) -> Self {
        Self { counters, limit: if limit < counters { limit } else { counters } }
    }

    /// A pile before the first move, which may take all but one.
    pub const fn start(counters: u64) -> Self {
        Self::new(counters, counters.saturating_sub(1))
    }

    /// The counters that are left.
    pub const fn counters(self) -> u64 {
        self.counters
    }

    /// The most that the next move may take.
    pub const fn limit(self) -> u64 {
        self.limit
    }

    /// The counters whose last one wins.
    const fn contested(self, convention: Convention) -> u64 {
        self.counters.saturating_sub(matches!(convention, Convention::Misere) as u64)
    }
}

impl Pack for Pile {
    type Bytes = <(u64, u64) as Pack>::Bytes;

    fn pack(self) -> Self::Bytes {
        (self.counters, self.limit).pack()
    }

    fn unpack(bytes: Self::Bytes) -> Option<Self> {
        let (counters, limit) = Pack::unpack(bytes)?;
        (limit <= counters).then_some(Self { counters, limit })
    }
}

/// The least term of the number as a sum of Fibonacci numbers; `None` for 0.
const fn least_term(mut number: u64) -> Option<u64> {
    let (mut smaller, mut term) = (1, 1);
    while term <= number && smaller <= number - term {
        (smaller, term) = (term, smaller + term);
    }
    while number > 0 {
        if term == number {
            return Some(term);
        } else if term < number {
            number -= term;
        }
        (smaller, term) = (term - smaller, smaller);
    }
    None
}

/// The least winning move, if there is one.
pub const fn winning_move(pile: Pile, convention: Convention) -> Option<u64> {
    match least_term(pile.contested(convention)) {
        Some(term) if term <= pile.limit => Some(term),
        _ => None,
    }
}

/// Who wins.
pub const fn outcome(pile: Pile, convention: Convention) -> Outcome {
    let has_won = pile.limit == 0 && matches!(convention, Convention::Misere);
    if has_won || winning_move(pile, convention).is_some() { Outcome::N } else { Outcome::P }
}

impl Game for FibonacciNim {
    type Position = Pile;
    type Move = u64;

    const METHOD: Method<Self> = Method::NOT_TAME
        .with_sweep(|_, _, pile, _, table, budget| sweep::sweep(pile, table, budget));

    fn next_move(&self, pile: Pile, after: Option<u64>) -> Option<u64> {
        after.unwrap_or(0).checked_add(1).filter(|&take| take <= pile.limit)
    }

    fn play(&self, pile: Pile, take: u64) -> Pile {
        Pile::new(pile.counters.saturating_sub(take), take.saturating_mul(2))
    }

    fn is_legal(&self, pile: Pile, take: u64) -> bool {
        (1..=pile.limit).contains(&take)
    }

    fn known_outcome(&self, pile: Pile, convention: Convention) -> Option<Outcome> {
        Some(outcome(pile, convention))
    }

    /// A winning move leaves terms that are all more than twice the take, so it takes the least
    /// few.
    fn next_candidate(&self, pile: Pile, after: Option<u64>, goal: Goal, _: &[u8]) -> Option<u64> {
        let Goal::Win(convention) = goal else { return self.next_move(pile, after) };
        let taken = after.unwrap_or(0);
        let take = taken + least_term(pile.contested(convention).checked_sub(taken)?)?;
        (take <= pile.limit).then_some(take)
    }

    fn memory_to_lend(&self, pile: Pile, need: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(if need == Need::Nimber { sweep::memory_to_lend(pile) } else { MemoryNeeded::NONE })
    }
}
