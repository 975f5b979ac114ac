//! Takes the blocks in turn, and shares their work among threads.
//!
//! A block's far splits can be added in any order, but its heaps are settled one after the other.
//! Where that is a fair part of the work, one thread settles a block while the others add the far
//! splits of the next. They read a copy of the nimbers, since the first is writing to the table.

use super::Workspace;
use super::block::Block;
use super::group::{Bench, Group};
use super::settle::{Moves, Settler};
use crate::games::heaps::sweep::Known;
use crate::games::heaps::sweep::plan::Status;
use crate::games::heaps::sweep::reach::{cost, funds, pay_for};
use crate::simd::LANES;
use crate::sweep::Allowance;
use crate::threads;
use crate::value::Error;

/// A job this small is over before a thread has started.
const FIRST_SHARED_REST: usize = 4096;
/// The least far splits that are worth sharing, by their cost for one rest.
const LEAST_SHARED: u64 = 70_000;
/// Past this cost, settling is too small a part of the work to be worth doing beside them.
const MOST_OVERLAPPED: u64 = 2_500_000;
/// So many nimbers are copied between two blocks, at most.
const MOST_COPIED: usize = 1 << 15;

enum Job<'a, S> {
    Settle(S),
    AddFarSplits(Group<'a>),
}

impl Workspace<'_> {
    /// Adds heaps until `nimbers` is full, the allowance is spent, or the workspace is outgrown.
    pub(super) fn extend(
        &mut self,
        moves: Moves<'_>,
        known: &mut Known,
        nimbers: &mut [u16],
        allowance: &mut Allowance,
    ) -> Result<Status, Error> {
        while known.heaps < nimbers.len() && !allowance.is_spent() {
            let block = self.state.block;
            if known.largest >= 64 * self.state.shape.words {
                return Ok(Status::Missing);
            } else if self.state.next_rest == block.end && block.end <= known.heaps {
                if self.list_rare(&nimbers[..block.end]).is_none() {
                    return Ok(Status::Missing);
                }
                self.start_block(nimbers.len(), allowance);
            } else if block.has_far_splits() {
                self.add_far_splits(nimbers, allowance);
            } else {
                let ahead = self.plan_ahead(nimbers, allowance);
                self.settle_beside(ahead, moves, known, nimbers, allowance)?;
            }
        }
        Ok(Status::Built)
    }

    /// Goes on to the block after the last, in a sweep that stops before heap `end`.
    fn start_block(&mut self, end: usize, allowance: &Allowance) {
        let (shape, start, ahead) = (self.state.shape, self.state.block.end, self.state.ahead);
        if ahead.start == start {
            let groups = self.staged.chunks(LANES * shape.stride);
            for (first, sets) in (ahead.start..ahead.end).step_by(LANES).zip(groups) {
                self.sets[shape.set_of(first)..][..sets.len()].copy_from_slice(sets);
            }
            self.state.block = ahead;
            return;
        }
        let short = self.plan_block(start..start + LANES, start);
        let is_shared = shape.threads.min(threads::available()) > 1
            && start >= FIRST_SHARED_REST
            && short.cost(self.means) >= LEAST_SHARED * LANES as u64
            && funds(allowance) >= LEAST_SHARED * shape.longest_block as u64;
        let end = (start + shape.longest_block).min(end.next_multiple_of(LANES));
        self.state.block = if is_shared { self.plan_block(start..end, start) } else { short };
    }

    /// Does as much of the block's far splits as the allowance pays for.
    fn add_far_splits(&mut self, nimbers: &[u16], allowance: &mut Allowance) {
        let (shape, means, block) = (self.state.shape, self.means, self.state.block);
        let (listed, rests) = (&self.rare[block.next_rare..block.rare_end], block.rests() as u64);
        let rare = &listed[..pay_for(listed.len(), rests * means.scattered_cost(), allowance)];
        let run_left = if rare.len() == listed.len() { block.run - block.run_done } else { 0 };
        let run = pay_for(run_left, rests * means.run_cost(), allowance);

        let (wrapped, sets) = self.sets.split_at_mut(shape.set_of(block.start));
        let [sets, wrapped] = [sets, wrapped].map(|sets| sets.chunks_mut(LANES * shape.stride));
        let groups = (block.start..block.end).step_by(LANES).zip(sets.chain(wrapped));
        let benches = self.benches.chunks_mut(Bench::words(shape)).take(block.rests() / LANES);
        let nimbers = &nimbers[..block.cutoff];
        threads::share(benches.map(Bench::open), groups, |bench, (first, sets)| {
            block.add_far_splits(Group { shape, means, nimbers, first, sets }, rare, run, bench)
        });
        let (next_rare, run_done) = (block.next_rare + rare.len(), block.run_done + run);
        self.state.block = Block { next_rare, run_done, is_begun: 1, ..block };
    }

    /// The next block, if its far splits are to be added while this one is settled. It is paid for.
    fn plan_ahead(&mut self, nimbers: &[u16], allowance: &mut Allowance) -> Option<Block> {
        let (rests, block) = (self.state.shape.longest_block, self.state.block);
        let is_wanted = block.rests() > LANES
            && threads::available() > 1
            && block.end < nimbers.len()
            && self.state.ahead.start != block.end
            && self.copy.len() >= block.start;
        let ahead =
            is_wanted.then(|| self.plan_block(block.end..block.end + rests, block.start))?;
        let cost = ahead.cost(self.means);
        if cost > MOST_OVERLAPPED * rests as u64 || 2 * cost > funds(allowance) {
            return None;
        }
        let uncopied = self.state.copied..block.start.min(self.state.copied + MOST_COPIED);
        self.state.copied = uncopied.end;
        self.copy[uncopied.clone()].copy_from_slice(&nimbers[uncopied]);
        allowance.charge((cost / cost::UNIT) as usize);
        (self.state.copied == block.start).then_some(ahead)
    }

    /// Settles heaps of this block, and adds all the far splits of the one `ahead`.
    fn settle_beside(
        &mut self,
        ahead: Option<Block>,
        moves: Moves<'_>,
        known: &mut Known,
        nimbers: &mut [u16],
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let (shape, means, mut result) = (self.state.shape, self.means, Ok(()));
        let mut benches = self.benches.chunks_mut(Bench::words(shape)).map(Bench::open);
        let mut settler =
            Settler { state: self.state, sets: self.sets, reversed: self.reversed, means, moves };
        let mut settle =
            |bench: &mut Bench<'_>| result = settler.settle_block(known, nimbers, bench, allowance);
        let Some(ahead) = ahead else {
            settle(&mut benches.next().expect("there is a bench"));
            return result;
        };
        let (nimbers, rare) =
            (&self.copy[..ahead.cutoff], &self.rare[ahead.next_rare..ahead.rare_end]);
        let sets = self.staged.chunks_mut(LANES * shape.stride);
        let groups = (ahead.start..ahead.end).step_by(LANES).zip(sets);
        let far = groups
            .map(|(first, sets)| Job::AddFarSplits(Group { shape, means, nimbers, first, sets }));
        threads::share(
            benches,
            [Job::Settle(settle)].into_iter().chain(far),
            |bench, job| match job {
                Job::Settle(mut settle) => settle(bench),
                Job::AddFarSplits(group) => ahead.add_far_splits(group, rare, ahead.run, bench),
            },
        );
        self.state.ahead = Block { next_rare: ahead.rare_end, run_done: ahead.run, ..ahead };
        result
    }
}
