//! Nim's moves and formulas.

use crate::rules::memory::impl_pack;
use crate::rules::{Convention, Game, Goal, Machine, MemoryNeeded, Method, Need, Nimber, Outcome};

/// The rules of Nim on `HEAPS` heaps, 1 to 65,535, of any `u64` size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Nim<const HEAPS: usize>;

/// A move in Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Take {
    /// The heap, counted from 0.
    pub heap: u16,
    /// The tokens taken.
    pub count: u64,
}

impl_pack!(Take { heap: u16, count: u64 });

/// All that Nim's formulas need to know of the heaps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    sum: u64,
    /// The heaps of two or more.
    large: usize,
}

impl Summary {
    const fn of(heaps: &[u64]) -> Self {
        let (mut summary, mut index) = (Self { sum: 0, large: 0 }, 0);
        while index < heaps.len() {
            summary = summary.with(heaps[index]);
            index += 1;
        }
        summary
    }

    pub const fn with(self, heap: u64) -> Self {
        Self { sum: self.sum ^ heap, large: self.large + (heap > 1) as usize }
    }

    /// Bouton: misère play differs only when no heap has more than one token.
    pub const fn outcome(self, convention: Convention) -> Outcome {
        let is_reversed = matches!(convention, Convention::Misere) && self.large == 0;
        Nimber::new(self.sum ^ is_reversed as u64).outcome()
    }

    /// What a winning move takes from this one of the heaps, if there is such a move.
    pub const fn winning_take(self, heap: u64, convention: Convention) -> Option<u64> {
        let is_reversed =
            matches!(convention, Convention::Misere) && self.large == (heap > 1) as usize;
        let left = self.sum ^ heap ^ is_reversed as u64;
        if left < heap { Some(heap - left) } else { None }
    }
}

/// The nimber: the nim-sum of the heaps.
pub const fn nimber(heaps: &[u64]) -> Nimber {
    Nimber::new(Summary::of(heaps).sum)
}

/// Who wins.
pub const fn outcome(heaps: &[u64], convention: Convention) -> Outcome {
    Summary::of(heaps).outcome(convention)
}

/// The first winning move, if there is one. Moves are sought in the first 65,536 heaps only.
pub const fn winning_move(heaps: &[u64], convention: Convention) -> Option<Take> {
    let (summary, mut index) = (Summary::of(heaps), 0);
    while index < heaps.len() && index <= u16::MAX as usize {
        if let Some(count) = summary.winning_take(heaps[index], convention) {
            return Some(Take { heap: index as u16, count });
        }
        index += 1;
    }
    None
}

/// The first heap from `from` on that `count` gives a number for.
fn first_take(heaps: &[u64], from: usize, count: impl Fn(u64) -> Option<u64>) -> Option<Take> {
    (from..heaps.len())
        .find_map(|heap| Some(Take { heap: heap as u16, count: count(*heaps.get(heap)?)? }))
}

/// The least take above `after` that changes a heap by `change` or by `change ^ 1`.
pub(crate) fn next_tame_take(heap: u64, after: u64, change: Nimber) -> Option<u64> {
    let larger = (heap ^ change.get()) | 1;
    [larger, larger - 1]
        .into_iter()
        .find_map(|left| heap.checked_sub(left).filter(|&take| take > after))
}

fn heap_after(mv: Option<Take>) -> usize {
    mv.map_or(0, |mv| usize::from(mv.heap).saturating_add(1))
}

impl<const HEAPS: usize> Game for Nim<HEAPS> {
    type Position = [u64; HEAPS];
    type Move = Take;

    const METHOD: Method<Self> = Method { is_tame: |_, _| Some(true), ..Method::SEARCH };

    fn next_move(&self, heaps: [u64; HEAPS], after: Option<Take>) -> Option<Take> {
        const { assert!(HEAPS <= u16::MAX as usize, "Nim has at most 65,535 heaps") };
        match after {
            Some(Take { heap, count }) if count < *heaps.get(usize::from(heap))? => {
                Some(Take { heap, count: count + 1 })
            }
            _ => first_take(&heaps, heap_after(after), |size| (size > 0).then_some(1)),
        }
    }

    fn play(&self, mut heaps: [u64; HEAPS], take: Take) -> [u64; HEAPS] {
        if let Some(size) = heaps.get_mut(usize::from(take.heap)) {
            *size = size.saturating_sub(take.count);
        }
        heaps
    }

    fn is_legal(&self, heaps: [u64; HEAPS], take: Take) -> bool {
        heaps.get(usize::from(take.heap)).is_some_and(|&size| (1..=size).contains(&take.count))
    }

    fn known_nimber(&self, heaps: [u64; HEAPS]) -> Option<Nimber> {
        Some(nimber(&heaps))
    }

    fn known_outcome(&self, heaps: [u64; HEAPS], convention: Convention) -> Option<Outcome> {
        Some(outcome(&heaps, convention))
    }

    fn is_fickle_part(&self, heaps: [u64; HEAPS], _: Nimber) -> bool {
        Summary::of(&heaps).large == 0
    }

    fn memory_to_lend(&self, _: [u64; HEAPS], _: Need, _: Machine) -> Option<MemoryNeeded> {
        Some(MemoryNeeded::NONE)
    }

    fn next_candidate(
        &self,
        heaps: [u64; HEAPS],
        after: Option<Take>,
        goal: Goal,
        _: &[u8],
    ) -> Option<Take> {
        let (summary, convention) = match goal {
            Goal::Win(convention) => (Summary::of(&heaps), convention),
            Goal::Change(change) => (Summary::default().with(change.get()), Convention::Normal),
            Goal::TameChange(change) => {
                let in_same_heap = after.and_then(|Take { heap, count }| {
                    let count = next_tame_take(*heaps.get(usize::from(heap))?, count, change)?;
                    Some(Take { heap, count })
                });
                return in_same_heap.or_else(|| {
                    first_take(&heaps, heap_after(after), |size| next_tame_take(size, 0, change))
                });
            }
        };
        first_take(&heaps, heap_after(after), |size| summary.winning_take(size, convention))
    }
}
