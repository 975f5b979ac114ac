//! Fibonacci Nim's nimbers, from the smallest pile up.
//!
//! A higher limit only adds moves, so with the counters fixed the nimber never falls as the limit
//! rises. One short row for each number of counters therefore holds all its nimbers: the limits at
//! which they rise. A row is made by trying each take in turn, and noting where the mex grows.

use super::Pile;
use crate::rules::memory::{carve, carve_one};
use crate::rules::sweep::Allowance;
use crate::rules::{Error, MemoryNeeded, Nimber, Progress, Swept};
use bytemuck::{Pod, Zeroable};

/// No pile that a row can describe has a larger nimber.
const LARGEST_NIMBER: usize = 48;
/// Above every limit, so a row is for fewer counters than this.
const NEVER: u16 = u16::MAX;

/// Place `k` has the least limit at which the nimber is above `k`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Row([u16; LARGEST_NIMBER]);

impl Row {
    fn nimber(&self, limit: u16) -> u16 {
        self.0.iter().map(|&least| u16::from(least <= limit)).sum()
    }
}

/// The rows below `counters` are whole, and that one has seen its takes up to `taken`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    counters: u16,
    taken: u16,
    /// A bit for the nimber that each of those takes leaves.
    nimbers_seen: u64,
}

fn counters_of(pile: Pile) -> Option<u16> {
    u16::try_from(pile.counters()).ok().filter(|&counters| counters < NEVER)
}

pub(super) fn memory_to_lend(pile: Pile) -> MemoryNeeded {
    counters_of(pile).map_or(MemoryNeeded::new(u64::MAX, u64::MAX), |counters| {
        let rows = (u64::from(counters) + 1) * size_of::<Row>() as u64;
        MemoryNeeded::new((size_of::<Header>() + align_of::<Row>() - 1) as u64 + rows, 0)
    })
}

pub(super) fn sweep(pile: Pile, mut table: &mut [u8], budget: &mut u32) -> Result<Swept, Error> {
    let Some(counters) = counters_of(pile) else { return Ok(Swept::Unavailable) };
    let header = carve_one::<Header>(&mut table).ok_or(Error::OutOfMemory)?;
    let rows = carve::<Row>(&mut table, usize::from(counters) + 1).ok_or(Error::OutOfMemory)?;
    if header.counters <= counters {
        Allowance::within(budget, |allowance| fill(header, rows, allowance))?;
    }
    Ok(if header.counters <= counters {
        Swept::Pending(Progress::new(header.counters.into(), rows.len()))
    } else {
        Swept::Nimber(Nimber::new(rows[usize::from(counters)].nimber(pile.limit() as u16).into()))
    })
}

fn fill(at: &mut Header, rows: &mut [Row], allowance: &mut Allowance) -> Result<(), Error> {
    while !allowance.is_spent()
        && let Some((smaller, [row, ..])) = rows.split_at_mut_checked(at.counters.into())
    {
        if at.taken == 0 {
            (row.0, at.nimbers_seen) = ([NEVER; LARGEST_NIMBER], 0);
        }
        let takes = allowance.affords(usize::from(at.counters - at.taken), 1);
        allowance.charge(takes + 1);
        for take in (at.taken + 1..).take(takes) {
            let left = at.counters - take;
            let nimber = smaller[usize::from(left)].nimber(take.saturating_mul(2).min(left));
            let seen = at.nimbers_seen | 1 << nimber;
            let rise = at.nimbers_seen.trailing_ones() as usize..seen.trailing_ones() as usize;
            row.0.get_mut(rise).ok_or(Error::NimberTooLarge)?.fill(take);
            (at.taken, at.nimbers_seen) = (take, seen);
        }
        if at.taken == at.counters {
            (at.counters, at.taken) = (at.counters + 1, 0);
        }
    }
    Ok(())
}
