//! Shifts the index's rows to find which values a block's heaps may not reach.

use super::{BLOCK, CHUNK, Lanes, PADDING, PAIRS, SplitIndex, WORDS};

/// With so few heaps of a block in doubt, it can be cheaper to scan the splits of each.
const FEW: usize = 128;
/// Such a scan costs about one shift for this many heaps before the block.
const SCAN: usize = 1536;

/// What is left of the rarer class of a pair, and twice the bit of the fuller one's row that heap 0 would meet.
#[derive(Clone, Copy)]
struct Pair {
    chunk: u32,
    origin: usize,
}

/// A value that a heap is not known to reach.
pub(super) struct Doubt {
    pub value: usize,
    /// Whether every split into two indexed heaps, equal ones included, is known to miss it.
    pub is_exhaustive: bool,
}

impl SplitIndex<'_> {
    /// The least value from `from` on that `heap` does not reach by taking one of `takes` and
    /// splitting the rest, as far as the index shows. `None` if `work` passes `most` first.
    #[inline(always)]
    pub(super) fn next_doubt(
        &mut self,
        takes: &[u8],
        heap: usize,
        from: usize,
        work: &mut usize,
        most: usize,
    ) -> Option<Doubt> {
        let (parity, words) = (heap % 2, self.layout.values / 64);
        let mut later = u64::MAX << (from % 64);
        for (word, &doubts) in self.doubts[heap % BLOCK * words..][..words].iter().enumerate().skip(from / 64) {
            if doubts & later != 0 {
                return Some(self.doubt(64 * word + (doubts & later).trailing_zeros() as usize, parity));
            }
            later = u64::MAX;
        }
        while self.layout.examined[parity] < self.layout.values {
            if *work > most {
                return None;
            }
            let value = self.layout.examined[parity];
            self.layout.examined[parity] += 1;
            let reached = self.examine(takes, heap, value, work);
            for (word, mut missed) in reached.into_iter().map(|word| !word).enumerate() {
                while missed != 0 {
                    let offset = 2 * (64 * word + missed.trailing_zeros() as usize) + parity;
                    self.doubts[offset * words + value / 64] |= 1 << (value % 64);
                    missed &= missed - 1;
                }
            }
            if value >= from && self.doubts[heap % BLOCK * words + value / 64] >> (value % 64) & 1 == 1 {
                return Some(self.doubt(value, parity));
            }
        }
        // No two indexed heaps reach this high.
        Some(Doubt { value: from.max(self.layout.values), is_exhaustive: true })
    }

    #[inline(always)]
    fn doubt(&self, value: usize, parity: usize) -> Doubt {
        Doubt { value, is_exhaustive: self.values[2 * value + parity].is_cut_short == 0 }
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
        if self.values[id].shifts == 0 {
            let count = |id: u32| if self.places[id as usize] == 0 { 0 } else { self.classes[id as usize].count };
            let of_take = |&take: &u8| {
                let classes = self.fullest_first[..self.layout.classes_used].iter();
                classes.map(|&[class, _]| count(class).min(count(class ^ id as u32 ^ u32::from(take % 2)))).sum::<u32>()
                    / 2
            };
            self.values[id].shifts = takes.iter().map(of_take).fold(1, u32::saturating_add);
        }
        let is_cheaper = missed * takes.len() * (self.layout.block / SCAN) + shifts < self.values[id].shifts as usize;
        self.values[id].is_cut_short = is_cheaper.into();
        is_cheaper
    }

    /// Which heaps of this one's parity in the block are before it, or split into two indexed heaps with this nim-sum.
    #[inline(always)]
    fn examine(&mut self, takes: &[u8], heap: usize, value: usize, work: &mut usize) -> Lanes {
        let lane = heap % BLOCK / 2;
        let mut reached: Lanes =
            core::array::from_fn(|word| !u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32));
        reached[WORDS - 1] |= 0xFF << 56;
        let (mut pairs, mut len) = ([Pair { chunk: 0, origin: 0 }; 2 * PAIRS], 0);
        let row_span = 16 * self.layout.row_bytes();
        let (id, mut shifts) = (2 * value + heap % 2, 0);
        self.values[id].is_cut_short = 0;
        'pairs: for first in (0..self.layout.classes_used).step_by(PAIRS) {
            for take in takes.iter().map(|&take| usize::from(take)) {
                let classes = &self.fullest_first[first..self.layout.classes_used.min(first + PAIRS)];
                let origin = 16 * PADDING + self.layout.block + heap % 2 - take;
                for (&[class, row], place) in classes.iter().zip(first as u32 + 1..) {
                    let chunk = class ^ (id ^ (take % 2)) as u32;
                    pairs[len % (2 * PAIRS)] = Pair { chunk, origin: origin + row as usize * row_span };
                    len += usize::from(self.places[chunk as usize] >= place);
                }
                *work += PAIRS;
                while len > PAIRS {
                    shifts += self.take_turns(&mut pairs, &mut len, &mut reached);
                    if self.is_settled(takes, id, &reached, shifts) {
                        len = 0;
                        break 'pairs;
                    }
                }
            }
        }
        while len > 0 {
            shifts += self.take_turns(&mut pairs, &mut len, &mut reached);
            if len > 0 && self.is_settled(takes, id, &reached, shifts) {
                break;
            }
        }
        *work += 2 * shifts;
        reached
    }

    /// Shifts each pair's row by one chunk of heaps, and drops the pairs that have no more. Returns the shifts.
    #[inline(always)]
    fn take_turns(&mut self, pairs: &mut [Pair; 2 * PAIRS], len: &mut usize, reached: &mut Lanes) -> usize {
        // Listing the shifts first leaves both loops with no branch to guess.
        let (bits, mut count, mut kept) = (&mut *self.shifts, 0, 0);
        for index in 0..*len {
            let Pair { chunk, origin } = pairs[index % (2 * PAIRS)];
            let chunk = &self.chunks[chunk as usize];
            for (bit, heap) in bits[count..][..CHUNK].iter_mut().zip(chunk.heaps) {
                *bit = (origin - heap as usize) / 2;
            }
            pairs[kept % (2 * PAIRS)] = Pair { chunk: chunk.next, origin };
            (count, kept) = (count + chunk.len as usize, kept + usize::from(chunk.next != 0));
        }
        *len = kept;
        // Rows are read from whole bytes, and what is left of the shift is made once for each remainder.
        let mut by_remainder = Aligned([[0u8; 8 * WORDS]; 8]);
        for &bit in &bits[..count] {
            let (bytes, sum) = (&self.rows[bit / 8..bit / 8 + 8 * WORDS], &mut by_remainder.0[bit % 8]);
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
