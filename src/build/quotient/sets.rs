//! Infinite sets of sums, held exactly: a decision diagram whose branches repeat.
//!
//! The different parts of a game are its *kinds*, numbered from 0, and a sum is a count of each. A
//! set is cut into *slices* by the count of the last kind that matters to it: slice `n` holds the
//! rests of its sums with `n` copies. Each slice is a set over the earlier kinds, and from some
//! count on the slices repeat. So "an odd number of kind 0" is `EMPTY, ALL`, repeating from the
//! start.
//!
//! Every set is stored once, in its shortest form. So two sets are equal just if their numbers are.

use super::QuotientLimit;
use super::limits::{MOST_COPIES, Watch};
use super::memo::Memo;
use std::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Set(u32);

pub(super) const EMPTY: Set = Set(0);
pub(super) const ALL: Set = Set(1);

/// What a remembered result is of. With its two operands it makes a key.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Store,
    Union,
    Beside,
    Lost,
    Winning,
}

/// Operands have this many bits, which bounds the words of all sets together.
const OPERAND_BITS: u32 = 30;

/// How a set's slices lie: the first `start` once, and the rest, up to `length`, for ever.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The number of kinds up to the one that it is cut by; 0 for `EMPTY` and `ALL`.
    kinds: usize,
    start: usize,
    length: usize,
}

impl Shape {
    /// Which of the stored slices is the one for this many copies.
    pub fn phase(self, copies: usize) -> usize {
        if copies < self.length {
            copies
        } else {
            self.start + (copies - self.start) % (self.length - self.start)
        }
    }
}

pub(super) struct Sets {
    /// A set's number is the index of its shape, which its slices follow.
    words: Vec<u32>,
    memo: Memo,
    /// The slices of the sets that are being made, the innermost last.
    pending: Vec<u32>,
    pub most_bytes: usize,
}

pub(super) type Made = Result<Set, QuotientLimit>;

impl Sets {
    pub fn new(most_bytes: usize) -> Self {
        Self { words: std::vec![0, 0], memo: Memo::new(), pending: Vec::new(), most_bytes }
    }

    pub fn spare_bytes(&self) -> usize {
        self.most_bytes.saturating_sub(4 * self.words.capacity() + self.memo.bytes())
    }

    fn key(operation: Operation, first: u32, second: u32) -> u64 {
        ((operation as u64) << OPERAND_BITS | first as u64) << OPERAND_BITS | second as u64
    }

    pub fn recall(&self, operation: Operation, set: Set, other: usize) -> Option<Set> {
        self.memo.get(Self::key(operation, set.0, other as u32)).map(Set)
    }

    pub fn remember(&mut self, operation: Operation, set: Set, other: usize, result: Set) -> Made {
        let key = Self::key(operation, set.0, other as u32);
        self.memo.insert(key, result.0, self.spare_bytes())?;
        Ok(result)
    }

    fn kinds(&self, set: Set) -> usize {
        self.words[set.0 as usize] as usize >> 16
    }

    /// The shape when the set is cut by the last of `kinds` kinds, which may not matter to it.
    pub fn shape(&self, set: Set, kinds: usize) -> Shape {
        let word = self.words[set.0 as usize] as usize;
        if word >> 16 == kinds {
            Shape { kinds, start: word >> 8 & 0xFF, length: word & 0xFF }
        } else {
            Shape { kinds: 0, start: 0, length: 1 }
        }
    }

    pub fn slice(&self, set: Set, shape: Shape, copies: usize) -> Set {
        if shape.kinds == 0 {
            return set;
        }
        Set(self.words[set.0 as usize + 1 + shape.phase(copies)])
    }

    /// Drops the slices that an interrupted operation left.
    pub fn clear_pending(&mut self) {
        self.pending.clear();
    }

    /// The set with these slices, which repeat from `start` on.
    pub fn with_slices(&mut self, kinds: usize, start: usize, slices: &[Set]) -> Made {
        for slice in slices {
            self.pending.push(slice.0);
        }
        self.store(kinds, start, slices.len())
    }

    /// Makes a set of the last `length` pending slices.
    fn store(&mut self, kinds: usize, start: usize, length: usize) -> Made {
        let base = self.pending.len() - length;
        let (start, length) = shortest(&self.pending[base..], start);
        let set = if length == 1 {
            Set(self.pending[base])
        } else {
            self.pending.truncate(base + length);
            self.find_or_add((kinds << 16 | start << 8 | length) as u32, base)?
        };
        self.pending.truncate(base);
        Ok(set)
    }

