//! The nimbers of a game that splits heaps, a block of heaps at a time.
//!
//! Each *rest*, the tokens that a move leaves, gets a set: the values that splitting it reaches. A
//! heap's nimber is the least value that is in none of its rests' sets, so all takes share the
//! work. The *far* splits of a block, whose parts are both known before it, are added for many rests
//! at once. Its heaps are then settled one by one, while other threads begin on the next block.
//!
//! The sets get the first few hundred splits, and what `witnesses` shows. A value that is missing
//! then is looked for among all the splits, by `scan`. A sparse `space` spares most of that: the sets
//! also get each split that has a rare part, and two common heaps never add up to a common value, so
//! a common value that is missing is truly missed. That is the method of Berlekamp, Conway and Guy
//! (Winning Ways, chapter 4).

mod scan;
mod sets;
mod settle;
mod space;
mod witnesses;

pub(crate) use space::transform;

use super::Known;
use crate::desktop::{room, threads};
use crate::rules::Error;
use crate::rules::games::heaps::HeapRules;
use crate::rules::simd::accelerated;
use crate::rules::sweep::Allowance;
use alloc::vec::Vec;
use core::ops::Range;
use sets::{Bench, LANES};
use settle::Settler;
use space::Space;

/// A block that threads share has this many rests for each, and no fewer than for four.
const RESTS_A_THREAD: usize = 2 * LANES;
const MOST_THREADS: usize = 8;
/// Before this rest, or with fewer far splits for each, a job is over before a thread has started.
const FIRST_SHARED_REST: usize = 4096;
const LEAST_SHARED_SPLITS: usize = 512;
/// The moving sum of the scans' cost covers about this many heaps.
const SCANS_REMEMBERED: usize = 1024;
/// A rest tries one split of two common heaps for every so many that its scans have lately cost.
const SCANNED_A_SPLIT: usize = 8;

/// Some rests in a row, and the far splits that their sets still lack.
#[derive(Default)]
struct Block {
    rests: Range<usize>,
    /// Far splits use only the heaps before this one.
    cutoff: usize,
    /// The parts of those splits: every heap in a run from the smallest up, and some of the rare.
    run: Range<u32>,
    rare: Range<usize>,
    sets: Vec<u64>,
}

impl Block {
    /// How many splits are not far, for the `LANES` rests that start with this one.
    #[inline(always)]
    const fn close_splits(&self, first: usize) -> usize {
        first + LANES - self.cutoff
    }

    fn far_splits(&self) -> usize {
        self.run.len() + self.rare.len()
    }

    /// Takes as many of the far splits' parts as the allowance pays for.
    fn take_parts(&mut self, rare: &[u32], parts: &mut Vec<u32>, allowance: &mut Allowance) {
        let count = allowance.affords(usize::MAX, 1).div_ceil(self.rests.len()).max(LANES);
        parts.clear();
        parts.extend(self.run.start..self.run.end.min(self.run.start.saturating_add(count as u32)));
        self.run.start += parts.len() as u32;
        let listed = self.rare.len().min(count - parts.len());
        parts.extend(&rare[self.rare.start..][..listed]);
        self.rare.start += listed;
        allowance.charge(parts.len() * self.rests.len());
    }
}

pub(super) struct Splits {
    settler: Settler,
    space: Space,
    /// The heaps at which the space is to be looked for anew.
    end: usize,
    block: Block,
    /// The next block, if other threads have begun on it.
    ahead: Option<Block>,
    /// The nimbers, for those threads to read while more are written. Empty if there is no room.
    copy: Vec<u16>,
    /// One for each thread.
    benches: Vec<Bench>,
    parts: Vec<u32>,
}

enum Job<'a, S> {
    Settle(S),
    /// For the sets of the rests from this one on.
    AddFarSplits(usize, &'a mut [u64]),
}

impl Splits {
    /// `None` if the spare bytes are too few.
    pub fn new(rules: HeapRules<'_>, known: &Known, spare: usize) -> Option<Self> {
        let mut settler = Settler::new(rules, known, RESTS_A_THREAD * MOST_THREADS)?;
        let (end, first, words) = (2 * known.heaps, settler.next_rest, settler.words);
        // At first a rest tries four splits for each value.
        settler.scanned = (4 * 64 * words * SCANNED_A_SPLIT).saturating_mul(SCANS_REMEMBERED);
        let each_thread = Bench::bytes(words) + 16 * RESTS_A_THREAD * words;
        let spare = spare
            .checked_sub(each_thread + settler.bytes())
            .filter(|_| room::is_free(2 * each_thread))?;
        let (mut copy, threads) = (Vec::new(), threads::available().min(MOST_THREADS));
        let has_room = spare / 2 > end + threads * each_thread;
        let may_share = threads > 1 && has_room && room::reserve(&mut copy, end).is_ok();
        Some(Self {
            settler,
            space: Space::new(known.values()),
            end,
            block: Block { rests: first..first, ..Block::default() },
            ahead: None,
            copy,
            benches: (0..if may_share { threads } else { 1 }).map(|_| Bench::new(words)).collect(),
            parts: Vec::new(),
        })
    }

