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
    /// The positions that play reaches, counting those with one canonical form once. In a table of
    /// nimbers or of a quotient these are the parts.
    pub positions: u64,
    /// How many of them are in the table.
    pub kept: u64,
    /// The table's size in flash.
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
            Contents::LostPositions => "lost positions",
            Contents::Outcomes => "outcomes",
            Contents::Nimbers => "nimbers",
            Contents::Quotient => "parts and their quotient",
        };
        let play = if self.convention == Convention::Normal { "normal" } else { "misère" };
        write!(
            f,
            "{positions} positions in {play} play; kept {kept} {contents} in {bytes} bytes; "
        )?;
        let share = if self.is_fully_checked { "all" } else { "a sample of" };
        write!(f, "lend the solver {memory_to_lend} bytes; ")?;
        write!(f, "checked {share} {checked} real positions")
    }
}
