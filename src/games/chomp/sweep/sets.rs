//! Chomp's nimbers at a few steps a board, given up to about 16 bytes more for each.
//!
//! The bites in one row of a board are the bites in that row of the board one square shorter
//! there, and that board itself. So each row carries its sets of nimbers along, one for each way
//! to fill the rows below it. Boards that differ only in the lower rows have consecutive ranks.
//! For such a block, an upper row's sets are consecutive too and take vector instructions, and a
//! lower row finds the shorter board in a list that serves every block.
//!
//! For example, the bites in the first row of 3, 2 leave 2, 2 and 1, 1. Those in the first row of
//! 2, 2 leave only 1, 1. So the first row's set for 3, 2 is that for 2, 2 with the nimber of 2, 2
//! added. A board's nimber is the least value in none of its rows' sets.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::nimbers::Cursor;
use super::rank::{MAX_ROWS, Ranks, advance};
use crate::memory::{Word, carve, carve_one};
use crate::sweep::spend;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

const LOWER_ROWS: usize = 3;
/// Blocks are padded to whole groups of this many words.
const GROUP_WORDS: usize = 8;
const WIDENED_A_STEP: usize = 4;
/// A block is filled in stretches of at most this many boards: whole groups, and a short step.
const STRETCH: usize = 256;

/// A bit for each nimber below `64 * WORDS`, in 1 or 2 words. Larger ones are found the plain way.
type NimberSet<const WORDS: usize> = [u64; WORDS];

/// How far [`Sets::widen`] has come.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Widening {
    /// The upper row that grew last.
    row: usize,
    /// How many of the ways to fill the rows below it have a set.
    sets: usize,
}

pub(super) struct Sets<'m, const WORDS: usize> {
    upper_rows: usize,
    /// For each board of the largest block, where in `lower` each lower row's shorter board is.
    shorter: &'m mut [[u16; LOWER_ROWS]],
    /// How many of those are worked out. Each is when it is first needed.
    prepared: &'m mut usize,
    /// First an empty set, for rows that are empty. Then for each board of the block, each lower
    /// row's set with the board's own nimber added.
    lower: &'m mut [[NimberSet<WORDS>; LOWER_ROWS]],
    /// For each board of a stretch, the upper rows' sets together, and then its own nimber.
    block: &'m mut [NimberSet<WORDS>],
    /// For each upper row, a set for each way to fill the rows below it.
    upper: &'m mut [NimberSet<WORDS>],
    /// Where each upper row's sets start.
    starts: [usize; MAX_ROWS],
}

impl<'m, const WORDS: usize> Sets<'m, WORDS> {
    const GROUP: usize = GROUP_WORDS / WORDS;

    /// `None` if they do not fit.
    pub fn open(
        at: &Cursor<'_>,
        ranks: &Ranks<'_, impl Word>,
        mut memory: &'m mut [u8],
    ) -> Option<Self> {
        let tails = |row: usize| ranks.tails(row, at.outline[row].into());
        let upper_rows = ranks.height.saturating_sub(LOWER_ROWS).max(1);
        let largest = tails(upper_rows - 1);
        let (mut starts, mut end) = ([0; MAX_ROWS], 0usize);
        for row in (0..upper_rows).rev() {
            (starts[row], end) = (end, end.checked_add(tails(row))?.checked_add(Self::GROUP)?);
        }
        let (prepared, shorter) = (carve_one(&mut memory)?, carve(&mut memory, largest)?);
        let (lower, block) = (
            carve(&mut memory, largest + 1)?,
            carve(&mut memory, largest.min(STRETCH) + Self::GROUP)?,
        );
        let upper = carve(&mut memory, end)?;
        u16::try_from(largest).ok()?;
        let sets = Self { upper_rows, shorter, prepared, lower, block, upper, starts };
        if at.counts.filled == 0 {
            (*sets.prepared, sets.lower[0]) = (0, [[0; WORDS]; LOWER_ROWS]);
            starts[..upper_rows].iter().for_each(|&start| sets.upper[start] = [0; WORDS]);
        }
        Some(sets)
    }

    fn prepare(&mut self, ranks: &Ranks<'_, impl Word>, end: usize) {
        let lower_rows = self.upper_rows..ranks.height;
        for rank in core::mem::replace(self.prepared, end)..end {
            let tail = ranks.tail(self.upper_rows, rank);
            self.shorter[rank] = core::array::from_fn(|index| {
                let top = self.upper_rows + index;
                let Some(bitten) = tail[top].checked_sub(1) else { return 0 };
                let length = |row: usize| if row < top { tail[row] } else { tail[row].min(bitten) };
                1 + lower_rows
                    .clone()
                    .map(|row| ranks.shorter(row, length(row).into()))
                    .sum::<usize>() as u16
            });
        }
    }

