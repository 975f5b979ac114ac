//! Finds the values that splitting reaches, for a whole block of heaps at once.
//!
//! Heaps fall into classes by nimber and parity, and each class has a bit row of its heaps. Take
//! one heap `i` of nimber `x`: the row of nimber `y`, shifted by `i`, shows every heap of the block
//! that splits into `i` and a heap of nimber `y`, and so reaches `x ^ y`. For each value, the
//! fullest rows go first, so most values are soon shown to be reached by the whole block. The rest
//! run through the rarer class of each pair only. That is the sparse-space method, with no need to
//! find a mask, or for there to be one.

use super::{carve, view};
use crate::heap_rules::MAX_DIGITS;
use bytemuck::{Pod, Zeroable};

/// The index takes megabytes, which a narrow processor does not have.
pub(super) const WORTHWHILE: bool = usize::BITS >= 64 || cfg!(target_family = "wasm");

const WORDS: usize = 32;
/// One bit for each heap of one parity in a block.
type Lanes = [u64; WORDS];
/// The last byte of the lanes is lost to shifting.
pub(super) const BLOCK: usize = 2 * (64 * WORDS - 8);
/// Zero bytes before a row, for splits that would leave less than nothing.
const PADDING: usize = MAX_DIGITS / 16 + 1;

/// Classes that are much alike miss the same heaps, so this many pairs take turns, a chunk each.
const PAIRS: usize = 32;
const CHUNK: usize = 16;
/// With so few heaps of a block in doubt, it can be cheaper to scan the splits of each.
const FEW: usize = 128;
/// Such a scan costs about one shift for this many heaps before the block.
const SCAN: usize = 1536;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layout {
    /// The heaps that the rows have room for; 0 if there is no index.
    heaps: usize,
    /// A power of two above every indexed nimber.
    values: usize,
    indexed: usize,
    /// The first heap of the current block.
    block: usize,
    sorted_at: usize,
    classes_used: usize,
    chunks_used: usize,
    /// For each parity, the values below this have been examined for this block.
    examined: [usize; 2],
    out_of_room: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Class {
    count: u32,
    last_chunk: u32,
    /// The chunk that the next heap is shuffled into.
    roving_chunk: u32,
    row: u32,
}

/// Some heaps of a class. Its first chunk has the class's own number, and its last a `next` of 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Chunk {
    heaps: [u32; CHUNK],
    len: u32,
    next: u32,
}

/// What is left of the rarer class of a pair, and twice the bit of the fuller one's row that heap 0 would meet.
#[derive(Clone, Copy)]
struct Pair {
    chunk: u32,
    origin: usize,
}

/// What is known of one value, for the heaps of one parity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Value {
    /// About the shifts that trying every pair takes; 0 if they are not counted yet.
    shifts: u32,
    /// Whether this block's doubts were left before every pair was tried.
    is_cut_short: u32,
}

/// A value that a heap is not known to reach.
pub(super) struct Doubt {
    pub value: usize,
    /// Whether every split into two indexed heaps, equal ones included, is known to miss it.
    pub is_exhaustive: bool,
}

/// A class's number is `2 * nimber + parity`.
pub(super) struct SplitIndex<'m> {
    layout: &'m mut Layout,
    classes: &'m mut [Class],
    /// The number and the row of each class that has heaps.
    fullest_first: &'m mut [[u32; 2]],
    /// Each class's place in that order, from 1; 0 if it has no heaps.
    places: &'m mut [u32],
    chunks: &'m mut [Chunk],
    /// At `2 * value + parity`.
    values: &'m mut [Value],
    /// For each heap of the block, the examined values that it is not known to reach.
    doubts: &'m mut [u64],
    rows: &'m mut [u8],
    /// Room to list shifts in.
    shifts: &'m mut [usize],
}

impl Layout {
    pub fn is_built(&self) -> bool {
        self.heaps > 0
    }

    /// The index starts after the nimbers of this many heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    fn row_bytes(&self) -> usize {
        PADDING + self.heaps / 16 + 8 * WORDS + 1
    }

    /// Lays out an empty index if there is none with room for the next heap, and one is worthwhile.
    pub fn plan(&mut self, filled: usize, total: usize, mut memory: &mut [u8]) {
        if filled < (BLOCK + BLOCK / 4).max(self.heaps) || self.out_of_room != 0 {
            return;
        }
        let largest = view::<u16>(&mut &*memory, filled).and_then(|nimbers| nimbers.iter().max().copied());
        let values = (usize::from(largest.unwrap_or(0)) + 1).next_power_of_two().max(64);
        let heaps = total.clamp(filled + filled / 2, filled.saturating_mul(3));
        *self = Self { heaps, values, indexed: 1, chunks_used: 2 * values, ..Self::zeroed() };
        let has_room = u32::try_from(heaps).is_ok() && carve::<u16>(&mut memory, heaps).is_some();
        match SplitIndex::open(self, memory).filter(|_| has_room) {
            Some(index) => index.places.fill(0),
            None => (self.heaps, self.out_of_room) = (0, 1),
        }
    }
}

