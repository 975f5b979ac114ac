//! The nimbers of a heap game, heap by heap, until a period is proved.
//!
//! The table is a header and a nimber for each heap so far. After those lies a mark for each value,
//! with which the next heap is found. The header's words have at most 32 bits, so a desktop needs
//! the same memory as a Cortex-M0.

pub(crate) mod mex;

use super::period::{self, Period, Proof};
use super::rules::{HeapRules, Takes};
use crate::rules::memory::{
    Machine, MemoryNeeded, NarrowWord, carve, view, widen, with_header, words_in,
};
use crate::rules::sweep::{Allowance, Footprint, Progress, Swept};
use crate::rules::value::{Error, Nimber};
use bytemuck::{Pod, Zeroable};
use core::task::Poll;
use mex::Mex;
use static_assertions::const_assert;

/// A new table has no heaps, and anything in its other fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// How many heaps have their nimber, and the largest of those.
    heaps: usize,
    largest: usize,
    preperiod: usize,
    /// 0 until one is proved.
    period: usize,
    /// The heaps that the last attempt at a proof had.
    last_proof: usize,
    /// Where the last slice stopped: in a [`Proof`] or in a [`Mex`]. Each ends before the other
    /// starts, and leaves zeros. They share their words to spare a toy's memory.
    paused: [usize; words_in::<Proof>()],
}

const_assert!(size_of::<Mex>() <= size_of::<Proof>());

/// The nimbers that a sweep has found so far.
#[derive(Clone, Copy)]
pub(crate) struct Sequence<'m> {
    pub nimbers: &'m [u16],
    pub period: Option<Period>,
}

impl<'m> Sequence<'m> {
    pub fn of(mut memory: &'m [u8]) -> Option<Self> {
        let header: Header = widen(view::<NarrowWord>(&mut memory, words_in::<Header>())?);
        header.sequence(memory).filter(|_| header.heaps > 0)
    }

    #[inline]
    pub const fn get(self, heap: u64) -> Option<Nimber> {
        let index = match self.period {
            _ if heap < self.nimbers.len() as u64 => heap as usize,
            Some(period) => period.reduce(heap),
            None => return None,
        };
        if index < self.nimbers.len() {
            Some(Nimber::new(self.nimbers[index] as u64))
        } else {
            None
        }
    }
}

/// The heaps at which a period is tried for next. Attempts get rarer, so that together they take
/// linear time.
pub(crate) const fn next_proof(last_proof: usize) -> usize {
    last_proof.saturating_add(last_proof / 4 + 16)
}

impl Header {
    fn sequence<'m>(&self, mut memory: &'m [u8]) -> Option<Sequence<'m>> {
        let period = Period::new(self.preperiod, self.period);
        Some(Sequence { nimbers: view(&mut memory, self.heaps)?, period })
    }

    #[inline]
    fn paused<T: Pod>(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(&mut self.paused)[..size_of::<T>()])
    }

    fn try_proof(&mut self, rules: HeapRules<'_>, nimbers: &[u16], allowance: &mut Allowance) {
        let proof: &mut Proof = self.paused();
        let Poll::Ready(period) = proof.resume::<NarrowWord>(rules, nimbers, allowance) else {
            return;
        };
        if let Some(period) = period {
            (self.preperiod, self.period) = (period.preperiod(), period.length());
        }
        (self.last_proof, self.paused) = (nimbers.len(), Zeroable::zeroed());
    }

    /// Adds heaps one by one, until there are `end` or the allowance is spent.
    fn extend(
        &mut self,
        rules: impl Takes,
        mut memory: &mut [u8],
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let room = memory.len() / size_of::<u16>();
        let nimbers: &mut [u16] = carve(&mut memory, room).ok_or(Error::OutOfMemory)?;
        while self.heaps < end {
            let (earlier, spare) = nimbers.split_at_mut(self.heaps);
            let marks: &mut [u8] = bytemuck::cast_slice_mut(spare);
            // No nim-sum reaches the power of two that is above every nimber.
            let count = marks.len().min((self.largest + 1).next_power_of_two() + 1);
            let mex: &mut Mex = self.paused();
            let found = mex.resume::<NarrowWord>(rules, earlier, &mut marks[..count], allowance);
            let Poll::Ready(nimber) = found else { break };
            *mex = Mex::zeroed();
            nimbers[self.heaps] = u16::try_from(nimber).or(Err(Error::NimberTooLarge))?;
            (self.heaps, self.largest) = (self.heaps + 1, self.largest.max(nimber));
        }
        Ok(())
    }

    /// Takes turns at adding heaps and at trying for a period. `memory` starts with the nimbers.
    #[inline]
    fn resume(
        &mut self,
        rules: impl Takes,
        heap: u64,
        memory: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        if self.heaps == 0 {
            // Heap 0 has no move.
            carve::<u16>(&mut &mut *memory, 1).ok_or(Error::OutOfMemory)?.fill(0);
            *self = Self { heaps: 1, ..Self::zeroed() };
        }
        let room = memory.len() / size_of::<u16>();
        let has_room = heap < room as u64;
        let total = if has_room { heap as usize + 1 } else { usize::MAX };
        let provable = rules.as_heap_rules().filter(|&rules| period::is_provable(rules));
        loop {
            let sequence = self.sequence(memory).ok_or(Error::OutOfMemory)?;
            if let Some(nimber) = sequence.get(heap) {
                return Ok(Swept::Nimber(nimber));
            }
            let end = provable.map_or(room, |_| next_proof(self.last_proof).min(room));
            if !has_room && (provable.is_none() || self.last_proof == room) {
                return Err(Error::OutOfMemory);
            } else if *budget == 0 {
                return Ok(Swept::Pending(Progress::new(self.heaps, total)));
            }
            match provable.filter(|_| self.heaps >= end) {
                Some(rules) => Allowance::within(budget, |allowance| {
                    self.try_proof(rules, sequence.nimbers, allowance)
                }),
                None => Allowance::within(budget, |allowance| {
                    self.extend(rules, memory, end.min(total), allowance)
                })?,
            }
        }
    }
}

/// Sweeps until the table gives `heap`'s nimber, directly or by a proved period.
pub(crate) fn sweep(
    rules: impl Takes,
    heap: u64,
    memory: &mut [u8],
    budget: &mut u32,
) -> Result<Swept, Error> {
    let resume =
        |header: &mut Header, memory: &mut [u8]| header.resume(rules, heap, memory, budget);
    with_header::<NarrowWord, _, _>(memory, resume).unwrap_or(Err(Error::OutOfMemory))
}

/// The memory for the nimber of this heap, and of all smaller ones.
pub(crate) fn memory_to_lend(rules: impl Takes, heap: u64, machine: Machine) -> MemoryNeeded {
    /// Past this heap only a period gives an answer in fair time, if the game can have one proved.
    const LARGEST_SWEPT: u64 = 1 << 24;
    /// The heaps in which that period is then looked for: at least, and with memory to spare.
    const PERIOD_SEARCH: [u64; 2] = [1 << 20, 1 << 28];
    let header = Footprint::on(if machine.is_wide() { Machine::Desktop32 } else { machine });
    let bytes = |last: u64| header.header::<Header>().values::<u16>(last.saturating_add(1)).bytes;
    if heap > LARGEST_SWEPT && rules.as_heap_rules().is_some_and(period::is_provable) {
        MemoryNeeded::new(bytes(PERIOD_SEARCH[0]), bytes(PERIOD_SEARCH[1]))
    } else {
        // As much again holds the marks.
        MemoryNeeded::new(bytes(heap), bytes(heap).saturating_mul(2))
    }
}
