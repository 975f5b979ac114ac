//! Shifts the index's rows to find which values a block's heaps may not reach.
//!
//! A value is examined for all the block's heaps of one parity at once, one lane each, when the
//! first of them needs it. The examination lists the pairs of classes whose nimbers add up to the
//! value, and shifts the fuller one's row by each heap of the rarer one. It ends when every lane is
//! reached, when the pairs run out, or when so few lanes are left that scanning each is cheaper.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::classes::Ranked;
use super::{BLOCK, CHUNK, Lanes, PADDING, PAIRS, SplitIndex, WORDS};
use crate::memory::stored_enum;
use crate::sweep::Allowance;
use bytemuck::{Pod, Zeroable};
use core::task::{Poll, ready};

/// With so few lanes unreached, it can be cheaper to scan the splits of each.
const FEW: usize = 128;
/// Such a scan costs about one shift for this many heaps before the block.
const SCAN: usize = 1536;
/// The cost of trying every pair is estimated from at most about this many.
const SAMPLED_PAIRS: usize = 1024;

/// Two classes whose nimbers add up to the value that is being examined.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pair {
    /// The next chunk of the rarer class's heaps.
    chunk: usize,
    /// Twice the bit of the fuller class's row that heap 0 would meet.
    origin: usize,
}

stored_enum! {
    /// Which splits are known to miss a value that was not reached.
    pub(super) enum Tried in StoredTried(u32) {
        /// Every split into two indexed heaps, equal ones included.
        EveryPair,
        SomePairs,
    }
}

/// What is known of one value, for the heaps of one parity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Value {
    /// About the shifts that trying every pair takes. It is counted anew when the heaps double.
    shifts: u32,
    /// The logarithm of the heaps at that count; 0 before the first.
    counted_at: u32,
    tried: StoredTried,
}

/// How far the examination of one value has come. It starts and ends as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Examination {
    /// The pairs are listed for `PAIRS` classes and one take at a time. These come next.
    first_class: usize,
    take: usize,
    /// The listed pairs that have heaps left.
    pairs: usize,
    shifts: usize,
}

