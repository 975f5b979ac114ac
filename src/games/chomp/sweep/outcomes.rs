//! Chomp's outcomes, at one bit a board. Lost boards are rare, so only they do any work: each
//! marks the boards that can move to it as won.

use super::rank::{Content, Header, MAX_ROWS, Ranks, Rows};
use crate::memory::carve;
use crate::sweep::{Progress, Swept, spend, steps};
use crate::value::{Convention, Outcome};

const BITS: usize = usize::BITS as usize;
const CLEARED_A_STEP: usize = 32;
const MARKED_A_STEP: usize = 8 * BITS;

struct Table<'m> {
    ranks: Ranks<'m>,
    won: &'m mut [usize],
}

impl Table<'_> {
    fn is_won(&self, rank: usize) -> bool {
        self.won[rank / BITS] >> (rank % BITS) & 1 == 1
    }

    #[inline]
    fn mark(&mut self, mut rank: usize, end: usize) {
        while rank < end {
            let count = (BITS - rank % BITS).min(end - rank);
            self.won[rank / BITS] |= usize::MAX >> (BITS - count) << (rank % BITS);
            rank += count;
        }
    }

    /// Marks every board that one bite turns into the board of rank `filled`. Returns whether the budget was enough.
    fn mark_parents(&mut self, header: &mut Header, budget: &mut u32) -> bool {
        let board = self.ranks.tail(0, header.filled);
        if header.done == 0 {
            (header.board, header.done) = (board, header.filled);
        }
        spend(budget, self.ranks.height);
        while header.row < self.ranks.height {
            let top = header.row;
            let end = top + board[top..self.ranks.height].iter().take_while(|&&row| row == board[top]).count();
            if !self.mark_regrown(header, board[top], end, budget) {
                return false;
            }
            header.row = end;
        }
        (header.row, header.done) = (0, 0);
        true
    }

    /// The rows from `header.row` to `end` are all `bitten` long; a bite at the end of the first
    /// may have cut any of them. Steps `header.board`, of rank `header.done`, through the ways to
    /// regrow them, and so back to the start.
    fn mark_regrown(&mut self, header: &mut Header, bitten: u8, end: usize, budget: &mut u32) -> bool {
        let (top, outline, parent, mut rank) = (header.row, &header.outline, &mut header.board, header.done);
        let limit = |rows: &Rows, row: usize| outline[row].min(if row == 0 { u8::MAX } else { rows[row - 1] });
        if bitten == 0 {
            // The parents are the ranks that follow the board's own.
            let last = header.filled + self.ranks.shorter(top, usize::from(limit(parent, top)) + 1) - 1;
            let count = (last - rank).min(steps(*budget).max(1).saturating_mul(MARKED_A_STEP));
            self.mark(rank + 1, rank + 1 + count);
            spend(budget, 1 + count / MARKED_A_STEP);
            header.done = rank + count;
            return header.done == last;
        }
        let mut row = end - 1;
        loop {
            let length = usize::from(parent[row % MAX_ROWS]);
            if parent[row] < limit(parent, row) {
                rank += self.ranks.shorter(row, length + 1) - self.ranks.shorter(row, length);
                parent[row] += 1;
                self.won[rank / BITS] |= 1 << (rank % BITS);
                (row, *budget) = (end - 1, budget.saturating_sub(1));
                if *budget == 0 {
                    header.done = rank;
                    return false;
                }
                continue;
            }
            rank -= self.ranks.shorter(row, length) - self.ranks.shorter(row, bitten.into());
            parent[row] = bitten;
            if row == top {
                header.done = rank;
                return true;
            }
            row -= 1;
        }
    }
}

pub(crate) const fn content(convention: Convention) -> Content {
    match convention {
        Convention::Normal => Content::NormalOutcomes,
        Convention::Misere => Content::MisereOutcomes,
    }
}

/// Sweeps as far as `board`, reusing the table if that covers it. `None` if it does not fit.
// Apart, so that its large frame is not on a small stack while nimbers are swept.
#[inline(never)]
pub(crate) fn sweep(board: &Rows, convention: Convention, mut memory: &mut [u8], budget: &mut u32) -> Option<Swept> {
    let (header, ranks) = Ranks::open(&mut memory, content(convention), board)?;
    let total = ranks.total();
    let won = carve(&mut memory, total / BITS + 1).filter(|_| total < usize::MAX)?;
    header.content = content(convention) as usize;
    // While the table is being cleared, `board` is empty and `filled` counts words.
    if header.board[0] == 0 {
        let end = won.len().min(steps(*budget).saturating_mul(CLEARED_A_STEP).saturating_add(header.filled));
        won.get_mut(header.filled..end)?.fill(0);
        header.filled = end;
        if end < won.len() {
            *budget = 0;
            return Some(Swept::Pending(Progress::new(0, total)));
        }
        // The poisoned square alone leaves no move, which wins in misère play.
        won[0] = if convention == Convention::Misere { 0b11 } else { 0b01 };
        (header.filled, header.board[0]) = (0, 1);
    }

    let asked = ranks.rank(board);
    let mut table = Table { ranks, won };
    while header.filled < asked && !table.is_won(asked) {
        if *budget == 0 {
            return Some(Swept::Pending(Progress::new(header.filled, asked)));
        }
        let rank = header.filled;
        let run = (table.won[rank / BITS] >> (rank % BITS)).trailing_ones() as usize;
        if run > 0 || table.mark_parents(header, budget) {
            header.filled += run.max(1);
        }
        spend(budget, 1);
    }
    Some(Swept::Outcome(if table.is_won(asked) { Outcome::N } else { Outcome::P }))
}
