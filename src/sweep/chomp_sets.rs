//! Chomp's nimbers at a few steps a board, given about 16 bytes more for each.
//!
//! The bites in one row of a board are the bites in that row of the board one square shorter
//! there, and that board itself. So each row carries its sets of nimbers along, one for each way
//! to fill the rows below it. Boards that differ only in the lower rows have consecutive ranks.
//! For such a block, an upper row's sets are consecutive too and take vector instructions, and a
//! lower row finds the shorter board in a list that serves every block.

use super::carve;
use super::chomp_rank::{Header, MAX_ROWS, Ranks};

/// Larger nimbers are rare on any board that fits in memory, and are left to the plain way.
type Set = [u64; 2];

const LOWER_ROWS: usize = 3;
/// Blocks are padded to a multiple of this many boards.
const GROUP: usize = 4;

pub(super) struct Sets<'m> {
    upper_rows: usize,
    /// For each board of the largest block, where each lower row's shorter board is, from 1; 0 if the row is empty.
    shorter: &'m mut [[u16; LOWER_ROWS]],
    /// In that numbering, each lower row's set with the board's own nimber added.
    lower: &'m mut [[Set; LOWER_ROWS]],
    /// For each board of the block, the upper rows' sets together, and then its own nimber.
    block: &'m mut [Set],
    upper: &'m mut [Set],
    starts: [usize; MAX_ROWS],
}

impl<'m> Sets<'m> {
    /// `None` if they do not fit.
    pub fn open(header: &Header, ranks: &Ranks<'_>, mut memory: &'m mut [u8]) -> Option<Self> {
        let tails = |row: usize| ranks.tails(row, header.outline[row].into());
        let upper_rows = ranks.height.saturating_sub(LOWER_ROWS).max(1);
        let largest = tails(upper_rows - 1);
        let (mut starts, mut end) = ([0; MAX_ROWS], 0usize);
        for row in (0..upper_rows).rev() {
            (starts[row], end) = (end, end.checked_add(tails(row))?.checked_add(GROUP)?);
        }
        let (shorter, lower) = (carve(&mut memory, largest)?, carve(&mut memory, largest + 1)?);
        let (block, upper) = (carve(&mut memory, largest + GROUP)?, carve(&mut memory, end)?);
        u16::try_from(largest).ok()?;
        let mut sets = Self { upper_rows, shorter, lower, block, upper, starts };
        if header.filled == 0 {
            sets.prepare(ranks);
        }
        Some(sets)
    }

    fn prepare(&mut self, ranks: &Ranks<'_>) {
        let lower_rows = self.upper_rows..ranks.height;
        for (rank, shorter) in self.shorter.iter_mut().enumerate() {
            let tail = ranks.tail(self.upper_rows, rank);
            *shorter = core::array::from_fn(|index| {
                let top = self.upper_rows + index;
                let Some(bitten) = tail[top].checked_sub(1) else { return 0 };
                let length = |row: usize| if row < top { tail[row] } else { tail[row].min(bitten) };
                1 + lower_rows.clone().map(|row| ranks.shorter(row, length(row).into())).sum::<usize>() as u16
            });
        }
        self.lower[0] = [[0; 2]; LOWER_ROWS];
        self.starts[..self.upper_rows].iter().for_each(|&start| self.upper[start] = [0; 2]);
    }

    /// Fills whole blocks until `header.filled` reaches `end`. `store` gets each rank and its
    /// nimber, or `None` if that is too large for a set.
    #[inline(always)]
    pub fn fill(
        &mut self,
        header: &mut Header,
        ranks: &Ranks<'_>,
        end: usize,
        mut store: impl FnMut(usize, Option<u8>),
    ) {
        let (rows, mut cursors, mut tail_rank) = (self.upper_rows, [0; MAX_ROWS], 0);
        for row in (0..rows).rev() {
            cursors[row] = self.starts[row] + tail_rank;
            tail_rank += ranks.shorter(row, header.board[row].into());
        }
        while header.filled < end {
            let count = ranks.tails(rows - 1, header.board[rows - 1].into());
            self.fill_block(&mut cursors[..rows], header.filled, count, &mut store);
            header.filled += count;

            let Some(grown) = header.advance(rows) else { return };
            cursors[grown] = self.starts[grown];
            self.widen(ranks, &header.outline, grown, header.board[grown]);
            for (cursor, &start) in cursors[..rows].iter_mut().zip(&self.starts).skip(grown + 1) {
                (*cursor, self.upper[start]) = (start, [0; 2]);
            }
        }
    }

    #[inline(always)]
    fn fill_block(
        &mut self,
        cursors: &mut [usize],
        first: usize,
        count: usize,
        store: &mut impl FnMut(usize, Option<u8>),
    ) {
        type Group = [u64; 2 * GROUP];
        let join = |a: Group, b: &Group| -> Group { core::array::from_fn(|word| a[word] | b[word]) };
        let block = &mut self.block[..count.next_multiple_of(GROUP)];
        for (index, seen) in block.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            let of_row = |&cursor: &usize| bytemuck::cast_slice(&self.upper[cursor + GROUP * index..][..GROUP])[0];
            *seen = cursors.iter().map(of_row).fold([0; 2 * GROUP], |seen, sets: Group| join(seen, &sets));
        }

        for (index, (slot, shorter)) in block.iter_mut().zip(&self.shorter[..count]).enumerate() {
            let rows: [u128; LOWER_ROWS] =
                core::array::from_fn(|row| whole(self.lower[usize::from(shorter[row])][row]));
            let seen = rows.iter().fold(whole(*slot), |seen, row| seen | row);
            // Rank 0 is no position, so no bite leads to it.
            let own = if first + index == 0 { 0 } else { !seen & seen.wrapping_add(1) };
            store(first + index, (seen != u128::MAX).then_some(seen.trailing_ones() as u8));
            (*slot, self.lower[index + 1]) = (halves(own), rows.map(|row| halves(row | own)));
        }
        self.block[count..][..GROUP].fill([0; 2]);

        let own: &[Group] = self.block[..count.next_multiple_of(GROUP)].as_flattened().as_chunks().0;
        for (index, own) in own.iter().enumerate() {
            for &cursor in &*cursors {
                let sets: &mut Group =
                    &mut bytemuck::cast_slice_mut(&mut self.upper[cursor + GROUP * index..][..GROUP])[0];
                *sets = join(*sets, own);
            }
        }
        cursors.iter_mut().for_each(|cursor| *cursor += count);
    }

    /// A row has grown to `length`, so the rows below it may too. Each such new tail starts with
    /// the set of the tail that a bite of the new square leaves, and those are the last of the old sets.
    #[inline(always)]
    fn widen(&mut self, ranks: &Ranks<'_>, outline: &[u8], row: usize, length: u8) {
        let sets = &mut self.upper[self.starts[row]..];
        let old = ranks.tails(row, usize::from(length) - 1);
        let mut end = old;
        for lower in (row + 1..ranks.height).take_while(|&lower| length <= outline[lower]) {
            let count = ranks.tails(lower, usize::from(length) - 1);
            sets.copy_within(old - count..old, end);
            end += count;
        }
    }
}

#[inline(always)]
fn whole([low, high]: Set) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[inline(always)]
fn halves(set: u128) -> Set {
    [set as u64, (set >> 64) as u64]
}
