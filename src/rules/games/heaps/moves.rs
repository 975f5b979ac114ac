//! The moves in one heap, under any [`Takes`].

use super::Period;
use super::rules::Takes;
use crate::rules::memory::impl_pack;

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

/// A move in a take-and-break game. What it does not name stays in the heap's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Break {
    /// The heap's place, counted from 0.
    pub heap: u16,
    /// The tokens taken.
    pub take: u64,
    /// The second largest of the heaps that are left; 0 if there is only one.
    pub split: u64,
    /// The smallest of three; 0 if there are fewer.
    pub third: u32,
}

impl_pack!(Break { heap: u16, take: u64, split: u64, third: u32 });

impl From<HeapMove> for Break {
    #[inline]
    fn from(HeapMove { heap, take, split }: HeapMove) -> Self {
        Self { heap, take, split, third: 0 }
    }
}

/// [`HeapMove`] or [`Break`]. The trait is private, since it has no public path.
pub trait Move: crate::rules::Pack + Into<Break> {
    /// The same move. It has no third heap if this type cannot name one.
    fn of(mv: Break) -> Self;
}

impl Move for HeapMove {
    #[inline]
    fn of(Break { heap, take, split, .. }: Break) -> Self {
        Self { heap, take, split }
    }
}

impl Move for Break {
    #[inline]
    fn of(mv: Break) -> Self {
        mv
    }
}

impl Break {
    /// No move comes before this one. They are in the order of `heap`, `take`, `third` and `split`.
    pub(crate) const fn first(heap: u16, take: u64) -> Self {
        Self { heap, take, split: 0, third: 0 }
    }

    /// All that leaves the heap's place.
    #[inline]
    pub(crate) fn gone(self) -> u64 {
        self.take.saturating_add(self.split).saturating_add(self.third.into())
    }

    /// The first legal move that is not before this one.
    pub(super) fn or_next(mut self, rules: impl Takes, sizes: &[u64]) -> Option<Self> {
        loop {
            let size = *sizes.get(usize::from(self.heap))?;
            self = match rules.first_take(self.take, size) {
                Some(take) if take > self.take => Self::first(self.heap, take),
                Some(take) => match self.or_next_way(rules, size - take) {
                    None if take < size => Self::first(self.heap, take + 1),
                    None => Self::first(self.heap + 1, 0),
                    found => return found,
                },
                None => Self::first(self.heap + 1, 0),
            };
        }
    }

    /// The first way to leave the rest that is not before this one.
    #[inline]
    fn or_next_way<R: Takes>(self, rules: R, rest: u64) -> Option<Self> {
        let (digit, third) = (rules.digit(self.take), u64::from(self.third));
        let split = self.split.max(third).max(1);
        if self.third == 0 && self.split == 0 && digit.may_leave_whole(rest) {
            return Some(self);
        } else if third == 0 && digit.leaves_two() && split <= rules.largest_split(rest) {
            return Some(Self { split, ..self });
        }
        let in_three = |third: u64, split: u64| {
            let is_allowed = R::MAY_LEAVE_THREE && third > 0 && digit.leaves(3);
            let third = u32::try_from(third).ok().filter(|_| is_allowed)?;
            (split <= rest.checked_sub(third.into())? / 2).then_some(Self { split, third, ..self })
        };
        in_three(third, split).or_else(|| in_three(third + 1, third + 1))
    }

    pub(super) fn is_legal(self, rules: impl Takes, sizes: &[u64]) -> bool {
        let rest = sizes.get(usize::from(self.heap)).and_then(|size| size.checked_sub(self.take));
        rules.first_take(self.take, self.take).is_some()
            && rest.is_some_and(|rest| self.or_next_way(rules, rest) == Some(self))
    }

    /// The move to look at next. Splits a period apart have the same value, so past the preperiod
    /// they are taken one remainder at a time, and a remainder is left at once unless this move is
    /// of use.
    pub(crate) fn next_by_period(
        self,
        rules: impl Takes,
        sizes: &[u64],
        period: Option<Period>,
        is_of_use: bool,
    ) -> Option<Self> {
        let mut split = self.split + 1;
        if let Some((start, length)) =
            period.map(|period| (period.preperiod().max(1) as u64, period.length() as u64))
            && self.split >= start
        {
            let alike = Self { split: self.split + length, ..self };
            if is_of_use && alike.is_legal(rules, sizes) {
                return Some(alike);
            }
            let remainder = (self.split - start) % length + 1;
            split = if remainder < length { start + remainder } else { u64::MAX };
        }
        Self { split, ..self }.or_next(rules, sizes)
    }
}
