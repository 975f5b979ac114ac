//! The options of a piece, 8 at a time.
//!
//! Each option has one place, its lane, in every array. The loops over lanes have no branches, and
//! become vector instructions. They take the layout by value, so that the compiler sees that the
//! arrays cannot overwrite it.

use super::cache::Cache;
use super::cost;
use super::grid::{first_cell, without_first_cell};
use super::layout::{Keying, Layout};
use super::value::{Asked, Known};
use bytemuck::Zeroable;

pub const LANES: usize = 8;
/// The first half of the lanes is for flat dominoes, and the second for standing ones.
const HALF: usize = LANES / 2;
/// The rank of an option that is known not to have the value that is sought.
pub const REFUTED: u64 = u64::MAX;
/// The notes of an option whose nimber is known.
const SOLVED: u64 = u64::MAX;
const LOW_BYTE: u64 = 0xFF;

/// A rank is a cost above an option's index, so the least rank tells both.
#[inline(always)]
pub fn index_in_rank(rank: u64) -> usize {
    (rank & LOW_BYTE) as usize
}

/// A set of dominoes, by their first cells: the flat ones, and the standing ones.
#[derive(Clone, Copy)]
pub struct Moves(u64, u64);

impl Moves {
    #[inline(always)]
    pub fn of(Layout { grid, .. }: &Layout, cells: u64) -> Self {
        Self(cells & grid.left(cells), cells & grid.up(cells))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 | self.1 == 0
    }
}

/// Each option is cut in two parts: one of its pieces, and the rest, which may be several or none.
#[derive(Clone, Copy, Zeroable)]
pub struct Options {
    /// The first cell of each domino; 0 in a lane that is not in use.
    firsts: [u64; LANES],
    larger: Parts,
    smaller: Parts,
    /// A cost, above the larger part's byte of excluded values; or [`SOLVED`].
    notes: [u64; LANES],
    /// The order in which a pass takes the options.
    pub ranks: [u64; LANES],
}

#[derive(Clone, Copy, Zeroable)]
struct Parts {
    cells: [u64; LANES],
    keys: [u64; LANES],
    nimbers: [Known; LANES],
}

impl Parts {
    #[inline(always)]
    fn find_keys(&mut self, layout: Layout, keying: Keying) {
        for lane in 0..LANES {
            (self.keys[lane], self.nimbers[lane]) = layout.key(self.cells[lane], keying);
        }
    }

    #[inline(always)]
    fn unsolved(&self, lane: usize) -> u64 {
        if self.nimbers[lane].is_some() { 0 } else { self.cells[lane] }
    }

    #[inline(always)]
    fn look_up(&mut self, cache: Cache<'_>) {
        let cached = cache.nimbers(&self.keys);
        for (nimber, &cached) in self.nimbers.iter_mut().zip(&cached) {
            *nimber = nimber.or(cached);
        }
    }
}

impl Options {
    /// Takes the next moves, and finds the keys of what they leave.
    #[inline(always)]
    pub fn fill(&mut self, layout: Layout, cells: u64, moves: &mut Moves) {
        let (grid, mut options) = (&layout.grid, [0; LANES]);
        let (flat, standing) = self.firsts.split_at_mut(HALF);
        for (firsts, places) in [(flat, &mut moves.0), (standing, &mut moves.1)] {
            for first in firsts {
                (*first, *places) = (first_cell(*places), without_first_cell(*places));
            }
        }
        for (lane, (option, &first)) in options.iter_mut().zip(&self.firsts).enumerate() {
            let second = if lane < HALF { first << 1 } else { grid.down(first) };
            *option = if first == 0 { 0 } else { grid.trimmed(cells ^ first ^ second) };
        }
        let pieces = layout.first_pieces(&options);
        for lane in 0..LANES {
            let (piece, rest) = (pieces[lane], options[lane] ^ pieces[lane]);
            let larger = if piece.count_ones() >= rest.count_ones() { piece } else { rest };
            (self.larger.cells[lane], self.smaller.cells[lane]) = (larger, options[lane] ^ larger);
        }
        // Each way of keying gets a loop of its own, with no branch in it.
        match layout.keying {
            Keying::Square => self.find_keys(layout, Keying::Square),
            Keying::Oblong => self.find_keys(layout, Keying::Oblong),
            Keying::Tight => self.find_keys(layout, Keying::Tight),
        }
    }

