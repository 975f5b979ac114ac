//! Chomp's nimbers, in rank order.
//!
//! The bites in one row of a board are the bites in that row of the board one square shorter
//! there, and that board itself. So a row that carries its set of nimbers from board to board
//! costs one step. The sets take memory, most for the first rows; a row whose sets do not fit
//! looks up each of its bites instead, which needs only the table of nimbers.

use super::chomp_rank::{Content, Header, MAX_ROWS, Ranks, Rows};
use super::{Progress, Swept, carve, spend};
use crate::nimber::Nimber;

/// The values marked in one pass over a board's bites. A nimber is below the number of squares.
const WINDOW: usize = if usize::BITS < 64 { 64 } else { 1024 };

/// Nimbers, with a second byte each where the board is large enough to need it.
struct Cells<'m> {
    low: &'m mut [u8],
    high: &'m mut [u8],
}

impl Cells<'_> {
    #[inline(always)]
    fn get(&self, rank: usize) -> usize {
        usize::from(self.low[rank]) | self.high.get(rank).map_or(0, |&high| usize::from(high) << 8)
    }

    #[inline(always)]
    fn set(&mut self, rank: usize, nimber: usize) {
        self.low[rank] = nimber as u8;
        if let Some(high) = self.high.get_mut(rank) {
            *high = (nimber >> 8) as u8;
        }
    }
}

struct Table<'m> {
    header: &'m mut Header,
    ranks: Ranks<'m>,
    cells: Cells<'m>,
}