impl<'m> SplitIndex<'m> {
    pub fn open(layout: &'m mut Layout, mut memory: &'m mut [u8]) -> Option<Self> {
        let classes = carve(&mut memory, 2 * layout.values)?;
        let fullest_first = carve(&mut memory, 2 * layout.values)?;
        let places = carve(&mut memory, 2 * layout.values)?;
        let chunks = carve(&mut memory, 2 * layout.values + layout.heaps / CHUNK)?;
        let values = carve(&mut memory, 2 * layout.values)?;
        let doubts = carve(&mut memory, BLOCK * (layout.values / 64))?;
        let shifts = carve(&mut memory, 2 * PAIRS * CHUNK)?;
        Some(Self { layout, classes, fullest_first, places, chunks, values, doubts, shifts, rows: memory })
    }

    /// Indexes the heaps before the next heap's block, and says whether they all are. It stops when
    /// `work` passes `most`, and drops the index if they do not fit.
    #[inline(always)]
    pub fn catch_up(&mut self, nimbers: &[u16], work: &mut usize, most: usize) -> bool {
        let block = nimbers.len() / BLOCK * BLOCK;
        block == self.layout.block || self.start_block(&nimbers[..block], work, most)
    }

    fn start_block(&mut self, nimbers: &[u16], work: &mut usize, most: usize) -> bool {
        while let Some(&nimber) = nimbers.get(self.layout.indexed) {
            if *work > most {
                return false;
            } else if self.add(self.layout.indexed, nimber.into(), work).is_none() {
                self.layout.heaps = 0;
                return false;
            }
            self.layout.indexed += 1;
        }
        // Any order is right, and the best one changes slowly.
        if nimbers.len() > self.layout.sorted_at + self.layout.sorted_at / 8 {
            self.layout.sorted_at = nimbers.len();
            let order = &mut self.fullest_first[..self.layout.classes_used];
            order.sort_unstable_by_key(|&[id, _]| core::cmp::Reverse(self.classes[id as usize].count));
            order.iter().zip(1..).for_each(|(&[id, _], place)| self.places[id as usize] = place);
        }
        if nimbers.len().leading_zeros() < self.layout.block.leading_zeros() {
            self.values.fill(Value::zeroed());
        }
        self.doubts.fill(0);
        (self.layout.block, self.layout.examined) = (nimbers.len(), [0; 2]);
        true
    }

    fn add(&mut self, heap: usize, nimber: usize, work: &mut usize) -> Option<()> {
        let (id, row_bytes) = (2 * nimber + heap % 2, self.layout.row_bytes());
        let class = self.classes.get_mut(id)?;
        if self.places[id] == 0 {
            let Some(row) = self.rows.chunks_exact_mut(row_bytes).nth(self.layout.classes_used) else {
                self.layout.out_of_room = 1;
                return None;
            };
            row.fill(0);
            *work += row_bytes / 8;
            *class = Class {
                count: 0,
                last_chunk: id as u32,
                roving_chunk: id as u32,
                row: self.layout.classes_used as u32,
            };
            (self.chunks[id], self.places[id]) = (Chunk::zeroed(), class.row + 1);
            self.fullest_first[self.layout.classes_used] = [id as u32, class.row];
            self.layout.classes_used += 1;
        } else if (class.count as usize).is_multiple_of(CHUNK) {
            let added = self.layout.chunks_used;
            (self.chunks[class.last_chunk as usize].next, class.last_chunk) = (added as u32, added as u32);
            self.chunks[added] = Chunk::zeroed();
            self.layout.chunks_used += 1;
        }
        let chunk = &mut self.chunks[class.last_chunk as usize];
        let end = chunk.len as usize;
        (chunk.heaps[end], chunk.len, class.count) = (heap as u32, chunk.len + 1, class.count + 1);
        // Heaps that lie close together miss the same heaps too, so each chunk gets some of every age.
        let place = class.roving_chunk as usize;
        let roving = &self.chunks[place];
        class.roving_chunk = if roving.next == 0 { id as u32 } else { roving.next };
        let slot = (((heap as u32).wrapping_mul(0x9E37_79B9) >> 16) * roving.len) >> 16;
        self.chunks[class.last_chunk as usize].heaps[end] =
            core::mem::replace(&mut self.chunks[place].heaps[slot as usize], heap as u32);
        self.rows[class.row as usize * row_bytes + PADDING + heap / 16] |= 1 << (heap / 2 % 8);
        *work += 4;
        Some(())
    }

    /// The least value from `from` on that `heap` does not reach by taking one of `takes` and
    /// splitting the rest, as far as the index shows. `None` if `work` passes `most` first.
    #[inline(always)]
    pub fn next_doubt(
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
