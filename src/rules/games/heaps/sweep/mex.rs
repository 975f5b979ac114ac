//! The next heap's nimber from those before it, in the least memory.
//!
//! It marks the values of the moves that leave one heap or none, and of the first few thousand
//! splits. Those reach nearly every value that is reached at all, so the other splits are only
//! scanned, in vector instructions, for each value that is still unmarked.

use crate::rules::games::heaps::rules::{HeapRules, Takes};
use crate::rules::memory::{Machine, Word, stored_enum};
use crate::rules::sweep::Allowance;
use bytemuck::{Pod, Zeroable};
use core::task::Poll;

const MARKED_SPLITS: usize = 4096;

/// The nimber of the heap after those in `nimbers`, for `const` code. It is apart from [`Mex`]
/// because the compiler's interpreter is slow, and so needs the fewest statements a move.
pub(crate) const fn next_nimber(rules: HeapRules<'_>, nimbers: &[u16]) -> usize {
    const WINDOW: usize = if Machine::THIS.is_wide() { 1024 } else { 64 };
    const fn mark(seen: &mut [bool; WINDOW], base: usize, value: u16) {
        if (value as usize).wrapping_sub(base) < WINDOW {
            seen[value as usize - base] = true;
        }
    }
    let (heap, mut base) = (nimbers.len(), 0);
    loop {
        let (mut seen, mut index) = ([false; WINDOW], 0);
        while let Some((rest, digit)) = rules.nth_rest(index, heap) {
            if let Some(value) = digit.unsplit_value(rest, nimbers) {
                mark(&mut seen, base, value);
            }
            let mut part =
                if digit.leaves_two() { rules.largest_split(rest as u64) as usize } else { 0 };
            while part > 0 {
                mark(&mut seen, base, nimbers[part] ^ nimbers[rest - part]);
                part -= 1;
            }
            index += 1;
        }
        let mut offset = 0;
        while offset < WINDOW {
            if !seen[offset] {
                return base + offset;
            }
            offset += 1;
        }
        base += WINDOW;
    }
}

/// Splits are compared this many at a time.
const RUN: usize = 64;

/// A walk through the next heap's moves, which can stop anywhere. It starts and ends as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MoveCursor {
    /// The index of the take.
    take: usize,
    /// The splits of what it leaves that are done.
    splits: usize,
    /// The smallest of three heaps that are left; 0 while there are two.
    third: usize,
}

impl MoveCursor {
    /// Marks the values from `base` on that the moves reach, as far as there are marks.
    #[inline]
    fn mark<R: Takes>(
        &mut self,
        rules: R,
        nimbers: &[u16],
        (base, marks): (usize, &mut [u8]),
        allowance: &mut Allowance,
    ) -> Poll<()> {
        let mut mark = |value: u16| {
            if let Some(mark) = marks.get_mut(usize::from(value).wrapping_sub(base)) {
                *mark = 1;
            }
        };
        while let Some((rest, digit)) = rules.nth_rest(self.take, nimbers.len()) {
            if allowance.is_spent() {
                return Poll::Pending;
            }
            if let Some(value) = digit.unsplit_value(rest, nimbers) {
                mark(value);
            }
            let third = if R::MAY_LEAVE_THREE { self.third } else { 0 };
            if digit.leaves(if third == 0 { 2 } else { 3 }) {
                let (rest, first) = (rest - third, third.max(1) + self.splits);
                let (last, beside) = match third {
                    0 => (MARKED_SPLITS.min(rules.largest_split(rest as u64) as usize), 0),
                    _ => (rest / 2, nimbers[third]),
                };
                let count = allowance.affords(last + 1 - first, 1);
                let larger = nimbers[rest + 1 - first - count..rest + 1 - first].iter().rev();
                let splits = nimbers[first.min(nimbers.len())..].iter().zip(larger);
                splits.for_each(|(a, b)| mark(a ^ b ^ beside));
                allowance.charge(count);
                self.splits += count;
                if first + count <= last {
                    return Poll::Pending;
                }
            }
            *self = if R::MAY_LEAVE_THREE && digit.leaves(3) && third < rest / 3 {
                Self { splits: 0, third: third + 1, ..*self }
            } else {
                Self { take: self.take + 1, splits: 0, third: 0 }
            };
            allowance.charge(1);
        }
        self.take = 0;
        Poll::Ready(())
    }

