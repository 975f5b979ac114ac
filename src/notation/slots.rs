//! Shares the memory among games, so that a small job does not undo a large one's table.
//!
//! Each slot starts with the exact words of the rules that its contents belong to.

use crate::solver::Contents;

/// Slot 0 is the large one. It lies first and is used first, so one job alone touches only the start of the memory.
const SMALL_SLOTS: usize = 4;
/// A small slot is this fraction of the memory.
const SHARE: usize = 32;
/// Sweeps run faster with many times the memory that they need.
const HEADROOM: u64 = 256;

/// The least memory in which a job of this size has its slot.
pub(super) const fn memory_for(bytes: u64) -> u64 {
    bytes.saturating_add(bytes / (SHARE / SMALL_SLOTS - 1) as u64).saturating_add(64)
}

#[derive(Clone, Copy)]
struct Slot {
    /// 0 if the slot is empty.
    key_words: usize,
    contents: Contents,
}

pub(super) struct Slots {
    slots: [Slot; SMALL_SLOTS + 1],
    next_small: usize,
}

fn region(memory: &mut [u8], index: usize) -> &mut [u8] {
    let small = memory.len() / SHARE;
    let (large, rest) = memory.split_at_mut(memory.len() - SMALL_SLOTS * small);
    if index == 0 { large } else { &mut rest[(index - 1) * small..][..small] }
}

impl Slots {
    pub const EMPTY: Self =
        Self { slots: [Slot { key_words: 0, contents: Contents::NOTHING }; SMALL_SLOTS + 1], next_small: 0 };

    /// The slot for a job of `bytes` under the rules that `key` spells out, and what it holds.
    pub fn claim(
        &mut self,
        memory: &mut [u8],
        key: impl Iterator<Item = u64> + Clone,
        bytes: u64,
    ) -> (usize, Contents) {
        let (key_words, key) = (key.clone().count(), key.map(u64::to_ne_bytes));
        let is_small =
            bytes.saturating_add(8 * key_words as u64).saturating_mul(HEADROOM) <= (memory.len() / SHARE) as u64;
        let mut candidates = 0..=if is_small { SMALL_SLOTS } else { 0 };
        let holds_key = |&index: &usize| {
            let stored = region(memory, index).as_chunks().0.iter().take(key_words).copied();
            self.slots[index].key_words == key_words && stored.eq(key.clone())
        };
        if let Some(index) = candidates.find(holds_key) {
            return (index, self.slots[index].contents);
        }
        let index = if is_small && self.slots[0].key_words > 0 { 1 + self.next_small } else { 0 };
        self.next_small = (self.next_small + usize::from(index > 0)) % SMALL_SLOTS;
        region(memory, index).as_chunks_mut().0.iter_mut().zip(key).for_each(|(stored, word)| *stored = word);
        self.slots[index] = Slot { key_words, contents: Contents::NOTHING };
        (index, Contents::NOTHING)
    }

    /// The slot's memory after its key.
    pub fn memory<'m>(&self, memory: &'m mut [u8], index: usize) -> &'m mut [u8] {
        region(memory, index).get_mut(8 * self.slots[index].key_words..).unwrap_or_default()
    }

    pub fn record(&mut self, index: usize, contents: Contents) {
        self.slots[index].contents = contents;
    }
}
