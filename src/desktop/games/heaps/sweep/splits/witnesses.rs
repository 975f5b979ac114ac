//! Shows cheaply, for two thousand rests at once, most of the values that they reach.
//!
//! Each of the commonest nimbers has a row with a bit for every heap that has it. The row of `y`,
//! shifted by a part of nimber `x`, shows each rest that reaches `x ^ y` by that part. So the work
//! can go to the values that need it, where splits taken in turn would mostly repeat a few. A value
//! that is not shown may still be reached.

use super::super::bits::{RowWord, shifted};
use crate::rules::sweep::Allowance;
use alloc::{vec, vec::Vec};

const WORDS: usize = 32;
pub(super) const RESTS: usize = 64 * WORDS;

const MOST_ROWS: usize = 64;
const MOST_PARTS: usize = 1 << 14;
/// A row is worth its shifts if at least one heap in so many has its nimber, and the commonest
/// nimber is at most so many times as common.
const HEAPS_A_BIT: usize = 400;
const MOST_SPREAD: usize = 8;
/// A shift costs about as much as scanning so many splits.
const SHIFT_COST: usize = 240;
/// For one value, which is one step.
const MOST_SHIFTS: usize = 1024;
const NO_ROW: u8 = u8::MAX;

/// A bit for each rest.
type Lanes = [u64; WORDS];

pub(super) struct Witnesses {
    /// The parts are the heaps from this one on.
    first_part: usize,
    parts: usize,
    /// A list of the parts of each nimber. A link is one more than a part's place, or 0.
    last_parts: Vec<u16>,
    earlier_parts: Vec<u16>,
    counts: Vec<u16>,
    /// The nimbers that have a row, and the row of each nimber.
    common: Vec<u16>,
    row_of: Vec<u8>,
    /// Bit `parts` of a row is the heap that the first part leaves of the first rest.
    rows: Vec<RowWord>,
    filled: usize,
    /// For each value, how often a rest is to find it, in `parts`ths; and what the scans have cost
    /// that found it since it was last sought.
    efforts: Vec<usize>,
    scanned: Vec<usize>,
    first_rest: usize,
    sought: usize,
    /// First by value. Once 64 values are done, word `j` of line `k` has those of rest `64j + k`.
    shown: Vec<Lanes>,
    values_done: usize,
}

impl Witnesses {
    pub const fn bytes(words: usize) -> usize {
        (MOST_ROWS * (MOST_PARTS + 2 * RESTS) + 64 * words * RESTS) / 8
            + 2 * MOST_PARTS
            + 42 * 64 * words
    }

    /// For the rests from `first_rest` on, and the values below `sought`. `None` if heaps are too few.
    pub fn new(first_rest: usize, sought: usize) -> Option<Self> {
        let (first_rest, values) = (first_rest / RESTS * RESTS, sought.next_power_of_two().max(64));
        let parts = (first_rest / 2 / RESTS * RESTS).min(MOST_PARTS);
        (first_rest >= 3 * RESTS).then(|| Self {
            first_part: (first_rest - parts) / 2,
            parts,
            last_parts: vec![0; values],
            earlier_parts: Vec::with_capacity(parts),
            counts: vec![0; values],
            common: Vec::new(),
            row_of: vec![NO_ROW; values],
            rows: Vec::new(),
            filled: 0,
            efforts: vec![2 * parts; sought],
            scanned: vec![0; sought],
            first_rest,
            sought,
            shown: vec![[0; WORDS]; sought.next_multiple_of(64)],
            values_done: 0,
        })
    }

    const fn row_words(&self) -> usize {
        (self.parts + RESTS) / 64 + 1
    }

    /// Adds what is shown to the sets of some rests from this one on, all in one word of the lanes.
    #[inline(always)]
    pub fn add(&self, sets: &mut [u64], rest: usize) {
        let words = self.shown.len() / 64;
        for (word, lines) in self.shown.chunks(64).enumerate() {
            for (set, line) in sets.chunks_mut(words).zip(&lines[rest % 64..]) {
                set[word] |= line[rest % RESTS / 64];
            }
        }
    }

    /// Works towards the sets of the rest after these heaps. Says whether they are ready.
    #[inline(always)]
    pub fn reach(&mut self, nimbers: &[u16], allowance: &mut Allowance) -> bool {
        if nimbers.len() >= self.first_rest + RESTS && self.values_done > 0 {
            self.slide();
        }
        while self.values_done < self.shown.len() && !allowance.is_spent() {
            if self.earlier_parts.len() < self.parts {
                self.list_parts(nimbers, allowance);
            } else if self.filled < self.parts + RESTS {
                self.fill_rows(nimbers, allowance);
            } else {
                let is_sought = self.values_done < self.sought;
                self.shown[self.values_done] =
                    if is_sought { self.seek(self.values_done, allowance) } else { [0; WORDS] };
                self.values_done += 1;
                if self.values_done.is_multiple_of(64) {
                    allowance.charge(64 * WORDS);
                    transpose(&mut self.shown[self.values_done - 64..][..64]);
                }
            }
        }
        self.values_done == self.shown.len()
    }

