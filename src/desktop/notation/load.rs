//! The public calls that take text.

use super::error::{Cause, ParseError};
use super::files::Files;
use super::parse::Parser;
use crate::desktop::any::{self, Position, Ruleset, Solver};
use crate::memory::carve;

/// The memory to lend a [`Solver`] for this position's nimber, outcome and moves in normal play;
/// `usize::MAX` if no memory is enough.
///
/// For a game that is searched, such as Cram, and for heaps past 2^24, it is advice: only the work
/// tells how much a search or a period takes. More memory is often faster.
///
/// # Errors
/// If the text is not a position. Only [`Solver::load`] finds out that a game is partizan.
pub fn bytes_needed(text: &str) -> Result<usize, ParseError> {
    Ok(any::bytes_needed(Parser::new(text, &mut [])?.position()?))
}

impl Solver<'_> {
    /// Reads a position in place of the last, and closes any open question. The text is not kept.
    /// This is not sliced: it takes time in proportion to the position's size.
    ///
    /// # Errors
    /// If the text is not a position, or is past a limit. The solver then has no position.
    pub fn load(&mut self, text: &str) -> Result<(), ParseError> {
        self.store(|words| Parser::new(text, words)?.position(), Cause::OutOfMemory.at(0))
    }

    /// [`load`](Self::load), for a text that may name graphs as `@FILE`. Only for this crate's
    /// command.
    #[doc(hidden)]
    pub fn load_with_files(&mut self, text: &str, files: &dyn Files) -> Result<(), ParseError> {
        let read = |words: &mut [u64]| Parser::new(text, words)?.with_files(files).position();
        self.store(read, Cause::OutOfMemory.at(0))
    }
}

impl<'a> Ruleset<'a> {
    /// Reads a game. `memory` holds its code or set: 64 bytes and 8 for each byte of the text are
    /// enough, and 8 more for each number that a range stands for. A `dag` needs 4 more for each
    /// number up to its highest vertex.
    ///
    /// # Errors
    /// If the text is not a game alone, or `memory` is too short.
    pub fn parse(text: &str, memory: &'a mut [u8]) -> Result<Self, ParseError> {
        let count = memory.len().saturating_sub(8) / 8;
        let words = carve(&mut { memory }, count).unwrap_or_default();
        let extent = Parser::new(text, words)?.ruleset()?;
        let part = Position::new(words, extent.parts).part(0).filter(|_| extent.words <= count);
        part.map(|part| part.ruleset).ok_or(Cause::OutOfMemory.at(0))
    }
}
