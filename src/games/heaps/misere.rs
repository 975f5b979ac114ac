//! A heap game in misère play: by the tame rule, by a quotient, or by a search.

use super::{HeapGame, HeapMove, HeapRules, Heaps, Period};
use crate::misere::with_quotient::OnHeaps;
use crate::{Game, MemoryNeeded, Solver};

/// The least memory has a cache for at most this many positions.
const MOST_CACHED: u64 = u16::MAX as u64;

/// Whether every take is so large that a search of this heap is short, where a sweep for the nimber
/// that the tame rule needs would be long.
pub(crate) fn is_better_searched(rules: HeapRules<'_>, heap: u64) -> bool {
    const LARGE_BITS: u32 = 20;
    rules.take_from(1).is_some_and(|least| least >> LARGE_BITS > 0 && heap >> LARGE_BITS <= least)
}

impl<const N: usize> OnHeaps for HeapGame<'_, N> {
    fn heaps(heaps: Heaps<N>) -> impl Iterator<Item = u64> {
        (*heaps.sizes()).into_iter()
    }

    fn next_by_period(
        &self,
        heaps: Heaps<N>,
        after: Option<HeapMove>,
        period: Option<Period>,
        is_lost: impl Fn(Heaps<N>) -> bool,
    ) -> Option<HeapMove> {
        let Some(mv) = after else { return self.next_move(heaps, None) };
        let option = self.play(heaps, mv);
        self.after_by_period(&heaps, mv, period, self.check(option).is_ok() && is_lost(option))
    }
}

/// A stack for the longest game, which is a quarter of the memory, and a cache for about every
/// position.
pub(super) fn memory_to_lend<const N: usize>(
    rules: HeapRules<'_>,
    heaps: &Heaps<N>,
) -> MemoryNeeded {
    let sizes = heaps.sizes().iter();
    let tokens = sizes.clone().fold(0u64, |sum, &size| sum.saturating_add(size));
    let (moves, positions) = if rules.can_split() {
        // A split may take nothing. The partitions of n grow as a power of its square root.
        (
            tokens.saturating_mul(2),
            1u64.checked_shl(3 * (tokens.min(512) as u16).isqrt() as u32).unwrap_or(u64::MAX),
        )
    } else {
        (tokens, sizes.fold(1u64, |product, &size| product.saturating_mul(size.saturating_add(1))))
    };
    let stack =
        moves.saturating_add(1).saturating_mul(Solver::<HeapGame<'_, N>>::FRAME_BYTES as u64);
    let bytes = |positions: u64| {
        // A cache that is half empty evicts next to nothing.
        let cache = positions.saturating_mul(2 * Solver::<HeapGame<'_, N>>::ENTRY_BYTES as u64);
        stack.saturating_mul(4).max(cache)
    };
    MemoryNeeded::new(bytes(positions.min(MOST_CACHED)), bytes(positions))
}
