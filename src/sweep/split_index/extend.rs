//! Nimbers from the index's doubts, each checked against the moves that it has not seen.

use super::doubts::Doubt;
use super::{BLOCK, SplitIndex};
use crate::error::Error;
use crate::heap_rules::{HeapRules, LEAVE_ONE, LEAVE_TWO, MAX_DIGITS};
use crate::sweep::heap_mex::{RUN, WORK_A_STEP, some_split_is};
use crate::sweep::spend;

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
pub(crate) fn extend_by_index(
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
