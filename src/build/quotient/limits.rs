//! Where the search for a quotient gives up. Some are infinite, so it must.

use core::fmt;

pub(super) const MOST_ELEMENTS: usize = 2048;
/// A generator's number shares a byte with one more bit.
pub(super) const MOST_GENERATORS: usize = 127;
/// The lost sums must repeat within this many copies of each part.
pub(super) const MOST_COPIES: usize = 64;
/// The quotient can grow only within this many different parts. Each is a level of recursion.
pub(super) const MOST_KINDS: usize = 500;
/// The positions that a proof keeps.
pub(super) const MOST_SUSPECTS: usize = 1 << 17;
pub(super) const MOST_HEAPS: usize = 1 << 15;
pub(crate) const DEFAULT_BYTES: usize = 256 << 20;

/// Why the search for a quotient ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuotientLimit {
    /// It has more than 2,048 elements, or more than 127 generators.
    Order,
    /// The outcomes do not repeat within 64 copies of a part. It is most likely infinite.
    Copies,
    /// It still grows after 500 different parts.
    Parts,
    /// No period shows in 32,768 heaps.
    Heaps,
    /// The work needs more memory than it may take.
    Memory,
    /// The proof failed, or would take more than 131,072 positions.
    Proof,
    /// The caller stopped the work.
    Stopped,
}

impl fmt::Display for QuotientLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order => write!(
                f,
                "it passes the limit of {MOST_ELEMENTS} elements or {MOST_GENERATORS} generators"
            ),
            Self::Copies => write!(
                f,
                "it may be infinite: outcomes do not repeat within {MOST_COPIES} copies of a part"
            ),
            Self::Parts => write!(f, "it still grows after {MOST_KINDS} different parts"),
            Self::Heaps => write!(f, "no period is proved within the limit of {MOST_HEAPS} heaps"),
            Self::Memory => f.write_str("it may be infinite: the work outgrows its memory"),
            Self::Proof => write!(f, "no proof is found within {MOST_SUSPECTS} positions"),
            Self::Stopped => f.write_str("the work was stopped"),
        }
    }
}

/// A heap game's quotient was not found as far as was asked. This says how far it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct QuotientError {
    /// What ended the work.
    pub limit: QuotientLimit,
    /// The last heap that has an element.
    pub last_heap: u64,
    /// The order of the quotient up to that heap.
    pub order: usize,
}

impl fmt::Display for QuotientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, last_heap, order } = self;
        write!(f, "the misère quotient has order {order} up to heap {last_heap}; past it, {limit}")
    }
}

impl core::error::Error for QuotientError {}

/// Asks the caller, every so often, whether the work may go on.
pub(crate) struct Watch<'a> {
    goes_on: &'a mut dyn FnMut() -> bool,
    unreported: usize,
}

impl<'a> Watch<'a> {
    pub fn new(goes_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { goes_on, unreported: 0 }
    }

    /// Counts work that is done, in units of about one table lookup.
    pub(super) fn spend(&mut self, work: usize) -> Result<(), QuotientLimit> {
        const BETWEEN_CALLS: usize = 1 << 16;
        self.unreported += work;
        if self.unreported < BETWEEN_CALLS {
            return Ok(());
        }
        self.unreported = 0;
        if (self.goes_on)() { Ok(()) } else { Err(QuotientLimit::Stopped) }
    }
}
