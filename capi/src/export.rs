//! Writes a game of callbacks as a header that plays with no library. It needs an operating system.

use crate::games::{Callbacks, Custom};
use crate::pointers;
use crate::status::Code::{self, *};
use crate::status::{Result, Status, status_of};
use crate::text::Writer;
use crate::types::{Choice, Convention, GRUNDY_MAX_WORDS, Position};
use alloc::string::{String, ToString};
use core::ffi::c_char;
use core::fmt::Write;
use engine::build::ToyMoves;
use engine::export::{Export, Format};

/// GRUNDY_WHOLE_TABLE, or when the toy moves in a strategy.
pub type Strategy = u32;
/// Every position that play reaches is covered.
pub const GRUNDY_WHOLE_TABLE: Strategy = 0;
/// Only the toy's own perfect play is covered, where it begins.
pub const GRUNDY_TOY_FIRST: Strategy = 1;
/// The same, where the human begins.
pub const GRUNDY_TOY_SECOND: Strategy = 2;
/// The same, where either may.
pub const GRUNDY_TOY_EITHER: Strategy = 3;

/// What grundy_export writes. Start from all zeros: only the first four members are required.
#[repr(C)]
pub struct ExportOptions {
    /// The rules. A position may repeat.
    pub rules: *const Callbacks,
    /// The name of that variable, by which the header calls the rules.
    pub rules_name: *const c_char,
    /// What starts each name in the header.
    pub name: *const c_char,
    /// The file to write.
    pub path: *const c_char,
    /// Where play begins.
    pub start: Position,
    /// The words of a position, up to GRUNDY_MAX_WORDS. 0 stands for 1.
    pub words: usize,
    /// Whether the last mover wins or loses.
    pub convention: Convention,
    /// How much of the game the table covers.
    pub strategy: Strategy,
    /// Whether the toy is to win soonest and hold out longest.
    pub keeps_remoteness: bool,
    /// The most bytes for the table; 0 for no limit.
    pub max_bytes: usize,
}

/// A status, and the words for it.
struct Refusal(Code, String);

impl From<Code> for Refusal {
    fn from(code: Code) -> Self {
        Self(code, "an option is missing, out of range or not UTF-8".into())
    }
}

/// On a desktop: solves a game of your own, checks its optional callbacks against plain play, and
/// writes a header with the table and an opponent. That header needs only your rules and this one's
/// types. Unless `size` is 0, `message` gets the reason for any failure, cut to fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_export(
    options: *const ExportOptions,
    message: *mut c_char,
    size: usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer, and those in the options.
    status_of(|| unsafe {
        let buffer = if size == 0 { &mut [] } else { pointers::bytes_mut(message.cast(), size)? };
        let (mut writer, written) = (Writer::new(buffer), export(options));
        let _ = writer
            .write_str(written.as_ref().map_or_else(|Refusal(_, words)| words.as_str(), |()| ""));
        writer.end();
        written.map_err(|Refusal(code, _)| code)
    })
}

/// The pointers must be as [`pointers`] says.
unsafe fn export(options: *const ExportOptions) -> core::result::Result<(), Refusal> {
    // SAFETY: the caller's promise.
    let (options, text) = unsafe { (pointers::input(options)?, |text| pointers::string(text)) };
    let text =
        |pointer| -> Result<&str> { str::from_utf8(text(pointer)?).or(Err(GRUNDY_NOT_UTF8)) };
    let (mut export, path) =
        (Export::new(text(options.name)?, Format::Arduino), text(options.path)?);
    export.convention = Choice::from_c(options.convention)?;
    export.strategy = match options.strategy {
        GRUNDY_WHOLE_TABLE => None,
        GRUNDY_TOY_FIRST => Some(ToyMoves::First),
        GRUNDY_TOY_SECOND => Some(ToyMoves::Second),
        GRUNDY_TOY_EITHER => Some(ToyMoves::Either),
        _ => return Err(GRUNDY_BAD_ARGUMENT.into()),
    };
    export.keeps_remoteness = options.keeps_remoteness;
    export.max_bytes = if options.max_bytes == 0 { usize::MAX } else { options.max_bytes };
    export.made_by = "grundy_export".into();
    let rules = (text(options.rules_name)?, options.words.max(1));
    // SAFETY: the caller's promise.
    let file = unsafe {
        match rules.1 {
            1 => export.write_for_callbacks(
                Custom::<1>::new(options.rules)?,
                options.start.words(1),
                rules,
            ),
            2..=GRUNDY_MAX_WORDS => {
                let game = Custom::<GRUNDY_MAX_WORDS>::new(options.rules)?;
                export.write_for_callbacks(game, options.start.words(rules.1), rules)
            }
            _ => return Err(GRUNDY_BAD_RULES.into()),
        }
    };
    let file = file.map_err(|error| {
        Refusal(
            if error.is_past_limit() { GRUNDY_PAST_LIMIT } else { GRUNDY_BAD_RULES },
            error.to_string(),
        )
    })?;
    std::fs::write(path, file)
        .map_err(|error| Refusal(GRUNDY_NOT_WRITTEN, alloc::format!("{path}: {error}")))
}
