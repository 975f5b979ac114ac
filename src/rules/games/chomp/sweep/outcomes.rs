//! Chomp's outcomes, at one bit a board.
//!
//! The sweep goes through the boards in rank order. A board that nothing has marked as won by then
//! has no move to a lost board, so it is lost, and it marks its parents: the boards that one bite
//! turns into it. Lost boards are rare, and only they do any work.
//!
//! A bite leaves the rows that it cuts equally long. So the parents are found by taking each run of
//! equal rows, and regrowing it in every way. Inside 3x3, the parents of rows 2, 1 are 3, 1 from
//! the first row; 2, 2 from the second; and 2, 1, 1 from the empty third.

use super::label::{Content, Label};
use super::rank::{MAX_ROWS, Ranks, Rows, counts_in};
use crate::rules::memory::{Machine, Word, carve, carve_one, stored_enum, with_header, words_in};
use crate::rules::sweep::{Footprint, Progress, Swept, spend, steps};
use crate::rules::value::{Convention, Outcome};
use bytemuck::{Pod, Zeroable};
use static_assertions::const_assert;

const WORDS_CLEARED_A_STEP: usize = 32;
const WORDS_MARKED_A_STEP: usize = 8;

stored_enum! {
    enum Stage in StoredStage(u8) {
        Clearing,
        /// Looks for the next lost board.
        Seeking,
        /// Marks that board's parents.
        Marking,
    }
}

/// Where the sweep stopped: the part that is alike on every machine.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Place {
    stage: StoredStage,
    /// The first row of the run that is being regrown.
    top: u8,
    /// The parent that was marked last, or the lost board itself at the start of a run.
    parent: Rows,
}

/// Where the sweep stopped: the part that is counted in words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Counts {
    cleared_words: usize,
    /// Each lost board below this rank has marked its parents.
    settled: usize,
    /// The rank of the parent that was marked last.
    parent_rank: usize,
}

// With 32-bit words, all that comes before the counts of ranks takes 80 bytes.
const_assert!(size_of::<Label>() + size_of::<Place>() <= 68 && words_in::<Counts>() == 3);

/// The ranks of the boards that are known to be won.
struct WonSet<'m, W>(&'m mut [W]);

impl<W: Word> WonSet<'_, W> {
    /// The bits from this rank to the end of its word.
    #[inline]
    fn bits_from(&self, rank: usize) -> usize {
        self.0[rank / W::BITS].get() >> (rank % W::BITS)
    }

    fn contains(&self, rank: usize) -> bool {
        self.bits_from(rank) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, rank: usize) {
        self.0[rank / W::BITS].insert(1 << (rank % W::BITS));
    }

    #[inline]
    fn insert_range(&mut self, mut rank: usize, end: usize) {
        while rank < end {
            let count = (W::BITS - rank % W::BITS).min(end - rank);
            self.0[rank / W::BITS].insert(W::MAX >> (W::BITS - count) << (rank % W::BITS));
            rank += count;
        }
    }
}

/// One bit more than there are boards, so that a run of won boards always ends inside the set.
const fn set_words(boards: usize, word_bits: usize) -> usize {
    boards / word_bits + 1
}

/// The longest that this row of the parent can be.
#[inline]
fn longest(outline: &Rows, parent: &Rows, row: usize) -> u8 {
    outline[row].min(if row == 0 { u8::MAX } else { parent[row - 1] })
}

struct Table<'m, W> {
    outline: &'m Rows,
    place: &'m mut Place,
    counts: &'m mut Counts,
    ranks: Ranks<'m, W>,
    won: WonSet<'m, W>,
}

