//! Why there is no answer, as a message and an exit status.

use crate::letters::{visible, width};
use grundy::Error;
use grundy::notation::ParseError;
use std::io::{self, Write};
use std::process::ExitCode;

/// Letters shown on each side of a fault.
const CONTEXT: usize = 40;

#[derive(Debug)]
pub enum Failure {
    Refused(Refusal),
    /// The refusals of a batch have been reported one by one. This is the gravest cause.
    InBatch(Cause),
    Io(io::Error),
}

/// Why a question is refused. The later one is the graver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    OutOfReach,
    BadInput,
}

#[derive(Debug)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
    /// The text around the fault, and a line that points at it.
    excerpt: Option<String>,
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::Refused(Refusal { cause: Cause::BadInput, message: message.into(), excerpt: None })
    }

    pub fn two_formats() -> Self {
        Self::bad_input("--json asks for another format than --format does")
    }

    pub fn out_of_reach(message: impl Into<String>) -> Self {
        Self::Refused(Refusal { cause: Cause::OutOfReach, message: message.into(), excerpt: None })
    }

    pub fn in_text(text: &str, error: ParseError) -> Self {
        let (before, after) = text.split_at_checked(error.offset()).unwrap_or((text, ""));
        let column = before.chars().count();
        let shown =
            text.chars().skip(column.saturating_sub(CONTEXT)).take(column.min(CONTEXT) + CONTEXT);
        let shown: String = shown.map(visible).collect();
        let (opening, closing) = (
            if column > CONTEXT { "…" } else { "" },
            after.chars().nth(CONTEXT).map_or("", |_| "…"),
        );
        let indent: usize =
            opening.chars().chain(shown.chars().take(column.min(CONTEXT))).map(width).sum();
        let is_undecoded = text.contains(['\0', char::REPLACEMENT_CHARACTER]);
        let advice = if is_undecoded { "; the text is not UTF-8, so save it as that" } else { "" };
        Self::Refused(Refusal {
            cause: if error.is_past_limit() { Cause::OutOfReach } else { Cause::BadInput },
            message: format!("column {}: {error}{advice}", column + 1),
            excerpt: Some(format!("  {opening}{shown}{closing}\n  {:indent$}^", "")),
        })
    }

    /// Adds what else was tried to a question that is out of reach.
    pub fn with_note(self, note: impl std::fmt::Display) -> Self {
        self.with_note_on(Cause::OutOfReach, note)
    }

    /// Adds a note to a refusal for this cause.
    pub fn with_note_on(mut self, cause: Cause, note: impl std::fmt::Display) -> Self {
        if let Self::Refused(refusal) = &mut self
            && refusal.cause == cause
        {
            refusal.message += &format!(" ({note})");
        }
        self
    }

    /// Whether a higher limit of memory might give the answer.
    pub fn is_short_of_memory(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.message.contains("memory"))
    }

    pub fn status(&self) -> ExitCode {
        match self {
            Self::Refused(Refusal { cause, .. }) | Self::InBatch(cause) => match cause {
                Cause::BadInput => ExitCode::from(2),
                Cause::OutOfReach => ExitCode::from(3),
            },
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Io(_) => ExitCode::FAILURE,
        }
    }

    pub fn report(&self, line: Option<u64>) {
        let message = match self {
            Self::Refused(Refusal { message, excerpt: Some(excerpt), .. }) => {
                format!("{message}\n{excerpt}")
            }
            Self::Refused(refusal) => refusal.message.clone(),
            Self::Io(error) if error.kind() != io::ErrorKind::BrokenPipe => error.to_string(),
            _ => return,
        };
        let place = line.map_or(String::new(), |line| format!("line {line}: "));
        // With standard error closed too, the exit status is all that is left to tell.
        let _ = io::stderr().write_all(format!("error: {place}{message}\n").as_bytes());
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let limit = match error {
            Error::OutOfMemory => "; the limit is --memory (default 2G), or what the system grants",
            Error::StackFull => {
                "; the limit is a quarter of --memory, and some thousands of moves, \
                 or about a million in a misère sum"
            }
            Error::TooManyParts => {
                "; the limit of a misère search, and of remoteness, is about 30 different small heaps or pieces"
            }
            _ => "",
        };
        Self::out_of_reach(format!("out of reach: {error}{limit}"))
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
