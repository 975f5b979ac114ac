//! Chomp's nimbers, in rank order. Each board looks up each of its bites, which needs only the
//! table of nimbers; with memory to spare, [`Sets`] is far faster.
//!
//! `inline(always)` here keeps the code inside [`accelerated`], which compiles it for the vector
//! instructions at hand, and keeps a small device within its budget of instructions.

use super::label::{Content, Label};
use super::rank::{MAX_ROWS, Ranks, Rows, advance, counts_in};
use super::sets::{Sets, Widening};
use crate::rules::memory::{Machine, Word, carve, carve_one, view, widen, with_header, words_in};
use crate::rules::simd::accelerated;
use crate::rules::sweep::{Footprint, Progress, Swept, spend};
use crate::rules::value::Nimber;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use static_assertions::const_assert;

/// Up to this size, few of the boards inside have a nimber of 64 or more.
const ONE_WORD_SQUARES: usize = 144;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Counts {
    /// The ranks below this have their nimber.
    pub filled: usize,
    pub widening: Widening,
}

// With 32-bit words, all that comes before the counts of ranks takes 80 bytes.
const_assert!(size_of::<Label>() + size_of::<Rows>() <= 68 && words_in::<Counts>() == 3);

/// Where the sweep stopped.
pub(super) struct Cursor<'m> {
    pub outline: &'m Rows,
    /// The board of rank `filled`; [`Sets`] keeps only its upper rows. At the end it is empty.
    pub board: &'m mut Rows,
    pub counts: &'m mut Counts,
}

fn squares(outline: &Rows) -> usize {
    outline.iter().map(|&row| usize::from(row)).sum()
}

/// A nimber is below the number of squares, so only a large outline needs second bytes.
const fn high_bytes(squares: usize, boards: usize) -> usize {
    if squares > 256 { boards } else { 0 }
}

/// The nimber of each rank.
pub(super) struct Table<'m, W> {
    pub ranks: &'m Ranks<'m, W>,
    low: &'m mut [u8],
    high: &'m mut [u8],
}

impl<W: Word> Table<'_, W> {
    #[inline]
    fn get(&self, rank: usize) -> usize {
        usize::from(self.low[rank]) | self.high.get(rank).map_or(0, |&high| usize::from(high) << 8)
    }

    #[inline]
    fn set(&mut self, rank: usize, nimber: usize) {
        self.low[rank] = nimber as u8;
        if let Some(high) = self.high.get_mut(rank) {
            *high = (nimber >> 8) as u8;
        }
    }

    /// The first byte of each rank's nimber.
    #[inline]
    pub fn bytes(&mut self) -> &mut [u8] {
        self.low
    }

    /// Whether no nimber needs a second byte.
    #[inline]
    pub fn are_bytes(&self) -> bool {
        self.high.is_empty()
    }

    /// The first byte of each of these ranks is its nimber, or else `too_large`. Finds those
    /// nimbers the plain way, and writes all in full.
    #[inline(never)]
    pub fn complete(&mut self, ranks: Range<usize>, too_large: usize) {
        for rank in ranks {
            let nimber = Some(usize::from(self.low[rank])).filter(|&nimber| nimber < too_large);
            self.set(rank, nimber.unwrap_or_else(|| self.mex(&self.ranks.tail(0, rank), rank)));
        }
    }

    /// Calls `visit` with the nimber of each bite of the board of this rank.
    #[inline(always)]
    fn for_each_bite(&self, board: &Rows, rank: usize, mut visit: impl FnMut(usize)) {
        /// Columns that are taken together. More would cost a small device its stack.
        const COLUMNS: usize = 8;
        let rows = &board[..self.ranks.height.min(MAX_ROWS)];
        let mut first = 0;
        while first < board[0].into() {
            // Going up a column, each bite takes one more row than the last.
            let mut ranks = [rank; COLUMNS];
            for (row, &length) in rows.iter().enumerate().rev() {
                let Some([bitten @ .., whole]) = self.ranks.row(row).get(first..=length.into())
                else {
                    continue;
                };
                for (rank, bitten) in ranks.iter_mut().zip(bitten) {
                    *rank -= whole.get() - bitten.get();
                    if *rank > 0 {
                        visit(self.get(*rank));
                    }
                }
            }
            first += COLUMNS;
        }
    }

    /// The least value that no bite of the board has.
    #[inline(always)]
    fn mex(&self, board: &Rows, rank: usize) -> usize {
        // A narrow machine marks 64 values at a time, to spare its stack.
        if W::IS_WIDE {
            self.mex_in_windows::<32>(board, rank)
        } else {
            self.mex_in_windows::<2>(board, rank)
        }
    }

    /// Each pass over the bites marks the next `32 * WORDS` values.
    #[inline(never)]
    fn mex_in_windows<const WORDS: usize>(&self, board: &Rows, rank: usize) -> usize {
        let mut base = 0;
        loop {
            let mut seen = [0u32; WORDS];
            self.for_each_bite(board, rank, |nimber| {
                if let Some(word) = seen.get_mut(nimber.wrapping_sub(base) / 32) {
                    *word |= 1 << (nimber % 32);
                }
            });
            for word in seen {
                base += word.trailing_ones() as usize;
                if word != u32::MAX {
                    return base;
                }
            }
        }
    }

    fn fill_plainly(&mut self, at: &mut Cursor<'_>, end: usize, squares: usize, budget: &mut u32) {
        while at.counts.filled < end && *budget > 0 {
            debug_assert_eq!(self.ranks.rank(at.board), at.counts.filled);
            self.set(at.counts.filled, self.mex(at.board, at.counts.filled));
            at.counts.filled += 1;
            advance(at.board, at.outline, self.ranks.height);
            spend(budget, 1 + squares / 16);
        }
    }

    /// `None` if the sets do not fit.
    fn fill_by_sets<const WORDS: usize>(
        &mut self,
        at: &mut Cursor<'_>,
        memory: &mut [u8],
        end: usize,
        budget: &mut u32,
    ) -> Option<()> {
        let mut sets = Sets::<WORDS>::open(at, self.ranks, self.are_bytes(), memory)?;
        accelerated(
            #[inline(always)]
            || sets.fill(at, self, end, budget),
        );
        Some(())
    }
}