impl<W: Word> Table<'_, W> {
    /// Goes on until the board of rank `asked` is settled, or the budget is spent.
    fn resume(&mut self, asked: usize, convention: Convention, budget: &mut u32) -> Swept {
        if self.place.stage.get() == Stage::Clearing && !self.clear(convention, *budget) {
            *budget = 0;
            return Swept::Pending(Progress::new(0, self.ranks.total()));
        }
        while self.counts.settled < asked && !self.won.contains(asked) {
            if *budget == 0 {
                return Swept::Pending(Progress::new(self.counts.settled, asked));
            }
            let won_run = self.won.bits_from(self.counts.settled).trailing_ones() as usize;
            if won_run > 0 || self.mark_parents(budget) {
                self.counts.settled += won_run.max(1);
            }
            spend(budget, 1);
        }
        Swept::Outcome(if self.won.contains(asked) { Outcome::N } else { Outcome::P })
    }

    /// Clears more of the set, and returns whether it is ready.
    fn clear(&mut self, convention: Convention, budget: u32) -> bool {
        let rest = self.won.0.get_mut(self.counts.cleared_words..).unwrap_or_default();
        let count = rest.len().min(steps(budget).saturating_mul(WORDS_CLEARED_A_STEP));
        rest[..count].fill(W::zeroed());
        self.counts.cleared_words += count;
        if count < rest.len() {
            return false;
        }
        // Rank 0 is no position, so it must mark nothing.
        self.won.insert(0);
        if convention == Convention::Misere {
            // The poisoned square alone leaves no move, which wins in misère play.
            self.won.insert(1);
        }
        self.place.stage = Stage::Seeking.stored();
        true
    }

    /// Marks the parents of the board of rank `settled`. Returns whether the budget was enough.
    fn mark_parents(&mut self, budget: &mut u32) -> bool {
        let (lost, height) = (self.ranks.tail(0, self.counts.settled), self.ranks.height);
        if self.place.stage.get() == Stage::Seeking {
            *self.place = Place { stage: Stage::Marking.stored(), top: 0, parent: lost };
            self.counts.parent_rank = self.counts.settled;
        }
        spend(budget, height);
        while usize::from(self.place.top) < height {
            let top = usize::from(self.place.top);
            let end = top + lost[top..height].iter().take_while(|&&row| row == lost[top]).count();
            let is_done = match lost[top] {
                0 => self.regrow_empty_rows(top, budget),
                length => self.regrow_rows(top, end, length, budget),
            };
            if !is_done {
                return false;
            }
            self.place.top = end as u8;
        }
        self.place.stage = Stage::Seeking.stored();
        true
    }

    /// The rows from `top` on are empty, so these parents have the ranks that follow the board's.
    fn regrow_empty_rows(&mut self, top: usize, budget: &mut u32) -> bool {
        let marked_a_step = WORDS_MARKED_A_STEP * W::BITS;
        let limit = longest(self.outline, &self.place.parent, top);
        let last = self.counts.settled + self.ranks.shorter(top, usize::from(limit) + 1) - 1;
        let rank = self.counts.parent_rank;
        let count = (last - rank).min(steps(*budget).max(1).saturating_mul(marked_a_step));
        self.won.insert_range(rank + 1, rank + 1 + count);
        spend(budget, 1 + count / marked_a_step);
        self.counts.parent_rank += count;
        rank + count == last
    }

    /// The rows from `top` to `end` are all `bitten` long. Steps the parent through the ways to
    /// regrow them like an odometer, and so back to the lost board. Returns whether it got there.
    fn regrow_rows(&mut self, top: usize, end: usize, bitten: u8, budget: &mut u32) -> bool {
        let (mut row, mut rank) = (end - 1, self.counts.parent_rank);
        // In locals, which a write to the set is known not to change.
        let (ranks, parent, outline) = (self.ranks, &mut self.place.parent, self.outline);
        let (mut won, mut left) = (WonSet(&mut *self.won.0), *budget);
        let is_done = loop {
            let length = parent[row % MAX_ROWS];
            rank -= ranks.shorter(row, length.into());
            if length < longest(outline, parent, row) {
                rank += ranks.shorter(row, usize::from(length) + 1);
                parent[row] += 1;
                won.insert(rank);
                (row, left) = (end - 1, left.saturating_sub(1));
                if left == 0 {
                    break false;
                }
            } else {
                rank += ranks.shorter(row, bitten.into());
                parent[row] = bitten;
                if row == top {
                    debug_assert_eq!(rank, self.counts.settled);
                    break true;
                }
                row -= 1;
            }
        };
        (self.counts.parent_rank, *budget) = (rank, left);
        is_done
    }
}

/// What [`sweep`] carves for this outline, which has so many boards.
pub(crate) fn bytes_needed(outline: &Rows, boards: usize, machine: Machine) -> u64 {
    let front = Footprint::on(machine).values::<Label>(1).values::<Place>(1).header::<Counts>();
    front.words(counts_in(outline)).words(set_words(boards, 8 * machine.word_bytes())).bytes
}

/// Sweeps as far as `board`, reusing the table if that covers it. `None` if it does not fit.
// Apart, so that its large frame is not on a small stack while nimbers are swept.
#[inline(never)]
pub(crate) fn sweep<W: Word>(
    board: &Rows,
    convention: Convention,
    mut memory: &mut [u8],
    budget: &mut u32,
) -> Option<Swept> {
    let label: &mut Label = carve_one(&mut memory)?;
    let place: &mut Place = carve_one(&mut memory)?;
    with_header::<W, Counts, _>(memory, |counts, mut memory| {
        let is_new = label.renew(Content::outcomes(convention), board);
        if is_new {
            (*place, *counts) = Zeroable::zeroed();
        }
        let ranks = Ranks::<W>::open(&mut memory, &label.outline, is_new)?;
        let won = WonSet(carve(&mut memory, set_words(ranks.total(), W::BITS))?);
        label.content = Content::outcomes(convention).stored();
        let asked = ranks.rank(board);
        Some(
            Table { outline: &label.outline, place, counts, ranks, won }
                .resume(asked, convention, budget),
        )
    })?
}
