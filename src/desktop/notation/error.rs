//! Why a text is not a position.

use super::catalogue;
use crate::Invalid;
use core::fmt;

/// An error outlives its text, so it keeps a copy of what its message repeats.
pub(crate) const ECHOED_BYTES: usize = 31;

/// Why a text is not a position, and where. `Display` gives the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    pub(crate) offset: usize,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Cause {
    Expected {
        what: &'static str,
        found: Option<char>,
    },
    Other(&'static str),
    /// A message in which `{0}` and `{1}` stand for two of the numbers that were typed.
    WithNumbers(&'static str, [u64; 2]),
    /// The last `groups` groups of three digits of `whole` may be numbers of their own.
    OneOrSeveral {
        whole: u64,
        groups: u8,
    },
    MarkAmongDigits(char),
    /// Numbers with no game before them, in ASCII, and then zeros.
    NoGame([u8; ECHOED_BYTES]),
    Invalid(Invalid),
    UnknownGame {
        nearest: Option<&'static str>,
    },
    Limit {
        most: u32,
        of: &'static str,
    },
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
        matches!(
            self.cause,
            Cause::Limit { .. } | Cause::OutOfMemory | Cause::Invalid(Invalid::CodeTooLong)
        )
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            // Such a character may look just like the right one, or like nothing.
            Cause::Expected { what, found: Some(found) } if !found.is_ascii_graphic() => {
                write!(f, "expected {what}, but found {}", Named(found))
            }
            Cause::Expected { what, .. } => write!(f, "expected {what}"),
            Cause::WithNumbers(message, numbers) => write_with_numbers(f, message, numbers),
            Cause::OneOrSeveral { whole, groups } => {
                write!(f, "ambiguous: write `{whole}` for one number, or `")?;
                write_groups(f, whole, groups)?;
                f.write_str("` for several")
            }
            Cause::MarkAmongDigits(mark) => {
                write!(
                    f,
                    "ambiguous: {} is between two digits; delete it, or put a space there",
                    Named(mark)
                )
            }
            Cause::NoGame(numbers) => {
                let numbers = str::from_utf8(&numbers).unwrap_or_default().trim_end_matches('\0');
                write!(f, "expected a game before the numbers; did you mean `nim {numbers}`?")
            }
            Cause::Other(message) => f.write_str(message),
            Cause::Invalid(invalid) => invalid.fmt(f),
            Cause::UnknownGame { nearest: Some(nearest) } => {
                write!(f, "unknown game; did you mean `{nearest}`?")
            }
            Cause::UnknownGame { nearest: None } => {
                f.write_str("unknown game; the games are")?;
                catalogue::named_games().enumerate().try_for_each(|(place, game)| {
                    write!(f, "{} {}", if place == 0 { "" } else { "," }, game.name())
                })
            }
            Cause::Limit { most, of } => write!(f, "past the limit of {most} {of}"),
            Cause::OutOfMemory => f.write_str("the given memory is too small to hold the position"),
        }
    }
}

impl core::error::Error for ParseError {}

fn write_with_numbers(
    f: &mut fmt::Formatter<'_>,
    mut message: &str,
    numbers: [u64; 2],
) -> fmt::Result {
    while let Some((words, rest)) = message.split_once('{') {
        write!(f, "{words}{}", numbers[usize::from(rest.starts_with('1'))])?;
        message = rest.get("0}".len()..).unwrap_or_default();
    }
    f.write_str(message)
}

fn write_groups(f: &mut fmt::Formatter<'_>, whole: u64, groups: u8) -> fmt::Result {
    if groups == 0 {
        return write!(f, "{whole}");
    }
    write_groups(f, whole / 1000, groups - 1)?;
    write!(f, ", {}", whole % 1000)
}

/// A character in a message. One outside ASCII goes by its code, as it may not show.
struct Named(char);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_ascii_graphic() {
            write!(f, "`{}`", self.0)
        } else {
            write!(f, "U+{:04X}", u32::from(self.0))
        }
    }
}
