//! An answer is written out whole or not at all, so it is drafted in memory of bounded size first.

use crate::clock::Clock;
use crate::failure::Failure;
use serde::{Serialize, Serializer};
use std::fmt::Display;
use std::io::{self, Write};

const MOST_BYTES: usize = 128 << 20;
/// The clock is read each time that this much more is drafted.
const STRETCH: usize = 1 << 18;

pub struct Draft<'c> {
    bytes: Vec<u8>,
    clock: &'c Clock,
    failure: Option<Failure>,
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.bytes.len() + bytes.len();
        if length > MOST_BYTES || self.bytes.try_reserve(bytes.len()).is_err() {
            self.failure =
                Some(Failure::out_of_reach("the answer is past the limit of 128 MiB, or of the free memory"));
        } else if length / STRETCH > self.bytes.len() / STRETCH {
            self.failure = self.clock.check().err();
        }
        if self.failure.is_some() { Err(io::ErrorKind::Other.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints `object` as a line of JSON if `json` is set, and else what `text` writes.
pub fn print(
    clock: &mut Clock,
    json: bool,
    object: &impl Serialize,
    text: impl FnOnce(&mut Draft<'_>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut draft = Draft { bytes: Vec::new(), clock, failure: None };
    let written = if json {
        serde_json::to_writer(&mut draft, object).map_err(io::Error::from).and_then(|()| writeln!(draft))
    } else {
        text(&mut draft)
    };
    let Draft { bytes, failure, .. } = draft;
    failure.map_or(Ok(written), Err)??;
    Ok(clock.out.write_all(&bytes)?)
}

/// Serializes as the text that it displays.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Serializes as the items that a function gives, without collecting them.
pub struct Each<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
