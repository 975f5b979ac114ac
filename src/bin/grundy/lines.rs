//! Lines of standard input, in the encodings and line endings that shells and editors write.

use crate::letters::is_invisible;
use crate::room;
use grundy::notation::MAX_TEXT_BYTES;
use std::io::{self, BufRead, BufReader, Read};

const LINE_FEED: u16 = b'\n' as u16;
const RETURN: u16 = b'\r' as u16;
const USUAL_LINE: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Utf16 { is_big_endian: bool },
}

pub struct Lines<R> {
    reader: BufReader<R>,
    encoding: Option<Encoding>,
    /// Bytes that were read to find the encoding, last first.
    unread: Vec<u8>,
    /// Whether the last line was cut short, and the rest of it is still to come.
    is_in_long_line: bool,
    follows_return: bool,
    pub number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let reader = BufReader::with_capacity(1 << 16, reader);
        Self {
            reader,
            encoding: None,
            unread: Vec::new(),
            is_in_long_line: false,
            follows_return: false,
            number: 0,
        }
    }

    fn byte(
        &mut self,
        before_waiting: &mut impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<u8>> {
        if self.unread.is_empty() && self.reader.buffer().is_empty() {
            before_waiting()?;
        }
        self.unread.pop().map(Ok).or_else(|| (&mut self.reader).bytes().next()).transpose()
    }

    fn unit(
        &mut self,
        before_waiting: &mut impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<u16>> {
        let Some(first) = self.byte(before_waiting)? else { return Ok(None) };
        if self.encoding == Some(Encoding::Bytes) {
            return Ok(Some(first.into()));
        }
        let second = self.byte(before_waiting)?;
        let encoding = *self.encoding.get_or_insert(match (first, second) {
            (0xFF, Some(0xFE)) | (1..0x80, Some(0)) => Encoding::Utf16 { is_big_endian: false },
            (0xFE, Some(0xFF)) | (0, Some(1..0x80)) => Encoding::Utf16 { is_big_endian: true },
            _ => Encoding::Bytes,
        });
        Ok(Some(match (encoding, second) {
            (Encoding::Utf16 { is_big_endian: true }, Some(second)) => {
                u16::from_be_bytes([first, second])
            }
            (Encoding::Utf16 { .. }, Some(second)) => u16::from_le_bytes([first, second]),
            _ => {
                self.unread.extend(second);
                first.into()
            }
        }))
    }

    /// The next line. One that is too long to be a position is cut just past that length.
    /// One that there is no room for is skipped, with an `OutOfMemory` error.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<String>> {
        let mut units = Vec::with_capacity(USUAL_LINE);
        loop {
            if self.is_in_long_line && self.encoding == Some(Encoding::Bytes) {
                let skipped = self
                    .reader
                    .buffer()
                    .iter()
                    .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
                    .count();
                self.reader.consume(skipped);
            }
            let Some(unit) = self.unit(&mut before_waiting)? else {
                if units.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let follows_return = std::mem::replace(&mut self.follows_return, unit == RETURN);
            match unit {
                LINE_FEED if follows_return => {}
                LINE_FEED | RETURN if self.is_in_long_line => self.is_in_long_line = false,
                LINE_FEED | RETURN => break,
                _ if self.is_in_long_line => {}
                _ if room::push(&mut units, unit).is_ok() => {}
                _ => {
                    (self.is_in_long_line, self.number) = (true, self.number + 1);
                    return Err(io::ErrorKind::OutOfMemory.into());
                }
            }
            if units.len() > MAX_TEXT_BYTES as usize {
                self.is_in_long_line = true;
                break;
            }
        }
        self.number += 1;
        // Outside ASCII a unit takes up to three bytes, in a string that doubles, beside a copy of
        // the input.
        let bytes_a_unit = if units.iter().all(|&unit| unit < 0x80) { 1 } else { 5 };
        room::check_ahead(bytes_a_unit * units.len()).or(Err(io::ErrorKind::OutOfMemory))?;
        Ok(Some(if self.encoding == Some(Encoding::Bytes) {
            decode_bytes(&units)
        } else {
            String::from_utf16_lossy(&units)
        }))
    }
}

/// A spreadsheet writes a blank row as its separators, and may put a comment in quotes.
pub fn is_blank_or_comment(line: &str) -> bool {
    const DOS_END_OF_FILE: char = '\u{1A}';
    let start = line.trim_start_matches(|letter: char| {
        letter.is_whitespace()
            || is_invisible(letter)
            || matches!(letter, ',' | ';' | '"' | DOS_END_OF_FILE)
    });
    // A line that was cut short is not known to be blank.
    start.starts_with(['#', '＃']) || (start.is_empty() && line.len() <= MAX_TEXT_BYTES as usize)
}

/// What is not UTF-8 is read as Windows-1252, as far as the notation has use for it.
fn decode_bytes(units: &[u16]) -> String {
    String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).unwrap_or_else(|error| {
        let letter = |&byte: &u8| match byte {
            0x82 => '‚',
            0x84 => '„',
            0x85 => '…',
            0x91..=0x97 => ['‘', '’', '“', '”', '•', '–', '—'][usize::from(byte - 0x91)],
            ..0x80 | 0xA0.. => char::from(byte),
            _ => char::REPLACEMENT_CHARACTER,
        };
        error.as_bytes().iter().map(letter).collect()
    })
}