    /// Sets are filed under a hash. One that meets another there takes the next number.
    fn find_or_add(&mut self, shape: u32, base: usize) -> Made {
        const HASH_MASK: u64 = (1 << (2 * OPERAND_BITS)) - 1;
        let (slices, mut hash) = (&self.pending[base..], shape as u64);
        for &slice in slices {
            hash = (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ slice as u64;
        }
        let key = |hash| Self::key(Operation::Store, 0, 0) | hash & HASH_MASK;
        while let Some(found) = self.memo.get(key(hash)) {
            let stored = &self.words[found as usize..];
            if stored[0] == shape && stored[1..=slices.len()] == *slices {
                return Ok(Set(found));
            }
            hash = hash.wrapping_add(1);
        }
        let (number, more) = (self.words.len(), self.words.len() / 2 + 2 * MOST_COPIES);
        if self.words.capacity() - number <= slices.len()
            && (4 * more > self.spare_bytes()
                || (number + more) >> OPERAND_BITS != 0
                || self.words.try_reserve_exact(more).is_err())
        {
            return Err(QuotientLimit::Memory);
        }
        self.memo.insert(key(hash), number as u32, self.spare_bytes())?;
        self.words.push(shape);
        self.words.extend_from_slice(slices);
        Ok(Set(number as u32))
    }

    pub fn union(&mut self, first: Set, second: Set, watch: &mut Watch<'_>) -> Made {
        let (first, second) = if first.0 < second.0 { (first, second) } else { (second, first) };
        if first.0 == EMPTY.0 || first.0 == second.0 {
            return Ok(second);
        } else if first.0 == ALL.0 {
            return Ok(ALL);
        } else if let Some(known) = self.recall(Operation::Union, first, second.0 as usize) {
            return Ok(known);
        }
        let kinds = self.kinds(first).max(self.kinds(second));
        let (one, other) = (self.shape(first, kinds), self.shape(second, kinds));
        let (start, mut period) = (one.start.max(other.start), one.length - one.start);
        while period % (other.length - other.start) != 0 {
            period += one.length - one.start;
        }
        if start + period > MOST_COPIES {
            return Err(QuotientLimit::Copies);
        }
        for copies in 0..start + period {
            let slices = (self.slice(first, one, copies), self.slice(second, other, copies));
            let slice = self.union(slices.0, slices.1, watch)?;
            self.pending.push(slice.0);
        }
        let union = self.store(kinds, start, start + period)?;
        self.remember(Operation::Union, first, second.0 as usize, union)?;
        watch.spend(WORK).map(|()| union)
    }

    /// The sums that are in the set once a part of this kind is put beside them.
    pub fn beside(&mut self, set: Set, kind: usize, watch: &mut Watch<'_>) -> Made {
        let kinds = self.kinds(set);
        if kinds <= kind {
            return Ok(set);
        } else if let Some(known) = self.recall(Operation::Beside, set, kind) {
            return Ok(known);
        }
        let shape = self.shape(set, kinds);
        for copies in 0..shape.length {
            let slice = if kinds == kind + 1 {
                self.slice(set, shape, copies + 1)
            } else {
                self.beside(self.slice(set, shape, copies), kind, watch)?
            };
            self.pending.push(slice.0);
        }
        let shifted = self.store(kinds, shape.start, shape.length)?;
        self.remember(Operation::Beside, set, kind, shifted)?;
        watch.spend(WORK).map(|()| shifted)
    }

    /// Whether the set holds the sum of no parts.
    pub fn holds_nothing(&self, mut set: Set) -> bool {
        while self.kinds(set) > 0 {
            set = Set(self.words[set.0 as usize + 1]);
        }
        set == ALL
    }
}

/// What making one set costs, for the [`Watch`].
const WORK: usize = 64;

/// The least start and length that give the same endless sequence.
fn shortest(slices: &[u32], mut start: usize) -> (usize, usize) {
    let (cycle, mut period) = (slices.len() - start, 1);
    while period < cycle
        && (cycle % period != 0 || slices[start + period..] != slices[start..slices.len() - period])
    {
        period += 1;
    }
    while start > 0 && slices[start - 1] == slices[start - 1 + period] {
        start -= 1;
    }
    (start, start + period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_has_one_shortest_form() {
        assert_eq!(shortest(&[5, 5, 5], 1), (0, 1));
        assert_eq!(shortest(&[7, 2, 1, 2, 1, 2], 2), (1, 3));
        assert_eq!(shortest(&[1, 2, 1], 0), (0, 3));
    }
}
