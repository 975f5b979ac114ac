//! Several heaps under one set of rules, as a [`Game`].

use super::moves::{Break, HeapMove, Move};
use super::quotient::HeapQuotient;
use super::rules::Takes;
use super::sweep::{self, Sequence};
use super::table::Periodic;
use super::with_quotient::WithQuotient;
use super::{HeapRules, Heaps, Period, misere};
use crate::rules::games::breaking::{laskers, laskers_nim};
use crate::rules::{
    Convention, Error, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Swept,
};
use core::marker::PhantomData;

/// A game on up to `N` [`Heaps`], with rules of type `R` and moves of type `M`. Name it as a
/// [`HeapGame`] or a [`BreakingGame`](crate::games::breaking::BreakingGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TakeAndBreak<R, M, const N: usize>(pub(super) R, PhantomData<M>);

/// A heap game on positions of up to `N` heaps.
pub type HeapGame<'a, const N: usize> = TakeAndBreak<HeapRules<'a>, HeapMove, N>;

impl<const N: usize> HeapGame<'_, N> {
    /// The same game, which plays in misère play by a quotient. If that is for other rules, such as
    /// [`misere::KAYLES`](crate::misere::KAYLES) for a Dawson game, every question is an error.
    #[inline]
    pub const fn with_quotient<'q>(self, table: &'q HeapQuotient<'q>) -> WithQuotient<'q, Self> {
        WithQuotient::new(self, self.0, table)
    }
}

impl<R: Takes, M: Move, const N: usize> TakeAndBreak<R, M, N> {
    /// The game with these rules.
    pub const fn new(rules: R) -> Self {
        Self(rules, PhantomData)
    }

    fn const_table(&self) -> Option<&'static Periodic> {
        Periodic::of(self.0.as_heap_rules()?)
    }

    /// The next move that may change the nimber so, given the nimbers of single heaps.
    pub(crate) fn next_change(
        &self,
        sizes: &[u64],
        after: Option<Break>,
        change: Nimber,
        (nimber, period): (impl Fn(u64) -> Option<Nimber>, Option<Period>),
    ) -> Option<Break> {
        /// Moves skipped in one call, which keeps a step short.
        const SKIPS: usize = 8;
        let is_hit = |mv: Break| {
            let size = *sizes.get(usize::from(mv.heap))?;
            let third = if mv.third == 0 { Nimber::ZERO } else { nimber(mv.third.into())? };
            Some(nimber(size)? ^ nimber(size - mv.gone())? ^ nimber(mv.split)? ^ third == change)
        };
        let mut mv = match after {
            None => Break::first(0, 0).or_next(self.0, sizes),
            // With no free place, the billions of splits like one that hits would be refused too.
            Some(mv) => {
                let is_of_use = is_hit(mv) == Some(true) && sizes.contains(&0);
                mv.next_by_period(self.0, sizes, period, is_of_use)
            }
        }?;
        for _ in 0..SKIPS {
            if is_hit(mv) != Some(false) {
                break;
            }
            mv = mv.next_by_period(self.0, sizes, period, false)?;
        }
        Some(mv)
    }

    fn sweep_heaps(
        &self,
        _: Machine,
        heaps: Heaps<N>,
        need: Need,
        table: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        if need == Need::Outcome(Convention::Misere) {
            return Ok(Swept::Unavailable);
        } else if self.0.is_laskers() {
            return self.known_nimber(heaps).map(Swept::Nimber).ok_or(Error::NimberOverflow);
        }
        let mut sum = Nimber::ZERO;
        for &size in heaps.sizes().iter().filter(|&&size| size > 0) {
            match sweep::sweep(self.0, size, table, budget)? {
                Swept::Nimber(nimber) => sum ^= nimber,
                unfinished => return Ok(unfinished),
            }
        }
        Ok(Swept::Nimber(sum))
    }
}

impl<R: Takes, M: Move, const N: usize> Game for TakeAndBreak<R, M, N> {
    type Position = Heaps<N>;
    type Move = M;

    const METHOD: Method<Self> = Method {
        is_tame: |game: &Self, heaps| misere::is_tame(game.0, &heaps),
        split_for_tame_rule: |_, heaps| heaps.first_and_rest(),
        ..Method::SEARCH.with_sweep(Self::sweep_heaps)
    };

    fn next_move(&self, heaps: Heaps<N>, after: Option<M>) -> Option<M> {
        let following = |mv: Break| Break { split: mv.split.saturating_add(1), ..mv };
        let first = after.map_or(Break::first(0, 0), |mv| following(mv.into()));
        first.or_next(self.0, heaps.sizes()).map(M::of)
    }

    fn play(&self, heaps: Heaps<N>, mv: M) -> Heaps<N> {
        let mv: Break = mv.into();
        heaps.with_heap(mv.split).with_heap(mv.third.into()).lessened(mv.heap, mv.gone())
    }

    fn is_legal(&self, heaps: Heaps<N>, mv: M) -> bool {
        mv.into().is_legal(self.0, heaps.sizes())
    }

    fn check(&self, heaps: Heaps<N>) -> Result<(), Error> {
        let is_held = self.0.as_heap_rules().is_some()
            || self.0.is_laskers()
            || heaps.sizes().iter().all(|&size| size <= u32::MAX.into());
        if is_held { heaps.check() } else { Err(Error::InvalidPosition) }
    }

    fn canonical(&self, heaps: Heaps<N>) -> Heaps<N> {
        heaps.sorted()
    }

    fn known_nimber(&self, heaps: Heaps<N>) -> Option<Nimber> {
        let table = if self.0.is_laskers() { None } else { Some(self.const_table()?) };
        let nimber = |size| table.map_or_else(|| laskers_nim(size), |table| table.get(size));
        heaps.sizes().iter().try_fold(Nimber::ZERO, |sum, &size| Some(sum ^ nimber(size)?))
    }

    fn next_candidate(
        &self,
        heaps: Heaps<N>,
        after: Option<M>,
        goal: Goal,
        table: &[u8],
    ) -> Option<M> {
        let Goal::Change(change) = goal else { return self.next_move(heaps, after) };
        if self.0.is_laskers() {
            return laskers::next_change(heaps.sizes(), after.map(M::into), change).map(M::of);
        }
        let (built, swept) = (self.const_table(), Sequence::of(table));
        let nimber = |size| built.map_or_else(|| swept?.get(size), |built| built.get(size));
        let period = built.map_or_else(|| swept?.period, |built| Some(built.period));
        self.next_change(heaps.sizes(), after.map(M::into), change, (nimber, period)).map(M::of)
    }

    fn memory_to_lend(
        &self,
        heaps: Heaps<N>,
        need: Need,
        machine: Machine,
    ) -> Option<MemoryNeeded> {
        if need == Need::Outcome(Convention::Misere) {
            return Some(misere::memory_to_lend(self.0.as_heap_rules()?, &heaps));
        } else if self.0.is_laskers() || self.const_table().is_some() {
            return Some(MemoryNeeded::NONE);
        }
        // The largest heap may want a period, and so less room than one that is swept to.
        let each = heaps.sizes().iter().map(|&size| sweep::memory_to_lend(self.0, size, machine));
        Some(each.fold(MemoryNeeded::NONE, MemoryNeeded::max))
    }
}
