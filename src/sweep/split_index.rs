//! Finds the values that splitting reaches, for a whole block of heaps at once.
//!
//! Heaps fall into classes by nimber and parity, and each class has a bit row of its heaps. Take
//! one heap `i` of nimber `x`: the row of nimber `y`, shifted by `i`, shows every heap of the block
//! that splits into `i` and a heap of nimber `y`, and so reaches `x ^ y`. For each value, the
//! fullest rows go first, so most values are soon shown to be reached by the whole block. The rest
//! run through the rarer class of each pair only. That is the sparse-space method, with no need to
//! find a mask, or for there to be one.

use super::{carve, view};
use crate::heap_rules::{HeapRules, MAX_DIGITS};
use bytemuck::{Pod, Zeroable};

/// The index takes megabytes, which a narrow processor does not have.
pub(super) const WORTHWHILE: bool = usize::BITS >= 64 || cfg!(target_family = "wasm");

const WORDS: usize = 8;
/// One bit for each heap of one parity in a block.
type Lanes = [u64; WORDS];
const BLOCK: usize = 2 * 64 * WORDS;
/// Below this, marking every split is as fast.
const FIRST_HEAP: usize = 2 * BLOCK;
/// Zero words before a row, for splits that would leave less than nothing.
const PADDING: usize = MAX_DIGITS / 128 + 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layout {
    /// The heaps that the rows have room for; 0 if there is no index.
    heaps: usize,
    /// A power of two above every indexed nimber.
    values: usize,
    /// The heaps below this are indexed; the current block starts here.
    block: usize,
    rows_used: usize,
    classes_used: usize,
    /// For each parity, the values examined for this block, and how many of those are in doubt.
    examined: [usize; 2],
    doubts: [usize; 2],
    out_of_room: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Class {
    count: u32,
    /// Its heaps are a list, linked through `SplitIndex::next`, that ends at 0.
    first: u32,
    last: u32,
    row: u32,
}

/// A value that some heaps of the block are not known to reach.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Doubt {
    reached: Lanes,
    value: u32,
    /// Whether all splits into indexed heaps were tried.
    exhaustive: u32,
}

pub(super) struct SplitIndex<'m> {
    layout: &'m mut Layout,
    /// At `2 * nimber + parity`.
    classes: &'m mut [Class],
    fullest_first: &'m mut [u32],
    next: &'m mut [u32],
    doubts: &'m mut [Doubt],
    rows: &'m mut [u64],
}

impl Layout {
    pub fn is_built(&self) -> bool {
        self.heaps > 0
    }

    /// The index starts after the nimbers of this many heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    fn row_words(&self) -> usize {
        PADDING + self.heaps / 128 + WORDS + 1
    }

    /// Lays out an empty index if there is none with room for the next heap, and one is worthwhile.
    pub fn plan(&mut self, filled: usize, total: usize, mut memory: &mut [u8]) {
        if filled < FIRST_HEAP.max(self.heaps) || self.out_of_room != 0 {
            return;
        }
        let largest = view::<u16>(&mut &*memory, filled).and_then(|nimbers| nimbers.iter().max().copied());
        let values = (usize::from(largest.unwrap_or(0)) + 1).next_power_of_two();
        let heaps = total.clamp(filled + filled / 2, filled.saturating_mul(4));
        *self = Self { heaps, values, ..Self::zeroed() };
        let has_room = u32::try_from(heaps).is_ok() && carve::<u16>(&mut memory, heaps).is_some();
        match SplitIndex::open(self, memory).filter(|_| has_room) {
            Some(index) => index.classes.fill(Class::zeroed()),
            None => (self.heaps, self.out_of_room) = (0, 1),
        }
    }
}

impl<'m> SplitIndex<'m> {
    pub fn open(layout: &'m mut Layout, mut memory: &'m mut [u8]) -> Option<Self> {
        let classes = carve(&mut memory, 2 * layout.values)?;
        let fullest_first = carve(&mut memory, 2 * layout.values)?;
        let next = carve(&mut memory, layout.heaps)?;
        let doubts = carve(&mut memory, 2 * layout.values)?;
        let words = (memory.len() / size_of::<u64>()).checked_sub(1)?;
        Some(Self { layout, classes, fullest_first, next, doubts, rows: carve(&mut memory, words)? })
    }

