//! The nimbers of a heap game, heap by heap, until a period is proved.

use super::period::{self, Period};
use super::split_index::{self, BLOCK, Doubt, SplitIndex};
use super::{Progress, Swept, carve, carve_one, spend, view};
use crate::heap_rules::{HeapRules, LEAVE_NONE, LEAVE_ONE, LEAVE_TWO, MAX_DIGITS};
use crate::{error::Error, nimber::Nimber, simd::accelerated};
use bytemuck::{Pod, Zeroable};

/// The values marked in one pass over a heap's moves.
const WINDOW: usize = if usize::BITS < 64 { 64 } else { 1024 };

/// With no index, this many splits are marked; the rest are only scanned for what is still missing.
const MARKED_SPLITS: usize = 4096;

/// A step of the budget is about this many splits, marked one by one.
const WORK_A_STEP: usize = 16;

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

/// Splits are compared this many at a time.
const RUN: usize = 64;

/// Whether a split of the next heap has this value, among those whose smaller heap is at least `first`.
#[inline(always)]
fn some_split_is(rules: HeapRules<'_>, nimbers: &[u16], value: u16, first: usize, work: &mut usize) -> bool {
    for take in rules.splitting_takes(nimbers.len()) {
        let rest = nimbers.len() - take;
        let last = rules.largest_split(rest as u64) as usize;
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

/// Whether two nimbers side by side have this nim-sum. The lengths are a multiple of [`RUN`].
// Here and in the index, an iterator's method would be compiled apart, without the vector instructions.
#[inline(always)]
fn some_pair_is(small: &[u16], large: &[u16], value: u16) -> bool {
    let (small, large) = (small.as_chunks::<RUN>().0, large.as_chunks::<RUN>().0);
    for run in (0..small.len().min(large.len())).rev() {
        let mut is_found = false;
        for i in 0..RUN {
            is_found |= small[run][i] ^ large[run][i] == value;
        }
        if is_found {
            return true;
        }
    }
    false
}

#[inline(always)]
fn next_by_scanning(rules: HeapRules<'_>, nimbers: &[u16], work: &mut usize) -> usize {
    let mut base = 0;
    loop {
        let (seen, marking) = mark(rules, nimbers, base, MARKED_SPLITS);
        *work += marking;
        for value in (0..WINDOW).filter(|&offset| !seen[offset]).map(|offset| base + offset) {
            if !u16::try_from(value).is_ok_and(|value| some_split_is(rules, nimbers, value, MARKED_SPLITS + 1, work)) {
                return value;
            }
        }
        base += WINDOW;
    }
}

/// The numbers that a move may take while leaving the rest in a given way.
struct Takes([u8; MAX_DIGITS + 1], usize);

impl Takes {
    fn new(rules: HeapRules<'_>, leave: u8) -> Self {
        let mut takes = Self([0; MAX_DIGITS + 1], 0);
        for (take, digit) in (0..).map_while(|index| rules.nth_take(index, MAX_DIGITS)) {
            takes.0[takes.1] = take as u8;
            takes.1 += usize::from(digit & leave != 0);
        }
        takes
    }

    fn all(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

/// Adds heaps by the index, until the budget is spent or the index has to be built again.
#[inline(always)]
fn extend_by_index(
    rules: HeapRules<'_>,
    filled: &mut usize,
    nimbers: &mut [u16],
    mut index: SplitIndex<'_>,
    budget: &mut u32,
) -> Result<(), Error> {
    // The index starts past the longest code, so no move takes a whole heap.
    let (singles, splits) = (Takes::new(rules, LEAVE_ONE), Takes::new(rules, LEAVE_TWO));
    const NEAR: usize = BLOCK.next_multiple_of(RUN);
    // Heaps NEAR down to 1, to lie beside the larger heaps that they are split from.
    let reversed: [u16; NEAR] = core::array::from_fn(|place| nimbers[NEAR - place]);
    let (mut work, most) = (0, (*budget as usize).saturating_mul(WORK_A_STEP));

    'heaps: while *filled < nimbers.len() && work < most && index.catch_up(&nimbers[..*filled], &mut work, most) {
        let (known, heap, mut from) = (&nimbers[..*filled], *filled, 0);
        // The index would take Grundy's split into equal heaps for a 0.
        if rules.splits_unequally() && !some_split_is(rules, known, 0, 1, &mut work) {
            (nimbers[heap], *filled) = (0, heap + 1);
            continue;
        }
        let nimber = loop {
            let Some(Doubt { value, is_exhaustive }) = index.next_doubt(splits.all(), heap, from, &mut work, most)
            else {
                break 'heaps;
            };
            from = value + 1;
            let value = u16::try_from(value).or(Err(Error::NimberTooLarge))?;
            let mut is_reached = singles.all().iter().any(|&take| known[heap - usize::from(take)] == value);
            for &take in if is_exhaustive { splits.all() } else { &[] } {
                // What the index has not seen is the splits whose larger heap is in this block.
                let count = (heap % BLOCK).saturating_sub(take.into()).next_multiple_of(RUN);
                let large = &known[heap - usize::from(take) - count..][..count];
                is_reached = is_reached || some_pair_is(&reversed[NEAR - count..], large, value);
            }
            if !is_reached && (is_exhaustive || !some_split_is(rules, known, value, 1, &mut work)) {
                break value;
            }
        };
        (nimbers[heap], *filled) = (nimber, heap + 1);
        work += 32 * splits.all().len();
    }
    spend(budget, 1 + work / WORK_A_STEP);
    Ok(())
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