    /// Fills stretches of boards up to rank `end`, or until the budget is spent. `store` gets each
    /// rank and its nimber, or `None` if that is too large for a set.
    #[inline(always)]
    pub fn fill(
        &mut self,
        at: &mut Cursor<'_>,
        ranks: &Ranks<'_, impl Word>,
        end: usize,
        budget: &mut u32,
        mut store: impl FnMut(usize, Option<u8>),
    ) {
        let (rows, mut cursors, mut tail_rank) = (self.upper_rows, [0; MAX_ROWS], 0);
        for row in (0..rows).rev() {
            cursors[row] = self.starts[row] + tail_rank;
            tail_rank += ranks.shorter(row, at.board[row].into());
        }
        // With the lower rows empty, that rank is the block's first.
        let mut offset = at.counts.filled - tail_rank;
        cursors[..rows].iter_mut().for_each(|cursor| *cursor += offset);
        while at.counts.filled < end && self.widen(at, ranks, budget) {
            let boards = ranks.tails(rows - 1, at.board[rows - 1].into());
            let count = STRETCH.min(boards - offset);
            if *self.prepared < offset + count {
                self.prepare(ranks, offset + count);
            }
            self.fill_stretch(
                &mut cursors[..rows],
                at.counts.filled,
                offset..offset + count,
                &mut store,
            );
            (at.counts.filled, offset) = (at.counts.filled + count, offset + count);
            spend(budget, count);
            if offset < boards {
                continue;
            }

            offset = 0;
            let Some(grown) = advance(at.board, at.outline, rows) else { return };
            cursors[grown] = self.starts[grown];
            let sets = ranks.tails(grown, usize::from(at.board[grown]) - 1);
            at.counts.widening = Widening { row: grown, sets };
            for (cursor, &start) in cursors[..rows].iter_mut().zip(&self.starts).skip(grown + 1) {
                (*cursor, self.upper[start]) = (start, [0; WORDS]);
            }
        }
    }

    /// `first` is the rank of the first board, and `stretch` the boards' places in their block.
    #[inline(always)]
    fn fill_stretch(
        &mut self,
        cursors: &mut [usize],
        first: usize,
        stretch: Range<usize>,
        store: &mut impl FnMut(usize, Option<u8>),
    ) {
        type Group = [u64; GROUP_WORDS];
        let join =
            |a: Group, b: &Group| -> Group { core::array::from_fn(|word| a[word] | b[word]) };
        let (offset, count) = (stretch.start, stretch.len());
        let block = &mut self.block[..count.next_multiple_of(Self::GROUP)];
        for (index, seen) in block.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            let of_row = |&cursor: &usize| {
                bytemuck::cast_slice(&self.upper[cursor + Self::GROUP * index..][..Self::GROUP])[0]
            };
            *seen = cursors
                .iter()
                .map(of_row)
                .fold([0; GROUP_WORDS], |seen, sets: Group| join(seen, &sets));
        }

        for (index, (slot, shorter)) in block.iter_mut().zip(&self.shorter[stretch]).enumerate() {
            let rows: [u128; LOWER_ROWS] =
                core::array::from_fn(|row| whole(self.lower[usize::from(shorter[row])][row]));
            let seen = rows.iter().fold(whole(*slot), |seen, row| seen | row);
            // Rank 0 is no position, so no bite leads to it.
            let own = if first + index == 0 { 0 } else { !seen & seen.wrapping_add(1) };
            store(
                first + index,
                Some(seen.trailing_ones() as u8).filter(|&mex| usize::from(mex) < 64 * WORDS),
            );
            (*slot, self.lower[offset + index + 1]) =
                (halves(own), rows.map(|row| halves(row | own)));
        }
        self.block[count..][..Self::GROUP].fill([0; WORDS]);

        let own: &[Group] =
            self.block[..count.next_multiple_of(Self::GROUP)].as_flattened().as_chunks().0;
        for (index, own) in own.iter().enumerate() {
            for &cursor in &*cursors {
                let sets: &mut Group = &mut bytemuck::cast_slice_mut(
                    &mut self.upper[cursor + Self::GROUP * index..][..Self::GROUP],
                )[0];
                *sets = join(*sets, own);
            }
        }
        cursors.iter_mut().for_each(|cursor| *cursor += count);
    }

    /// A row has grown, so the rows below it may too. Each such new tail starts with the set of
    /// the tail that a bite of the new square leaves, and those are the last of the old sets.
    /// Returns whether that is done with budget to spare.
    #[inline(always)]
    fn widen(
        &mut self,
        at: &mut Cursor<'_>,
        ranks: &Ranks<'_, impl Word>,
        budget: &mut u32,
    ) -> bool {
        let widening = &mut at.counts.widening;
        let (row, length) = (widening.row, at.board[widening.row]);
        let (sets, shorter) =
            (&mut self.upper[self.starts[row]..], usize::from(length).saturating_sub(1));
        let old = ranks.tails(row, shorter);
        let mut end = old;
        for lower in
            (row + 1..ranks.height).take_while(|&lower| (1..=at.outline[lower]).contains(&length))
        {
            end += ranks.tails(lower, shorter);
            let missing = end.saturating_sub(widening.sets);
            let count = missing.min(WIDENED_A_STEP * *budget as usize);
            sets.copy_within(old - missing..old - missing + count, widening.sets);
            widening.sets += count;
            spend(budget, count / WIDENED_A_STEP);
            if count < missing {
                return false;
            }
        }
        *budget > 0
    }
}

#[inline(always)]
fn whole<const WORDS: usize>(set: NimberSet<WORDS>) -> u128 {
    set.iter().rev().fold(0, |whole, &word| whole << 64 | u128::from(word))
}

#[inline(always)]
fn halves<const WORDS: usize>(set: u128) -> NimberSet<WORDS> {
    core::array::from_fn(|word| (set >> (64 * word)) as u64)
}
