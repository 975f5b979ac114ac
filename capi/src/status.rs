//! What every call returns.

use Code::*;
use core::ffi::{CStr, c_char};
use engine::Error;
use engine::save::SaveError;

/// The result of a call: GRUNDY_OK or a grundy_code.
pub type Status = i32;
/// Success.
pub const GRUNDY_OK: Status = 0;

/// Every status but GRUNDY_OK. A number never changes its meaning, and later releases may add more:
/// below 10 is no failure, 10 to 39 is bad input, 40 to 59 is out of reach, 60 to 79 is a bad save.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(non_camel_case_types, reason = "these are the names in C")]
pub enum Code {
    /// The budget is spent. Make the same call again to go on.
    GRUNDY_PENDING = 1,
    /// There is no such move: the position is lost, the game is over, or the list has ended.
    GRUNDY_NO_MOVE = 2,
    /// A pointer is NULL or is not aligned for its type. A position, a move, a reply, a save and a
    /// nimber need only 4 bytes of alignment, and a workspace none.
    GRUNDY_BAD_POINTER = 10,
    /// A convention, level, side, part or size is out of range.
    GRUNDY_BAD_ARGUMENT = 11,
    /// The solver was never opened, or was moved or overwritten, or is inside another call.
    GRUNDY_NOT_OPEN = 12,
    /// The octal code, the subtraction set, or the number of heaps or words is not allowed,
    /// or the game is all zeros.
    GRUNDY_BAD_RULES = 13,
    /// The position is not one of this game's, or none is loaded.
    GRUNDY_BAD_POSITION = 14,
    /// The move is not legal in this position.
    GRUNDY_ILLEGAL_MOVE = 15,
    /// The text is not a position. grundy_text_load tells why and where.
    GRUNDY_BAD_TEXT = 16,
    /// The text is not UTF-8.
    GRUNDY_NOT_UTF8 = 17,
    /// The buffer is too short for what is to be written to it.
    GRUNDY_BUFFER_TOO_SHORT = 18,
    /// The callbacks lead from a position back to itself.
    GRUNDY_CYCLE = 19,
    /// The position has no nimber, as happens only in a `digraph`.
    GRUNDY_INFINITE_VALUE = 20,
    /// The table is damaged, newer than this library, or for other rules.
    GRUNDY_WRONG_TABLE = 21,
    /// The file could not be written.
    GRUNDY_NOT_WRITTEN = 22,
    /// The workspace is too small, or malloc has failed in a text call.
    GRUNDY_OUT_OF_MEMORY = 40,
    /// A line of play is longer than the stack in the workspace holds.
    GRUNDY_STACK_FULL = 41,
    /// A nimber is past 32,767 in a search, or 65,535 in a sweep.
    GRUNDY_NIMBER_TOO_LARGE = 42,
    /// Play reaches more heaps than a position holds.
    GRUNDY_TOO_MANY_PARTS = 43,
    /// grundy_value gave up after GRUNDY_VALUE_STEPS steps.
    GRUNDY_TOO_MUCH_WORK = 44,
    /// The text or the game to export is past a limit. The call's message tells which.
    GRUNDY_PAST_LIMIT = 45,
    /// No formula or table of a lookup game covers the position in this convention.
    GRUNDY_NOT_COVERED = 46,
    /// Nothing was saved here: the bytes are erased.
    GRUNDY_SAVE_EMPTY = 60,
    /// The save is cut short, or its CRC or its contents are wrong.
    GRUNDY_SAVE_DAMAGED = 61,
    /// The save is whole, but in a later format.
    GRUNDY_SAVE_NEWER = 62,
    /// The save is whole, but of another game.
    GRUNDY_SAVE_OTHER_GAME = 63,
    /// A fault in this library.
    GRUNDY_INTERNAL_ERROR = 99,
}

