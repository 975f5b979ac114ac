//! What was built.

use crate::answers::tables::Contents;
use crate::rules::Convention;
use core::fmt;

/// What a table holds and costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The convention that it is for.
    pub convention: Convention,
    /// What it holds for each position.
    pub contents: Contents,
    /// Whether it holds only what the toy's own perfect play needs.
    pub is_strategy: bool,
    /// Whether a position of the game can repeat.
    pub has_cycles: bool,
    /// The positions that play reaches, counting those with one canonical form once. In a table of
    /// nimbers or of a quotient these are the parts.
    pub positions: u64,
    /// How many of them are in the table.
    pub kept: u64,
    /// The table's size. `include_table!` keeps 36 bytes fewer in flash.
    pub bytes: usize,
    /// The bytes to lend the solver. With 0, [`Lookup`](crate::Lookup) plays perfectly.
    pub memory_to_lend: usize,
    /// The real positions, as they lie in play, whose values were checked against their options'.
    pub checked: u64,
    /// Whether those are all that play reaches, which proves the table there. If not, they are a
    /// sample.
    pub is_fully_checked: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, kept, bytes, memory_to_lend, checked, .. } = self;
        let contents = match self.contents {
            Contents::LostPositions if self.is_strategy => "positions of a strategy",
            Contents::Remoteness if self.is_strategy => {
                "positions of a strategy with their remoteness"
            }
            Contents::Remoteness => "positions with their remoteness",
            Contents::LostPositions => "lost positions",
            Contents::Outcomes => "outcomes",
            Contents::Nimbers => "nimbers",
            Contents::Quotient => "parts and their quotient",
        };
        let play = if self.convention == Convention::Normal { "normal" } else { "misère" };
        let cycles = if self.has_cycles { ", with cycles" } else { "" };
        write!(
            f,
            "{positions} positions in {play} play{cycles}; kept {kept} {contents} in {bytes} bytes; "
        )?;
        let share = if self.is_fully_checked { "all" } else { "a sample of" };
        write!(f, "lend the solver {memory_to_lend} bytes; ")?;
        write!(f, "checked {share} {checked} real positions")
    }
}
