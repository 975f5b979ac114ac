//! Several heaps under take-and-break rules, as a [`Game`].

use super::{BreakingRules, laskers_nim, sweep};
use crate::games::heaps::Heaps;
use crate::{Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber};
use crate::{Swept, impl_pack};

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

/// A take-and-break game on up to `N` [`Heaps`]. A move needs a free place for each heap that it
/// breaks off.
///
/// A heap holds at most `u32::MAX` tokens, but in Lasker's Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BreakingGame<'a, const N: usize>(BreakingRules<'a>);

impl<'a, const N: usize> BreakingGame<'a, N> {
    /// The game with these rules.
    pub const fn new(rules: BreakingRules<'a>) -> Self {
        Self(rules)
    }

    fn is_laskers(&self) -> bool {
        self.0 == BreakingRules::LASKERS_NIM
    }

    /// The first way to leave the rest that is not before this one, in the order of `third` and
    /// then of `split`.
    fn break_from(&self, mv: Break, rest: u64) -> Option<Break> {
        let (digit, third) = (self.0.digit(mv.take), u64::from(mv.third));
        if mv.third == 0 && mv.split == 0 && digit.leaves(u8::from(rest > 0)) {
            return Some(mv);
        }
        let within = |third: u64, split: u64| {
            let is_allowed = digit.leaves(if third == 0 { 2 } else { 3 });
            let third = u32::try_from(third).ok().filter(|_| is_allowed)?;
            (split <= rest.checked_sub(third.into())? / 2).then_some(Break { split, third, ..mv })
        };
        within(third, mv.split.max(third).max(1)).or_else(|| within(third + 1, third + 1))
    }

    /// In Lasker's Nim one take at most in each heap hits, and those come before all splits. So the
    /// move that a nimber must fall by is found at once: it is a take, or splits off 1.
    fn next_in_laskers(heaps: Heaps<N>, after: Option<Break>, change: Nimber) -> Option<Break> {
        let (split, first) = after.map_or((0, 0), |mv| (mv.split, usize::from(mv.heap) + 1));
        let candidate = |split: u64, place: usize| {
            let size = heaps.sizes()[place];
            // The formula is its own inverse.
            let left = || laskers_nim((laskers_nim(size)? ^ change).get());
            let take = if split == 0 {
                size.checked_sub(left()?.get()).filter(|&take| take > 0)?
            } else {
                0
            };
            (split <= size / 2).then_some(Break { heap: place as u16, take, split, third: 0 })
        };
        let next_round = || (0..N).find_map(|place| candidate(split + 1, place));
        (first..N).find_map(|place| candidate(split, place)).or_else(next_round)
    }
}

impl<const N: usize> Game for BreakingGame<'_, N> {
    type Position = Heaps<N>;
    type Move = Break;

    const METHOD: Method = Method::Sweep;

    fn next_move(&self, heaps: Heaps<N>, after: Option<Break>) -> Option<Break> {
        let first_in = |heap, take| Break { heap, take, split: 0, third: 0 };
        let mut mv =
            after.map_or(first_in(0, 0), |mv| Break { split: mv.split.saturating_add(1), ..mv });
        loop {
            let size = *heaps.sizes().get(usize::from(mv.heap))?;
            let rest = size.checked_sub(mv.take);
            if let Some(found) = rest.and_then(|rest| self.break_from(mv, rest)) {
                return Some(found);
            }
            let take = (mv.take < size).then(|| self.0.take_from(mv.take + 1, size)).flatten();
            mv = take.map_or(first_in(mv.heap + 1, 0), |take| first_in(mv.heap, take));
        }
    }

    fn play(&self, heaps: Heaps<N>, mv: Break) -> Heaps<N> {
        let third = u64::from(mv.third);
        let gone = mv.take.saturating_add(mv.split).saturating_add(third);
        heaps.with_heap(mv.split).with_heap(third).lessened(mv.heap, gone)
    }

    fn is_legal(&self, heaps: Heaps<N>, mv: Break) -> bool {
        let rest =
            heaps.sizes().get(usize::from(mv.heap)).and_then(|size| size.checked_sub(mv.take));
        rest.is_some_and(|rest| self.break_from(mv, rest) == Some(mv))
    }

    fn check(&self, heaps: Heaps<N>) -> Result<(), Error> {
        let is_held =
            self.is_laskers() || heaps.sizes().iter().all(|&size| size <= u32::MAX.into());
        if is_held { heaps.check() } else { Err(Error::InvalidPosition) }
    }

    fn canonical(&self, heaps: Heaps<N>) -> Heaps<N> {
        heaps.sorted()
    }

    fn known_nimber(&self, heaps: Heaps<N>) -> Option<Nimber> {
        let mut sizes = self.is_laskers().then(|| heaps.sizes().iter())?;
        sizes.try_fold(Nimber::ZERO, |sum, &size| Some(sum ^ laskers_nim(size)?))
    }

    fn is_proved_tame(&self, _: Heaps<N>) -> Option<bool> {
        Some(self.0.is_subtraction())
    }

    fn split_for_tame_rule(&self, heaps: Heaps<N>) -> Option<(Heaps<N>, Heaps<N>)> {
        heaps.first_and_rest()
    }

    fn next_candidate(
        &self,
        heaps: Heaps<N>,
        after: Option<Break>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Break> {
        match goal {
            Goal::Change(change) if self.is_laskers() => {
                Self::next_in_laskers(heaps, after, change)
            }
            _ => self.next_move(heaps, after),
        }
    }

    fn memory_to_lend(&self, heaps: Heaps<N>, need: Need, _: Machine) -> Option<MemoryNeeded> {
        match need {
            Need::Outcome(Convention::Misere) => None,
            _ if self.is_laskers() => Some(MemoryNeeded::NONE),
            _ => heaps.sizes().iter().max().map(|&largest| sweep::memory_to_lend(largest)),
        }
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
        } else if self.is_laskers() {
            return self.known_nimber(heaps).map(Swept::Nimber).ok_or(Error::NimberTooLarge);
        }
        heaps.nim_sum(|size| sweep::sweep(machine, self.0, size, table, budget))
    }
}
