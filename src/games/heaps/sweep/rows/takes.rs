//! Sorts a subtraction game's takes into the groups that a pass treats alike.

use super::bits::{BLOCK, LINE, LINE_WORDS, RowWord};
use crate::memory::stored_enum;
use crate::sweep::Allowance;
use bytemuck::{Pod, Zeroable};

/// Takes of at least a word, but less than a line.
const SHORT: usize = 0;
/// Takes of at least a line, but less than a block.
const MEDIUM: usize = 1;
/// The first of eight groups of longer takes, one for each remainder by 8.
const LONG: usize = 2;
const GROUPS: usize = LONG + 8;

stored_enum! {
    enum Stage in StoredStage(usize) {
        Counting,
        Placing,
        Done,
    }
}

/// A counting sort, which can stop anywhere. It starts as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Listing {
    stage: StoredStage,
    /// The takes that this stage has been through.
    done: usize,
    largest: usize,
    /// Each group's size; then its next place in the list; and so at last its end.
    groups: [usize; GROUPS],
    /// See [`Takes::below_a_block`]. It drops repeats, which bounds the work on a line.
    seen: [[[u8; 8]; LINE_WORDS]; BLOCK / LINE + 2],
}

impl Listing {
    pub const fn is_done(&self) -> bool {
        matches!(self.stage.get(), Stage::Done)
    }

    /// The takes of a word or more, once it is done.
    pub const fn count(&self) -> usize {
        self.groups[GROUPS - 1]
    }

    /// `None` if the list is too short.
    pub fn resume(
        &mut self,
        nth_take: impl Fn(usize) -> Option<usize>,
        list: &mut [u32],
        allowance: &mut Allowance,
    ) -> Option<()> {
        while !allowance.is_spent() {
            allowance.charge(4);
            let is_placing = self.stage.get() == Stage::Placing;
            let Some(take) = nth_take(self.done) else {
                if !is_placing {
                    return self.start_placing(list.len());
                }
                self.stage = Stage::Done.stored();
                break;
            };
            (self.done, self.largest) = (self.done + 1, self.largest.max(take));
            if let Some(group) = self.group_if_new(take) {
                if is_placing {
                    list[self.groups[group]] = take as u32;
                }
                self.groups[group] += 1;
            }
        }
        Some(())
    }

    fn start_placing(&mut self, room: usize) -> Option<()> {
        let mut total = 0;
        for group in &mut self.groups {
            (*group, total) = (total, total + *group);
        }
        (self.stage, self.done, self.seen) = (Stage::Placing.stored(), 0, Zeroable::zeroed());
        // With a take of 0, a heap that gets a value closes itself too.
        self.group_if_new(0);
        (total <= room).then_some(())
    }

    fn group_if_new(&mut self, take: usize) -> Option<usize> {
        let bytes = &mut bytemuck::bytes_of_mut(&mut self.seen)[LINE / 8..][..BLOCK / 8];
        let Some(seen) = bytes.get_mut(take / 8) else { return Some(LONG + take % 8) };
        let is_new = *seen >> (take % 8) & 1 == 0;
        *seen |= 1 << (take % 8);
        (is_new && take >= 64).then_some(if take < LINE { SHORT } else { MEDIUM })
    }
}

/// The takes, by how far back they reach.
#[derive(Clone, Copy)]
pub(super) struct Takes<'a> {
    /// A bit for 0 and for each take below a block, between two lines of zeros.
    pub below_a_block: &'a [RowWord],
    /// The first word of those bits.
    pub tiny: u64,
    pub short: &'a [u32],
    pub medium: &'a [u32],
    pub largest: usize,
    list: &'a [u32],
    ends: &'a [usize; GROUPS],
}

impl<'a> Takes<'a> {
    pub fn new(listing: &'a Listing, list: &'a [u32]) -> Self {
        let ends = &listing.groups;
        Self {
            below_a_block: listing.seen.as_flattened(),
            tiny: u64::from_le_bytes(listing.seen[1][0]),
            short: &list[..ends[SHORT]],
            medium: &list[ends[SHORT]..ends[MEDIUM]],
            largest: listing.largest,
            list,
            ends,
        }
    }

    /// The long takes after the first `done`, as far as they share a remainder by 8.
    #[inline(always)]
    pub fn next_long(&self, done: usize) -> &'a [u32] {
        let first = self.ends[MEDIUM] + done;
        let end = self.ends.iter().find(|&&end| end > first);
        end.map_or(&[], |&end| &self.list[first..end])
    }
}
