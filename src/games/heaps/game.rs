//! Several heaps under one set of rules, as a [`Game`].

use super::sweep::{self, Sequence};
use super::table::Periodic;
use super::{HeapRules, Heaps, Period, misere};
use crate::impl_pack;
use crate::misere::{HeapQuotient, WithQuotient};
use crate::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Swept};

/// A move in a heap game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeapMove {
    /// The heap's place, counted from 0.
    pub heap: u16,
    /// The tokens taken.
    pub take: u64,
    /// The smaller of the two heaps that the rest is split into; 0 if it is not split.
    pub split: u64,
}

impl_pack!(HeapMove { heap: u16, take: u64, split: u64 });

/// Where the nimbers of single heaps are read.
enum Nimbers<'m> {
    Const(&'static Periodic),
    Swept(Sequence<'m>),
}

impl<'m> Nimbers<'m> {
    fn of(rules: HeapRules<'_>, table: &'m [u8]) -> Option<Self> {
        Periodic::of(rules).map(Self::Const).or_else(|| Sequence::of(table).map(Self::Swept))
    }

    fn get(&self, heap: u64) -> Option<Nimber> {
        match self {
            Self::Const(table) => table.get(heap),
            Self::Swept(sequence) => sequence.get(heap),
        }
    }

    fn period(&self) -> Option<Period> {
        match self {
            Self::Const(table) => Some(table.period),
            Self::Swept(sequence) => sequence.period,
        }
    }
}

/// A heap game on positions of up to `N` heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeapGame<'a, const N: usize>(HeapRules<'a>);

impl<'a, const N: usize> HeapGame<'a, N> {
    /// The game with these rules.
    pub const fn new(rules: HeapRules<'a>) -> Self {
        Self(rules)
    }

    /// The same game, which plays in misère play by a quotient. That must be the one of its rules,
    /// such as [`misere::KAYLES`](crate::misere::KAYLES).
    #[inline]
    pub const fn with_quotient<'q>(self, table: &'q HeapQuotient<'q>) -> WithQuotient<'q, Self> {
        WithQuotient::new(self, self.0, table)
    }

    /// The legal values of `split` after taking `take`, which the rules allow, from `size`.
    fn splits(&self, size: u64, take: u64) -> core::ops::RangeInclusive<u64> {
        let (digit, rest) = (self.0.digit(take), size - take);
        u64::from(!digit.may_leave_whole(rest))..=if digit.leaves_two() {
            self.0.largest_split(rest)
        } else {
            0
        }
    }

    /// The first legal move that is not before this one.
    fn move_from(
        &self,
        heaps: &Heaps<N>,
        mut heap: u16,
        mut take: Option<u64>,
        mut split: u64,
    ) -> Option<HeapMove> {
        loop {
            let size = *heaps.sizes().get(usize::from(heap))?;
            match take.and_then(|take| self.0.take_from(take)).filter(|&take| take <= size) {
                Some(allowed) => {
                    let splits = self.splits(size, allowed);
                    split = split.max(*splits.start());
                    if splits.contains(&split) {
                        return Some(HeapMove { heap, take: allowed, split });
                    }
                    take = allowed.checked_add(1);
                }
                None => (heap, take) = (heap + 1, Some(0)),
            }
            split = 0;
        }
    }

    /// The move to look at after `mv`. Splits a period apart have the same nimber, so past the
    /// preperiod they are taken one remainder at a time, and a remainder is left at once unless
    /// `mv` is of use.
    pub(super) fn after_by_period(
        &self,
        heaps: &Heaps<N>,
        mv: HeapMove,
        period: Option<Period>,
        is_of_use: bool,
    ) -> Option<HeapMove> {
        let mut split = mv.split + 1;
        if let Some((start, length)) =
            period.map(|period| (period.preperiod().max(1) as u64, period.length() as u64))
            && mv.split >= start
        {
            if is_of_use && self.is_legal(*heaps, HeapMove { split: mv.split + length, ..mv }) {
                return Some(HeapMove { split: mv.split + length, ..mv });
            }
            let remainder = (mv.split - start) % length + 1;
            split = if remainder < length { start + remainder } else { u64::MAX };
        }
        self.move_from(heaps, mv.heap, Some(mv.take), split)
    }
}

impl<const N: usize> Game for HeapGame<'_, N> {
    type Position = Heaps<N>;
    type Move = HeapMove;

    const METHOD: Method = Method::Sweep;

    fn next_move(&self, heaps: Heaps<N>, after: Option<HeapMove>) -> Option<HeapMove> {
        let (heap, take, split) =
            after.map_or((0, 0, 0), |mv| (mv.heap, mv.take, mv.split.saturating_add(1)));
        self.move_from(&heaps, heap, Some(take), split)
    }

    fn play(&self, heaps: Heaps<N>, mv: HeapMove) -> Heaps<N> {
        heaps.with_heap(mv.split).lessened(mv.heap, mv.take.saturating_add(mv.split))
    }

    fn is_legal(&self, heaps: Heaps<N>, mv: HeapMove) -> bool {
        let is_allowed = |&size: &u64| {
            mv.take <= size
                && self.0.take_from(mv.take) == Some(mv.take)
                && self.splits(size, mv.take).contains(&mv.split)
        };
        heaps.sizes().get(usize::from(mv.heap)).is_some_and(is_allowed)
    }

    fn check(&self, heaps: Heaps<N>) -> Result<(), Error> {
        heaps.check()
    }

    fn canonical(&self, heaps: Heaps<N>) -> Heaps<N> {
        heaps.sorted()
    }

    fn known_nimber(&self, heaps: Heaps<N>) -> Option<Nimber> {
        let table = Periodic::of(self.0)?;
        heaps.sizes().iter().try_fold(Nimber::ZERO, |sum, &size| Some(sum ^ table.get(size)?))
    }

    fn is_proved_tame(&self, heaps: Heaps<N>) -> Option<bool> {
        let largest = heaps.sizes().iter().copied().max().unwrap_or(0);
        let is_tame = self.0.is_subtraction();
        (!is_tame || !misere::is_better_searched(self.0, largest)).then_some(is_tame)
    }

    fn split_for_tame_rule(&self, heaps: Heaps<N>) -> Option<(Heaps<N>, Heaps<N>)> {
        heaps.first_and_rest()
    }

    fn next_candidate(
        &self,
        heaps: Heaps<N>,
        after: Option<HeapMove>,
        goal: Goal,
        table: &[u8],
    ) -> Option<HeapMove> {
        /// Moves skipped in one call, which keeps a step short.
        const SKIPS: usize = 8;
        let (Goal::Change(change), Some(nimbers)) = (goal, Nimbers::of(self.0, table)) else {
            return self.next_move(heaps, after);
        };
        let is_hit = |mv: HeapMove| {
            let size = *heaps.sizes().get(usize::from(mv.heap))?;
            Some(
                nimbers.get(size)?
                    ^ nimbers.get(mv.split)?
                    ^ nimbers.get(size - mv.take - mv.split)?
                    == change,
            )
        };
        // With no free place, the billions of splits like one that hits would all be refused too.
        let is_of_use = |mv| is_hit(mv) == Some(true) && heaps.sizes().contains(&0);
        let following = |mv| self.after_by_period(&heaps, mv, nimbers.period(), is_of_use(mv));
        let mut mv = after.map_or_else(|| self.next_move(heaps, None), following)?;
        for _ in 0..SKIPS {
            if is_hit(mv) != Some(false) {
                break;
            }
            mv = self.after_by_period(&heaps, mv, nimbers.period(), false)?;
        }
        Some(mv)
    }

    fn memory_to_lend(
        &self,
        heaps: Heaps<N>,
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        Some(if need == Need::Outcome(Convention::Misere) {
            misere::memory_to_lend(self.0, &heaps)
        } else if Periodic::of(self.0).is_some() {
            MemoryNeeded::NONE
        } else {
            // The largest heap may want a period, and so less room than one that is swept to.
            let each =
                heaps.sizes().iter().map(|&size| sweep::memory_to_lend(self.0, size, machine));
            each.fold(MemoryNeeded::NONE, MemoryNeeded::max)
        })
    }

    #[inline]
    fn sweep(
        &self,
        machine: Machine,
        heaps: Heaps<N>,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        if need == Need::Outcome(Convention::Misere) {
            return Ok(Swept::Unavailable);
        }
        heaps.nim_sum(|size| sweep::sweep(machine, self.0, size, table, budget))
    }
}
