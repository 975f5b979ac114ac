//! The nimbers of a heap game, heap by heap, until a period is proved.
//!
//! The table is a header, a nimber for each heap so far, and then what the next heap is found
//! with: a mark for each value, or far on, the index.

mod index;
pub(crate) mod mex;

use super::period::{self, Period, Proof};
use crate::games::heaps::rules::HeapRules;
use crate::memory::{carve, carve_one, view};
use crate::simd::accelerated;
use crate::sweep::Allowance;
use crate::sweep::{Progress, Swept};
use crate::value::{Error, Nimber};
use bytemuck::{Pod, Zeroable};
use core::task::Poll;
use index::Plan;
use mex::Mex;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    known: Known,
    /// The heaps that the last attempt at a proof had.
    last_proof: usize,
    preperiod: usize,
    /// 0 until one is proved.
    period: usize,
    index: Plan,
    paused: Paused,
}

/// How many heaps have their nimber, and the largest of those.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Known {
    pub heaps: usize,
    pub largest: usize,
}

impl Known {
    #[inline(always)]
    pub fn push(&mut self, nimbers: &mut [u16], nimber: usize) -> Result<(), Error> {
        nimbers[self.heaps] = u16::try_from(nimber).or(Err(Error::NimberTooLarge))?;
        *self = Self { heaps: self.heaps + 1, largest: self.largest.max(nimber) };
        Ok(())
    }

    /// A power of two above every nimber, and so above every nim-sum of two.
    #[inline(always)]
    pub fn values(self) -> usize {
        (self.largest + 1).next_power_of_two()
    }
}

/// Where the last slice stopped: in a [`Proof`] or in a [`Mex`]. Each ends before the other starts,
/// and leaves zeros. They share their words to spare a toy's memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Paused([usize; size_of::<Proof>() / size_of::<usize>()]);

impl Paused {
    #[inline(always)]
    fn as_state<T: Pod>(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[..size_of::<T>()])
    }
}

/// The nimbers that a sweep has found so far.
#[derive(Clone, Copy)]
pub(crate) struct Sequence<'m> {
    pub nimbers: &'m [u16],
    pub period: Option<Period>,
}

impl<'m> Sequence<'m> {
    pub fn of(mut memory: &'m [u8]) -> Option<Self> {
        let header: &Header = view(&mut memory, 1)?.first().filter(|header: &&Header| header.known.heaps > 0)?;
        Some(Self { nimbers: view(&mut memory, header.known.heaps)?, period: header.period() })
    }

    #[inline]
    pub const fn get(self, heap: u64) -> Option<Nimber> {
        let index = match self.period {
            _ if heap < self.nimbers.len() as u64 => heap as usize,
            Some(period) => period.reduce(heap),
            None => return None,
        };
        if index < self.nimbers.len() { Some(Nimber::new(self.nimbers[index] as u64)) } else { None }
    }
}

impl Header {
    fn period(&self) -> Option<Period> {
        Period::new(self.preperiod, self.period)
    }

    /// Attempts get rarer, so that together they take linear time.
    fn next_proof(&self) -> usize {
        self.last_proof.saturating_add(self.last_proof / 4 + 16)
    }

    fn can_try_proof(&self) -> bool {
        self.period == 0 && self.last_proof < self.known.heaps
    }

    fn try_proof(&mut self, rules: HeapRules<'_>, nimbers: &[u16], budget: &mut u32) {
        let proof: &mut Proof = self.paused.as_state();
        if let Poll::Ready(period) = Allowance::within(budget, |allowance| proof.resume(rules, nimbers, allowance)) {
            (self.preperiod, self.period) = period.map_or((0, 0), |period| (period.preperiod(), period.length()));
            (self.last_proof, self.paused) = (nimbers.len(), Paused::zeroed());
        }
    }

    /// Adds heaps until there are `end`, the allowance is spent, or the index has to be built again.
    #[inline(always)]
    fn extend(
        &mut self,
        rules: HeapRules<'_>,
        mut memory: &mut [u8],
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        if index::WORTHWHILE && self.index.is_built() {
            return self.index.extend(rules, &mut self.known, memory, end, allowance);
        }
        let room = memory.len() / size_of::<u16>();
        let nimbers: &mut [u16] = carve(&mut memory, room).ok_or(Error::OutOfMemory)?;
        // A copy can live in registers.
        let (mut mex, mut result) = (*self.paused.as_state::<Mex>(), Ok(()));
        while self.known.heaps < end && result.is_ok() {
            let (known, spare) = nimbers.split_at_mut(self.known.heaps);
            let marks: &mut [u8] = bytemuck::cast_slice_mut(spare);
            let count = marks.len().min(self.known.values() + 1);
            let Poll::Ready(nimber) = mex.resume(rules, known, &mut marks[..count], allowance) else { break };
            (mex, result) = (Mex::zeroed(), self.known.push(nimbers, nimber));
        }
        *self.paused.as_state() = mex;
        result
    }
}

/// Tries for a period with every heap that a finished sweep has.
pub(crate) fn last_proof(rules: HeapRules<'_>, mut memory: &mut [u8], budget: &mut u32) -> Option<Poll<()>> {
    let header: &mut Header = carve_one(&mut memory)?;
    if header.can_try_proof() {
        header.try_proof(rules, carve(&mut memory, header.known.heaps)?, budget);
    }
    Some(if header.can_try_proof() { Poll::Pending } else { Poll::Ready(()) })
}

/// The nimbers of a finished sweep, and the memory that they leave free.
pub(crate) fn finish(mut memory: &mut [u8]) -> Option<(Sequence<'_>, &mut [u8])> {
    let header: &Header = carve_one(&mut memory)?;
    Some((Sequence { nimbers: carve(&mut memory, header.known.heaps)?, period: header.period() }, memory))
}

/// Sweeps until the table gives `heap`'s nimber, directly or by a proved period.
pub(crate) fn sweep(rules: HeapRules<'_>, heap: u64, mut memory: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
    let header: &mut Header = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;
    let room = memory.len() / size_of::<u16>();
    if header.known.heaps == 0 {
        *header = Header::zeroed();
        // Heap 0 has no move. Its nimber marks the table as set up.
        header.known.push(carve(&mut &mut *memory, 1).ok_or(Error::OutOfMemory)?, 0)?;
    }
    let total = if heap < room as u64 { heap as usize + 1 } else { usize::MAX };
    loop {
        let filled = header.known.heaps;
        let nimbers: &[u16] = view(&mut &*memory, filled).ok_or(Error::OutOfMemory)?;
        if let Some(nimber) = (Sequence { nimbers, period: header.period() }).get(heap) {
            return Ok(Swept::Nimber(nimber));
        }
        let end = header.next_proof().min(room);
        let is_proof_due = filled >= end && header.can_try_proof();
        if total == usize::MAX && ((filled == room && !is_proof_due) || !period::is_provable(rules)) {
            return Err(Error::OutOfMemory);
        } else if *budget == 0 {
            return Ok(Swept::Pending(Progress::new(filled, total)));
        } else if is_proof_due {
            header.try_proof(rules, nimbers, budget);
            continue;
        }
        if index::WORTHWHILE && rules.can_split() {
            header.index.update(header.known, total, memory);
        }
        Allowance::within(budget, |allowance| {
            accelerated(
                #[inline(always)]
                || header.extend(rules, memory, end.min(total), allowance),
            )
        })?;
    }
}
