//! Lines of standard input, under any line ending, in UTF-8, Windows-1252 or marked UTF-16.

use crate::letters::is_invisible;
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytes;
use grundy::notation::MAX_TEXT_BYTES;
use std::io::{self, BufRead, BufReader, Read};
use std::string::FromUtf8Error;

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    follows_return: bool,
    pub number: u64,
}

const fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Lines {
    /// Waits for the first byte.
    pub fn new() -> io::Result<Self> {
        let mut input = io::stdin().lock();
        // The decoder waits for three bytes, which a first line such as `*` does not have.
        let is_plain = input.fill_buf()?.is_ascii();
        let input: Box<dyn Read> =
            if is_plain { Box::new(input) } else { Box::new(DecodeReaderBytes::new(input)) };
        Ok(Self {
            reader: BufReader::with_capacity(1 << 16, input),
            follows_return: false,
            number: 0,
        })
    }

    /// Whether the next line has come, so that to read it takes no waiting.
    pub fn has_next(&self) -> bool {
        self.reader.buffer().iter().skip(self.follows_return.into()).any(ends_line)
    }

    /// The next line. One that is too long to be a position is cut just past that length.
    pub fn next(&mut self) -> io::Result<Option<String>> {
        if std::mem::take(&mut self.follows_return) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let bytes = self.reader.fill_buf()?;
            let (length, is_over) = (bytes.iter().position(ends_line), bytes.is_empty());
            let taken = length.unwrap_or(bytes.len());
            let kept = taken.min(MAX_TEXT_BYTES as usize + 1 - line.len());
            line.try_reserve(kept)?;
            line.extend(&bytes[..kept]);
            self.follows_return = bytes.get(taken) == Some(&b'\r');
            self.reader.consume(taken + usize::from(length.is_some()));
            if is_over && line.is_empty() {
                return Ok(None);
            } else if is_over || length.is_some() {
                self.number += 1;
                let as_excel_saves = |error: FromUtf8Error| {
                    WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into()
                };
                return Ok(Some(String::from_utf8(line).unwrap_or_else(as_excel_saves)));
            }
        }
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
