//! Finishes each rest's set with the splits that need the block's own nimbers, and finds each
//! heap's nimber from the sets.

use super::super::Known;
use super::sets::{Bench, LANES, bit_in_word};
use super::space::Space;
use super::{Block, SCANS_REMEMBERED};
use crate::rules::Error;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::rules::MAX_DIGITS;
use crate::rules::games::heaps::sweep::mex::find_split;
use crate::rules::sweep::Allowance;
use alloc::{vec, vec::Vec};
use core::task::{Poll, ready};

/// Starting a scan costs about as much as comparing so many splits.
const SCAN_START: usize = 1500;
const COMPARED_A_UNIT: usize = 8;

pub(super) struct Settler {
    /// The numbers that a move may take and leave one heap, and two. Blocks start past the longest
    /// code, so no move takes a whole heap.
    leaving_one: Vec<u8>,
    pub splitting: Vec<u8>,
    splits_unequally: bool,
    pub words: usize,
    /// The finished sets of the last few rests. Each has the one of its remainder.
    ring: Vec<u64>,
    ring_rests: usize,
    /// The rest whose set is finished next.
    pub next_rest: usize,
    /// The nimbers of the smallest heaps, down to heap 1, to lie beside their larger partners.
    reversed: [u16; LANES],
    /// 1, 2, 3 and so on.
    small_parts: Vec<u32>,
    /// Every value below this is reached from the next heap.
    candidate: usize,
    /// How far the scan for that value has come: the takes, and the splits of the next.
    scan: Option<(usize, usize)>,
    /// A moving sum of what the scans for rare values have cost.
    pub scanned: usize,
}

impl Settler {
    pub fn new(rules: HeapRules<'_>, known: &Known, longest_block: usize) -> Self {
        let takes = |heaps| {
            let all = (0..=MAX_DIGITS as u8)
                .filter(|&take| rules.take_from(take.into()) == Some(take.into()));
            Vec::from_iter(all.filter(|&take| rules.digit(take.into()).leaves(heaps)))
        };
        let (splitting, words) = (takes(2), known.largest / 64 + 1);
        let longest_take = splitting.last().map_or(0, |&take| usize::from(take));
        let ring_rests = (longest_take + 1).next_power_of_two();
        Self {
            leaving_one: takes(1),
            splitting,
            splits_unequally: rules.splits_unequally(),
            words,
            ring: vec![0; ring_rests * words],
            ring_rests,
            next_rest: (known.heaps - longest_take) / LANES * LANES,
            reversed: core::array::from_fn(|lane| known.nimbers[LANES - lane]),
            small_parts: Vec::from_iter(1..=2 * longest_block as u32),
            candidate: 0,
            scan: None,
            scanned: 0,
        }
    }

    #[inline(always)]
    const fn place(&self, rest: usize) -> usize {
        (rest & (self.ring_rests - 1)) * self.words
    }

    /// Adds heaps until the block ends, there are `end`, the allowance is spent, or a nimber is past
    /// what the sets keep.
    #[inline(always)]
    pub fn settle_block(
        &mut self,
        (block, space): (&mut Block, &Space),
        (known, end): (&mut Known, usize),
        bench: &mut Bench,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        while known.heaps < end && known.largest < 64 * self.words && !allowance.is_spent() {
            let (heap, rest) = (known.heaps, self.next_rest);
            if rest <= heap {
                if rest == block.rests.end {
                    break;
                }
                self.finish_set(block, &known.nimbers[..rest], bench, allowance);
            }
            // At first, only the sets that the longest take needs are made.
            if rest >= heap && self.settle(space, known.all(), allowance).is_ready() {
                known.push(core::mem::take(&mut self.candidate))?;
                self.scanned -= self.scanned / SCANS_REMEMBERED;
            }
        }
        Ok(())
    }

