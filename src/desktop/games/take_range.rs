//! A subtraction game whose set is one range, as in `subtract:3-1000000 5000000`.
//!
//! Taking `L` to `R`, heap `n` has the nimber `(n mod (L + R)) div L`. Each heap is a piece.

use crate::desktop::notation::heap_lists::ListMove;
use crate::desktop::notation::layout::{draw_heaps, join};
use crate::desktop::notation::move_words::MoveWords;
use crate::desktop::position::{Notation, Pieces};
use crate::rules::{Convention, Game, Goal, Method, Nimber};
use core::fmt::{self, Formatter};

/// A range of more numbers is printed by its ends.
const MOST_LISTED: u64 = 64;

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct TakeRange {
    pub least: u64,
    pub most: u64,
}

impl TakeRange {
    /// Where a heap lies in the period. One that is past `u64` is longer than every heap.
    fn remainder(self, heap: u64) -> u64 {
        self.least.checked_add(self.most).map_or(heap, |period| heap % period)
    }

    fn nimber(self, heap: u64) -> u64 {
        self.remainder(heap) / self.least
    }

    /// The first take after `after` that leaves a nimber from `low` to `high`.
    fn next_leaving(self, heap: u64, after: Option<u64>, [low, high]: [u64; 2]) -> Option<u64> {
        let first = low.checked_mul(self.least)?;
        let last = high.saturating_mul(self.least).saturating_add(self.least - 1);
        let mut take = self.next_move(heap, after)?;
        // A take leaves less than a whole period behind, so it passes the period's start once at most.
        for _ in 0..2 {
            let remainder = self.remainder(heap - take);
            if remainder >= first {
                take = take.checked_add(remainder.saturating_sub(last))?;
                return self.is_legal(heap, take).then_some(take);
            }
            take = self.next_move(heap, Some(take.checked_add(remainder)?))?;
        }
        None
    }
}

impl Game for TakeRange {
    type Position = u64;
    type Move = u64;

    const METHOD: Method<Self> = Method { is_tame: |_, _| Some(true), ..Method::SEARCH };

    fn next_move(&self, heap: u64, after: Option<u64>) -> Option<u64> {
        let take = after.map_or(Some(self.least), |take| take.checked_add(1))?;
        self.is_legal(heap, take).then_some(take)
    }

    fn play(&self, heap: u64, take: u64) -> u64 {
        heap - take
    }

    fn is_legal(&self, heap: u64, take: u64) -> bool {
        (self.least..=self.most.min(heap)).contains(&take)
    }

    fn known_nimber(&self, heap: u64) -> Option<Nimber> {
        Some(Nimber::new(self.nimber(heap)))
    }

    fn next_candidate(&self, heap: u64, after: Option<u64>, goal: Goal, _: &[u8]) -> Option<u64> {
        let changed = |change: Nimber| self.nimber(heap) ^ change.get();
        let nimbers = match goal {
            Goal::Win(convention) => [u64::from(convention == Convention::Misere); 2],
            Goal::Change(change) => [changed(change); 2],
            Goal::TameChange(change) => [changed(change) & !1, changed(change) | 1],
        };
        self.next_leaving(heap, after, nimbers)
    }
}

impl Notation for TakeRange {
    type Position = u64;
    type Move = u64;

    fn game(&self) -> impl Game<Position = u64, Move = u64> {
        *self
    }

    fn write_rules(&self, f: &mut Formatter<'_>, _: &str) -> fmt::Result {
        if self.most - self.least < MOST_LISTED {
            f.write_str(":").and(join(f, ",", self.least..=self.most))
        } else {
            write!(f, ":{}-{}", self.least, self.most)
        }
    }

    fn write(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        part.write_numbers(f, part.iter())
    }

    fn write_move(
        f: &mut Formatter<'_>,
        part: &Pieces<'_, Self>,
        (index, take): (usize, u64),
    ) -> fmt::Result {
        ListMove { index, take, split: None }.write(f, part.get(index).ok_or(fmt::Error)?)
    }

    fn read_move(words: MoveWords, part: &Pieces<'_, Self>) -> Option<(usize, u64)> {
        let mv = ListMove::read(words, part.count(), &|index| part.get(index))?;
        mv.split.is_none().then_some((mv.index, mv.take))
    }

    fn draw(f: &mut Formatter<'_>, part: &Pieces<'_, Self>) -> fmt::Result {
        draw_heaps(f, part.iter())
    }

    /// If the least take leaves too little for another, so does every take.
    fn first_move_leaves_most(&self) -> bool {
        true
    }
}