const NAMES: &[(Code, &CStr)] = &[
    (GRUNDY_PENDING, c"still thinking"),
    (GRUNDY_NO_MOVE, c"no such move"),
    (GRUNDY_BAD_POINTER, c"null or misaligned pointer"),
    (GRUNDY_BAD_ARGUMENT, c"argument out of range"),
    (GRUNDY_NOT_OPEN, c"solver not open"),
    (GRUNDY_BAD_RULES, c"invalid rules"),
    (GRUNDY_BAD_POSITION, c"invalid position"),
    (GRUNDY_ILLEGAL_MOVE, c"illegal move"),
    (GRUNDY_BAD_TEXT, c"text is not a position"),
    (GRUNDY_NOT_UTF8, c"text is not UTF-8"),
    (GRUNDY_BUFFER_TOO_SHORT, c"buffer too short"),
    (GRUNDY_CYCLE, c"rules have a cycle"),
    (GRUNDY_INFINITE_VALUE, c"no finite value"),
    (GRUNDY_WRONG_TABLE, c"table is damaged or for other rules"),
    (GRUNDY_NOT_WRITTEN, c"file not written"),
    (GRUNDY_OUT_OF_MEMORY, c"workspace too small"),
    (GRUNDY_STACK_FULL, c"workspace too small for the line of play"),
    (GRUNDY_NIMBER_TOO_LARGE, c"nimber too large"),
    (GRUNDY_TOO_MANY_PARTS, c"too many heaps or parts"),
    (GRUNDY_TOO_MUCH_WORK, c"too much work for one call"),
    (GRUNDY_PAST_LIMIT, c"past a limit"),
    (GRUNDY_NOT_COVERED, c"no formula or table covers it"),
    (GRUNDY_SAVE_EMPTY, c"nothing is saved"),
    (GRUNDY_SAVE_DAMAGED, c"save is damaged"),
    (GRUNDY_SAVE_NEWER, c"save is in a newer format"),
    (GRUNDY_SAVE_OTHER_GAME, c"save is of another game"),
    (GRUNDY_INTERNAL_ERROR, c"internal error"),
];

/// A few words for any status, such as "illegal move". Never NULL, and valid for good.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_status_name(status: Status) -> *const c_char {
    let unlisted = if status == GRUNDY_OK { c"ok" } else { c"unknown status" };
    NAMES
        .iter()
        .find(|named| named.0 as Status == status)
        .map_or(unlisted, |named| named.1)
        .as_ptr()
}

/// No code is 0, so with no value this is laid out as a [`Status`] and costs nothing to return.
pub(crate) type Result<T = ()> = core::result::Result<T, Code>;

/// Lets the body of a C function use `?`.
#[inline(always)]
pub(crate) fn status_of(body: impl FnOnce() -> Result) -> Status {
    body().map_or_else(|code| code as Status, |()| GRUNDY_OK)
}

impl From<Error> for Code {
    fn from(error: Error) -> Self {
        match error {
            Error::StackFull => GRUNDY_STACK_FULL,
            Error::OutOfMemory | Error::HeapTooLarge => GRUNDY_OUT_OF_MEMORY,
            Error::WrongTable => GRUNDY_WRONG_TABLE,
            Error::Cycle => GRUNDY_CYCLE,
            Error::InfiniteValue | Error::Drawn => GRUNDY_INFINITE_VALUE,
            Error::NimberTooLarge | Error::NimberOverflow => GRUNDY_NIMBER_TOO_LARGE,
            Error::TooManyParts | Error::TooLargeToSearch => GRUNDY_TOO_MANY_PARTS,
            Error::InvalidPosition => GRUNDY_BAD_POSITION,
            Error::IllegalMove => GRUNDY_ILLEGAL_MOVE,
            Error::GameOver => GRUNDY_NO_MOVE,
            Error::NotCovered => GRUNDY_NOT_COVERED,
            _ => GRUNDY_INTERNAL_ERROR,
        }
    }
}

/// For reading a save.
impl From<SaveError> for Code {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Empty => GRUNDY_SAVE_EMPTY,
            SaveError::NewerVersion => GRUNDY_SAVE_NEWER,
            SaveError::OtherGame => GRUNDY_SAVE_OTHER_GAME,
            _ => GRUNDY_SAVE_DAMAGED,
        }
    }
}
