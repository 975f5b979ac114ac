//! The next heap's nimber from those before it, with no index.

use crate::heap_rules::{HeapRules, LEAVE_NONE, LEAVE_ONE, LEAVE_TWO};

/// A step of the budget is about this many splits, marked one by one.
pub(super) const WORK_A_STEP: usize = 16;

/// The values marked in one pass over a heap's moves.
const WINDOW: usize = if usize::BITS < 64 { 64 } else { 1024 };

/// With no index, this many splits are marked; the rest are only scanned for what is still missing.
const MARKED_SPLITS: usize = 4096;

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
pub(super) const RUN: usize = 64;

/// Whether a split of the next heap has this value, among those whose smaller heap is at least `first`.
#[inline(always)]
pub(super) fn some_split_is(rules: HeapRules<'_>, nimbers: &[u16], value: u16, first: usize, work: &mut usize) -> bool {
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

#[inline(always)]
pub(super) fn next_by_scanning(rules: HeapRules<'_>, nimbers: &[u16], work: &mut usize) -> usize {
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
