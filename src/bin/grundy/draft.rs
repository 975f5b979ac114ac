//! An answer is written out whole or not at all, so it is drafted first. A long one is not kept:
//! the draft only measures it, and it is then written a second time, straight to the output.

use crate::clock::Clock;
use crate::failure::Failure;
use std::io::{self, Write};

pub const MOST_BYTES: usize = 128 << 20;
const KEPT_BYTES: usize = 1 << 19;
/// The clock is read each time that this much more is drafted.
const STRETCH: usize = 1 << 18;

pub struct Draft<'c> {
    clock: &'c mut Clock,
    pass: Pass,
}

enum Pass {
    /// `kept` is the whole draft, unless `length` is above [`KEPT_BYTES`].
    Measuring {
        kept: Vec<u8>,
        length: usize,
    },
    /// Past a limit, which `Write` has no way to name.
    Failed(Failure),
    Printing,
}

pub fn too_long() -> Failure {
    Failure::out_of_reach(format!("the answer is past the limit of {} MiB", MOST_BYTES >> 20))
}

impl Draft<'_> {
    /// Fails if time is up, unless printing has begun.
    pub fn check_time(&self) -> Result<(), Failure> {
        if matches!(self.pass, Pass::Printing) { Ok(()) } else { self.clock.check() }
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (kept, length) = match &mut self.pass {
            Pass::Measuring { kept, length } => (kept, length),
            Pass::Failed(_) => return Err(io::ErrorKind::Other.into()),
            Pass::Printing => return self.clock.out.write_all(bytes),
        };
        let starts_stretch = *length % STRETCH + bytes.len() > STRETCH - 1;
        *length += bytes.len();
        if *length <= KEPT_BYTES {
            kept.extend_from_slice(bytes);
        }
        let within_limits = match *length {
            length if length > MOST_BYTES => Err(too_long()),
            _ if starts_stretch => self.clock.check(),
            _ => return Ok(()),
        };
        within_limits.map_err(|failure| {
            self.pass = Pass::Failed(failure);
            io::ErrorKind::Other.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints what `write` writes, which must be the same answer each time.
pub fn print(
    clock: &mut Clock,
    mut write: impl FnMut(&mut Draft<'_>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let start = std::time::Instant::now();
    let mut draft = Draft { clock, pass: Pass::Measuring { kept: Vec::new(), length: 0 } };
    let written = write(&mut draft);
    match std::mem::replace(&mut draft.pass, Pass::Printing) {
        Pass::Failed(failure) => Err(failure),
        Pass::Measuring { kept, length } if length == kept.len() => {
            written.and_then(|()| Ok(draft.write_all(&kept)?))
        }
        _ => {
            written?;
            // Printing is not broken off, and takes about as long as the draft did.
            draft.clock.check_ahead(start.elapsed())?;
            write(&mut draft)
        }
    }
}