    /// Finishes the set of the rest after these heaps.
    #[inline(always)]
    fn finish_set(
        &mut self,
        block: &mut Block,
        nimbers: &[u16],
        bench: &mut Bench,
        allowance: &mut Allowance,
    ) {
        let (rest, words) = (nimbers.len(), self.words);
        let (close, place) = (block.close_splits(rest), self.place(rest));
        let sets = &mut block.sets[(rest - block.rests.start) * words..];
        if rest.is_multiple_of(LANES) {
            let middle = &self.small_parts[LANES..close];
            bench.add(&mut sets[..LANES * words], nimbers, rest, middle);
            allowance.charge(middle.len() * LANES / 4);
        }
        bench.add_near(&mut sets[..words], nimbers, &self.reversed);
        // The 0 may have come from two equal heaps.
        sets[0] &= !u64::from(self.splits_unequally);
        #[allow(clippy::manual_memcpy, reason = "a call takes longer than a word or two")]
        for word in 0..words {
            self.ring[place + word] = sets[word];
        }
        self.next_rest += 1;
        allowance.charge(LANES);
    }

    /// Raises the candidate until it is the nimber of the heap after those in `known`.
    #[inline(always)]
    fn settle(&mut self, space: &Space, known: &[u16], allowance: &mut Allowance) -> Poll<()> {
        loop {
            if self.scan.is_none() {
                ready!(self.seek(known, allowance));
            }
            if !ready!(self.is_hidden(space, known, allowance)) {
                return Poll::Ready(());
            }
            self.candidate += 1;
            if allowance.is_spent() {
                return Poll::Pending;
            }
        }
    }

    /// Raises the candidate past the values that the sets hold, and those of moves that leave one heap.
    #[inline(always)]
    fn seek(&mut self, known: &[u16], allowance: &mut Allowance) -> Poll<()> {
        while self.candidate < 64 * self.words {
            let (word, mut reached) = (self.candidate / 64, (1 << (self.candidate % 64)) - 1);
            for &take in &self.leaving_one {
                reached |= bit_in_word(known[known.len() - usize::from(take)], word);
            }
            for &take in &self.splitting {
                reached |= self.ring[self.place(known.len() - usize::from(take)) + word];
            }
            allowance.charge(self.leaving_one.len() + self.splitting.len());
            self.candidate = 64 * word + u64::trailing_ones(reached) as usize;
            if reached != u64::MAX {
                break;
            } else if allowance.is_spent() {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    /// Whether the candidate is reached by a split that the sets lack.
    #[inline(always)]
    fn is_hidden(&mut self, space: &Space, known: &[u16], allowance: &mut Allowance) -> Poll<bool> {
        let Ok(value) = u16::try_from(self.candidate) else { return Poll::Ready(false) };
        let is_unkept = self.candidate >= 64 * self.words || (value == 0 && self.splits_unequally);
        let (mut takes, mut splits) = self.scan.take().unwrap_or_default();
        while let Some(&take) = self.splitting.get(takes) {
            let rest = known.len() - usize::from(take);
            if is_unkept || space.may_hide(rest, self.candidate) {
                // From the middle outward, since the sets have the splits with a small part.
                let left = (rest - usize::from(self.splits_unequally)) / 2 - splits;
                let count = allowance.affords(left, COMPARED_A_UNIT).max(left.min(LANES));
                let larger = &known[rest - left..][..count];
                let found = find_split(larger, &known[left + 1 - count..=left], value);
                allowance.charge(found.unwrap_or(count).div_ceil(COMPARED_A_UNIT));
                if let Some(tried) = found {
                    let cost = if is_unkept { 0 } else { SCAN_START + splits + tried };
                    self.scanned = self.scanned.saturating_add(cost);
                    return Poll::Ready(true);
                } else if count < left {
                    self.scan = Some((takes, splits + count));
                    return Poll::Pending;
                }
            }
            (takes, splits) = (takes + 1, 0);
        }
        Poll::Ready(false)
    }
}
