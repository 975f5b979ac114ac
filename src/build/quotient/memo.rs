//! A hash table from `u64` to `u32`. A build script is not optimised, and there the standard one
//! is several times as slow.

use super::QuotientLimit;
use std::vec::Vec;

/// No key is this, so it marks a free slot.
const FREE: u64 = u64::MAX;
const SLOT_BYTES: usize = size_of::<Slot>();

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot {
    key: u64,
    value: u32,
}

/// Open addressing, at most three quarters full.
pub(super) struct Memo {
    slots: Vec<Slot>,
    used: usize,
}

impl Memo {
    pub fn new() -> Self {
        Self { slots: std::vec![Slot { key: FREE, value: 0 }; 256], used: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * SLOT_BYTES
    }

    /// The slot that holds the key, or else the free one where it belongs.
    fn find(slots: &[Slot], key: u64) -> usize {
        let mixed = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (mask, mut index) = (slots.len() - 1, (mixed >> 32) as usize);
        loop {
            index &= mask;
            let found = slots[index].key;
            if found == key || found == FREE {
                return index;
            }
            index += 1;
        }
    }

    pub fn get(&self, key: u64) -> Option<u32> {
        let slots = self.slots.as_slice();
        let slot = slots[Self::find(slots, key)];
        if slot.key == FREE { None } else { Some(slot.value) }
    }

    /// Adds a new key. To grow, the table may take `spare_bytes` beside what it has.
    pub fn insert(
        &mut self,
        key: u64,
        value: u32,
        spare_bytes: usize,
    ) -> Result<(), QuotientLimit> {
        debug_assert!(key != FREE);
        if 4 * self.used >= 3 * self.slots.len() {
            let (mut larger, length) = (Vec::new(), 2 * self.slots.len());
            if length * SLOT_BYTES > spare_bytes || larger.try_reserve_exact(length).is_err() {
                return Err(QuotientLimit::Memory);
            }
            larger.resize(length, Slot { key: FREE, value: 0 });
            for &slot in &self.slots {
                if slot.key != FREE {
                    let index = Self::find(&larger, slot.key);
                    larger[index] = slot;
                }
            }
            self.slots = larger;
        }
        let slots = self.slots.as_mut_slice();
        slots[Self::find(slots, key)] = Slot { key, value };
        self.used += 1;
        Ok(())
    }
}
