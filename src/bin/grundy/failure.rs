//! Why there is no answer, as a message and an exit status.

use crate::lines::is_invisible;
use grundy::Error;
use grundy::notation::ParseError;
use std::io::{self, Write};
use std::process::ExitCode;

/// Letters shown on each side of a fault.
const CONTEXT: usize = 40;

#[derive(Debug)]
pub enum Failure {
    Refused(Refusal),
    /// The refusals of a batch have been reported one by one.
    InBatch {
        is_bad_input: bool,
    },
    Io(io::Error),
}

#[derive(Debug)]
pub struct Refusal {
    pub is_bad_input: bool,
    pub message: String,
    /// The text around the fault, and a line that points at it.
    excerpt: Option<String>,
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::Refused(Refusal { is_bad_input: true, message: message.into(), excerpt: None })
    }

    pub fn out_of_reach(message: impl Into<String>) -> Self {
        Self::Refused(Refusal { is_bad_input: false, message: message.into(), excerpt: None })
    }

    pub fn in_text(text: &str, error: ParseError) -> Self {
        let (before, after) = text.split_at_checked(error.offset()).unwrap_or((text, ""));
        let column = before.chars().count();
        let shown = text.chars().skip(column.saturating_sub(CONTEXT)).take(column.min(CONTEXT) + CONTEXT);
        let shown: String = shown.map(visible).collect();
        let (opening, closing) =
            (if column > CONTEXT { "…" } else { "" }, after.chars().nth(CONTEXT).map_or("", |_| "…"));
        let indent: usize = opening.chars().chain(shown.chars().take(column.min(CONTEXT))).map(width).sum();
        Self::Refused(Refusal {
            is_bad_input: !error.is_past_limit(),
            message: format!("column {}: {error}", column + 1),
            excerpt: Some(format!("  {opening}{shown}{closing}\n  {:indent$}^", "")),
        })
    }

    pub fn status(&self) -> ExitCode {
        match self {
            Self::Refused(Refusal { is_bad_input, .. }) | Self::InBatch { is_bad_input } => {
                ExitCode::from(if *is_bad_input { 2 } else { 3 })
            }
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Io(_) => ExitCode::FAILURE,
        }
    }

    pub fn report(&self, line: Option<u64>) {
        let message = match self {
            Self::Refused(Refusal { message, excerpt: Some(excerpt), .. }) => format!("{message}\n{excerpt}"),
            Self::Refused(refusal) => refusal.message.clone(),
            Self::Io(error) if error.kind() != io::ErrorKind::BrokenPipe => error.to_string(),
            _ => return,
        };
        let place = line.map_or(String::new(), |line| format!("line {line}: "));
        // With standard error closed too, the exit status is all that is left to tell.
        let _ = io::stderr().write_all(format!("error: {place}{message}\n").as_bytes());
    }
}

/// What to show for a character, so that one that takes no room can still be pointed at.
fn visible(letter: char) -> char {
    match letter {
        _ if letter.is_control() || letter.is_whitespace() => ' ',
        _ if is_invisible(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// The columns that a terminal gives a character. Of the wide ones, only full-width forms and
/// their comma can come before a fault.
fn width(letter: char) -> usize {
    if matches!(letter, '！'..='～' | '、' | '﹣') { 2 } else { 1 }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::out_of_reach(match error {
            Error::OutOfMemory => format!("out of reach: {error}; raise the limit with --memory (default 2G)"),
            Error::StackFull => {
                let limit = "some thousands of moves, or about a million in a misère sum";
                format!("out of reach: {error}; the limit is a quarter of --memory, and {limit}")
            }
            Error::TooManyParts => {
                format!("out of reach: {error}; a misère search's limit is about 30 different small heaps or pieces")
            }
            _ => format!("out of reach: {error}"),
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Io(error.into())
    }
}
