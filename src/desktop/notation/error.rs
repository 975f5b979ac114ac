//! Why a text is not a position.

use crate::rules::Invalid;
use alloc::string::{String, ToString};
use core::fmt;

/// Why a text is not a position, and where. `Display` gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ParseError {
    offset: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Expected { what: &'static str, found: Option<char> },
    Other(&'static str),
    Written(String),
    Invalid(Invalid),
    Limit { most: u32, of: &'static str },
    OutOfMemory,
}

impl Cause {
    /// A message in which `{0}` and `{1}` stand for two of the numbers that were typed.
    pub fn with_numbers(message: &str, [first, second]: [u64; 2]) -> Self {
        Self::Written(
            message.replace("{0}", &first.to_string()).replace("{1}", &second.to_string()),
        )
    }

    pub fn at(self, offset: usize) -> ParseError {
        ParseError { offset, cause: self }
    }
}

impl ParseError {
    /// The same fault, in a text that has so many bytes before it.
    pub(super) fn after(self, bytes: usize) -> Self {
        Self { offset: bytes + self.offset, ..self }
    }

    /// The byte of the text at which the fault starts; the text's length if it ends too soon.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the text is past a limit of size or of memory, rather than wrong.
    pub const fn is_past_limit(&self) -> bool {
        matches!(
            self.cause,
            Cause::Limit { .. } | Cause::OutOfMemory | Cause::Invalid(Invalid::CodeTooLong)
        )
    }

    /// Whether that limit is the system's memory.
    pub const fn is_out_of_memory(&self) -> bool {
        matches!(self.cause, Cause::OutOfMemory)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            // Such a character may look just like the right one, or like nothing.
            Cause::Expected { what, found: Some(found) } if !found.is_ascii_graphic() => {
                write!(f, "expected {what}, but found {}", Named(*found))
            }
            Cause::Expected { what, .. } => write!(f, "expected {what}"),
            Cause::Other(message) => f.write_str(message),
            Cause::Written(message) => f.write_str(message),
            Cause::Invalid(invalid) => invalid.fmt(f),
            Cause::Limit { most, of } => write!(f, "past the limit of {most} {of}"),
            Cause::OutOfMemory => f.write_str("the system has too little memory for the position"),
        }
    }
}

impl core::error::Error for ParseError {}

/// A character in a message. One outside ASCII goes by its code, as it may not show.
pub(super) struct Named(pub char);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_ascii_graphic() {
            write!(f, "`{}`", self.0)
        } else {
            write!(f, "U+{:04X}", u32::from(self.0))
        }
    }
}