impl SplitIndex<'_> {
    /// The least value from `from` on that `heap` does not reach by taking one of `takes` and
    /// splitting the rest, as far as the index shows.
    #[inline(always)]
    pub(super) fn next_unreached(
        &mut self,
        takes: &[u8],
        heap: usize,
        from: usize,
        allowance: &mut Allowance,
    ) -> Poll<(usize, Tried)> {
        let (parity, words) = (heap % 2, self.state.values / 64);
        let own_words = heap % BLOCK * words;
        let examined = &self.unreached[own_words..][..self.state.examined[parity].div_ceil(64)];
        let mut later = u64::MAX << (from % 64);
        for (word, &unreached) in examined.iter().enumerate().skip(from / 64) {
            if unreached & later != 0 {
                let value = 64 * word + (unreached & later).trailing_zeros() as usize;
                return Poll::Ready((value, self.values[2 * value + parity].tried.get()));
            }
            later = u64::MAX;
        }
        while self.state.examined[parity] < self.state.values {
            let value = self.state.examined[parity];
            let reached = ready!(self.examine(takes, heap, value, allowance));
            self.record(value, parity, reached);
            if value >= from && self.unreached[own_words + value / 64] >> (value % 64) & 1 == 1 {
                return Poll::Ready((value, self.values[2 * value + parity].tried.get()));
            }
        }
        // No two indexed heaps reach this high.
        Poll::Ready((from.max(self.state.values), Tried::EveryPair))
    }

    #[inline(always)]
    fn record(&mut self, value: usize, parity: usize, reached: Lanes) {
        let words = self.state.values / 64;
        // The word of lane 0 comes first, and each next lane's is two heaps on.
        let unreached = &mut self.unreached[parity * words + value / 64..];
        if value.is_multiple_of(64) {
            unreached.iter_mut().step_by(2 * words).for_each(|word| *word = 0);
        }
        for (word, mut missed) in reached.into_iter().map(|word| !word).enumerate() {
            while missed != 0 {
                let lane = 64 * word + missed.trailing_zeros() as usize;
                unreached[2 * lane * words] |= 1 << (value % 64);
                missed &= missed - 1;
            }
        }
        self.state.examined[parity] += 1;
    }

    /// Which heaps of this one's parity in the block are before it, or split into two indexed heaps
    /// with this nim-sum.
    #[inline(always)]
    fn examine(
        &mut self,
        takes: &[u8],
        heap: usize,
        value: usize,
        allowance: &mut Allowance,
    ) -> Poll<Lanes> {
        let (id, mut at, mut reached) =
            (2 * value + heap % 2, self.state.examination, *self.reached);
        if (at.first_class, at.take) == (0, 0) {
            let lane = heap % BLOCK / 2;
            reached = core::array::from_fn(|word| {
                !u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32)
            });
            reached[WORDS - 1] |= 0xFF << 56;
            self.values[id].tried = Tried::EveryPair.stored();
        }
        loop {
            let has_more = at.first_class < self.state.upkeep.classes_used;
            if !has_more && at.pairs == 0 {
                break;
            } else if allowance.is_spent() {
                (self.state.examination, *self.reached) = (at, reached);
                return Poll::Pending;
            } else if has_more && at.pairs <= PAIRS {
                self.list_pairs(&mut at, takes, id);
                allowance.charge(PAIRS);
                continue;
            }
            let shifts = self.take_turns(&mut at.pairs, &mut reached);
            at.shifts += shifts;
            allowance.charge(2 * shifts);
            if (has_more || at.pairs > 0) && self.is_settled(takes, id, &reached, at.shifts) {
                break;
            }
        }
        self.state.examination = Examination::zeroed();
        Poll::Ready(reached)
    }

    /// Lists the next few classes that have a rarer partner for this value and parity.
    #[inline(always)]
    fn list_pairs(&mut self, at: &mut Examination, takes: &[u8], id: usize) {
        let (first, take) = (at.first_class, usize::from(takes[at.take]));
        let classes = &self.fullest_first[first..self.state.upkeep.classes_used.min(first + PAIRS)];
        let (origin, row_span) =
            (16 * PADDING + self.state.block + id % 2 - take, 16 * self.state.row_bytes);
        for (&Ranked { class, row }, place) in classes.iter().zip(first as u32 + 1..) {
            let partner = class as usize ^ id ^ (take % 2);
            self.pairs[at.pairs % (2 * PAIRS)] =
                Pair { chunk: partner, origin: origin + row as usize * row_span };
            at.pairs += usize::from(self.places[partner] >= place);
        }
        (at.first_class, at.take) =
            if at.take + 1 < takes.len() { (first, at.take + 1) } else { (first + PAIRS, 0) };
    }

    /// Whether examining a value can stop, after this many shifts.
    #[inline(always)]
    fn is_settled(&mut self, takes: &[u8], id: usize, reached: &Lanes, shifts: usize) -> bool {
        let mut missed = 0;
        for word in reached {
            missed += word.count_zeros() as usize;
        }
        if missed == 0 || missed > FEW {
            return missed == 0;
        }
        if self.values[id].counted_at != self.state.block.ilog2() {
            self.values[id].counted_at = self.state.block.ilog2();
            self.values[id].shifts = self.estimate_shifts(takes, id);
        }
        let is_cheaper = missed * takes.len() * (self.state.block / SCAN) + shifts
            < self.values[id].shifts as usize;
        if is_cheaper {
            self.values[id].tried = Tried::SomePairs.stored();
        }
        is_cheaper
    }

    /// Each pair takes a shift for each heap of its rarer class.
    fn estimate_shifts(&self, takes: &[u8], id: usize) -> u32 {
        let count = |class: usize| {
            if self.places[class] == 0 { 0 } else { u64::from(self.classes[class].count) }
        };
        let classes = &self.fullest_first[..self.state.upkeep.classes_used];
        let stride = classes.len().div_ceil(SAMPLED_PAIRS).max(1);
        let of_parity = |parity: usize| {
            let takes =
                takes.iter().filter(|&&take| usize::from(take % 2) == parity).count() as u64;
            let sampled = classes
                .iter()
                .step_by(stride)
                .map(|ranked| ranked.class as usize)
                .filter(|_| takes > 0);
            takes * sampled.map(|class| count(class).min(count(class ^ id ^ parity))).sum::<u64>()
        };
        // Each pair was counted from both of its classes.
        u32::try_from((of_parity(0) + of_parity(1)) * stride as u64 / 2).unwrap_or(u32::MAX)
    }

    /// Shifts each pair's row by one chunk of heaps, and drops the pairs that have no more. Returns
    /// the shifts.
    #[inline(always)]
    fn take_turns(&mut self, len: &mut usize, reached: &mut Lanes) -> usize {
        // Listing the shifts first leaves both loops with no branch to guess.
        let (pairs, bits, mut count, mut kept) = (&mut *self.pairs, &mut *self.shifts, 0, 0);
        for index in 0..*len {
            let Pair { chunk, origin } = pairs[index % (2 * PAIRS)];
            let chunk = &self.chunks[chunk];
            for (bit, heap) in bits[count..][..CHUNK].iter_mut().zip(chunk.heaps) {
                *bit = (origin - heap as usize) / 2;
            }
            pairs[kept % (2 * PAIRS)] = Pair { chunk: chunk.next as usize, origin };
            (count, kept) = (count + chunk.len as usize, kept + usize::from(chunk.next != 0));
        }
        *len = kept;
        // Rows are read from whole bytes. The rest of the shift is made once for each remainder.
        let mut by_remainder = Aligned([[0u8; 8 * WORDS]; 8]);
        for &bit in &bits[..count] {
            let (bytes, sum) =
                (&self.rows[bit / 8..bit / 8 + 8 * WORDS], &mut by_remainder.0[bit % 8]);
            *sum = core::array::from_fn(|byte| sum[byte] | bytes[byte]);
        }
        for (shift, sum) in by_remainder.0.iter().enumerate() {
            let mut words = [0; WORDS + 1];
            for (word, bytes) in words.iter_mut().zip(sum.as_chunks().0) {
                *word = u64::from_le_bytes(*bytes);
            }
            for i in 0..WORDS {
                reached[i] |= words[i] >> shift | words[i + 1] << 1 << (63 - shift);
            }
        }
        count
    }
}

#[repr(align(64))]
struct Aligned<T>(T);
