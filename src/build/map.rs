//! Writes the bytes that `tables::map` reads, in whichever layout is smallest.

use crate::answers::tables::map::{GROUP, Map, field};
use std::{vec, vec::Vec};

/// The map of these different keys of `key_bytes` bytes to their values; `None` past 512 MiB. It
/// does not depend on their order.
pub(crate) fn write_map(key_bytes: usize, entries: &[(&[u8], u32)]) -> Option<Vec<u8>> {
    let first = entries.first().map_or(vec![0; key_bytes], |(key, _)| key.to_vec());
    let mut varying = vec![0; key_bytes];
    for (key, _) in entries {
        (0..key_bytes).for_each(|byte| varying[byte] |= key[byte] ^ first[byte]);
    }
    let largest = entries.iter().map(|&(_, value)| value).max().unwrap_or(0);
    let varying_bits = varying.iter().map(|byte: &u8| byte.count_ones()).sum();
    let layout = Layout::smallest(entries.len() as u64, varying_bits, largest);

    let counts_start = 8 * (field::MASKS + 3 * key_bytes) as u64;
    let sizes_start = counts_start + layout.counts_length();
    let entries_start = sizes_start + layout.sizes_length();
    let length = u32::try_from(counts_start + layout.length()).ok()?;
    let mut bits = Bits(vec![0; length.div_ceil(8) as usize]);
    for (field, value) in [
        (field::IS_ARRAY, layout.is_array.into()),
        (field::INDEX_BITS, layout.index_bits),
        (field::VALUE_BITS, layout.value_bits),
        (field::COUNT_BITS, layout.count_bits()),
        (field::STORED_BITS, layout.stored_bits),
        (field::SIZES_START, sizes_start as u32),
        (field::ENTRIES_START, entries_start as u32),
    ] {
        bits.put(8 * field as u64, value);
    }
    let stored = stored_masks(&varying, layout.index_bits);
    for (byte, masks) in bits.0[field::MASKS..].chunks_mut(3).take(key_bytes).enumerate() {
        let (varying, stored) = (varying[byte], stored[byte]);
        masks.copy_from_slice(&[varying & !stored, stored, first[byte] & !varying]);
    }

    let bucket_of =
        |(index, (key, _)): (u32, &(&[u8], u32))| Some((Map(&bits.0).bucket(key)?, index));
    let mut placed = (0..).zip(entries).map(bucket_of).collect::<Option<Vec<_>>>()?;
    if layout.is_array {
        for (bucket, index) in placed {
            let cell = entries_start + u64::from(bucket) * u64::from(layout.value_bits);
            bits.put(cell, entries[index as usize].1 + 1);
        }
        return Some(bits.0);
    }
    let key_of = |index: u32| entries[index as usize].0;
    placed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| key_of(a.1).cmp(key_of(b.1))));
    for group in 0..layout.groups() {
        let earlier = placed.partition_point(|&(bucket, _)| u64::from(bucket / GROUP) < group);
        bits.put(counts_start + group * u64::from(layout.count_bits()), earlier as u32);
    }
    let mut place = entries_start;
    for (earlier, (bucket, index)) in (0..).zip(placed) {
        bits.put(sizes_start + earlier + u64::from(bucket), 1);
        let (key, value) = entries[index as usize];
        for (&byte, &mask) in key.iter().zip(&stored).filter(|(_, mask)| **mask != 0) {
            for bit in (0..8).filter(|bit| mask >> bit & 1 == 1) {
                bits.put(place, (byte >> bit & 1).into());
                place += 1;
            }
        }
        bits.put(place, value);
        place += u64::from(layout.value_bits);
    }
    Some(bits.0)
}

/// The varying bits that are left when the first `index_bits` of them are taken.
fn stored_masks(varying: &[u8], mut index_bits: u32) -> Vec<u8> {
    let without_index = |&(mut mask): &u8| {
        while index_bits > 0 && mask != 0 {
            (mask, index_bits) = (mask & (mask - 1), index_bits - 1);
        }
        mask
    };
    varying.iter().map(without_index).collect()
}

