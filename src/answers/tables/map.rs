//! An exact map from keys of one length to small numbers, read by `const fn`.
//!
//! Each bit of a key is one of three kinds. *Fixed* bits are the same in every key. *Index* bits
//! pick a bucket. *Stored* bits are kept in the key's entry, beside its value. A hash of the stored
//! bits is XORed into the bucket's number, which evens the buckets out and loses nothing: the
//! bucket and the stored bits still tell the whole key. So a key that was not put in is never
//! found.
//!
//! The buckets' sizes are written in unary, as in Elias-Fano coding: `110 0 10` is two entries,
//! none, and one. With about a bucket for each key, that takes two bits a key. Where no bits are
//! stored, a plain array may be smaller. docs/formats.md has the layout byte by byte.
//!
//! Nothing here can panic, whatever the bytes: one past their end reads as 0.

/// Where the header's fields lie.
pub(crate) mod field {
    pub const IS_ARRAY: usize = 0;
    pub const INDEX_BITS: usize = 1;
    pub const VALUE_BITS: usize = 2;
    pub const COUNT_BITS: usize = 3;
    pub const STORED_BITS: usize = 4;
    pub const SIZES_START: usize = 8;
    pub const ENTRIES_START: usize = 12;
    /// For each byte of a key: its index bits, its stored bits, and the values of the others.
    pub const MASKS: usize = 16;
}

/// The count of earlier entries is noted at every so many buckets.
pub(crate) const GROUP: u32 = 32;

/// Writes the lookup for a type that has the map's `head` and can give each `bit`. A trait would do,
/// if its methods could be `const`.
macro_rules! lookups {
    ($($const:ident)?) => {
        /// The value of a key of the map's length.
        #[allow(clippy::question_mark, reason = "`const` code has no `?`")]
        pub $($const)? fn get(self, key: &[u8]) -> Option<u32> {
            use $crate::answers::tables::map::{GROUP, word};
            let Some(header) = self.head().0.first_chunk() else { return None };
            let Some(bucket) = self.head().bucket(key) else { return None };
            let value_bits = header[field::VALUE_BITS] as u32;
            let mut entry = word(header, field::ENTRIES_START);
            if header[field::IS_ARRAY] != 0 {
                // A cell of 0 is a key that is not there.
                let cell = entry.wrapping_add(bucket.wrapping_mul(value_bits));
                return self.bits(cell, value_bits).checked_sub(1);
            }
            let stored_bits = word(header, field::STORED_BITS);
            let entry_bits = stored_bits.wrapping_add(value_bits);
            let count_bits = header[field::COUNT_BITS] as u32;
            let counts = 8 * (field::MASKS + 3 * key.len()) as u32;
            let earlier = self.bits(counts.wrapping_add(bucket / GROUP * count_bits), count_bits);
            entry = entry.wrapping_add(earlier.wrapping_mul(entry_bits));

            // In the sizes, a 1 is an entry and a 0 ends a bucket.
            let mut buckets_before = bucket % GROUP;
            let mut place = word(header, field::SIZES_START)
                .wrapping_add(earlier)
                .wrapping_add(bucket - buckets_before);
            loop {
                if self.bit(place) {
                    if buckets_before == 0 && self.stores(entry, key) {
                        return Some(self.bits(entry.wrapping_add(stored_bits), value_bits));
                    }
                    entry = entry.wrapping_add(entry_bits);
                } else if buckets_before == 0 {
                    return None;
                } else {
                    buckets_before -= 1;
                }
                place = place.wrapping_add(1);
            }
        }

        /// Whether the key's stored bits are those that lie from `place` on.
        $($const)? fn stores(self, mut place: u32, mut key: &[u8]) -> bool {
            let mut mask = field::MASKS + 1;
            while let [byte, later @ ..] = key {
                let mut left = self.head().byte(mask);
                while left != 0 {
                    if (*byte & left & left.wrapping_neg() != 0) != self.bit(place) {
                        return false;
                    }
                    (left, place) = (left & (left - 1), place.wrapping_add(1));
                }
                (key, mask) = (later, mask + 3);
            }
            true
        }

        /// The number in so many bits, the lowest first.
        #[inline(never)]
        $($const)? fn bits(self, place: u32, mut count: u32) -> u32 {
            let mut number = 0;
            while count > 0 {
                count -= 1;
                number = number << 1 | self.bit(place.wrapping_add(count)) as u32;
            }
            number
        }
    };
}

pub(super) use lookups;

#[derive(Clone, Copy)]
pub(crate) struct Map<'a>(pub &'a [u8]);

impl Map<'_> {
    lookups!(const);

    #[inline(always)]
    const fn head(self) -> Self {
        self
    }

    /// `None` if the key's fixed bits are wrong. It reads only the header and the masks.
    pub const fn bucket(self, mut key: &[u8]) -> Option<u32> {
        let Some((_, mut masks)) = self.0.split_at_checked(field::MASKS) else { return None };
        let (mut index, mut hash) = (0u32, 0u32);
        while let ([byte, later @ ..], [indexed, stored, fixed, later_masks @ ..]) = (key, masks) {
            if *byte & !(*indexed | *stored) != *fixed {
                return None;
            }
            hash = (hash ^ (*byte & *stored) as u32).wrapping_mul(0x9E37_79B1);
            let mut left = *indexed;
            while left != 0 {
                index = index << 1 | (*byte & left & left.wrapping_neg() != 0) as u32;
                left &= left - 1;
            }
            (key, masks) = (later, later_masks);
        }
        // The hash's highest bits are its best.
        Some(index ^ (hash >> 1).wrapping_shr(31 ^ self.byte(field::INDEX_BITS) as u32))
    }

    #[inline(always)]
    pub(super) const fn byte(self, offset: usize) -> u8 {
        if offset < self.0.len() { self.0[offset] } else { 0 }
    }

    // In the innermost loop, where a call would double the time of a lookup.
    #[inline(always)]
    const fn bit(self, place: u32) -> bool {
        self.byte((place / 8) as usize) >> (place % 8) & 1 == 1
    }
}

/// One of the header's fields of four bytes.
#[inline(always)]
pub(super) const fn word(header: &[u8; field::MASKS], at: usize) -> u32 {
    u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
}
