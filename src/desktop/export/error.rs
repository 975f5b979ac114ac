//! Why no file was written.

use super::Export;
use crate::build::BuildError;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

/// Why no file was written. `Display` gives the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportError {
    message: String,
    is_past_limit: bool,
}

impl ExportError {
    pub(super) fn refused(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_past_limit: false }
    }

    pub(super) fn past_limit(message: String) -> Self {
        Self { message, is_past_limit: true }
    }

    pub(super) fn too_large(bytes: usize, export: &Export) -> Self {
        let advice = if export.strategy.is_none() { "; a strategy may take less" } else { "" };
        Self::past_limit(format!(
            "the data needs {bytes} bytes, and at most {} are allowed{advice}",
            export.max_bytes
        ))
    }

    /// The builder's own advice on a limit names calls that are not made here.
    pub(super) fn of_build(error: BuildError) -> Self {
        match error.limit() {
            Some(limit) => Self::past_limit(format!(
                "the game is too large to solve: it needs more than {limit}"
            )),
            None => Self::refused(error.to_string()),
        }
    }

    /// Whether the game is too large, rather than wrong or of a kind that cannot be exported.
    pub const fn is_past_limit(&self) -> bool {
        self.is_past_limit
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for ExportError {}
