//! A desktop's quick way into the [`Cache`](super::cache::Cache)'s hash table.

use super::bounds::PackedBounds;
use super::cache::{PROBES, parts};
use super::hash::hash_64;
use crate::rules::memory::pack::{self, Pack};
use core::marker::PhantomData;

/// In a table that is half full, nine keys in ten lie in this many entries from their home.
const NEAR: usize = 2;

/// The table, for as long as it neither grows nor evicts.
pub(super) struct HashView<'m, P> {
    bytes: &'m mut [u8],
    entries: u64,
    position: PhantomData<P>,
}

impl<'m, P: Pack> HashView<'m, P> {
    const ENTRY: usize = pack::size::<(P, u16)>();

    #[inline]
    pub fn new(bytes: &'m mut [u8]) -> Self {
        Self { entries: (bytes.len() / Self::ENTRY) as u64, bytes, position: PhantomData }
    }

    /// The offset of the key's home.
    #[inline]
    fn home(&self, key: &[u8]) -> usize {
        (((hash_64(key) >> 32) * self.entries) >> 32) as usize * Self::ENTRY
    }

    /// The entry that has the key, or else the empty one that would get it.
    #[inline(always)]
    fn entry(&mut self, home: usize, key: &[u8]) -> Option<&mut [u8]> {
        let mut offset = home;
        while offset < home + PROBES * Self::ENTRY {
            let (other, known) = parts(self.bytes.get(offset..offset + Self::ENTRY)?);
            if (other == key) | (known == PackedBounds::UNKNOWN) {
                return self.bytes.get_mut(offset..offset + Self::ENTRY);
            }
            offset += Self::ENTRY;
        }
        None
    }

    #[inline(always)]
    pub fn get(&mut self, position: P) -> PackedBounds {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let home = self.home(key);
        // Which of the near entries has the key cannot be guessed, so nothing branches on that.
        if let Some(near) = self.bytes.get(home..home + NEAR * Self::ENTRY) {
            let (mut found, mut least) = (0, u16::MAX);
            for (other, known) in near.chunks_exact(Self::ENTRY).map(parts) {
                let known = u16::from_le_bytes(known.to_bytes());
                found |= known * u16::from(other == key);
                least = least.min(known);
            }
            if found != 0 || least == 0 {
                return PackedBounds::from_bytes(found.to_le_bytes());
            }
        }
        self.entry(home, key).map_or(PackedBounds::UNKNOWN, |entry| parts(entry).1)
    }

    /// False if that would take an eviction.
    #[inline]
    pub fn try_put(&mut self, position: P, known: PackedBounds) -> bool {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let entry = self.entry(self.home(key), key);
        entry.and_then(|entry| pack::write(entry, (position, known.to_bytes()))).is_some()
    }
}