impl Table<'_> {
    /// Calls `visit` with the nimber of each bite in the first `rows` rows of the current board.
    #[inline(always)]
    fn for_each_bite(&self, rows: usize, mut visit: impl FnMut(usize)) {
        /// Columns that are taken together. More would cost a small device its stack.
        const COLUMNS: usize = 8;
        let board = &self.header.board[..self.ranks.height.min(MAX_ROWS)];
        let mut first = 0;
        while first < self.header.board[0].into() {
            // Going up a column, each bite takes one more row than the last.
            let mut ranks = [self.header.filled; COLUMNS];
            for (row, &length) in board.iter().enumerate().rev() {
                let Some([bitten @ .., whole]) = self.ranks.row(row).get(first..=length.into()) else { continue };
                for (rank, bitten) in ranks.iter_mut().zip(bitten) {
                    *rank -= whole - bitten;
                    if row < rows && *rank > 0 {
                        visit(self.cells.get(*rank));
                    }
                }
            }
            first += COLUMNS;
        }
    }

    /// The current board's nimber from the table alone.
    #[inline(never)]
    fn plain_mex(&self) -> usize {
        let mut base = 0;
        loop {
            let mut seen = [0u32; WINDOW / 32];
            self.for_each_bite(MAX_ROWS, |nimber| {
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

    /// Moves on to the next rank. Returns the row that grew, if there is a next board.
    #[inline(always)]
    fn advance(&mut self) -> Option<usize> {
        let Header { board, outline, filled, .. } = &mut *self.header;
        *filled += 1;
        for row in (0..self.ranks.height.min(MAX_ROWS)).rev() {
            if board[row] < outline[row] && (row == 0 || board[row] < board[row - 1]) {
                board[row] += 1;
                return Some(row);
            }
            board[row] = 0;
        }
        None
    }

    fn fill_plainly(&mut self, end: usize, squares: usize, budget: &mut u32) {
        while self.header.filled < end && *budget > 0 {
            self.cells.set(self.header.filled, self.plain_mex());
            self.advance();
            spend(budget, 1 + squares / 16);
        }
    }

    /// The first row that can carry sets, if there is room for `room` of them.
    fn first_carried_row(&self, room: usize) -> usize {
        let mut room = Some(room);
        let unaffordable = (0..self.ranks.height).rev().find(|&row| {
            room = room.and_then(|room| room.checked_sub(self.sets_of(row)));
            room.is_none()
        });
        unaffordable.map_or(0, |row| row + 1)
    }

    fn sets_of(&self, row: usize) -> usize {
        self.ranks.tails(row, self.header.outline[row].into())
    }

    /// Each carried row has one set for each way to fill the rows below it.
    #[inline(always)]
    fn fill_carrying<const WORDS: usize>(&mut self, sets: &mut [[u64; WORDS]], end: usize, budget: &mut u32) {
        let (first, height) = (self.first_carried_row(sets.len()), self.ranks.height);
        let (mut starts, mut cursors) = ([0; MAX_ROWS], [0; MAX_ROWS]);
        let (mut start, mut tail_rank) = (0, 0);
        for row in (first..height).rev() {
            (starts[row], cursors[row]) = (start, start + tail_rank);
            start += self.sets_of(row);
            tail_rank += self.ranks.shorter(row, self.header.board[row].into());
            if self.header.filled == 0 {
                sets[starts[row]] = [0; WORDS];
            }
        }
        let single = |nimber: usize| -> [u64; WORDS] {
            core::array::from_fn(|word| u64::from(nimber / 64 == word) << (nimber % 64))
        };
        let join = |set: &mut [u64; WORDS], other: [u64; WORDS]| (0..WORDS).for_each(|word| set[word] |= other[word]);

        while self.header.filled < end && *budget > 0 {
            let mut seen = [0; WORDS];
            if first > 0 {
                self.for_each_bite(first, |nimber| join(&mut seen, single(nimber)));
            }
            for &cursor in &cursors[first..height] {
                join(&mut seen, sets[cursor]);
            }
            let mex = (0..WORDS).rev().fold(WORDS * 64, |mex, word| match seen[word] {
                u64::MAX => mex,
                bits => word * 64 + bits.trailing_ones() as usize,
            });
            let nimber = if mex < WORDS * 64 { mex } else { self.plain_mex() };
            self.cells.set(self.header.filled, nimber);
            let bit = if self.header.filled == 0 { [0; WORDS] } else { single(nimber) };
            for cursor in &mut cursors[first..height] {
                join(&mut sets[*cursor], bit);
                *cursor += 1;
            }
            spend(budget, 1);

            let Some(grown) = self.advance() else { break };
            for row in grown.max(first)..height {
                cursors[row] = starts[row];
                if row > grown {
                    sets[starts[row]] = [0; WORDS];
                } else {
                    self.widen(row, &mut sets[starts[row]..]);
                }
            }
        }
    }

    /// A row has grown, so the rows below it may too. Each such new tail starts with the set of
    /// the tail that a bite of the new square leaves, and those are the last of the old sets.
    #[inline(always)]
    fn widen<T: Copy>(&self, row: usize, sets: &mut [T]) {
        let length = self.header.board[row];
        let old = self.ranks.tails(row, usize::from(length) - 1);
        let mut end = old;
        for lower in (row + 1..self.ranks.height).take_while(|&lower| length <= self.header.outline[lower]) {
            let count = self.ranks.tails(lower, usize::from(length) - 1);
            let (sources, targets) = sets.split_at_mut(end);
            targets.iter_mut().zip(&sources[old - count..old]).for_each(|(target, source)| *target = *source);
            end += count;
        }
    }
}

/// Sweeps as far as `board`, reusing the table if that covers it. `None` if it does not fit.
pub(crate) fn sweep(board: &Rows, mut memory: &mut [u8], budget: &mut u32) -> Option<Swept> {
    let (header, ranks, _) = Ranks::open(&mut memory, Content::Nimbers, board)?;
    let total = ranks.total();
    let squares: usize = header.outline.iter().map(|&row| usize::from(row)).sum();
    let low = carve(&mut memory, total)?;
    let high = carve(&mut memory, if squares > 256 { total } else { 0 })?;
    header.content = Content::Nimbers as usize;

    let end = ranks.rank(board) + 1;
    let mut table = Table { header, ranks, cells: Cells { low, high } };
    if table.header.filled < end {
        // Narrow processors have neither the memory for the sets nor the registers to gain by them.
        if usize::BITS < 64 {
            table.fill_plainly(end, squares, budget);
        } else if squares <= 160 {
            fill::<2>(&mut table, memory, end, budget);
        } else {
            fill::<4>(&mut table, memory, end, budget);
        }
    }
    Some(if table.header.filled < end {
        Swept::Pending(Progress::new(table.header.filled, end))
    } else {
        Swept::Nimber(Nimber::new(table.cells.get(end - 1) as u64))
    })
}

fn fill<const WORDS: usize>(table: &mut Table<'_>, mut memory: &mut [u8], end: usize, budget: &mut u32) {
    let room = memory.len().saturating_sub(size_of::<u64>()) / size_of::<[u64; WORDS]>();
    let sets = carve::<[u64; WORDS]>(&mut memory, room).unwrap_or_default();
    crate::simd::accelerated(
        #[inline(always)]
        || table.fill_carrying(sets, end, budget),
    );
}
