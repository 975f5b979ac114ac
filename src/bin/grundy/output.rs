//! Where answers go: to standard output, or into a helper's keeping until their turn.

use std::io::{self, Stdout, Write};

/// A helper keeps no longer answer than this.
const KEPT_BYTES: usize = 64 << 10;

pub enum Output {
    Standard(Stdout),
    /// `None` once the answer has grown too long.
    Kept(Option<Vec<u8>>),
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(out) => return out.write(bytes),
            Self::Kept(Some(kept)) if kept.len() + bytes.len() <= KEPT_BYTES => {
                kept.extend_from_slice(bytes)
            }
            Self::Kept(kept) => *kept = None,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Standard(out) = self { out.flush() } else { Ok(()) }
    }
}
