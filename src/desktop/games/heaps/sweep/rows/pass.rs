//! Gives one value to the heaps of a segment that should have it.
//!
//! A take can be applied to as many heaps at once as it is long, since it leads from them all to
//! heaps that are settled. So long takes are applied to a block, medium ones to a line, short ones
//! to a word, and only the tiny ones heap by heap.

use super::super::bits::{
    BLOCK, BLOCK_WORDS, LINE, LINE_WORDS, Line, RowWord, rule_out, shift_block,
};
use super::super::bits_where;
use super::recent::Recent;
use super::takes::Takes;
use bytemuck::Zeroable;

/// However few the units, a call applies so many medium takes to a line.
const LEAST_MEDIUM_TAKES: usize = 256;

/// What a pass works on in one round.
pub(super) struct Segment<'a> {
    pub value: u16,
    /// The nimbers before the stretch.
    pub known: &'a [u16],
    /// The first heap.
    pub start: usize,
    pub nimbers: &'a mut [u16],
    pub free: &'a mut [u64],
    /// Bit `BLOCK + heap` is set if the heap has the value.
    pub row: &'a mut [RowWord],
    pub takes: &'a Takes,
}

/// One thread's place in its segment. It starts as all zeros.
#[derive(Clone, Zeroable)]
pub(super) struct Pass {
    /// The heaps of the current block that the takes applied so far rule out.
    reached: [RowWord; BLOCK_WORDS],
    /// The words of the row that are filled in from the known heaps.
    recalled: usize,
    /// No heap before this one has the value, as far as a take reaches.
    earliest: usize,
    /// The long takes that are applied to the current block.
    long_takes: usize,
    /// The medium takes that are applied to the current line.
    medium_takes: usize,
    /// The segment's heaps that are done.
    done: usize,
    pub is_through: bool,
    /// The work of the last call, as an allowance counts it.
    pub units: usize,
    /// How many nimbers it has given in this stretch, and the largest.
    pub given: usize,
    pub largest: usize,
}

impl Pass {
    pub const fn leave_segment(&mut self) {
        (self.recalled, self.done, self.is_through) = (0, 0, false);
    }

    /// Goes on until the segment is done, or until it has spent so many units.
    #[inline(always)]
    pub fn resume(&mut self, mut segment: Segment<'_>, units: usize) {
        self.units = 0;
        if segment.start == segment.known.len() && !self.recall(&mut segment, units) {
            return;
        }
        let (mut recent, first_line) = (Recent::unlisted(), self.done);
        while self.done < segment.nimbers.len() && self.units < units {
            let starts_block = self.done.is_multiple_of(BLOCK) && self.medium_takes == 0;
            if starts_block && self.apply_long_takes(&mut segment, units) {
                continue;
            }
            // The list does not outlast a call.
            if starts_block || self.done == first_line {
                recent.list(segment.row, BLOCK + segment.start + self.done, segment.takes);
            }
            if self.settle_line(&mut segment, &mut recent, units) {
                (self.done, self.long_takes, self.medium_takes) = (self.done + LINE, 0, 0);
            }
        }
        self.is_through = self.done >= segment.nimbers.len();
    }

    /// Fills the row in as far back as a take reaches. Says whether that is done.
    #[inline(always)]
    fn recall(&mut self, segment: &mut Segment<'_>, units: usize) -> bool {
        let (known, row) = (segment.known.as_chunks::<64>().0, &mut *segment.row);
        let words = known.len().min(segment.takes.largest.div_ceil(64));
        if self.recalled == 0 && self.done == 0 {
            row[..BLOCK_WORDS].fill([0; 8]);
            self.earliest = usize::MAX;
        }
        let first = known.len() - words + self.recalled;
        let count = (words - self.recalled).min(units);
        let row = &mut row[BLOCK_WORDS + first..][..count];
        for (word, nimbers) in row.iter_mut().zip(&known[first..]) {
            *word = bits_where(nimbers, segment.value).to_le_bytes();
        }
        if let Some(word) = row.iter().position(|&word| word != [0; 8]) {
            self.earliest = self.earliest.min(64 * (first + word));
        }
        (self.recalled, self.units) = (self.recalled + count, count);
        self.recalled == words
    }

