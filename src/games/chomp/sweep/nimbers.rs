//! Chomp's nimbers, in rank order. Each board looks up each of its bites, which needs only the
//! table of nimbers; with memory to spare, [`Sets`] is far faster.

use super::rank::{Content, Header, MAX_ROWS, Ranks, Rows};
use super::sets::Sets;
use crate::memory::carve;
use crate::sweep::{Progress, Swept, spend};
use crate::value::Nimber;

/// The values marked in one pass over a board's bites. A nimber is below the number of squares.
const WINDOW: usize = if usize::BITS < 64 { 64 } else { 1024 };

/// Up to this size, few of the boards inside have a nimber of 64 or more.
const ONE_WORD_SQUARES: usize = 144;

/// Nimbers, with a second byte each where the board is large enough to need it.
struct Table<'m> {
    ranks: &'m Ranks<'m>,
    low: &'m mut [u8],
    high: &'m mut [u8],
}

impl Table<'_> {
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
                let Some([bitten @ .., whole]) = self.ranks.row(row).get(first..=length.into()) else { continue };
                for (rank, bitten) in ranks.iter_mut().zip(bitten) {
                    *rank -= whole - bitten;
                    if *rank > 0 {
                        visit(self.get(*rank));
                    }
                }
            }
            first += COLUMNS;
        }
    }

    #[inline(never)]
    fn mex(&self, board: &Rows, rank: usize) -> usize {
        let mut base = 0;
        loop {
            let mut seen = [0u32; WINDOW / 32];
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

    fn fill_plainly(&mut self, header: &mut Header, end: usize, squares: usize, budget: &mut u32) {
        while header.filled < end && *budget > 0 {
            self.set(header.filled, self.mex(&header.board, header.filled));
            header.filled += 1;
            header.advance(self.ranks.height);
            spend(budget, 1 + squares / 16);
        }
    }

    /// `None` if the sets do not fit.
    fn fill_by_sets<const WORDS: usize>(
        &mut self,
        header: &mut Header,
        memory: &mut [u8],
        end: usize,
        budget: &mut u32,
    ) -> Option<()> {
        let ranks = self.ranks;
        let mut sets = Sets::<WORDS>::open(header, ranks, memory)?;
        crate::simd::accelerated(
            #[inline(always)]
            || {
                sets.fill(header, ranks, end, budget, |rank, nimber| {
                    self.set(rank, nimber.map_or_else(|| self.mex(&ranks.tail(0, rank), rank), usize::from));
                });
            },
        );
        Some(())
    }
}

/// Sweeps as far as `board`, reusing the table if that covers it. `None` if it does not fit.
pub(crate) fn sweep(board: &Rows, mut memory: &mut [u8], budget: &mut u32) -> Option<Swept> {
    let (header, ranks) = Ranks::open(&mut memory, Content::Nimbers, board)?;
    let total = ranks.total();
    let squares: usize = header.outline.iter().map(|&row| usize::from(row)).sum();
    let low = carve(&mut memory, total)?;
    let high = carve(&mut memory, if squares > 256 { total } else { 0 })?;
    header.content = Content::Nimbers as usize;

    let end = ranks.rank(board) + 1;
    let mut table = Table { ranks: &ranks, low, high };
    if header.filled < end {
        let by_sets = match squares {
            // Narrow processors have neither the memory for the sets nor the registers to gain by them.
            _ if usize::BITS < 64 => None,
            ..=ONE_WORD_SQUARES => table.fill_by_sets::<1>(header, memory, end, budget),
            _ => table.fill_by_sets::<2>(header, memory, end, budget),
        };
        by_sets.unwrap_or_else(|| table.fill_plainly(header, end, squares, budget));
    }
    Some(if header.filled < end {
        Swept::Pending(Progress::new(header.filled, end))
    } else {
        Swept::Nimber(Nimber::new(table.get(end - 1) as u64))
    })
}
