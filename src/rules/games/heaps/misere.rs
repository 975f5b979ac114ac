//! A heap game in misère play: by the tame rule, by a quotient, or by a search.

use super::moves::{Break, Move};
use super::rules::Takes;
use super::with_quotient::OnHeaps;
use super::{HeapGame, HeapMove, HeapRules, Heaps, Period};
use crate::rules::memory::{entry_bytes, frame_bytes};
use crate::rules::{Game, MemoryNeeded};

/// The least memory has a cache for at most this many positions.
const MOST_CACHED: u64 = u16::MAX as u64;

/// A subtraction game is tame. But where every take is so large that a search is short, a sweep for
/// the nimbers that the tame rule needs would be long, and so nothing is claimed.
pub(super) fn is_tame<const N: usize>(rules: impl Takes, heaps: &Heaps<N>) -> Option<bool> {
    const LARGE_BITS: u32 = 20;
    let is_short = |least: u64| {
        least >> LARGE_BITS > 0 && heaps.sizes().iter().all(|size| size >> LARGE_BITS <= least)
    };
    let least_take = || rules.as_heap_rules()?.take_from(1);
    let is_tame = rules.is_subtraction();
    (!is_tame || !least_take().is_some_and(is_short)).then_some(is_tame)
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
        let is_of_use = self.check(option).is_ok() && is_lost(option);
        Break::from(mv).next_by_period(self.0, heaps.sizes(), period, is_of_use).map(Move::of)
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
    let stack = moves.saturating_add(1).saturating_mul(frame_bytes::<Heaps<N>, HeapMove>() as u64);
    let bytes = |positions: u64| {
        // A cache that is half empty evicts next to nothing.
        let cache = positions.saturating_mul(2 * entry_bytes::<Heaps<N>>() as u64);
        stack.saturating_mul(4).max(cache)
    };
    MemoryNeeded::new(bytes(positions.min(MOST_CACHED)), bytes(positions))
}
