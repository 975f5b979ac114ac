//! Proofs that a heap game's nimbers repeat.

use crate::heap_rules::{HeapRules, Kind};

/// A proved period: from heap `preperiod` on, heaps that differ by `length` have the same nimber.
/// Both are the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub struct Period {
    preperiod: usize,
    length: usize,
}

impl Period {
    pub(crate) const fn new(preperiod: usize, length: usize) -> Option<Self> {
        if length == 0 { None } else { Some(Self { preperiod, length }) }
    }

    /// The first heap of the repeating part, counting from heap 0.
    pub const fn preperiod(self) -> usize {
        self.preperiod
    }

    /// The number of heaps that repeat.
    pub const fn length(self) -> usize {
        self.length
    }

    /// The smallest heap that this period gives the same nimber as `heap`.
    pub(crate) const fn reduce(self, heap: u64) -> usize {
        let Some(beyond) = heap.checked_sub(self.preperiod as u64) else { return heap as usize };
        match beyond.checked_rem(self.length as u64) {
            Some(offset) => self.preperiod + offset as usize,
            None => 0,
        }
    }
}

/// Whether this kind of game has a theorem that proves a period from finitely many heaps.
pub(crate) const fn is_provable(rules: HeapRules<'_>) -> bool {
    matches!(rules.0, Kind::Octal { .. } | Kind::Subtraction { .. })
}

/// The least period that these nimbers, of heaps 0 and up, prove.
pub(crate) const fn prove(rules: HeapRules<'_>, nimbers: &[u16]) -> Option<Period> {
    let heaps = nimbers.len();
    let mut largest_take = 0;
    match rules.0 {
        Kind::Octal { digits, .. } => {
            largest_take = digits.len() as u64;
            while largest_take > 0 && rules.digit(largest_take) == 0 {
                largest_take -= 1;
            }
        }
        Kind::Subtraction { set, .. } => {
            let mut index = 0;
            while index < set.len() {
                if set[index] > largest_take {
                    largest_take = set[index];
                }
                index += 1;
            }
        }
        Kind::Grundys | Kind::Squares => return None,
    }

    let mut length = 1;
    while length < heaps {
        let mut start = heaps - length;
        while start > 0 && nimbers[start - 1] == nimbers[start - 1 + length] {
            start -= 1;
        }
        let repeats = heaps - length - start;
        let needed = match rules.0 {
            // Guy and Smith. Heap 0 is no heap, so their argument starts at heap 1.
            Kind::Octal { .. } => largest_take + (start + length) as u64 + if start == 0 { 2 } else { 0 },
            // A nimber depends only on the window of heaps that one move can reach.
            _ => largest_take,
        };
        if repeats as u64 >= needed {
            return Period::new(start, length);
        }
        // By Fine and Wilf, a provable period within this run would have made `length` one too.
        length = 1 + if repeats > length { repeats } else { length };
    }
    None
}
