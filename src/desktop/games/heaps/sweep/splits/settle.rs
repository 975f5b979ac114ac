//! Finishes each rest's set with the splits that need the block's own nimbers, and finds each
//! heap's nimber from the sets.

use super::super::Known;
use super::scan::{Backward, COMPARED_A_UNIT};
use super::sets::{Bench, LANES, add_near, bit_in_word};
use super::space::Space;
use super::witnesses::Witnesses;
use super::{Block, SCANS_REMEMBERED};
use crate::rules::Error;
use crate::rules::games::heaps::HeapRules;
use crate::rules::games::heaps::rules::MAX_DIGITS;
use crate::rules::sweep::Allowance;
use alloc::{vec, vec::Vec};
use core::task::{Poll, ready};

/// Starting a scan costs about as much as comparing so many splits.
const SCAN_START: usize = 1500;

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
    backward: Backward,
    witnesses: Option<Witnesses>,
}

impl Settler {
    pub fn new(rules: HeapRules<'_>, known: &Known, longest_block: usize) -> Option<Self> {
        let takes = |heaps| {
            let all = (0..=MAX_DIGITS as u8)
                .filter(|&take| rules.take_from(take.into()) == Some(take.into()));
            Vec::from_iter(all.filter(|&take| rules.digit(take.into()).leaves(heaps)))
        };
        let (splitting, words) = (takes(2), known.largest / 64 + 1);
        let longest_take = splitting.last().map_or(0, |&take| usize::from(take));
        let ring_rests = (longest_take + 1).next_power_of_two();
        let next_rest = (known.heaps - longest_take) / LANES * LANES;
        Some(Self {
            // It serves until the heaps have doubled, and the last blocks are done.
            backward: Backward::new(known.heaps + 2 * longest_block)?,
            witnesses: Witnesses::new(next_rest, known.largest + 1),
            leaving_one: takes(1),
            splitting,
            splits_unequally: rules.splits_unequally(),
            words,
            ring: vec![0; ring_rests * words],
            ring_rests,
            next_rest,
            reversed: core::array::from_fn(|lane| known.nimbers[LANES - lane]),
            small_parts: Vec::from_iter(1..=2 * longest_block as u32),
            candidate: 0,
            scan: None,
            scanned: 0,
        })
    }

    pub fn bytes(&self) -> usize {
        self.backward.bytes() + self.witnesses.as_ref().map_or(0, |_| Witnesses::bytes(self.words))
    }

    #[inline(always)]
    const fn place(&self, words: usize, rest: usize) -> usize {
        (rest & (self.ring_rests - 1)) * words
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
        // Most cheap games have sets of one word, and loops over them cost as much as the work.
        match self.words {
            1 => self.settle_in(1, (block, space), (known, end), bench, allowance),
            words => self.settle_in(words, (block, space), (known, end), bench, allowance),
        }
    }

    #[inline(always)]
    fn settle_in(
        &mut self,
        words: usize,
        (block, space): (&mut Block, &Space),
        (known, end): (&mut Known, usize),
        bench: &mut Bench,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        while known.heaps < end && known.largest < 64 * words && !allowance.is_spent() {
            let (heap, rest) = (known.heaps, self.next_rest);
            if rest <= heap {
                let nimbers = &known.nimbers[..rest];
                if rest.is_multiple_of(LANES) && !self.begin_sets(block, nimbers, bench, allowance)
                {
                    break;
                }
                self.finish_set(words, block, nimbers, allowance);
            }
            // At first, only the sets that the longest take needs are made.
            if rest >= heap && self.settle(words, space, known.all(), allowance).is_ready() {
                known.push(core::mem::take(&mut self.candidate))?;
                self.scanned -= self.scanned / SCANS_REMEMBERED;
            }
        }
        Ok(())
    }

    /// Adds what can be added for the `LANES` rests after these heaps at once. False if the block has
    /// ended, or the allowance is spent first.
    #[inline(always)]
    fn begin_sets(
        &mut self,
        block: &mut Block,
        nimbers: &[u16],
        bench: &mut Bench,
        allowance: &mut Allowance,
    ) -> bool {
        let (rest, words) = (nimbers.len(), self.words);
        if rest == block.rests.end
            || !self.backward.catch_up(&nimbers[..rest / 2 + LANES], allowance)
            || self.witnesses.as_mut().is_some_and(|it| !it.reach(nimbers, allowance))
        {
            return false;
        }
        let middle = &self.small_parts[LANES..block.close_splits(rest)];
        let sets = &mut block.sets[(rest - block.rests.start) * words..][..LANES * words];
        bench.add(sets, nimbers, rest, middle);
        allowance.charge(middle.len() * LANES / 4);
        self.witnesses.iter().for_each(|witnesses| witnesses.add(sets, rest));
        true
    }

    /// Finishes the set of the rest after these heaps.
    #[inline(always)]
    fn finish_set(
        &mut self,
        words: usize,
        block: &Block,
        nimbers: &[u16],
        allowance: &mut Allowance,
    ) {
        let (rest, place) = (nimbers.len(), self.place(words, nimbers.len()));
        let (far, set) = (
            &block.sets[(rest - block.rests.start) * words..][..words],
            &mut self.ring[place..][..words],
        );
        #[allow(clippy::manual_memcpy, reason = "a call takes longer than a word or two")]
        for word in 0..words {
            set[word] = far[word];
        }
        add_near(set, nimbers, &self.reversed);
        // The 0 may have come from two equal heaps.
        set[0] &= !u64::from(self.splits_unequally);
        self.next_rest += 1;
        allowance.charge(LANES);
    }

    /// Raises the candidate until it is the nimber of the heap after those in `known`.
    #[inline(always)]
    fn settle(
        &mut self,
        words: usize,
        space: &Space,
        known: &[u16],
        allowance: &mut Allowance,
    ) -> Poll<()> {
        loop {
            if self.scan.is_none() {
                ready!(self.seek(words, known, allowance));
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
    fn seek(&mut self, words: usize, known: &[u16], allowance: &mut Allowance) -> Poll<()> {
        while self.candidate < 64 * words {
            let (word, mut reached) = (self.candidate / 64, (1 << (self.candidate % 64)) - 1);
            for &take in &self.leaving_one {
                reached |= bit_in_word(known[known.len() - usize::from(take)], word);
            }
            for &take in &self.splitting {
                reached |= self.ring[self.place(words, known.len() - usize::from(take)) + word];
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
                let found = self.backward.find(left, &known[rest - left..][..count], value);
                allowance.charge(found.unwrap_or(count).div_ceil(COMPARED_A_UNIT));
                if let Some(tried) = found {
                    let cost = if is_unkept { 0 } else { SCAN_START + splits + tried };
                    self.scanned = self.scanned.saturating_add(cost);
                    self.witnesses.iter_mut().for_each(|it| it.note_scan(value.into(), cost));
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
