//! Where answers go: to standard output, to a file, or into a helper's keeping until their turn.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Stdout, Write};
use std::path::{Path, PathBuf};

/// A helper keeps no longer answer than this.
const KEPT_BYTES: usize = 64 << 10;

pub enum Output {
    Standard(Stdout),
    File(OutputFile),
    /// `None` once the answer has grown too long.
    Kept(Option<Vec<u8>>),
}

/// It is opened at once, so that a bad path wastes no work. But a refusal leaves it as it was.
pub struct OutputFile {
    file: File,
    is_begun: bool,
    /// Its path, if it was not there before.
    created: Option<PathBuf>,
}

impl OutputFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let created = (!path.exists()).then(|| path.into());
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        Ok(Self { file: file.map_err(named)?, is_begun: false, created })
    }

    /// Drops what the file held.
    pub fn begin(&mut self) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.is_begun, true);
        if is_first && self.file.metadata()?.is_file() { self.file.set_len(0) } else { Ok(()) }
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if let Some(path) = self.created.take().filter(|_| !self.is_begun) {
            // The refusal has been reported, and matters more than an empty file.
            let _ = fs::remove_file(path);
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(out) => return out.write(bytes),
            Self::File(out) => return out.begin().and_then(|()| out.file.write(bytes)),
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
