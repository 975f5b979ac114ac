//! The nimbers of a heap game, heap by heap, until a period is proved.

use super::period::{self, Period};
use super::split_index::{self, SplitIndex};
use super::{Progress, Swept, carve, carve_one, spend, view};
use crate::heap_rules::{HeapRules, LEAVE_NONE, LEAVE_ONE, LEAVE_TWO};
use crate::{error::Error, nimber::Nimber, simd::accelerated};
use bytemuck::{Pod, Zeroable};

/// The values marked in one pass over a heap's moves.
const WINDOW: usize = if usize::BITS < 64 { 64 } else { 1024 };

/// With no index, this many splits are marked; the rest are only scanned for what is still missing.
const MARKED_SPLITS: usize = 4096;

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

/// Which of the `WINDOW` values from `base` on the next heap can move to, by all moves that leave
/// at most one heap and by the splits whose smaller heap is at most `splits`. Also the work done.
#[inline(always)]
const fn mark(rules: HeapRules<'_>, nimbers: &[u16], base: usize, splits: usize) -> ([bool; WINDOW], usize) {
    const fn set(seen: &mut [bool; WINDOW], base: usize, value: u16) {
        if (value as usize).wrapping_sub(base) < WINDOW {
            seen[value as usize - base] = true;
        }
    }
    let (mut seen, mut index, mut work) = ([false; WINDOW], 0, 0);
    while let Some((take, digit)) = rules.nth_take(index, nimbers.len()) {
        let rest = nimbers.len() - take;
        if rest == 0 && digit & LEAVE_NONE != 0 {
            set(&mut seen, base, 0);
        } else if rest > 0 && digit & LEAVE_ONE != 0 {
            set(&mut seen, base, nimbers[rest]);
        }
        if digit & LEAVE_TWO != 0 {
            let largest = rules.largest_split(rest as u64) as usize;
            let mut part = if largest < splits { largest } else { splits };
            work += part;
            while part > 0 {
                set(&mut seen, base, nimbers[part] ^ nimbers[rest - part]);
                part -= 1;
            }
        }
        index += 1;
    }
    (seen, work + index)
}

/// The nimber of the heap after those in `nimbers`, the plain way, for `const` code.
pub(crate) const fn next_nimber(rules: HeapRules<'_>, nimbers: &[u16]) -> usize {
    let mut value = 0;
    loop {
        let (seen, _) = mark(rules, nimbers, value, usize::MAX);
        let mut offset = 0;
        while offset < WINDOW {
            if !seen[offset] {
                return value + offset;
            }
            offset += 1;
        }
        value += WINDOW;
    }
}

/// Whether a split of the next heap has this value, among those whose smaller heap is in `parts(rest)`.
#[inline(always)]
fn some_split_is(
    rules: HeapRules<'_>,
    nimbers: &[u16],
    value: u16,
    work: &mut usize,
    parts: impl Fn(usize) -> (usize, usize),
) -> bool {
    const RUN: usize = 64;
    for take in rules.splitting_takes(nimbers.len()) {
        let rest = nimbers.len() - take;
        let (first, last) = parts(rest);
        let last = last.min(rules.largest_split(rest as u64) as usize);
        if first > last {
            continue;
        }
        let (small, small_tail) = nimbers[first..=last].as_chunks::<RUN>();
        let (large_tail, large) = nimbers[rest - last..=rest - first].as_rchunks::<RUN>();
        for (small, large) in small.iter().zip(large.iter().rev()) {
            *work += 8;
            if (0..RUN).fold(false, |found, i| found | (small[i] ^ large[RUN - 1 - i] == value)) {
                return true;
            }
        }
        if small_tail.iter().zip(large_tail.iter().rev()).fold(false, |found, (a, b)| found | (a ^ b == value)) {
            return true;
        }
    }
    false
}

#[inline(always)]
fn next_by_scanning(rules: HeapRules<'_>, nimbers: &[u16], work: &mut usize) -> Option<u16> {
    let mut base = 0;
    loop {
        let (seen, marking) = mark(rules, nimbers, base, MARKED_SPLITS);
        *work += marking;
        for offset in (0..WINDOW).filter(|&offset| !seen[offset]) {
            let value = u16::try_from(base + offset).ok()?;
            if !some_split_is(rules, nimbers, value, work, |_| (MARKED_SPLITS + 1, usize::MAX)) {
                return Some(value);
            }
        }
        base = base.checked_add(WINDOW)?;
    }
}

#[inline(always)]
fn next_by_index(rules: HeapRules<'_>, nimbers: &[u16], index: &mut SplitIndex<'_>, work: &mut usize) -> Option<u16> {
    let heap = nimbers.len();
    let mut cursor = 0;
    loop {
        let (value, unchecked_from) = index.next_doubt(rules, heap, &mut cursor, work);
        let value = u16::try_from(value).ok()?;
        // The index starts past the longest code, so no move takes a whole heap.
        let mut takes = (0..).map_while(|index| rules.nth_take(index, heap));
        if !takes.any(|(take, digit)| digit & LEAVE_ONE != 0 && nimbers[heap - take] == value)
            && !some_split_is(rules, nimbers, value, work, |rest| (1, rest.saturating_sub(unchecked_from)))
        {
            return Some(value);
        }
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
    let indexed = split_index::WORTHWHILE && header.index.is_built();
    let nimbers: &mut [u16] =
        carve(&mut memory, if indexed { header.index.heaps() } else { end }).ok_or(Error::OutOfMemory)?;
    let mut index = if indexed { SplitIndex::open(&mut header.index, memory) } else { None };
    while header.filled < end.min(nimbers.len()) && *budget > 0 {
        let (known, mut work) = (&nimbers[..header.filled], 0);
        let nimber = match &mut index {
            Some(index) => {
                if !index.catch_up(known, &mut work) {
                    break;
                }
                next_by_index(rules, known, index, &mut work)
            }
            None => next_by_scanning(rules, known, &mut work),
        };
        nimbers[header.filled] = nimber.ok_or(Error::NimberTooLarge)?;
        header.filled += 1;
        spend(budget, 1 + work / 16);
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
