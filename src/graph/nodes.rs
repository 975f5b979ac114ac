//! The positions that have been met, as packed bytes, and what is known of each.

use super::room::Limit;
use crate::rules::{Error, Remoteness};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// Where a node's record starts. It is never 0.
pub(super) type Id = u32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// The [`worth`](Remoteness::worth) of its best move so far, or 0.
    worth: u32,
    /// Its options that are not settled, or `SETTLED`.
    pub open: u32,
    /// One more than the index of the last arc that waits for it, or 0.
    pub waiting: u32,
    key_bytes: u32,
}

const SETTLED: u32 = u32::MAX;
const NODE_WORDS: usize = size_of::<Node>() / 4;

impl Node {
    pub const fn best(self) -> Option<Remoteness> {
        Remoteness::of_worth(self.worth)
    }

    /// Says whether that is better than the best so far.
    #[inline]
    pub const fn offer(&mut self, worth: Remoteness) -> bool {
        let is_better = worth.worth() > self.worth;
        if is_better {
            self.worth = worth.worth();
        }
        is_better
    }

    pub const fn settle(&mut self, remoteness: Remoteness) {
        (self.worth, self.open) = (remoteness.worth(), SETTLED);
    }

    #[inline]
    pub const fn settled(self) -> Option<Remoteness> {
        if self.open == SETTLED { self.best() } else { None }
    }
}

/// A hash table whose records lie end to end: a [`Node`], then its key without the zeros that end
/// it. So a type that has room for large positions costs little in a small one.
#[derive(Default)]
pub(super) struct Nodes {
    words: Vec<u32>,
    /// By linear probing; 0 in a free slot.
    slots: Vec<Id>,
    pub count: usize,
}

fn hash(key: &[u8]) -> u64 {
    let (words, rest) = key.as_chunks::<8>();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let mix = |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]).fold(0, mix), 0)
}

#[inline]
fn trimmed(mut key: &[u8]) -> &[u8] {
    while let Some((rest, [0, 0, 0, 0, 0, 0, 0, 0])) = key.split_last_chunk() {
        key = rest;
    }
    while let [rest @ .., 0] = key {
        key = rest;
    }
    key
}

impl Nodes {
    #[inline]
    pub fn get(&self, id: Id) -> Node {
        *bytemuck::from_bytes(bytemuck::cast_slice(&self.words[id as usize..][..NODE_WORDS]))
    }

    #[inline]
    pub fn edit(&mut self, id: Id) -> &mut Node {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(
            &mut self.words[id as usize..][..NODE_WORDS],
        ))
    }

    /// Without the zeros that end it.
    #[inline]
    pub fn key(&self, id: Id) -> &[u8] {
        let later: &[u8] = bytemuck::cast_slice(&self.words[id as usize + NODE_WORDS..]);
        &later[..self.get(id).key_bytes as usize]
    }

    /// In the order in which they were added.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.count).scan(1, |next, _| Some(core::mem::replace(next, self.after(*next))))
    }

    /// The slot that has this trimmed key, or is free for it.
    #[inline]
    fn slot(&self, key: &[u8]) -> usize {
        let mut slot = (hash(key) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != 0 && self.key(self.slots[slot]) != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<Id> {
        (self.count > 0).then(|| self.slots[self.slot(trimmed(key))]).filter(|&id| id != 0)
    }

    /// The key must be new.
    pub fn add(&mut self, key: &[u8], limit: &mut Limit) -> Result<Id, Error> {
        if 2 * self.count >= self.slots.len() {
            self.grow(limit)?;
        }
        let (key, start) = (trimmed(key), self.words.len().max(1));
        let end = start + NODE_WORDS + key.len().div_ceil(4);
        let id = Id::try_from(end).or(Err(Error::OutOfMemory)).map(|_| start as Id)?;
        limit.reserve(&mut self.words, end)?;
        self.words.resize(end, 0);
        self.edit(id).key_bytes = key.len() as u32;
        bytemuck::cast_slice_mut(&mut self.words[start + NODE_WORDS..])[..key.len()]
            .copy_from_slice(key);
        let slot = self.slot(key);
        (self.slots[slot], self.count) = (id, self.count + 1);
        Ok(id)
    }

    fn grow(&mut self, limit: &mut Limit) -> Result<(), Error> {
        let length = (2 * self.slots.len()).max(16);
        self.slots.clear();
        limit.reserve(&mut self.slots, length)?;
        self.slots.resize(length, 0);
        let mut id = 1;
        for _ in 0..self.count {
            let slot = self.slot(self.key(id));
            (self.slots[slot], id) = (id, self.after(id));
        }
        Ok(())
    }

    fn after(&self, id: Id) -> Id {
        id + (NODE_WORDS + self.key(id).len().div_ceil(4)) as Id
    }
}