    /// Indexes every heap before the next heap's block. If they do not fit, drops the index and returns false.
    #[inline(always)]
    pub fn catch_up(&mut self, nimbers: &[u16], work: &mut usize) -> bool {
        let block = nimbers.len() / BLOCK * BLOCK;
        if block == self.layout.block {
            return true;
        }
        for (heap, &nimber) in nimbers.iter().enumerate().take(block).skip(self.layout.block.max(1)) {
            if self.add(heap, nimber.into()).is_none() {
                self.layout.heaps = 0;
                return false;
            }
        }
        *work += block - self.layout.block;
        let order = &mut self.fullest_first[..self.layout.classes_used];
        order.sort_unstable_by_key(|&class| core::cmp::Reverse((self.classes[class as usize].count, class)));
        (self.layout.block, self.layout.examined, self.layout.doubts) = (block, [0; 2], [0; 2]);
        true
    }

    fn add(&mut self, heap: usize, nimber: usize) -> Option<()> {
        let id = 2 * nimber + heap % 2;
        let class = self.classes.get_mut(id)?;
        let row_words = self.layout.row_words();
        if class.count == 0 {
            let Some(row) = self.rows.chunks_exact_mut(row_words).nth(self.layout.rows_used) else {
                self.layout.out_of_room = 1;
                return None;
            };
            row.fill(0);
            (class.row, class.first) = (self.layout.rows_used as u32, heap as u32);
            self.fullest_first[self.layout.classes_used] = id as u32;
            self.layout.rows_used += 1;
            self.layout.classes_used += 1;
        } else {
            self.next[class.last as usize] = heap as u32;
        }
        self.next[heap] = 0;
        (class.count, class.last) = (class.count + 1, heap as u32);
        self.rows[class.row as usize * row_words + PADDING + heap / 128] |= 1 << (heap / 2 % 64);
        Some(())
    }

    /// The next value, in rising order, that `heap` is not known to reach by a split. Also the
    /// size from which a split's larger heap has not been checked. `cursor` starts at 0.
    #[inline(always)]
    pub fn next_doubt(
        &mut self,
        rules: HeapRules<'_>,
        heap: usize,
        cursor: &mut usize,
        work: &mut usize,
    ) -> (usize, usize) {
        let (parity, lane, values) = (heap % 2, heap % BLOCK / 2, self.layout.values);
        loop {
            let doubts = &self.doubts[parity * values..][..self.layout.doubts[parity]];
            while let Some(doubt) = doubts.get(*cursor) {
                *cursor += 1;
                if doubt.reached[lane / 64] >> (lane % 64) & 1 == 0 {
                    return (doubt.value as usize, if doubt.exhaustive != 0 { self.layout.block } else { 0 });
                }
            }
            let value = self.layout.examined[parity];
            if value == values {
                // No two indexed heaps reach this high.
                *cursor += 1;
                return (values + *cursor - 1 - doubts.len(), self.layout.block);
            }
            let doubt = self.examine(rules, parity, value, work);
            self.layout.examined[parity] += 1;
            if doubt.reached != [u64::MAX; WORDS] {
                self.doubts[parity * values + self.layout.doubts[parity]] = doubt;
                self.layout.doubts[parity] += 1;
            }
        }
    }

    /// Which heaps of this parity in the block split into two indexed heaps with this nim-sum.
    #[inline(always)]
    fn examine(&self, rules: HeapRules<'_>, parity: usize, value: usize, work: &mut usize) -> Doubt {
        let mut reached = [0; WORDS];
        let doubt = |reached, exhaustive: bool| Doubt { reached, value: value as u32, exhaustive: exhaustive.into() };
        if value == 0 && rules.splits_unequally() {
            // The rows cannot tell a heap from its equal.
            return doubt(reached, false);
        }
        let row_words = self.layout.row_words();
        // Past this, scanning each heap that is still in doubt is cheaper.
        let give_up = *work + 4 * self.layout.block;
        for &full_id in &self.fullest_first[..self.layout.classes_used] {
            let full = self.classes[full_id as usize];
            let row = &self.rows[full.row as usize * row_words..][..row_words];
            for take in rules.splitting_takes(FIRST_HEAP) {
                let rare_id = full_id as usize ^ (2 * value) ^ ((parity + take) % 2);
                let rare = self.classes[rare_id];
                if (rare.count, rare_id) > (full.count, full_id as usize) {
                    continue;
                }
                let origin = 128 * PADDING + self.layout.block + parity - take;
                let mut heap = rare.first as usize;
                while heap != 0 {
                    let bit = (origin - heap) / 2;
                    let words = &row[bit / 64..][..=WORDS];
                    for i in 0..WORDS {
                        reached[i] |= words[i] >> (bit % 64) | words[i + 1] << 1 << (63 - bit % 64);
                    }
                    heap = self.next[heap] as usize;
                    *work += 4;
                    if reached.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX || *work > give_up {
                        return doubt(reached, false);
                    }
                }
            }
        }
        doubt(reached, true)
    }
}
