//! The nimbers of a heap game, heap by heap, until a period is proved.

use super::heap_mex::{WORK_A_STEP, next_by_scanning};
use super::period::{self, Period};
use super::split_index::{self, SplitIndex, extend_by_index};
use super::{Progress, Swept, carve, carve_one, spend, view};
use crate::heap_rules::HeapRules;
use crate::{error::Error, nimber::Nimber, simd::accelerated};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    filled: usize,
    next_proof: usize,
    preperiod: usize,
    period: usize,
    index: split_index::Layout,
}

/// The nimbers that a sweep has found so far.
#[derive(Clone, Copy)]
pub(crate) struct Sequence<'m> {
    pub nimbers: &'m [u16],
    pub period: Option<Period>,
}

impl<'m> Sequence<'m> {
    pub fn of(mut memory: &'m [u8]) -> Option<Self> {
        let header: &Header = view(&mut memory, 1)?.first().filter(|header: &&Header| header.filled > 0)?;
        Some(Self { nimbers: view(&mut memory, header.filled)?, period: Period::new(header.preperiod, header.period) })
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

/// Adds heaps until there are `end`, the budget is spent, or the index has to be built again.
#[inline(always)]
fn extend(
    rules: HeapRules<'_>,
    header: &mut Header,
    mut memory: &mut [u8],
    end: usize,
    budget: &mut u32,
) -> Result<(), Error> {
    if split_index::WORTHWHILE && header.index.is_built() {
        let nimbers: &mut [u16] = carve(&mut memory, header.index.heaps()).ok_or(Error::OutOfMemory)?;
        let (end, index) =
            (end.min(nimbers.len()), SplitIndex::open(&mut header.index, memory).ok_or(Error::OutOfMemory)?);
        return extend_by_index(rules, &mut header.filled, &mut nimbers[..end], index, budget);
    }
    let nimbers: &mut [u16] = carve(&mut memory, end).ok_or(Error::OutOfMemory)?;
    while header.filled < end && *budget > 0 {
        let mut work = 0;
        let nimber = next_by_scanning(rules, &nimbers[..header.filled], &mut work);
        nimbers[header.filled] = u16::try_from(nimber).or(Err(Error::NimberTooLarge))?;
        header.filled += 1;
        spend(budget, 1 + work / WORK_A_STEP);
    }
    Ok(())
}

/// Ends a sweep with a last try at a period. Also returns the memory that the nimbers leave free.
pub(crate) fn finish<'m>(rules: HeapRules<'_>, mut memory: &'m mut [u8]) -> Option<(Sequence<'m>, &'m mut [u8])> {
    let header: &Header = carve_one(&mut memory)?;
    let nimbers = carve(&mut memory, header.filled)?;
    let period = Period::new(header.preperiod, header.period).or_else(|| period::prove(rules, nimbers));
    Some((Sequence { nimbers, period }, memory))
}

/// Sweeps until the table gives `heap`'s nimber, directly or by a proved period.
pub(crate) fn sweep(rules: HeapRules<'_>, heap: u64, mut memory: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
    let header: &mut Header = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;
    if header.filled == 0 {
        *header = Header::zeroed();
    }
    let room = memory.len() / size_of::<u16>();
    let total = if heap < room as u64 { heap as usize + 1 } else { usize::MAX };
    loop {
        let nimbers: &[u16] = view(&mut &*memory, header.filled).ok_or(Error::OutOfMemory)?;
        if header.period == 0 && header.filled >= header.next_proof.min(room) {
            header.next_proof = header.filled + header.filled / 4 + 16;
            if let Some(period) = period::prove(rules, nimbers) {
                (header.preperiod, header.period) = (period.preperiod(), period.length());
            }
            spend(budget, header.filled / 8);
        }
        if let Some(nimber) = (Sequence { nimbers, period: Period::new(header.preperiod, header.period) }).get(heap) {
            return Ok(Swept::Nimber(nimber));
        }
        if total == usize::MAX && (header.filled == room || !period::is_provable(rules)) {
            return Err(Error::OutOfMemory);
        }
        if *budget == 0 {
            return Ok(Swept::Pending(Progress::new(header.filled, total)));
        }
        if split_index::WORTHWHILE && rules.splitting_takes(header.filled).next().is_some() {
            header.index.plan(header.filled, total, memory);
        }
        let end = header.next_proof.min(total).min(room);
        accelerated(
            #[inline(always)]
            || extend(rules, header, memory, end, budget),
        )?;
    }
}
