//! Wythoff's moves, and the formula for its lost pairs.

use super::{golden, rows, sweep, table};
use crate::rules::games::nim::next_tame_take;
use crate::rules::memory::{impl_pack, with_word};
use crate::rules::{
    Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Outcome, Swept,
};

/// The rules of Wythoff's game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wythoff;

/// A move: the tokens taken from each heap. One number is 0, or the two are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Take {
    /// Taken from the first heap.
    pub first: u64,
    /// Taken from the second heap.
    pub second: u64,
}

impl_pack!(Take { first: u64, second: u64 });

/// The heaps that a move takes from, which is a line on the board. Each holds exactly one lost
/// position.
#[derive(Clone, Copy)]
enum Line {
    Both,
    First,
    Second,
}

impl Line {
    /// Moves are listed in the order first, second, both.
    const fn next_listed(self) -> Option<Self> {
        match self {
            Self::First => Some(Self::Second),
            Self::Second => Some(Self::Both),
            Self::Both => None,
        }
    }

    /// Winning moves are sought in the order both, first, second.
    const fn next_sought(self) -> Option<Self> {
        match self {
            Self::Both => Some(Self::First),
            Self::First => Some(Self::Second),
            Self::Second => None,
        }
    }
}

impl Take {
    const fn along(line: Line, count: u64) -> Self {
        let first = if matches!(line, Line::Second) { 0 } else { count };
        Self { first, second: if matches!(line, Line::First) { 0 } else { count } }
    }

    const fn line(self) -> Line {
        match self {
            Self { second: 0, .. } => Line::First,
            Self { first: 0, .. } => Line::Second,
            _ => Line::Both,
        }
    }
}

/// The heap that makes a lost pair with this one; `None` if it is past `u64`.
/// Misère play has (0, 1) and (2, 2) in place of (0, 0) and (1, 2) (Fraenkel).
// This and `winning_take` are inlined or not so that a toy stays within its budget of RAM.
#[inline(always)]
const fn partner(heap: u64, convention: Convention) -> Option<u64> {
    if heap < 3 && matches!(convention, Convention::Misere) {
        return Some(if heap == 2 { 2 } else { 1 - heap });
    }
    // Pair number k is (floor(kφ), floor(kφ) + k), and `earlier` of them start below `heap`.
    let (earlier, starts_one) = golden::divide(heap);
    if starts_one { heap.checked_add(earlier + 1) } else { Some(earlier) }
}

/// The move to the lost position on this line, if that lies ahead.
#[inline(never)]
const fn winning_take(a: u64, b: u64, line: Line, convention: Convention) -> Option<Take> {
    let (heap, left) = if matches!(line, Line::Both) {
        // Taking from both keeps the gap, and lost pair number k is the one with a gap of k.
        let (smaller, gap) = if a < b { (a, b - a) } else { (b, a - b) };
        let is_swapped = gap < 2 && matches!(convention, Convention::Misere);
        (
            smaller,
            if is_swapped { Some(2 - 2 * gap) } else { gap.checked_add(golden::divide(gap).0) },
        )
    } else {
        let (heap, other) = if matches!(line, Line::First) { (a, b) } else { (b, a) };
        (heap, partner(other, convention))
    };
    match left {
        Some(left) if left < heap => Some(Take::along(line, heap - left)),
        _ => None,
    }
}

const fn winning_take_from(
    a: u64,
    b: u64,
    mut next: Option<Line>,
    convention: Convention,
) -> Option<Take> {
    while let Some(line) = next {
        if let Some(take) = winning_take(a, b, line, convention) {
            return Some(take);
        }
        next = line.next_sought();
    }
    None
}

/// Whether a pair, and all that follow it, are fickle just if their nimbers are 0 or 1. Every other
/// pair is firm: the game is tame, and its fickle pairs are (0, 0), (1, 2), (0, 1) and (2, 2).
pub(crate) const fn is_like_nim(a: u64, b: u64) -> bool {
    a == 0 || b == 0 || (a < 3 && b < 3)
}

/// Who wins.
pub const fn outcome(a: u64, b: u64, convention: Convention) -> Outcome {
    match partner(a, convention) {
        Some(partner) if partner == b => Outcome::P,
        _ => Outcome::N,
    }
}

/// A winning move, if there is one.
pub const fn winning_move(a: u64, b: u64, convention: Convention) -> Option<Take> {
    winning_take_from(a, b, Some(Line::Both), convention)
}

/// Whether the nimber comes from a row's period. A microcontroller has no flash for those.
#[inline]
const fn is_by_period(a: u64, b: u64, machine: Machine) -> bool {
    !machine.is_small() && rows::is_far(a, b)
}