    /// Applies some more long takes to the block. Says whether there were any.
    #[inline(always)]
    fn apply_long_takes(&mut self, segment: &mut Segment<'_>, units: usize) -> bool {
        const UNITS_A_TAKE: usize = 16;
        if self.long_takes == 0 {
            self.reached.fill([0; 8]);
            let free = &segment.free[self.done / 64..][..BLOCK_WORDS];
            if segment.value > 0 && free.iter().fold(0, |any, word| any | word) == 0 {
                return false;
            }
        }
        let takes = segment.takes.next_long(self.long_takes);
        let takes = &takes[..takes.len().min((units - self.units).div_ceil(UNITS_A_TAKE))];
        if !takes.is_empty() {
            let heaps = self.earliest..segment.start + self.done;
            shift_block(&mut self.reached, segment.row, heaps, takes);
        }
        self.long_takes += takes.len();
        self.units += UNITS_A_TAKE * takes.len();
        !takes.is_empty()
    }

    /// Gives the value to the heaps of a line. Says whether the units were enough.
    #[inline(always)]
    fn settle_line(
        &mut self,
        segment: &mut Segment<'_>,
        recent: &mut Recent,
        units: usize,
    ) -> bool {
        let Segment { value, takes, .. } = *segment;
        let (first, row) = (BLOCK + segment.start + self.done, &mut *segment.row);
        let nimbers = &mut segment.nimbers[self.done..];
        let free = &mut segment.free.as_chunks_mut::<LINE_WORDS>().0[self.done / LINE];
        if value == 0 {
            *free = core::array::from_fn(|word| {
                !u64::MAX.unbounded_shl(nimbers.len().saturating_sub(64 * word).min(64) as u32)
            });
        }
        let reached = &mut self.reached.as_chunks_mut::<LINE_WORDS>().0[self.done % BLOCK / LINE];
        let mut open: Line =
            core::array::from_fn(|word| free[word] & !u64::from_le_bytes(reached[word]));
        self.units += LINE_WORDS;
        if open.iter().fold(0, |any, word| any | word) == 0 {
            row[first / 64..][..LINE_WORDS].fill([0; 8]);
            return true;
        }
        let mut given = 0;
        if recent.is_usable() {
            let chosen = &mut row[first / 64..][..LINE_WORDS];
            chosen.fill([0; 8]);
            self.units += recent.choose(
                open,
                first,
                takes,
                #[inline(always)]
                |heap| {
                    (nimbers[heap], given) = (value, given + 1);
                    chosen.as_flattened_mut()[heap / 8] |= 1 << (heap % 8);
                    free[heap / 64] ^= 1 << (heap % 64);
                },
            );
        } else {
            let left = &takes.medium[self.medium_takes..];
            let count = left.len().min(units.saturating_sub(self.units).max(LEAST_MEDIUM_TAKES));
            rule_out(&mut open, row, first, &left[..count]);
            self.units += count;
            if count < left.len() {
                *reached = open.map(|word| (!word).to_le_bytes());
                self.medium_takes += count;
                return false;
            }
            given = choose_by_takes(open, (row, first), takes, free, |heap| nimbers[heap] = value);
            self.units += LINE_WORDS * takes.short.len();
        }
        if given > 0 {
            (self.given, self.largest) = (self.given + given, value.into());
            self.earliest = self.earliest.min(first - BLOCK);
            self.units += 2 * given;
        }
        true
    }
}

/// Gives the value to those `open` heaps of a line that no take below a line rules out, and moves
/// them from `free` to the row. Returns how many they are.
#[inline(always)]
fn choose_by_takes(
    open: Line,
    (row, first): (&mut [RowWord], usize),
    takes: &Takes,
    free: &mut Line,
    mut give: impl FnMut(usize),
) -> usize {
    let tiny = takes.tiny();
    let mut spilled = spill(u64::from_le_bytes(row[first / 64 - 1]), tiny);
    let mut given = 0;
    for word in 0..LINE_WORDS {
        let mut open = [open[word] & !spilled];
        if open != [0] {
            rule_out(&mut open, row, first + 64 * word, &takes.short);
        }
        // The first open heap has the value, and closes those that a tiny take leads from.
        let ([mut open], mut chosen) = (open, 0u64);
        spilled = 0;
        while open != 0 {
            let heap = open.trailing_zeros();
            give(64 * word + heap as usize);
            chosen |= 1 << heap;
            open &= !(tiny << heap);
            spilled |= tiny >> 1 >> (63 - heap);
        }
        (row[first / 64 + word], free[word]) = (chosen.to_le_bytes(), free[word] & !chosen);
        given += chosen.count_ones() as usize;
    }
    given
}

/// The heaps of the next word from which a tiny take leads to one of `chosen`.
#[inline(always)]
fn spill(chosen: u64, tiny: u64) -> u64 {
    let (mut takes, mut spilled) = (tiny & !1, 0);
    while takes != 0 {
        spilled |= chosen >> (64 - takes.trailing_zeros());
        takes &= takes - 1;
    }
    spilled
}
