//! Chomp's nimbers at a few steps a board, given about a byte more for each.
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
//! Only rows up to some width carry their sets along; [`far`] has what longer ones do.
//!
//! `inline(always)` here keeps the code inside `simd::accelerated`, which compiles it for the
//! vector instructions at hand.

use super::far::{self, FarBite};
use super::nimbers::{Cursor, Table};
use super::rank::{MAX_ROWS, Ranks, Rows, advance};
use crate::rules::memory::{Word, carve, carve_one};
use crate::rules::sweep::spend;
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

const LOWER_ROWS: usize = 3;
/// Blocks are padded to whole groups of this many words.
const GROUP_WORDS: usize = 8;
type Group = [u64; GROUP_WORDS];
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
    /// A row that is longer than this is far.
    width: u8,
    /// How many of the upper rows are far now, and how many bites that makes.
    far_rows: usize,
    far_bites: usize,
    bites: &'m mut [FarBite],
    /// For each board of the largest block, where in `lower` each lower row's shorter board is.
    shorter: &'m mut [[u16; LOWER_ROWS]],
    /// How many of those are worked out. Each is when it is first needed.
    prepared: &'m mut usize,
    /// First an empty set, for rows that are empty. Then for each board of the block, each lower
    /// row's set with the board's own nimber added.
    lower: &'m mut [[NimberSet<WORDS>; LOWER_ROWS]],
    /// For each board of a stretch, the upper rows' sets together, and then its own nimber.
    block: &'m mut [NimberSet<WORDS>],
    /// For each upper row, a set for each way to fill the rows below it within the width.
    upper: &'m mut [NimberSet<WORDS>],
    /// Where each upper row's sets start.
    starts: [usize; MAX_ROWS],
}

impl<'m, const WORDS: usize> Sets<'m, WORDS> {
    const GROUP: usize = GROUP_WORDS / WORDS;