    pub fn bytes(&self) -> usize {
        2 * self.copy.capacity() + 4 * self.space.rare.capacity() + self.settler.bytes()
    }

    /// Adds heaps until there are `end` or the allowance is spent. False if it is outgrown.
    pub fn extend(
        &mut self,
        known: &mut Known,
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<bool, Error> {
        while known.heaps < end && !allowance.is_spent() {
            let start = self.block.rests.end;
            if known.largest >= 64 * self.settler.words {
                return Ok(false);
            } else if self.settler.next_rest < start || known.heaps < start {
                self.work_on_block(known, end, allowance)?;
            } else if known.heaps >= self.end {
                return Ok(false);
            } else if self.catch_up(known.all(), allowance) {
                let sets = core::mem::take(&mut self.block.sets);
                self.block = self.ahead.take().unwrap_or_else(|| self.plan_next(start, sets));
            }
        }
        Ok(true)
    }

    /// Brings the list of rare heaps and the copy up to these heaps. Says whether that is done.
    fn catch_up(&mut self, nimbers: &[u16], allowance: &mut Allowance) -> bool {
        let takes = &self.settler.splitting;
        let is_listed = accelerated(
            #[inline(always)]
            || self.space.catch_up(nimbers, takes, allowance),
        );
        if is_listed && self.benches.len() > 1 {
            let uncopied = &nimbers[self.copy.len()..];
            self.copy.extend(
                &uncopied[..allowance.affords(uncopied.len(), 16).max(uncopied.len().min(1))],
            );
            allowance.charge(uncopied.len() / 16);
            return self.copy.len() == nimbers.len();
        }
        is_listed
    }

    /// A long block if threads can share it, and else a short one.
    fn plan_next(&self, start: usize, sets: Vec<u64>) -> Block {
        let short = self.plan(start..start + LANES, start, sets);
        let threads = self.benches.len().min(threads::available());
        if threads == 1 || start < FIRST_SHARED_REST || short.far_splits() < LEAST_SHARED_SPLITS {
            return short;
        }
        self.plan(start..start + RESTS_A_THREAD * threads.max(4), start, short.sets)
    }

    fn plan(&self, rests: Range<usize>, cutoff: usize, mut sets: Vec<u64>) -> Block {
        let common = self.settler.scanned / SCANS_REMEMBERED / SCANNED_A_SPLIT;
        let run = common.min(rests.end / 2);
        // The run must take in the rare heaps whose splits are far for only some rests.
        let run = run.max(rests.end - cutoff);
        let rare_before = |heap| self.space.rare.partition_point(|&rare| (rare as usize) < heap);
        sets.clear();
        sets.resize(rests.len() * self.settler.words, 0);
        let rare = rare_before((run + 1).min(cutoff))..rare_before(cutoff);
        Block { rests, cutoff, run: LANES as u32 + 1..run as u32 + 1, rare, sets }
    }

    /// Adds far splits to the block. Once it has them all, settles it and adds to the one ahead.
    fn work_on_block(
        &mut self,
        known: &mut Known,
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let Range { start, end: next } = self.block.rests;
        let is_settling = self.block.far_splits() == 0;
        if is_settling && next - start > LANES && self.ahead.is_none() && next < end {
            self.ahead = Some(self.plan(next..2 * next - start, start, Vec::new()));
        }
        let Self { settler, space, block, ahead, copy, benches, parts, .. } = self;
        let (words, space, mut result) = (settler.words, &*space, Ok(()));
        let (far, settling, nimbers) = match is_settling {
            true => (ahead.as_mut(), Some((block, known)), &copy[..]),
            false => (Some(block), None, known.all()),
        };
        let (mut for_settling, used) = (allowance.clone(), allowance.used());
        let far = far.filter(|far| far.far_splits() > 0).map(|far| {
            far.take_parts(&space.rare, parts, allowance);
            (far.cutoff, (far.rests.start..).step_by(LANES).zip(far.sets.chunks_mut(LANES * words)))
        });
        let (cutoff, groups) = far.unzip();
        let threads = if groups.is_some() && next - start > LANES { benches.len() } else { 1 };
        let settle =
            settling.map(|open| Job::Settle((settler, open, &mut for_settling, &mut result)));
        let add = groups.into_iter().flatten().map(|(first, sets)| Job::AddFarSplits(first, sets));
        threads::share(&mut benches[..threads], settle.into_iter().chain(add), |bench, job| {
            accelerated(
                #[inline(always)]
                || match job {
                    Job::Settle((settler, (block, known), allowance, result)) => {
                        *result =
                            settler.settle_block((block, space), (known, end), bench, allowance)
                    }
                    Job::AddFarSplits(first, sets) => {
                        let close = (first + LANES - cutoff.unwrap_or(first)) as u32;
                        let far = &parts[parts.partition_point(|&part| part <= close)..];
                        bench.add(sets, nimbers, first, far);
                    }
                },
            )
        });
        allowance.charge(for_settling.used() - used);
        result
    }
}
