//! Wythoff's moves, and the formula for its lost pairs.

use super::{golden, sweep, table};
use crate::memory::pack::pack_fields;
use crate::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Outcome, Swept};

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

pack_fields!(Take { first: u64, second: u64 });

/// The three lines that a move can follow. Each holds exactly one lost position.
const BOTH: u8 = 0;
const FIRST: u8 = 1;
const SECOND: u8 = 2;

impl Take {
    const fn along(line: u8, count: u64) -> Self {
        Self { first: if line == SECOND { 0 } else { count }, second: if line == FIRST { 0 } else { count } }
    }

    const fn line(self) -> u8 {
        match self {
            Self { second: 0, .. } => FIRST,
            Self { first: 0, .. } => SECOND,
            _ => BOTH,
        }
    }
}

/// The heap that makes a lost pair with this one; `None` if it is past `u64`.
/// Misère play has (0, 1) and (2, 2) in place of (0, 0) and (1, 2) (Fraenkel).
const fn partner(heap: u64, convention: Convention) -> Option<u64> {
    if heap < 3 && matches!(convention, Convention::Misere) {
        return Some(if heap == 2 { 2 } else { 1 - heap });
    }
    // Pair number k is (floor(kφ), floor(kφ) + k), and `earlier` of them start below `heap`.
    let (earlier, starts_one) = golden::divide(heap);
    if starts_one { heap.checked_add(earlier + 1) } else { Some(earlier) }
}

const fn winning_take(a: u64, b: u64, line: u8, convention: Convention) -> Option<Take> {
    let (heap, left) = if line == BOTH {
        let (smaller, gap) = if a < b { (a, b - a) } else { (b, a - b) };
        let is_swapped = gap < 2 && matches!(convention, Convention::Misere);
        (smaller, if is_swapped { Some(2 - 2 * gap) } else { gap.checked_add(golden::divide(gap).0) })
    } else {
        let (heap, other) = if line == FIRST { (a, b) } else { (b, a) };
        (heap, partner(other, convention))
    };
    match left {
        Some(left) if left < heap => Some(Take::along(line, heap - left)),
        _ => None,
    }
}

const fn winning_take_from(a: u64, b: u64, mut line: u8, convention: Convention) -> Option<Take> {
    while line <= SECOND {
        if let Some(take) = winning_take(a, b, line, convention) {
            return Some(take);
        }
        line += 1;
    }
    None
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
    winning_take_from(a, b, BOTH, convention)
}

impl Game for Wythoff {
    type Position = (u64, u64);
    type Move = Take;

    const METHOD: Method = Method::Sweep;

    fn next_move(&self, (a, b): (u64, u64), after: Option<Take>) -> Option<Take> {
        let (mut line, mut count) = after.map_or((FIRST, 0), |take| (take.line(), take.first | take.second));
        loop {
            let (most, next_line) = match line {
                FIRST => (a, Some(SECOND)),
                SECOND => (b, Some(BOTH)),
                _ => (a.min(b), None),
            };
            if count < most {
                return Some(Take::along(line, count + 1));
            }
            (line, count) = (next_line?, 0);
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

    fn next_candidate(&self, (a, b): (u64, u64), after: Option<Take>, goal: Goal, _: &[u8]) -> Option<Take> {
        let convention = match goal {
            Goal::Win(convention) => convention,
            // With one heap empty this is Nim, and may be of any size.
            Goal::Change(change) if a == 0 || b == 0 => {
                let count = (a | b).checked_sub((a | b) ^ change.get()).filter(|_| after.is_none())?;
                return Some(Take::along(if a == 0 { SECOND } else { FIRST }, count));
            }
            Goal::Change(change) if table::wythoff(a, b) == Some(change) => Convention::Normal,
            Goal::Change(_) => return self.next_move((a, b), after),
        };
        winning_take_from(a, b, after.map_or(BOTH, |take| take.line() + 1), convention)
    }

    fn next_win_in_sum(
        &self,
        (a, b): (u64, u64),
        after: Option<Take>,
        convention: Convention,
        _: &[u8],
    ) -> Option<Take> {
        let lines: &[u8] = match after.map(Take::line) {
            None => &[FIRST, SECOND, BOTH],
            Some(FIRST) => &[SECOND, BOTH],
            Some(SECOND) => &[BOTH],
            Some(_) => &[],
        };
        lines.iter().find_map(|&line| winning_take(a, b, line, convention))
    }

    fn memory_needed(&self, (a, b): (u64, u64), _: Need, _: Machine) -> Option<MemoryNeeded> {
        if self.known_nimber((a, b)).is_some() {
            return Some(MemoryNeeded::NONE);
        }
        let (rows, columns) = (a.min(b).saturating_add(1), a.max(b));
        let cells = rows.saturating_mul((columns - rows / 2).saturating_add(2));
        let sets = rows.saturating_mul(rows.saturating_add(64));
        let least = cells.saturating_mul(2).saturating_add(sets).saturating_add(256);
        // With rows to spare.
        Some(MemoryNeeded::new(least, least.saturating_mul(4)))
    }

    fn sweep(&self, (a, b): (u64, u64), _: Need, table: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
        sweep::sweep(a, b, table, budget)
    }
}
