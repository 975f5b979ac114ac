//! Why a text is not a position.

use crate::Invalid;
use core::fmt;

/// Why a text is not a position, and where. `Display` gives the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    pub(super) offset: usize,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Cause {
    Expected(&'static str),
    Other(&'static str),
    Invalid(Invalid),
    UnknownGame { nearest: &'static str },
    Limit { most: u32, of: &'static str },
    OutOfMemory,
}

impl Cause {
    pub fn at(self, offset: usize) -> ParseError {
        ParseError { offset, cause: self }
    }
}

impl ParseError {
    /// The byte of the text at which the fault starts; the text's length if it ends too soon.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the text is past a limit of size or of the lent memory, rather than wrong.
    pub const fn is_past_limit(&self) -> bool {
        matches!(self.cause, Cause::Limit { .. } | Cause::OutOfMemory | Cause::Invalid(Invalid::CodeTooLong))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Expected(what) => write!(f, "expected {what}"),
            Cause::Other(message) => f.write_str(message),
            Cause::Invalid(invalid) => invalid.fmt(f),
            Cause::UnknownGame { nearest } => write!(f, "unknown game; did you mean `{nearest}`?"),
            Cause::Limit { most, of } => write!(f, "past the limit of {most} {of}"),
            Cause::OutOfMemory => f.write_str("the given memory is too small to hold the position"),
        }
    }
}

impl core::error::Error for ParseError {}