    /// For each byte, the set of just that nimber.
    const SINGLES: &'static [NimberSet<WORDS>; 256] = &{
        let (mut sets, mut nimber) = ([[0; WORDS]; 256], 0);
        while nimber < 64 * WORDS {
            sets[nimber][nimber / 64] = 1 << (nimber % 64);
            nimber += 1;
        }
        sets
    };

    /// `None` if they do not fit. Bites are looked up only if the nimbers `are_bytes`.
    pub fn open(
        at: &Cursor<'_>,
        ranks: &Ranks<'_, impl Word>,
        are_bytes: bool,
        mut memory: &'m mut [u8],
    ) -> Option<Self> {
        let upper_rows = ranks.height.saturating_sub(LOWER_ROWS).max(1);
        let largest = ranks.tails(upper_rows - 1, at.outline[upper_rows - 1].into());
        let (prepared, shorter) = (carve_one(&mut memory)?, carve(&mut memory, largest)?);
        let (lower, block) = (
            carve(&mut memory, largest + 1)?,
            carve(&mut memory, largest.min(STRETCH) + Self::GROUP)?,
        );
        let sets_in = |row: usize, width: u8| {
            ranks.tails(row, at.outline[row].min(width).into()).saturating_add(Self::GROUP)
        };
        let bytes_of_sets = |width| {
            let sets =
                (0..upper_rows).map(|row| sets_in(row, width)).fold(0, usize::saturating_add);
            let bites = far::count_bites(at.outline, width) * size_of::<FarBite>();
            sets.saturating_mul(size_of::<NimberSet<WORDS>>()).saturating_add(bites)
        };
        let widest = at.outline[0];
        let narrowest = if are_bytes { widest / 2 } else { widest - 1 }.max(1);
        let width =
            far::kept_width((narrowest, widest), ranks.total(), memory.len(), bytes_of_sets)?;
        let (mut starts, mut end) = ([0; MAX_ROWS], 0);
        for row in (0..upper_rows).rev() {
            (starts[row], end) = (end, end + sets_in(row, width));
        }
        let bites = carve(&mut memory, far::count_bites(at.outline, width))?;
        let upper = carve(&mut memory, end)?;
        u16::try_from(largest).ok()?;
        let sets = Self {
            upper_rows,
            width,
            far_rows: 0,
            far_bites: 0,
            bites,
            shorter,
            prepared,
            lower,
            block,
            upper,
            starts,
        };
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

    /// Points each upper row's cursor at its set for the block's first board, and lists the far
    /// bites. Returns that board's rank.
    fn aim(&mut self, cursors: &mut [usize], board: &Rows, ranks: &Ranks<'_, impl Word>) -> usize {
        let mut tail_rank = 0;
        for (row, cursor) in cursors.iter_mut().enumerate().rev() {
            *cursor = self.starts[row] + tail_rank;
            tail_rank += ranks.shorter(row, board[row].min(self.width).into());
        }
        self.far_rows = board.iter().take_while(|&&length| length > self.width).count();
        self.far_bites = far::list_bites(self.bites, board, (self.upper_rows, self.width), ranks);
        ranks.rank(board)
    }

    /// Fills stretches of boards up to rank `end`, or until the budget is spent.
    #[inline(always)]
    pub fn fill(
        &mut self,
        at: &mut Cursor<'_>,
        table: &mut Table<'_, impl Word>,
        end: usize,
        budget: &mut u32,
    ) {
        let (ranks, rows, mut cursors) = (table.ranks, self.upper_rows, [0; MAX_ROWS]);
        let mut offset = at.counts.filled - self.aim(&mut cursors[..rows], at.board, ranks);
        cursors[..rows].iter_mut().for_each(|cursor| *cursor += offset);
        // The boards of a block whose lower rows are within the width come first.
        let narrow = ranks.tails(rows - 1, self.width.into());
        while at.counts.filled < end && self.widen(at, ranks, budget) {
            let boards = ranks.tails(rows - 1, at.board[rows - 1].into());
            let count =
                STRETCH.min(if offset < narrow { boards.min(narrow) } else { boards } - offset);
            if *self.prepared < offset + count {
                self.prepare(ranks, offset + count);
            }
            let (cursors_in_use, first, stretch) =
                (&mut cursors[..rows], at.counts.filled, offset..offset + count);
            if offset < narrow {
                self.gather(cursors_in_use, table.bytes(), first, count);
            } else {
                self.gather_wide(cursors_in_use, table.bytes(), first, stretch.clone(), narrow);
            }
            self.solve(table, first, stretch);
            self.carry(cursors_in_use, count);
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
            if at.board[grown] > self.width {
                self.aim(&mut cursors[..rows], at.board, ranks);
            }
        }
    }

    /// Puts into `block` what the upper rows' bites reach, for `count` boards from rank `first`.
    #[inline(always)]
    fn gather(&mut self, cursors: &[usize], nimbers: &[u8], first: usize, count: usize) {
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
        for bite in &self.bites[..self.far_bites] {
            for (seen, &nimber) in block.iter_mut().zip(&nimbers[first - bite.drop..]) {
                *seen = join(*seen, &Self::SINGLES[usize::from(nimber)]);
            }
        }
    }

    /// [`gather`](Self::gather), for boards past the `narrow` ones of their block. All their upper
    /// rows are far, and a bite there may cut the lower rows too.
    #[inline(always)]
    fn gather_wide(
        &mut self,
        cursors: &[usize],
        nimbers: &[u8],
        first: usize,
        stretch: Range<usize>,
        narrow: usize,
    ) {
        let offset = stretch.start;
        for (seen, mut place) in self.block.iter_mut().zip(stretch) {
            // Where the lower rows are in a block once they are cut to be among its first boards.
            let mut cut_to = |boards: usize| {
                while place >= boards {
                    place = usize::from(self.shorter[place][0]) - 1;
                }
                place
            };
            let reached = self.bites[..self.far_bites].iter().map(|bite| {
                &Self::SINGLES
                    [usize::from(nimbers[first - offset - bite.drop + cut_to(bite.spared)])]
            });
            let far = reached.fold([0; WORDS], join);
            let place = cut_to(narrow);
            *seen =
                cursors.iter().map(|cursor| &self.upper[cursor - offset + place]).fold(far, join);
        }
    }

    /// Adds what the lower rows' bites reach, and leaves in `block` each board's own nimber.
    /// `first` is the rank of the first board, and `stretch` the boards' places in their block.
    #[inline(always)]
    fn solve(&mut self, table: &mut Table<'_, impl Word>, first: usize, stretch: Range<usize>) {
        // Rank 0 is no position, so no bite leads to it: it gets no nimber that a set can hold.
        if first == 0 {
            self.block[0] = [u64::MAX; WORDS];
        }
        let (ranks, lower) = (first..first + stretch.len(), &mut *self.lower);
        let boards = self.block.iter_mut().zip(&self.shorter[stretch.clone()]).zip(stretch);
        let mut all_nimbers = 0;
        for (((slot, shorter), place), nimber) in boards.zip(&mut table.bytes()[ranks.clone()]) {
            let rows: [u128; LOWER_ROWS] =
                core::array::from_fn(|row| whole(lower[usize::from(shorter[row])][row]));
            let seen = rows.iter().fold(whole(*slot), |seen, row| seen | row);
            let own = !seen & seen.wrapping_add(1);
            *nimber = seen.trailing_ones() as u8;
            all_nimbers |= usize::from(*nimber);
            (*slot, lower[place + 1]) = (halves(own), rows.map(|row| halves(row | own)));
        }
        if all_nimbers >= 64 * WORDS || !table.are_bytes() {
            table.complete(ranks, 64 * WORDS);
        }
    }

    /// Adds the boards' own nimbers to the sets of the upper rows that are not far.
    #[inline(always)]
    fn carry(&mut self, cursors: &mut [usize], count: usize) {
        self.block[count..][..Self::GROUP].fill([0; WORDS]);
        let own: &[Group] =
            self.block[..count.next_multiple_of(Self::GROUP)].as_flattened().as_chunks().0;
        for (index, own) in own.iter().enumerate() {
            for &cursor in &cursors[self.far_rows..] {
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
        if length > self.width {
            return *budget > 0;
        }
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

#[inline]
fn join<const WORDS: usize>(a: [u64; WORDS], b: &[u64; WORDS]) -> [u64; WORDS] {
    core::array::from_fn(|word| a[word] | b[word])
}

#[inline]
fn whole<const WORDS: usize>(set: NimberSet<WORDS>) -> u128 {
    set.iter().rev().fold(0, |whole, &word| whole << 64 | u128::from(word))
}

#[inline]
fn halves<const WORDS: usize>(set: u128) -> NimberSet<WORDS> {
    core::array::from_fn(|word| (set >> (64 * word)) as u64)
}