/// Whether the sweep is past this board, in a table of nimbers that covers it.
pub(crate) fn has_passed<W: Word>(mut table: &[u8], board: &Rows) -> Option<bool> {
    view::<Label>(&mut table, 1)?;
    let next: &Rows = view(&mut table, 1)?.first()?;
    let counts: Counts = widen(view::<W>(&mut table, words_in::<Counts>())?);
    let is_finished = next[0] == 0;
    Some(counts.filled > 0 && (is_finished || board < next))
}

/// What [`sweep`] cannot do without for this outline, which has so many boards.
pub(crate) fn bytes_needed(outline: &Rows, boards: usize, machine: Machine) -> u64 {
    let front = Footprint::on(machine).values::<Label>(1).values::<Rows>(1).header::<Counts>();
    let high = high_bytes(squares(outline), boards);
    front.words(counts_in(outline)).values::<u8>(boards as u64).values::<u8>(high as u64).bytes
}

/// Sweeps as far as `board`, reusing the table if that covers it. `None` if it does not fit.
pub(crate) fn sweep<W: Word>(
    board: &Rows,
    mut memory: &mut [u8],
    budget: &mut u32,
) -> Option<Swept> {
    let label: &mut Label = carve_one(&mut memory)?;
    let next: &mut Rows = carve_one(&mut memory)?;
    with_header::<W, Counts, _>(memory, |counts, mut memory| {
        let is_new = label.renew(Content::Nimbers, board);
        if is_new {
            (*next, *counts) = Zeroable::zeroed();
        }
        let ranks = Ranks::<W>::open(&mut memory, &label.outline, is_new)?;
        let squares = squares(&label.outline);
        let low = carve(&mut memory, ranks.total())?;
        let high = carve(&mut memory, high_bytes(squares, ranks.total()))?;
        label.content = Content::Nimbers.stored();

        let end = ranks.rank(board) + 1;
        let mut table = Table { ranks: &ranks, low, high };
        let mut at = Cursor { outline: &label.outline, board: next, counts };
        if at.counts.filled < end {
            // A narrow machine has neither the memory for the sets nor the registers to gain by it.
            let by_sets = if const { !W::IS_WIDE } {
                None
            } else if squares <= ONE_WORD_SQUARES {
                table.fill_by_sets::<1>(&mut at, memory, end, budget)
            } else {
                table.fill_by_sets::<2>(&mut at, memory, end, budget)
            };
            by_sets.unwrap_or_else(|| table.fill_plainly(&mut at, end, squares, budget));
        }
        Some(if at.counts.filled < end {
            Swept::Pending(Progress::new(at.counts.filled, end))
        } else {
            Swept::Nimber(Nimber::new(table.get(end - 1) as u64))
        })
    })?
}
