//! Finds the values that splitting reaches, for a whole block of heaps at once.
//!
//! Heaps fall into classes by nimber and parity, and each class has a bit row of its heaps. Take
//! one heap `i` of nimber `x`: the row of nimber `y`, shifted by `i`, shows every heap of the block
//! that splits into `i` and a heap of nimber `y`, and so reaches `x ^ y`. For each value, the
//! fullest rows go first, so most values are soon shown to be reached by the whole block. The rest
//! run through the rarer class of each pair only. That is the sparse-space method, with no need to
//! find a mask, or for there to be one.

mod doubts;
mod extend;

pub(super) use extend::extend_by_index;

use super::{carve, view};
use crate::heap_rules::MAX_DIGITS;
use bytemuck::{Pod, Zeroable};

/// The index takes megabytes, which a narrow processor does not have.
pub(super) const WORTHWHILE: bool = usize::BITS >= 64 || cfg!(target_family = "wasm");

const WORDS: usize = 32;
/// One bit for each heap of one parity in a block.
type Lanes = [u64; WORDS];
/// The last byte of the lanes is lost to shifting.
const BLOCK: usize = 2 * (64 * WORDS - 8);
/// Zero bytes before a row, for splits that would leave less than nothing.
const PADDING: usize = MAX_DIGITS / 16 + 1;

/// Classes that are much alike miss the same heaps, so this many pairs take turns, a chunk each.
const PAIRS: usize = 32;
const CHUNK: usize = 16;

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

/// What is known of one value, for the heaps of one parity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Value {
    /// About the shifts that trying every pair takes; 0 if they are not counted yet.
    shifts: u32,
    /// Whether this block's doubts were left before every pair was tried.
    is_cut_short: u32,
}

/// A class's number is `2 * nimber + parity`.
pub(crate) struct SplitIndex<'m> {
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
    fn catch_up(&mut self, nimbers: &[u16], work: &mut usize, most: usize) -> bool {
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
}
