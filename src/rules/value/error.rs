//! Why there is no answer.

use core::fmt;

/// Why a question got no answer. The solver that returned it is ready for the next question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A line of play is longer than the solver's stack holds.
    StackFull,
    /// A sweep's table does not fit the lent memory, or the cache is far too small for a search.
    OutOfMemory,
    /// The rules lead from a position back to itself.
    Cycle,
    /// A nimber is past what its cell holds: 32,767 in a search, 65,535 in a sweep.
    NimberTooLarge,
    /// Play reaches more heaps or parts than a position holds.
    TooManyParts,
    /// The position is not one of this game's.
    InvalidPosition,
    /// The move is not legal in this position.
    IllegalMove,
    /// A position or move did not come back from [`Pack`](crate::Pack) as it went in.
    LossyPacking,
    /// `step` was called with no question open.
    Idle,
    /// The caller stopped the work.
    Stopped,
    /// No start that the chosen side wins was found among the positions that were tried.
    NoFairStart,
    /// No formula or table covers the position in this convention, and there is no search.
    NotCovered,
    /// The game's [`Table`](crate::tables::Table) or quotient was built for other rules.
    WrongTable,
    /// The opponent was asked for a move, and there is none.
    GameOver,
    /// [`Tame`](crate::misere::Tame) holds a built-in game that is not known to be tame.
    NotTame,
    /// A formula gives a nimber above `u64::MAX`.
    NimberOverflow,
    /// A heap with no period is past the longest sweep, in any memory.
    HeapTooLarge,
    /// In the notation, the game has a formula at this size, but no position that can be searched.
    TooLargeToSearch,
    /// The position has no [`Outcome`](crate::Outcome): best play never ends.
    Drawn,
    /// The position has no nimber, as happens only where play need not end.
    InfiniteValue,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StackFull => "a line of play is longer than the stack in the given memory holds",
            Self::OutOfMemory => "the position needs more memory than was given",
            Self::Cycle => "the rules lead from a position back to itself",
            Self::NimberTooLarge => {
                "a nimber is past the limit (32767 in a search, 65535 in a sweep)"
            }
            Self::TooManyParts => "play reaches more heaps or parts than a position holds",
            Self::InvalidPosition => "the position is not one of this game's",
            Self::IllegalMove => "the move is not legal in this position",
            Self::LossyPacking => "a position or move does not unpack to what was packed",
            Self::Idle => "no question is open",
            Self::Stopped => "the work was stopped",
            Self::NoFairStart => "no start that the chosen side wins was found",
            Self::NotCovered => "no formula or table covers the position in this convention",
            Self::WrongTable => "the table or the quotient was built for other rules",
            Self::GameOver => "the game is over",
            Self::NotTame => "the game is not known to be tame, so `Tame` cannot hold it",
            Self::Drawn => "neither player can force a win",
            Self::InfiniteValue => "play need not end, and the position has no finite value",
            Self::NimberOverflow => "the nimber is past the limit of 18446744073709551615",
            Self::HeapTooLarge => "with no period, a heap is past the limit of 2147483646",
            Self::TooLargeToSearch => {
                "misère play and the spectrum need a search, whose limit is a board of 64 coins \
                 (row 0 and column 0 included) or a graph of 64 edges"
            }
        })
    }
}

impl core::error::Error for Error {}

/// Why a checked constructor refused its rules or its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
#[non_exhaustive]
pub enum Invalid {
    /// A board has no rows or no columns.
    EmptyBoard,
    /// A Chomp row is longer than the one before it.
    RisingRows,
    /// A Chomp board's rows and columns are more than 64 together.
    ChompTooLarge,
    /// A Cram board has more than 64 cells.
    CramTooLarge,
    /// A cell lies outside its board.
    OffBoard,
    /// A vertex is numbered above 63.
    VertexTooLarge,
    /// An edge joins a vertex to itself.
    Loop,
    /// A subtraction set is empty.
    EmptySet,
    /// A subtraction set holds 0.
    ZeroInSet,
    /// An octal code does not start with `0.`, `4.` or `.`.
    OctalPrefix,
    /// An octal code has no digits.
    EmptyCode,
    /// An octal code has a digit that is not 0 to 7.
    OctalDigit,
    /// An octal or hexadecimal code has more than 255 digits after its point.
    CodeTooLong,
    /// There are more heaps than the position holds.
    TooManyHeaps,
    /// A graph has a vertex that the chosen integer has no bit for.
    SetTooNarrow,
    /// An octal code starts with `4.`, so it cannot be played on pins that stay in place.
    NotInPlace,
    /// A board or a strip has more than 64 cells.
    TooManyCells,
    /// A strip of Treblecross has no room for three in a row.
    StripTooShort,
    /// A Hackenbush graph has more than 64 edges.
    TooManyEdges,
    /// A family of graphs has no member with these numbers.
    NoSuchGraph,
    /// A hexadecimal or repeating code is not well formed.
    BreakingCode,
    /// A set holds 0, or is not in rising order.
    SetNotRising,
}

impl Invalid {
    /// The message that `Display` prints, for `const` code to panic with.
    pub const fn message(self) -> &'static str {
        match self {
            Self::EmptyBoard => "a board needs at least one row and one column",
            Self::RisingRows => "a Chomp row cannot be longer than the row before it",
            Self::ChompTooLarge => "a Chomp board's rows + columns can be at most 64",
            Self::CramTooLarge => "a Cram board can have at most 64 cells",
            Self::OffBoard => "the cell is outside the board",
            Self::VertexTooLarge => "vertices are numbered 0 to 63",
            Self::Loop => "an edge must join two different vertices",
            Self::EmptySet => "a subtraction set cannot be empty",
            Self::ZeroInSet => "a subtraction set cannot hold 0: the game would never end",
            Self::OctalPrefix => "an octal code starts with `0.` or `4.`, as in 0.137",
            Self::EmptyCode => "the octal code is empty: expected digits, as in 0.137",
            Self::OctalDigit => "an octal code has only the digits 0 to 7",
            Self::CodeTooLong => "a code can have at most 255 digits after its point",
            Self::BreakingCode => "expected a code such as 0.3F, 0.1(03) or 4.(3)",
            Self::SetNotRising => "the set must rise from 1 or more, with no repeats",
            Self::TooManyHeaps => "there are more heaps than the position holds",
            Self::SetTooNarrow => "the graph has a vertex that the set's integer has no bit for",
            Self::TooManyCells => "the board can have at most 64 cells",
            Self::StripTooShort => "a strip needs at least 3 cells, or no three in a row fit",
            Self::TooManyEdges => "a Hackenbush graph can have at most 64 edges",
            Self::NoSuchGraph => {
                "no such graph: it needs a vertex, a ring needs 3, \
                 and a step must be at least 1 and shorter than its ring"
            }
            Self::NotInPlace => {
                "a code that starts with `4.` parts a row with no gap, \
                 so its pins cannot stay in place"
            }
        }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for Invalid {}