    fn list_parts(&mut self, nimbers: &[u16], allowance: &mut Allowance) {
        let unlisted = &nimbers[self.first_part..][self.earlier_parts.len()..self.parts];
        for &nimber in &unlisted[..allowance.affords(unlisted.len(), 1)] {
            let link = self.earlier_parts.len() as u16 + 1;
            self.earlier_parts
                .push(core::mem::replace(&mut self.last_parts[usize::from(nimber)], link));
            self.counts[usize::from(nimber)] += 1;
            if usize::from(self.counts[usize::from(nimber)]) == self.parts.div_ceil(HEAPS_A_BIT) {
                self.common.push(nimber);
            }
            allowance.charge(1);
        }
        if self.earlier_parts.len() == self.parts {
            self.common.sort_unstable_by_key(|&nimber| !self.counts[usize::from(nimber)]);
            let count = |&nimber: &u16| usize::from(self.counts[usize::from(nimber)]);
            let least = self.common.first().map_or(0, count) / MOST_SPREAD;
            let rows = self.common.partition_point(|nimber| count(nimber) >= least);
            self.common.truncate(rows.min(MOST_ROWS));
            (0..)
                .zip(&self.common)
                .for_each(|(row, &nimber)| self.row_of[usize::from(nimber)] = row);
            // The last row takes the bits of all other nimbers.
            self.rows = vec![[0; 8]; (self.common.len() + 1) * self.row_words()];
        }
    }

    fn fill_rows(&mut self, nimbers: &[u16], allowance: &mut Allowance) {
        let (first_heap, row_bytes) =
            (self.first_rest - self.first_part - self.parts, 8 * self.row_words());
        let count = allowance.affords(self.parts + RESTS - self.filled, 1);
        let rows = self.rows.as_flattened_mut();
        for (bit, &nimber) in (self.filled..).zip(&nimbers[first_heap + self.filled..][..count]) {
            let row = usize::from(self.row_of[usize::from(nimber)]).min(self.common.len());
            rows[row * row_bytes + bit / 8] |= 1 << (bit % 8);
        }
        self.filled += count;
        allowance.charge(count);
    }

    /// Goes on to the next rests.
    fn slide(&mut self) {
        let (row_words, kept) = (self.row_words(), self.parts / 64);
        for row in self.rows.chunks_mut(row_words) {
            row.copy_within(WORDS.., 0);
            row[kept..].fill([0; 8]);
        }
        (self.first_rest, self.filled, self.values_done) = (self.first_rest + RESTS, self.parts, 0);
    }

    /// Notes that a value was not shown, and was found by a scan of this cost.
    #[inline(always)]
    pub fn note_scan(&mut self, value: usize, cost: usize) {
        self.scanned
            .get_mut(value)
            .into_iter()
            .for_each(|scanned| *scanned = scanned.saturating_add(cost));
    }

    /// The rests that are seen to reach a value.
    #[inline(always)]
    fn seek(&mut self, value: usize, allowance: &mut Allowance) -> Lanes {
        let (mut reached, mut effort, mut shifts) = ([0; WORDS], 0, 0);
        let wanted = self.efforts[value];
        for (&nimber, row) in self.common.iter().zip(self.rows.chunks(self.row_words())) {
            let mut link = usize::from(self.last_parts[value ^ usize::from(nimber)]);
            // The rests that one row misses are much alike, so others get a turn.
            let enough = wanted.min(effort + self.parts * 3 / 2);
            while link != 0 && effort < enough && shifts < MOST_SHIFTS {
                let bits: Lanes = shifted(row, self.parts - (link - 1));
                for word in 0..WORDS {
                    reached[word] |= bits[word];
                }
                link = self.earlier_parts[link - 1].into();
                (effort, shifts) =
                    (effort + usize::from(self.counts[usize::from(nimber)]), shifts + 1);
            }
            if effort >= wanted {
                break;
            }
        }
        allowance.charge(WORDS / 2 * shifts + self.common.len() + 1);
        // More effort must cost less than the scans that it could spare. Some rests are missed at any
        // effort, so it is also kept to what those cost.
        let shifts_a_find = (shifts + 1) * self.parts / (effort + self.parts / 64);
        let cost = SHIFT_COST * shifts_a_find.max(shifts) + 1;
        let worth = core::mem::take(&mut self.scanned[value]) / cost;
        self.efforts[value] = match worth.checked_ilog2() {
            Some(doublings) => effort + (1 + doublings.min(5) as usize) * self.parts / 3,
            None => wanted.saturating_sub(self.parts / 4),
        };
        reached
    }
}

/// Exchanges bit `k` of each word in line `v` with bit `v` of that word in line `k`.
#[inline(always)]
fn transpose(lines: &mut [Lanes]) {
    let mut mask = u64::MAX;
    for distance in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << distance;
        for halves in lines.chunks_mut(2 * distance) {
            let (low, high) = halves.split_at_mut(distance);
            for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                let differences = (*low >> distance ^ *high) & mask;
                (*low, *high) = (*low ^ differences << distance, *high ^ differences);
            }
        }
    }
}
