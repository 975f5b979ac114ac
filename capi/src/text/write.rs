//! Text for C to read.

use super::handle::{TextSolver, with_session};
use super::session::Session;
use crate::pointers::{self, Output};
use crate::status::Code::*;
use crate::status::{Result, Status, status_of};
use core::ffi::c_char;
use core::fmt::{self, Write};

/// What grundy_text_write writes: GRUNDY_TEXT_POSITION to GRUNDY_TEXT_FAULT.
pub type Part = u32;
/// The loaded position, in its usual spelling.
pub const GRUNDY_TEXT_POSITION: Part = 0;
/// The chosen move in words, such as "take 2 from heap 2". The wording may change between releases.
pub const GRUNDY_TEXT_MOVE: Part = 1;
/// The position after the chosen move. Load it to play the move.
pub const GRUNDY_TEXT_AFTER: Part = 2;
/// Why the last grundy_text_load was refused; empty if it was not.
pub const GRUNDY_TEXT_FAULT: Part = 3;

/// Keeps the whole characters that fit before a NUL, and counts all.
pub(crate) struct Writer<'a> {
    buffer: &'a mut [u8],
    kept: usize,
    length: usize,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, kept: 0, length: 0 }
    }

    /// Writes the NUL.
    pub fn end(&mut self) {
        if let Some(end) = self.buffer.get_mut(self.kept) {
            *end = 0;
        }
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.kept == self.length {
            let room = self.buffer.len().saturating_sub(self.kept + 1);
            let count =
                (0..=room.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            self.buffer[self.kept..][..count].copy_from_slice(&text.as_bytes()[..count]);
            self.kept += count;
        }
        self.length = self.length.saturating_add(text.len());
        Ok(())
    }
}

fn write_part(session: &Session, part: Part, writer: &mut Writer<'_>) -> Result {
    let chosen = session.chosen.ok_or(GRUNDY_NO_MOVE);
    let written = match part {
        GRUNDY_TEXT_POSITION => write!(writer, "{}", session.position()?),
        GRUNDY_TEXT_MOVE => write!(writer, "{}", session.position()?.describe(chosen?)?),
        GRUNDY_TEXT_AFTER => write!(writer, "{}", session.position()?.after(chosen?)?),
        GRUNDY_TEXT_FAULT => {
            session.fault.as_ref().map_or(Ok(()), |fault| write!(writer, "{fault}"))
        }
        _ => return Err(GRUNDY_BAD_ARGUMENT),
    };
    written.or(Err(GRUNDY_INTERNAL_ERROR))
}

/// Writes UTF-8 text and a NUL, as snprintf does: with GRUNDY_BUFFER_TOO_SHORT the text is cut, and
/// `length` (unless NULL) still gets its whole length without the NUL. If `size` is 0, `buffer` may
/// be NULL. GRUNDY_NO_MOVE if the part needs a chosen move and there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_write(
    solver: *mut TextSolver,
    part: Part,
    buffer: *mut c_char,
    size: usize,
    length: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let length = Output::optional(length)?;
        let buffer = if size == 0 { &mut [] } else { pointers::bytes_mut(buffer.cast(), size)? };
        let mut writer = Writer::new(buffer);
        with_session(solver, |session| write_part(session, part, &mut writer))?;
        writer.end();
        length.set(writer.length);
        if writer.length < size { Ok(()) } else { Err(GRUNDY_BUFFER_TOO_SHORT) }
    })
}
