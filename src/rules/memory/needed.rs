//! How much memory a question takes.

use super::pack::{Pack, size};
use crate::rules::sweep::Need;
use crate::rules::value::Convention;

/// The bytes to lend a solver; see [`Game::memory_to_lend`](crate::Game::memory_to_lend).
///
/// Both are `u64::MAX` if they are too many to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub struct MemoryNeeded {
    /// Enough for an answer. For a search, or where a period must be found, it is advice.
    pub least: u64,
    /// More than this would not make it faster.
    pub ample: u64,
}

impl MemoryNeeded {
    /// For what a formula or a const table answers.
    pub const NONE: Self = Self::new(0, 0);

    pub(crate) const UNCOUNTABLE: Self = Self::new(u64::MAX, u64::MAX);

    /// `ample` is raised to `least` if it is lower.
    pub const fn new(least: u64, ample: u64) -> Self {
        Self { least, ample: if ample < least { least } else { ample } }
    }

    /// For a game that knows every nimber, and cannot tell what a misère search will take.
    pub(crate) fn by_nimber_formula(need: Need) -> Option<Self> {
        (need != Need::Outcome(Convention::Misere)).then_some(Self::NONE)
    }

    /// Enough for either.
    pub(crate) fn max(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), ample: self.ample.max(other.ample) }
    }

    /// A stack, and a cache that holds most of what a search of so many cells or vertices meets.
    pub(crate) fn for_board(cells: u32) -> Self {
        let cells = u64::from(cells);
        let least = 16 * cells * cells + (16 << (cells / 2).min(23)) + 256;
        Self::new(least, 32 * least)
    }
}

/// What a search's cache takes for each position.
pub(crate) const fn entry_bytes<Position: Pack>() -> usize {
    size::<Position>() + 2
}

/// What its stack takes for each move in a line of play, in a game that does not prune.
pub(crate) const fn frame_bytes<Position: Pack, Move: Pack>() -> usize {
    size::<(Position, Move)>() + 9
}
