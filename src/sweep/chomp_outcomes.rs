//! Chomp's outcomes, at one bit a board. Lost boards are rare, so only they do any work: each
//! marks the boards that can move to it as won.

use super::chomp_rank::{Content, MAX_ROWS, Ranks, Rows};
use super::{Progress, Swept, carve, spend};
use crate::nimber::{Convention, Outcome};

const BITS: usize = usize::BITS as usize;
const CLEARED_A_STEP: usize = 32;

struct Table<'m> {
    outline: Rows,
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

    /// Marks every board that one bite turns into the board of this rank. Returns the work done.
    fn mark_parents(&mut self, rank: usize) -> usize {
        let board = self.ranks.tail(0, rank);
        let mut work = self.ranks.height;
        let mut top = 0;
        while top < self.ranks.height {
            let equal = board[top..self.ranks.height].iter().take_while(|&&row| row == board[top]).count();
            work += self.mark_regrown(&board, rank, top, top + equal);
            top += equal;
        }
        work
    }

    /// The rows `top..end` are equally long; a bite at the end of `top` may have cut any of them.
    fn mark_regrown(&mut self, board: &Rows, mut rank: usize, top: usize, end: usize) -> usize {
        let bitten = board[top];
        let limit =
            |rows: &Rows, outline: &Rows, row: usize| outline[row].min(if row == 0 { u8::MAX } else { rows[row - 1] });
        if bitten == 0 {
            let longest = limit(board, &self.outline, top);
            let count = self.ranks.shorter(top, usize::from(longest) + 1);
            self.mark(rank + 1, rank + count);
            return 1 + count / BITS / 8;
        }
        let mut parent = *board;
        let mut work = 1;
        let mut row = end - 1;
        loop {
            let length = usize::from(parent[row % MAX_ROWS]);
            if parent[row] < limit(&parent, &self.outline, row) {
                rank += self.ranks.shorter(row, length + 1) - self.ranks.shorter(row, length);
                parent[row] += 1;
                self.won[rank / BITS] |= 1 << (rank % BITS);
                work += 1;
                row = end - 1;
            } else if row > top {
                rank -= self.ranks.shorter(row, length) - self.ranks.shorter(row, bitten.into());
                parent[row] = bitten;
                row -= 1;
            } else {
                return work;
            }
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
        let end =
            if usize::BITS < 64 { won.len() } else { won.len().min(header.filled + CLEARED_A_STEP * *budget as usize) };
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
    let mut table = Table { outline: header.outline, ranks, won };
    while header.filled < asked && !table.is_won(asked) {
        if *budget == 0 {
            return Some(Swept::Pending(Progress::new(header.filled, asked)));
        }
        let rank = header.filled;
        let run = (table.won[rank / BITS] >> (rank % BITS)).trailing_ones() as usize;
        spend(budget, if run == 0 { table.mark_parents(rank) } else { 1 });
        header.filled += run.max(1);
    }
    Some(Swept::Outcome(if table.is_won(asked) { Outcome::N } else { Outcome::P }))
}