    #[inline(always)]
    fn find_keys(&mut self, layout: Layout, keying: Keying) {
        self.larger.find_keys(layout, keying);
        self.smaller.find_keys(layout, keying);
    }

    /// Looks the parts up. Returns a bit for the nimber of each option whose parts are both known.
    #[inline(always)]
    pub fn look_up(&mut self, cache: Cache<'_>) -> u64 {
        self.larger.look_up(cache);
        self.smaller.look_up(cache);
        let mut values = 0;
        for lane in 0..LANES {
            values |= self.value_as_set(lane);
        }
        values
    }

    #[inline(always)]
    fn value_as_set(&self, lane: usize) -> u64 {
        let (larger, smaller) = (self.larger.nimbers[lane], self.smaller.nimbers[lane]);
        if self.firsts[lane] == 0 { 0 } else { larger.sum_as_set(smaller) }
    }

    /// The moves to options that are known to have the value which is asked about.
    #[inline(always)]
    pub fn moves_to(&self, asked: Asked) -> Moves {
        let mut moves = Moves(0, 0);
        for lane in 0..HALF {
            let first =
                |lane| if asked.is_among(self.value_as_set(lane)) { self.firsts[lane] } else { 0 };
            moves = Moves(moves.0 | first(lane), moves.1 | first(HALF + lane));
        }
        moves
    }

    /// Notes what the passes over these options of `cells` need.
    #[inline(always)]
    pub fn appraise(&mut self, layout: Layout, cache: Cache<'_>, cells: u64) {
        let (cached, centre) =
            (cache.excluded(&self.larger.keys), cost::Centre::of(&layout, cells));
        for (lane, excluded) in cached.iter().enumerate() {
            let (larger, smaller) = (self.larger.unsolved(lane), self.smaller.unsolved(lane));
            let cost = cost::of_parts(&layout, larger, smaller, excluded.as_set() != 0)
                + centre.cost_of_move(&layout, self.firsts[lane], lane >= HALF);
            let excluded = if smaller == 0 { excluded.as_set() } else { 0 };
            self.notes[lane] = if larger | smaller == 0 { SOLVED } else { cost << 8 | excluded };
        }
    }

    /// Ranks the options that may have this value. `first` is the index of the first lane.
    #[inline(always)]
    pub fn rank(&mut self, value: u64, first: usize) {
        for lane in 0..LANES {
            let asked = Asked::whether(value).beside(self.smaller.nimbers[lane].or_zero());
            let (notes, index) = (self.notes[lane], (first + lane) as u64);
            let is_refuted = (notes == SOLVED) | asked.is_among(notes & LOW_BYTE);
            self.ranks[lane] = if is_refuted { REFUTED } else { notes & !LOW_BYTE | index };
        }
    }

    /// Leaves these moves out of this pass.
    #[inline(always)]
    pub fn refute(&mut self, Moves(flat, standing): Moves) {
        for lane in 0..LANES {
            let is_hit = self.firsts[lane] & if lane < HALF { flat } else { standing } != 0;
            self.ranks[lane] |= if is_hit { REFUTED } else { 0 };
        }
    }

    /// Leaves an option out of the later passes.
    #[inline(always)]
    pub fn note_solved(&mut self, lane: usize) {
        self.notes[lane] = SOLVED;
    }

    /// An option's unsolved cells, the nimber of the others, and the key if they are one piece.
    #[inline(always)]
    pub fn unsolved(&self, layout: &Layout, lane: usize) -> (u64, u64, Option<u64>) {
        let (larger, smaller) = (self.larger.cells[lane], self.smaller.cells[lane]);
        let Some(sum) = self.smaller.nimbers[lane].get() else {
            return (larger | smaller, 0, None);
        };
        // The part with the first cell is the one that was flooded.
        let is_piece = larger & first_cell(larger | smaller) != 0
            || layout.first_pieces(&[larger]) == [larger];
        (larger, sum, is_piece.then_some(self.larger.keys[lane]))
    }
}
