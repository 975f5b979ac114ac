//! The nimbers of a heap game, heap by heap, until a period is proved.
//!
//! The table is its layout, a header, a plan on a machine that sweeps in blocks, and a nimber for
//! each heap so far. After those lies what the next heap is found with: a mark for each value, or
//! far on, the blocks' workspace.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

pub(crate) mod mex;
mod plan;
mod reach;
pub(crate) mod rows;
mod size;
mod splits;

pub(crate) use size::{full_speed_bytes, memory_to_lend};

use super::period::{self, Period, Proof};
use crate::games::heaps::rules::HeapRules;
use crate::memory::{Machine, Word, carve, carve_one, stored_enum, view, widen};
use crate::memory::{with_header, with_word, words_in};
use crate::simd::accelerated;
use crate::sweep::{Allowance, Progress, Swept};
use crate::value::{Error, Nimber};
use bytemuck::{Pod, Zeroable};
use core::task::Poll;
use mex::Mex;
use plan::Plan;
use static_assertions::{const_assert, const_assert_eq};

stored_enum! {
    /// The machine that a table is laid out for, so that it can be read without being told.
    enum Layout in StoredLayout(u8) {
        NotSetUp,
        SmallDevice,
        Desktop32,
        Desktop64,
    }
}

impl Layout {
    const fn of(machine: Machine) -> Self {
        match machine {
            _ if machine.is_small() => Self::SmallDevice,
            _ if machine.is_wide() => Self::Desktop64,
            _ => Self::Desktop32,
        }
    }

    const fn machine(self) -> Option<Machine> {
        match self {
            Self::NotSetUp => None,
            Self::SmallDevice => Some(Machine::SmallDevice),
            Self::Desktop32 => Some(Machine::Desktop32),
            Self::Desktop64 => Some(Machine::Desktop64),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    found: Found,
    /// The heaps that the last attempt at a proof had.
    last_proof: usize,
    paused: Paused,
}

// With the layout's byte, a Cortex-M0 keeps 52 bytes before the nimbers.
const_assert_eq!(words_in::<Header>(), 12);
const_assert_eq!(size_of::<Plan>(), 8);
const_assert_eq!(core::mem::offset_of!(Header, found), 0);

/// The start of the header: all that a reader of the table needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Found {
    known: Known,
    preperiod: usize,
    /// 0 until one is proved.
    period: usize,
}

impl Found {
    /// Reads it from a table that is set up, and leaves `memory` at the first nimber.
    #[inline]
    fn read(memory: &mut &[u8]) -> Option<Self> {
        let machine = view::<StoredLayout>(memory, 1)?.first()?.get().machine()?;
        let found = with_word!(machine, W => widen(view::<W>(memory, words_in::<Header>())?));
        if plan::is_used_on(machine) {
            view::<Plan>(memory, 1)?;
        }
        Some(found)
    }

    fn period(&self) -> Option<Period> {
        Period::new(self.preperiod, self.period)
    }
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
struct Paused([usize; words_in::<Proof>()]);

const_assert!(size_of::<Mex>() <= size_of::<Paused>());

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
        let found = Found::read(&mut memory)?;
        Some(Self { nimbers: view(&mut memory, found.known.heaps)?, period: found.period() })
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

impl Header {
    /// Attempts get rarer, so that together they take linear time.
    fn next_proof(&self) -> usize {
        self.last_proof.saturating_add(self.last_proof / 4 + 16)
    }

    fn can_try_proof(&self) -> bool {
        self.found.period().is_none() && self.last_proof < self.found.known.heaps
    }

    fn try_proof<W: Word>(&mut self, rules: HeapRules<'_>, nimbers: &[u16], budget: &mut u32) {
        let proof: &mut Proof = self.paused.as_state();
        let Poll::Ready(period) =
            Allowance::within(budget, |allowance| proof.resume::<W>(rules, nimbers, allowance))
        else {
            return;
        };
        if let Some(period) = period {
            (self.found.preperiod, self.found.period) = (period.preperiod(), period.length());
        }
        (self.last_proof, self.paused) = (nimbers.len(), Paused::zeroed());
    }

    /// Adds heaps one by one, until there are `end` or the allowance is spent.
    #[inline(always)]
    fn extend<W: Word>(
        &mut self,
        rules: HeapRules<'_>,
        mut memory: &mut [u8],
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let (known, room) = (&mut self.found.known, memory.len() / size_of::<u16>());
        let nimbers: &mut [u16] = carve(&mut memory, room).ok_or(Error::OutOfMemory)?;
        // A copy can live in registers.
        let (mut mex, mut result) = (*self.paused.as_state::<Mex>(), Ok(()));
        while known.heaps < end && result.is_ok() {
            let (earlier, spare) = nimbers.split_at_mut(known.heaps);
            let marks: &mut [u8] = bytemuck::cast_slice_mut(spare);
            let count = marks.len().min(known.values() + 1);
            let Poll::Ready(nimber) =
                mex.resume::<W>(rules, earlier, &mut marks[..count], allowance)
            else {
                break;
            };
            (mex, result) = (Mex::zeroed(), known.push(nimbers, nimber));
        }
        *self.paused.as_state() = mex;
        result
    }