/// The next move, skipping those along a far row that cannot change its nimber by `change` or by
/// `change ^ 1`. Beside a heap of `row`, one of `n` has a nimber from `n - 2 * row` to `n + row`.
#[inline]
fn next_take_near((a, b): (u64, u64), after: Option<Take>, change: Nimber) -> Option<Take> {
    let take = Wythoff.next_move((a, b), after)?;
    let Some(nimber) = is_by_period(a, b, Machine::THIS).then(|| rows::wythoff_row(a, b)).flatten()
    else {
        return Some(take);
    };
    let (row, long, line) = if a < b { (a, b, Line::Second) } else { (b, a, Line::First) };
    let (count, higher) = (take.first | take.second, (nimber ^ change).get() | 1);
    let most_left = higher.saturating_add(2 * row);
    if take != Take::along(line, count) {
        Some(take)
    } else if long - count < (higher - 1).saturating_sub(row) {
        Wythoff.next_move((a, b), Some(Take::along(line, long)))
    } else {
        Some(Take::along(line, count.max(long.saturating_sub(most_left))))
    }
}

impl Game for Wythoff {
    type Position = (u64, u64);
    type Move = Take;

    const METHOD: Method<Self> = Method { is_tame: |_, _| Some(true), ..Method::SEARCH }
        .with_sweep(|_, machine, (a, b), _, table, budget| {
            if is_by_period(a, b, machine) {
                return rows::wythoff_row(a, b).map(Swept::Nimber).ok_or(Error::NimberOverflow);
            }
            with_word!(machine, W => sweep::sweep::<W>(a, b, table, budget))
        });

    fn next_move(&self, (a, b): (u64, u64), after: Option<Take>) -> Option<Take> {
        let (mut line, mut count) =
            after.map_or((Line::First, 0), |take| (take.line(), take.first | take.second));
        loop {
            let most = match line {
                Line::First => a,
                Line::Second => b,
                Line::Both => a.min(b),
            };
            if count < most {
                return Some(Take::along(line, count + 1));
            }
            (line, count) = (line.next_listed()?, 0);
        }
    }

    fn play(&self, (a, b): (u64, u64), take: Take) -> (u64, u64) {
        (a.wrapping_sub(take.first), b.wrapping_sub(take.second))
    }

    fn is_legal(&self, (a, b): (u64, u64), take: Take) -> bool {
        let count = take.first | take.second;
        count > 0 && take == Take::along(take.line(), count) && take.first <= a && take.second <= b
    }

    fn canonical(&self, (a, b): (u64, u64)) -> (u64, u64) {
        (a.min(b), a.max(b))
    }

    fn known_nimber(&self, (a, b): (u64, u64)) -> Option<Nimber> {
        if a == 0 || b == 0 { Some(Nimber::new(a | b)) } else { table::wythoff(a, b) }
    }

    fn known_outcome(&self, (a, b): (u64, u64), convention: Convention) -> Option<Outcome> {
        Some(outcome(a, b, convention))
    }

    fn is_fickle_part(&self, (a, b): (u64, u64), nimber: Nimber) -> bool {
        nimber.get() < 2 && is_like_nim(a, b)
    }

    fn next_candidate(
        &self,
        (a, b): (u64, u64),
        after: Option<Take>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Take> {
        let convention = match goal {
            Goal::Win(convention) => convention,
            // With one heap empty this is Nim, and may be of any size.
            Goal::Change(change) if a == 0 || b == 0 => {
                let count =
                    (a | b).checked_sub((a | b) ^ change.get()).filter(|_| after.is_none())?;
                return Some(Take::along(if a == 0 { Line::Second } else { Line::First }, count));
            }
            Goal::Change(change) if table::wythoff(a, b) == Some(change) => Convention::Normal,
            Goal::TameChange(change) if a == 0 || b == 0 => {
                let last = after.map_or(0, |take| take.first | take.second);
                let count = next_tame_take(a | b, last, change)?;
                return Some(Take::along(if a == 0 { Line::Second } else { Line::First }, count));
            }
            Goal::Change(change) | Goal::TameChange(change) => {
                return next_take_near((a, b), after, change);
            }
        };
        winning_take_from(
            a,
            b,
            after.map_or(Some(Line::Both), |take| take.line().next_sought()),
            convention,
        )
    }

    fn memory_to_lend(
        &self,
        (a, b): (u64, u64),
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        let is_swept = need == Need::Nimber && self.known_nimber((a, b)).is_none();
        // Play can shorten a far row to one that is swept.
        let longest = if is_by_period(a, b, machine) { rows::LONGEST_SWEPT } else { a.max(b) };
        Some(if is_swept {
            sweep::memory_to_lend(a.min(b), longest, machine)
        } else {
            MemoryNeeded::NONE
        })
    }
}
