//! Helpers for JSON output.

use serde::{Serialize, Serializer};
use std::fmt::Display;
use std::io::{self, Write};

/// Serializes as the text that it displays.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The digits for the `_exact` field beside a number; `None` if it needs no such field.
pub type Exact = Option<Text<u128>>;

/// JavaScript, and any other reader that keeps numbers as doubles, may round those above 2^53 - 1.
pub fn exact(number: impl Into<u128>) -> Exact {
    Some(Text(number.into())).filter(|Text(number)| *number >= 1 << f64::MANTISSA_DIGITS)
}

/// Writes `,"name":number`, and its `_exact` field if it needs one.
pub fn write_number(out: &mut impl Write, name: &str, number: u64) -> io::Result<()> {
    write!(out, r#","{name}":{number}"#)?;
    exact(number).map_or(Ok(()), |_| write!(out, r#","{name}_exact":"{number}""#))
}

pub fn write_text(out: &mut impl Write, text: impl Display) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &Text(text))?)
}

pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