/// The shape of a map. Its lengths are in bits.
#[derive(Clone, Copy)]
struct Layout {
    is_array: bool,
    entries: u64,
    index_bits: u32,
    stored_bits: u32,
    value_bits: u32,
}

impl Layout {
    fn smallest(entries: u64, varying_bits: u32, largest_value: u32) -> Self {
        let with_index = |index_bits| Self {
            is_array: false,
            entries,
            index_bits,
            stored_bits: varying_bits - index_bits,
            value_bits: bits_for(largest_value.into()),
        };
        let value_bits = bits_for(u64::from(largest_value) + 1);
        let array = Self { is_array: true, value_bits, ..with_index(varying_bits) };
        let others = (0..=varying_bits.min(31)).map(with_index);
        let layouts = (varying_bits < 32).then_some(array).into_iter().chain(others);
        layouts.min_by_key(Self::length).unwrap_or(array)
    }

    fn count_bits(&self) -> u32 {
        bits_for(self.entries)
    }

    fn groups(&self) -> u64 {
        (1u64 << self.index_bits).div_ceil(GROUP.into())
    }

    fn counts_length(&self) -> u64 {
        if self.is_array { 0 } else { self.groups() * u64::from(self.count_bits()) }
    }

    fn sizes_length(&self) -> u64 {
        if self.is_array { 0 } else { self.entries + (1 << self.index_bits) }
    }

    fn length(&self) -> u64 {
        let cells = if self.is_array { 1 << self.index_bits } else { self.entries };
        let cell_bits = u64::from(self.stored_bits + self.value_bits);
        self.counts_length() + self.sizes_length() + cells * cell_bits
    }
}

fn bits_for(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// Bytes that start as zeros, and are filled bit by bit.
struct Bits(Vec<u8>);

impl Bits {
    /// Writes a number from `place` on, the lowest bit first.
    fn put(&mut self, place: u64, number: u32) {
        let (mut byte, mut rest) = ((place / 8) as usize, u64::from(number) << (place % 8));
        while rest != 0 {
            self.0[byte] |= rest as u8;
            (byte, rest) = (byte + 1, rest >> 8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::{Rng, SeedableRng};
    use std::collections::BTreeMap;

    /// Each key is random under the mask, so small masks make arrays and large ones sparse maps.
    #[test]
    fn a_map_holds_exactly_its_entries() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut layouts = [0; 2];
        for round in 0..300 {
            let mask = Vec::from_iter((0..1 + round % 13).map(|_| {
                (0..round % 4).fold(rng.next_u32() as u8, |mask, _| mask & rng.next_u32() as u8)
            }));
            let largest = [0, 1, 7, 1000, u32::MAX - 2][round % 5];
            let mut plain = BTreeMap::new();
            for _ in 0..round * round / 100 {
                let key = Vec::from_iter(mask.iter().map(|mask| rng.next_u32() as u8 & mask ^ 5));
                plain.insert(key, rng.next_u32() % (largest + 1));
            }
            let mut entries = Vec::from_iter(plain.iter().map(|(key, &value)| (&key[..], value)));
            let bytes = write_map(mask.len(), &entries).unwrap();
            layouts[usize::from(bytes[field::IS_ARRAY])] += 1;
            for key in plain.keys().chain([&vec![0; mask.len()]]) {
                assert_eq!(Map(&bytes).get(key), plain.get(key).copied());
                for bit in 0..8 * key.len() {
                    let mut near = key.clone();
                    near[bit / 8] ^= 1 << (bit % 8);
                    assert_eq!(Map(&bytes).get(&near), plain.get(&near).copied());
                }
            }
            entries.reverse();
            assert_eq!(write_map(mask.len(), &entries), Some(bytes));
        }
        assert!(layouts.iter().all(|&count| count > 20), "{layouts:?}");
    }
}