    /// Takes turns at adding heaps and at trying for a period. `memory` starts with the nimbers.
    // Inlined, so that a microcontroller sees that it has no plan, and links no blocks.
    #[inline(always)]
    fn resume<W: Word>(
        &mut self,
        rules: HeapRules<'_>,
        heap: u64,
        mut plan: Option<&mut Plan>,
        memory: &mut [u8],
        budget: &mut u32,
    ) -> Result<Swept, Error> {
        let room = memory.len() / size_of::<u16>();
        let has_room = heap < room as u64;
        let total = if has_room { heap as usize + 1 } else { usize::MAX };
        loop {
            let filled = self.found.known.heaps;
            let nimbers: &[u16] = view(&mut &*memory, filled).ok_or(Error::OutOfMemory)?;
            if let Some(nimber) = (Sequence { nimbers, period: self.found.period() }).get(heap) {
                return Ok(Swept::Nimber(nimber));
            }
            let end = self.next_proof().min(room);
            let is_proof_due = filled >= end
                && self.can_try_proof()
                && !plan
                    .as_ref()
                    .is_some_and(|plan| plan.outruns_proof(rules, self.found.known, total));
            let may_find_period = period::is_provable(rules) && (filled < room || is_proof_due);
            if !has_room && !may_find_period {
                return Err(Error::OutOfMemory);
            } else if *budget == 0 {
                return Ok(Swept::Pending(Progress::new(filled, total)));
            } else if is_proof_due {
                self.try_proof::<W>(rules, nimbers, budget);
                continue;
            }
            let mut plan = plan.as_deref_mut().filter(|_| plan::suits(rules));
            if let Some(plan) = &mut plan {
                plan.update(rules, self.found.known, total, memory);
                if plan.is_built() {
                    // Drops a heap that was begun without it.
                    self.paused = Paused::zeroed();
                }
            }
            Allowance::within(budget, |allowance| match plan {
                Some(plan) if plan.is_built() => {
                    plan.extend(rules, &mut self.found.known, memory, (end, total), allowance)
                }
                _ => accelerated(
                    #[inline(always)]
                    || self.extend::<W>(rules, memory, end.min(total), allowance),
                ),
            })?;
        }
    }
}

/// Calls `work` with a table's header, its plan and the rest, after setting it up if it is new.
/// `None` if it has no room for one heap.
#[inline(always)]
fn open<W: Word, T>(
    machine: Machine,
    mut memory: &mut [u8],
    work: impl FnOnce(&mut Header, Option<&mut Plan>, &mut [u8]) -> T,
) -> Option<T> {
    let layout: &mut StoredLayout = carve_one(&mut memory)?;
    with_header::<W, Header, _>(memory, |header, mut memory| {
        let mut plan = if plan::is_used_on(machine) { Some(carve_one(&mut memory)?) } else { None };
        if layout.get() != Layout::of(machine) {
            *header = Header::zeroed();
            if let Some(plan) = &mut plan {
                **plan = Plan::zeroed();
            }
            // Heap 0 has no move.
            header.found.known.push(carve(&mut &mut *memory, 1)?, 0).ok()?;
            *layout = Layout::of(machine).stored();
        }
        Some(work(header, plan, memory))
    })?
}

/// Tries for a period with every heap that a finished sweep on this machine has.
pub(crate) fn last_proof(
    rules: HeapRules<'_>,
    memory: &mut [u8],
    budget: &mut u32,
) -> Option<Poll<()>> {
    open::<usize, _>(Machine::THIS, memory, |header, _, mut memory| {
        if header.can_try_proof() {
            header.try_proof::<usize>(rules, carve(&mut memory, header.found.known.heaps)?, budget);
        }
        Some(if header.can_try_proof() { Poll::Pending } else { Poll::Ready(()) })
    })?
}

/// The nimbers of a finished sweep, and the memory that they leave free.
pub(crate) fn finish(memory: &mut [u8]) -> Option<(Sequence<'_>, &mut [u8])> {
    let mut rest = &*memory;
    let found = Found::read(&mut rest)?;
    let start = memory.len() - rest.len();
    let mut rest = &mut memory[start..];
    Some((Sequence { nimbers: carve(&mut rest, found.known.heaps)?, period: found.period() }, rest))
}

/// Sweeps until the table gives `heap`'s nimber, directly or by a proved period.
pub(crate) fn sweep(
    machine: Machine,
    rules: HeapRules<'_>,
    heap: u64,
    memory: &mut [u8],
    budget: &mut u32,
) -> Result<Swept, Error> {
    let swept = with_word!(machine, W => open::<W, _>(machine, memory, |header, plan, memory| {
        header.resume::<W>(rules, heap, plan, memory, budget)
    }));
    swept.unwrap_or(Err(Error::OutOfMemory))
}