    /// Whether a split has this value, among those whose smaller heap is at least `least`.
    #[inline]
    fn scan(
        &mut self,
        rules: impl Takes,
        nimbers: &[u16],
        (value, least): (u16, usize),
        allowance: &mut Allowance,
    ) -> Poll<bool> {
        const SPLITS_A_UNIT: usize = 8;
        while let Some((rest, digit)) = rules.nth_rest(self.take, nimbers.len()) {
            let (first, last) = (least + self.splits, rules.largest_split(rest as u64) as usize);
            if allowance.is_spent() {
                return Poll::Pending;
            } else if !digit.leaves_two() || first > last {
                (self.take, self.splits) = (self.take + 1, 0);
                allowance.charge(1);
                continue;
            }
            let count = allowance.affords(last + 1 - first, SPLITS_A_UNIT);
            let (smaller, larger) =
                (&nimbers[first..][..count], &nimbers[rest + 1 - first - count..][..count]);
            let found = find_split(smaller, larger, value);
            allowance.charge(found.unwrap_or(count).div_ceil(SPLITS_A_UNIT));
            self.splits += count;
            if found.is_some() {
                *self = Self::zeroed();
                return Poll::Ready(true);
            }
        }
        self.take = 0;
        Poll::Ready(false)
    }
}

/// Pairs `smaller` with `larger` reversed. If a pair has this nim-sum, returns about how many were
/// tried.
#[inline(always)]
fn find_split(smaller: &[u16], larger: &[u16], value: u16) -> Option<usize> {
    let ((small, small_tail), (large_tail, large)) =
        (smaller.as_chunks::<RUN>(), larger.as_rchunks::<RUN>());
    for (run, (small, large)) in small.iter().zip(large.iter().rev()).enumerate() {
        if (0..RUN).fold(false, |found, i| found | (small[i] ^ large[RUN - 1 - i] == value)) {
            return Some(RUN * (run + 1));
        }
    }
    let tails = small_tail.iter().zip(large_tail.iter().rev());
    tails.fold(false, |found, (a, b)| found | (a ^ b == value)).then_some(smaller.len())
}

stored_enum! {
    enum Stage in StoredStage(usize) {
        Clearing,
        Marking,
        /// Looks for the next value with no mark.
        Finding,
        /// Looks for that value among the splits that were not marked.
        Scanning,
    }
}

/// The work on one heap's nimber, which can stop anywhere. It starts as all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mex {
    stage: StoredStage,
    /// The value of the first mark. With too few marks for all values, they are taken in turns.
    base: usize,
    /// The marks that this stage has been through.
    done: usize,
    moves: MoveCursor,
}

impl Mex {
    /// Goes on with the same rules, nimbers and marks, of which there is at least one.
    #[inline]
    pub fn resume<W: Word>(
        &mut self,
        rules: impl Takes,
        nimbers: &[u16],
        marks: &mut [u8],
        allowance: &mut Allowance,
    ) -> Poll<usize> {
        while !allowance.is_spent() {
            let next = match self.stage.get() {
                Stage::Clearing if allowance.clear::<W>(marks, &mut self.done) => Stage::Marking,
                Stage::Marking
                    if self
                        .moves
                        .mark(rules, nimbers, (self.base, marks), allowance)
                        .is_ready() =>
                {
                    Stage::Finding
                }
                Stage::Clearing | Stage::Marking => break,
                Stage::Finding if self.done == marks.len() => {
                    (self.base, self.done) = (self.base + marks.len(), 0);
                    Stage::Clearing
                }
                Stage::Finding if !self.find(marks, allowance) => Stage::Finding,
                Stage::Finding if nimbers.len() > 2 * MARKED_SPLITS && !rules.is_subtraction() => {
                    Stage::Scanning
                }
                Stage::Finding => return Poll::Ready(self.base + self.done),
                Stage::Scanning => {
                    let Ok(value) = u16::try_from(self.base + self.done) else {
                        return Poll::Ready(self.base + self.done);
                    };
                    if !core::task::ready!(self.moves.scan(
                        rules,
                        nimbers,
                        (value, MARKED_SPLITS + 1),
                        allowance
                    )) {
                        return Poll::Ready(value.into());
                    }
                    self.done += 1;
                    Stage::Finding
                }
            };
            self.stage = next.stored();
        }
        Poll::Pending
    }

    /// Passes over marks, and says whether it came to a value with none.
    #[inline]
    fn find(&mut self, marks: &[u8], allowance: &mut Allowance) -> bool {
        const MARKS_A_UNIT: usize = 2;
        let count = allowance.affords(marks.len() - self.done, MARKS_A_UNIT);
        let reached = marks[self.done..][..count].iter().take_while(|&&mark| mark != 0).count();
        allowance.charge(reached.div_ceil(MARKS_A_UNIT));
        self.done += reached;
        reached < count
    }
}
