//! The positions of a spectrum in lent bytes: a list from the front, and a stack from the back.
//!
//! The list is also a hash table, by Litwin's linear hashing. Entry `n` holds the head of bucket
//! `n`, and each new entry takes half of one older bucket. So the table grows a little at each
//! step, and no memory is touched before it is needed.
//!
//! Every nimber and every length is below the number of positions. So entry `n` also has room for
//! the tallies of nimber `n` and of length `n`.

use crate::rules::memory::pack;
use crate::rules::{Error, Pack};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

pub(super) type Index = u32;

/// An `Option<u32>` that is `None` when zeroed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Maybe(u32);

impl Maybe {
    pub fn get(self) -> Option<u32> {
        self.0.checked_sub(1)
    }

    pub fn set(&mut self, value: Option<u32>) {
        self.0 = value.map_or(0, |value| value + 1);
    }
}

/// What precedes a packed position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    bucket_head: Maybe,
    /// Of this number as a nimber: the last position that had it as an option's, how many have it,
    /// and the shortest of them.
    pub marked_by: Maybe,
    pub count: u32,
    pub record: Maybe,
    /// Of this number as a length: the largest nimber.
    pub largest: Maybe,
    /// The rest is of this position.
    pub nimber: u32,
    pub length: u32,
    next_in_bucket: Maybe,
    hash: u32,
}

pub(super) struct Reached<'m, P> {
    memory: &'m mut [u8],
    len: usize,
    /// Where the stack's last item starts.
    stack_start: usize,
    position: PhantomData<P>,
}

fn hash(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks::<8>();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let mix = |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]).fold(0, mix), 0) >> 32)
        as u32
}

impl<'m, P: Pack> Reached<'m, P> {
    pub const ENTRY_BYTES: usize = size_of::<Entry>() + pack::size::<P>();

    pub fn new(memory: &'m mut [u8]) -> Self {
        Self { stack_start: memory.len(), memory, len: 0, position: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn bytes(&self, index: Index) -> (&[u8], &[u8]) {
        let start = index as usize * Self::ENTRY_BYTES;
        self.memory[start..start + Self::ENTRY_BYTES].split_at(size_of::<Entry>())
    }

    #[inline]
    pub fn entry(&self, index: Index) -> Entry {
        bytemuck::pod_read_unaligned(self.bytes(index).0)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len).map(|index| self.entry(index as Index))
    }

    #[inline]
    pub fn edit(&mut self, index: Index, change: impl FnOnce(&mut Entry)) {
        let mut entry = self.entry(index);
        change(&mut entry);
        let bytes = &mut self.memory[index as usize * Self::ENTRY_BYTES..][..size_of::<Entry>()];
        bytes.copy_from_slice(bytemuck::bytes_of(&entry));
    }

    pub fn position(&self, index: Index) -> Option<P> {
        pack::read(self.bytes(index).1)
    }

    /// The low bits of the hash, less the top one if that bucket is not there yet.
    fn bucket(&self, hash: u32) -> Index {
        let mask = (self.len as u32).next_power_of_two() - 1;
        if hash & mask < self.len as u32 { hash & mask } else { hash & mask >> 1 }
    }

    pub fn find(&self, position: P) -> Option<Index> {
        let packed = position.pack();
        let key = bytemuck::bytes_of(&packed);
        let first = (self.len > 0).then(|| self.entry(self.bucket(hash(key))).bucket_head.get())?;
        core::iter::successors(first, |&index| self.entry(index).next_in_bucket.get())
            .find(|&index| self.bytes(index).1 == key)
    }

    fn link(&mut self, index: Index) {
        let bucket = self.bucket(self.entry(index).hash);
        let head = self.entry(bucket).bucket_head;
        self.edit(index, |entry| entry.next_in_bucket = head);
        self.edit(bucket, |entry| entry.bucket_head.set(Some(index)));
    }

    /// Lists the position with this `length`, unless it is there.
    pub fn add(&mut self, position: P, length: u32) -> Result<(), Error> {
        let packed = position.pack();
        if P::unpack(packed) != Some(position) {
            return Err(Error::LossyPacking);
        } else if self.find(position).is_some() {
            return Ok(());
        }
        let (new, key) = (self.len as Index, bytemuck::bytes_of(&packed));
        let free = &mut self.memory[self.len * Self::ENTRY_BYTES..];
        let bytes = free.get_mut(..Self::ENTRY_BYTES).filter(|_| new < 1 << 31);
        bytes.ok_or(Error::OutOfMemory)?[size_of::<Entry>()..].copy_from_slice(key);
        self.edit(new, |entry| *entry = Entry { length, hash: hash(key), ..Entry::zeroed() });
        self.len += 1;

        if let Some(top_bit) = new.checked_ilog2() {
            let halved = new - (1 << top_bit);
            let mut next = self.entry(halved).bucket_head.get();
            self.edit(halved, |entry| entry.bucket_head.set(None));
            while let Some(index) = next {
                next = self.entry(index).next_in_bucket.get();
                self.link(index);
            }
        }
        self.link(new);
        Ok(())
    }

    /// The list must be complete.
    pub fn push<T: Pack>(&mut self, item: T) -> Result<(), Error> {
        let start = self.stack_start.checked_sub(pack::size::<T>());
        let start = start.filter(|&start| start >= self.len * Self::ENTRY_BYTES);
        let end = core::mem::replace(&mut self.stack_start, start.ok_or(Error::OutOfMemory)?);
        pack::write(&mut self.memory[self.stack_start..end], item).ok_or(Error::LossyPacking)
    }

    pub fn pop<T: Pack>(&mut self) -> Result<Option<T>, Error> {
        let Some(bytes) = self.memory[self.stack_start..].get(..pack::size::<T>()) else {
            return Ok(None);
        };
        self.stack_start += bytes.len();
        pack::read(bytes).map(Some).ok_or(Error::LossyPacking)
    }
}
