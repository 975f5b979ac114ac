//! A growing map from packed positions to numbers.
//!
//! A build script runs unoptimised, where `HashMap` alone takes longer than a game's rules. This is
//! one flat array of bytes with linear probing, which also needs no `Hash` of the position, and
//! lists its keys in the same order on every host.

use crate::rules::memory::pack::{self, Pack};
use arrayvec::ArrayVec;
use core::marker::PhantomData;
use std::{vec, vec::Vec};

/// A slot is a key, then one more than its value in four bytes. Those are 0 in a free slot.
pub(super) struct Store<P> {
    slots: Vec<u8>,
    /// There are `2^bits` slots.
    bits: u32,
    len: usize,
    position: PhantomData<P>,
}

impl<P: Pack> Store<P> {
    const KEY: usize = pack::size::<P>();
    pub const SLOT: usize = Self::KEY + 4;

    pub fn new() -> Self {
        Self { slots: vec![0; Self::SLOT << 4], bits: 4, len: 0, position: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, position: P) -> Option<u32> {
        self.find(bytemuck::bytes_of(&position.pack())).1
    }

    /// Returns whether the position is new. The value must be below `u32::MAX`.
    pub fn set(&mut self, position: P, value: u32) -> bool {
        if self.is_full() {
            let slots = vec![0; 2 * self.slots.len()];
            let larger = Self { slots, bits: self.bits + 1, len: 0, position: PhantomData };
            for (key, value) in core::mem::replace(self, larger).iter() {
                self.write(key, value);
            }
        }
        self.write(bytemuck::bytes_of(&position.pack()), value)
    }

    /// [`set`](Self::set), for a position that is there already. It takes no more memory.
    pub fn replace(&mut self, position: P, value: u32) {
        self.write(bytemuck::bytes_of(&position.pack()), value);
    }

    fn is_full(&self) -> bool {
        self.len >= 3 << (self.bits - 2)
    }

    /// The memory that it takes during the next [`set`](Self::set).
    pub fn bytes_to_add_one(&self) -> u64 {
        self.slots.len() as u64 * if self.is_full() { 3 } else { 1 }
    }

    /// Each position with its value.
    pub fn positions(&self) -> impl Iterator<Item = (P, u32)> {
        self.iter().filter_map(|(key, value)| Some((pack::read(key)?, value)))
    }

    /// Each packed position with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.slots.chunks_exact(Self::SLOT).filter_map(|slot| {
            let (key, value) = slot.split_last_chunk()?;
            Some((key, u32::from_le_bytes(*value).checked_sub(1)?))
        })
    }

    fn write(&mut self, key: &[u8], value: u32) -> bool {
        let (start, old) = self.find(key);
        let (slot_key, slot_value) = self.slots[start..start + Self::SLOT].split_at_mut(Self::KEY);
        slot_key.copy_from_slice(key);
        slot_value.copy_from_slice(&(value + 1).to_le_bytes());
        self.len += usize::from(old.is_none());
        old.is_none()
    }

    /// Whether it has outgrown a processor's caches, so that [`warm`](Self::warm) pays.
    pub fn is_large(&self) -> bool {
        self.slots.len() > 1 << 23
    }

    /// Fetches these positions' slots from memory all at once, rather than each when it is asked
    /// for.
    pub fn warm<const N: usize>(&self, positions: impl Iterator<Item = P>) {
        let homes = positions.map(|position| self.home(bytemuck::bytes_of(&position.pack())));
        let homes = ArrayVec::<usize, N>::from_iter(homes);
        let ends = |&home: &usize| self.slots[home] ^ self.slots[home + Self::SLOT - 1];
        core::hint::black_box(homes.iter().map(ends).fold(0, |all, bytes| all ^ bytes));
    }

    /// Where the first slot that may hold the key starts. A plain loop with
    /// indices is by far the fastest code when nothing is inlined.
    #[inline]
    fn home(&self, key: &[u8]) -> usize {
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let (mut hash, mut byte) = (0u64, 0);
        while byte < Self::KEY {
            hash = (hash ^ key[byte] as u64).wrapping_mul(MULTIPLIER);
            byte += 1;
        }
        // With the size in the hash, keys that are listed by one store do not crowd into another.
        hash = (hash ^ hash >> 32 ^ self.bits as u64).wrapping_mul(MULTIPLIER);
        (hash >> (64 - self.bits)) as usize * Self::SLOT
    }

    /// Where the key's slot starts, and its value if it is there.
    #[inline]
    fn find(&self, key: &[u8]) -> (usize, Option<u32>) {
        let (slots, mut start) = (self.slots.as_slice(), self.home(key));
        loop {
            // With its length known, an optimised build checks no other index.
            let slot = &slots[start..start + Self::SLOT];
            let stored = slot[Self::KEY] as u32
                | (slot[Self::KEY + 1] as u32) << 8
                | (slot[Self::KEY + 2] as u32) << 16
                | (slot[Self::KEY + 3] as u32) << 24;
            if stored == 0 {
                return (start, None);
            }
            if slot[..Self::KEY] == *key {
                return (start, Some(stored - 1));
            }
            start += Self::SLOT;
            if start == slots.len() {
                start = 0;
            }
        }
    }
}
