//! Keeps each class's row and list of heaps up to date, and the classes in order of size.

use super::{CHUNK, PADDING, SplitIndex, Status};
use crate::memory::stored_enum;
use crate::sweep::Allowance;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Class {
    pub count: u32,
    last_chunk: u32,
    /// The chunk that the next heap is shuffled into.
    roving_chunk: u32,
    row: u32,
}

/// A class's number, with its row at hand.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ranked {
    pub class: u32,
    pub row: u32,
}

/// Some heaps of a class. Its first chunk has the class's own number, and its last a `next` of 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Chunk {
    pub heaps: [u32; CHUNK],
    pub len: u32,
    pub next: u32,
}

stored_enum! {
    enum Stage in StoredStage(usize) {
        ClearingPlaces,
        ClearingValues,
        Adding,
        Sorting,
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Upkeep {
    stage: StoredStage,
    /// The bytes that are done of whatever is being cleared.
    cleared: usize,
    /// The next heap to add.
    indexed: usize,
    pub classes_used: usize,
    chunks_used: usize,
    /// The heaps that were indexed at the last sort.
    sorted_at: usize,
    sort: Sort,
}

/// A comb sort, which has no stack and so can stop after any comparison.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sort {
    gap: usize,
    compared: usize,
    swaps: usize,
}

impl Upkeep {
    pub fn new(classes: usize) -> Self {
        Self { indexed: 1, chunks_used: classes, ..Self::zeroed() }
    }
}

impl SplitIndex<'_> {
    /// Works towards starting the block after these heaps. Fails if they do not fit the index.
    pub(super) fn start_block(
        &mut self,
        nimbers: &[u16],
        allowance: &mut Allowance,
    ) -> Result<(), Status> {
        while !allowance.is_spent() {
            let upkeep = &mut self.state.upkeep;
            let next = match upkeep.stage.get() {
                Stage::ClearingPlaces
                    if allowance.clear::<usize>(self.places, &mut upkeep.cleared) =>
                {
                    Stage::ClearingValues
                }
                Stage::ClearingValues
                    if allowance.clear::<usize>(self.values, &mut upkeep.cleared) =>
                {
                    Stage::Adding
                }
                Stage::ClearingPlaces | Stage::ClearingValues => break,
                Stage::Adding if upkeep.indexed < nimbers.len() => {
                    self.add(nimbers[self.state.upkeep.indexed].into(), allowance)?;
                    Stage::Adding
                }
                // Any order is right, and the best one changes slowly.
                Stage::Adding if nimbers.len() > upkeep.sorted_at + upkeep.sorted_at / 8 => {
                    upkeep.sorted_at = nimbers.len();
                    upkeep.sort = Sort { gap: upkeep.classes_used, ..Sort::zeroed() };
                    Stage::Sorting
                }
                Stage::Adding => {
                    (self.state.block, self.state.examined) = (nimbers.len(), [0; 2]);
                    break;
                }
                Stage::Sorting if self.sort(allowance) => Stage::Adding,
                Stage::Sorting => break,
            };
            self.state.upkeep.stage = next.stored();
        }
        Ok(())
    }

    /// Returns whether the classes are in order.
    fn sort(&mut self, allowance: &mut Allowance) -> bool {
        let Upkeep { sort, classes_used, .. } = &mut self.state.upkeep;
        while !allowance.is_spent() {
            let (early, late) = (sort.compared, sort.compared + sort.gap);
            if late >= *classes_used {
                if sort.gap <= 1 && sort.swaps == 0 {
                    return true;
                }
                *sort = Sort { gap: (sort.gap * 10 / 13).max(1), ..Sort::zeroed() };
                continue;
            }
            let [first, second] =
                [early, late].map(|place| self.fullest_first[place].class as usize);
            if self.classes[first].count < self.classes[second].count {
                self.fullest_first.swap(early, late);
                self.places.swap(first, second);
                sort.swaps += 1;
            }
            sort.compared += 1;
            allowance.charge(1);
        }
        false
    }

    /// Adds the next heap, unless clearing a new row for it takes the whole allowance.
    fn add(&mut self, nimber: usize, allowance: &mut Allowance) -> Result<(), Status> {
        let (upkeep, row_bytes) = (&mut self.state.upkeep, self.state.row_bytes);
        let (heap, id) = (upkeep.indexed, 2 * nimber + upkeep.indexed % 2);
        let class = self.classes.get_mut(id).ok_or(Status::Missing)?;
        if self.places[id] == 0 {
            let row = self
                .rows
                .chunks_exact_mut(row_bytes)
                .nth(upkeep.classes_used)
                .ok_or(Status::OutOfRoom)?;
            if !allowance.clear::<usize>(row, &mut upkeep.cleared) {
                return Ok(());
            }
            *class = Class {
                count: 0,
                last_chunk: id as u32,
                roving_chunk: id as u32,
                row: upkeep.classes_used as u32,
            };
            (self.chunks[id], self.places[id]) = (Chunk::zeroed(), class.row + 1);
            self.fullest_first[upkeep.classes_used] = Ranked { class: id as u32, row: class.row };
            upkeep.classes_used += 1;
        } else if (class.count as usize).is_multiple_of(CHUNK) {
            let added = upkeep.chunks_used;
            (self.chunks[class.last_chunk as usize].next, class.last_chunk) =
                (added as u32, added as u32);
            self.chunks[added] = Chunk::zeroed();
            upkeep.chunks_used += 1;
        }
        let chunk = &mut self.chunks[class.last_chunk as usize];
        let end = chunk.len as usize;
        (chunk.heaps[end], chunk.len, class.count) = (heap as u32, chunk.len + 1, class.count + 1);
        // Heaps that lie close together miss the same heaps, so each chunk gets some of every age.
        let place = class.roving_chunk as usize;
        let roving = &self.chunks[place];
        class.roving_chunk = if roving.next == 0 { id as u32 } else { roving.next };
        let slot = (((heap as u32).wrapping_mul(0x9E37_79B9) >> 16) * roving.len) >> 16;
        self.chunks[class.last_chunk as usize].heaps[end] =
            core::mem::replace(&mut self.chunks[place].heaps[slot as usize], heap as u32);
        self.rows[class.row as usize * row_bytes + PADDING + heap / 16] |= 1 << (heap / 2 % 8);
        upkeep.indexed += 1;
        allowance.charge(4);
        Ok(())
    }
}
