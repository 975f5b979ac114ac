//! The command's own allocations that grow with the job. Rust aborts when an ordinary allocation
//! fails, so these ask first, and leave enough for the small ones that follow.

use crate::draft;
use crate::failure::Failure;
use std::collections::TryReserveError;
use std::fmt::{self, Display, Write};
use std::io;

/// What must still be free after a large allocation.
const SPARE_BYTES: usize = 2 << 20;
/// An allocation up to this size is not worth a call to the system.
const SMALL_BYTES: usize = 64 << 10;

/// The system has too little memory left.
#[derive(Debug)]
pub struct NoRoom;

impl From<TryReserveError> for NoRoom {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl From<NoRoom> for Failure {
    fn from(_: NoRoom) -> Self {
        Self::out_of_reach("out of reach: the system has too little memory left")
    }
}

/// A line that there is no room for is out of reach, which is no fault of reading.
pub fn reading_failure(error: io::Error) -> Failure {
    if error.kind() == io::ErrorKind::OutOfMemory { NoRoom.into() } else { error.into() }
}

/// Whether the system would grant this much more now.
pub fn is_free(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    // Without the box, the compiler would drop the allocation.
    probe.try_reserve_exact(bytes).inspect(|()| _ = std::hint::black_box(&probe)).is_ok()
}

fn check_spare(allocated: usize) -> Result<(), NoRoom> {
    if allocated <= SMALL_BYTES || is_free(SPARE_BYTES) { Ok(()) } else { Err(NoRoom) }
}

/// An empty list that holds `count` items without growing.
pub fn list<T>(count: usize) -> Result<Vec<T>, NoRoom> {
    let mut list = Vec::new();
    list.try_reserve_exact(count)?;
    check_spare(count * size_of::<T>()).map(|()| list)
}

/// Also fails once the text is longer than any answer may be, which ranges make easy to reach.
pub fn append(text: &mut String, more: impl Display) -> Result<(), NoRoom> {
    struct Appender<'a>(&'a mut String);

    impl Write for Appender<'_> {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            if more.len() > self.0.capacity() - self.0.len() {
                self.0.try_reserve(more.len()).or(Err(fmt::Error))?;
                check_spare(self.0.capacity()).or(Err(fmt::Error))?;
            }
            self.0.push_str(more);
            if self.0.len() > draft::MOST_BYTES { Err(fmt::Error) } else { Ok(()) }
        }
    }

    write!(Appender(text), "{more}").or(Err(NoRoom))
}

pub fn string(shown: impl Display) -> Result<String, NoRoom> {
    let mut text = String::new();
    append(&mut text, shown).map(|()| text)
}
