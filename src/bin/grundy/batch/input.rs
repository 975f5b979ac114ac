//! Standard input, with a way to look at the lines that have come without waiting for more.
//!
//! That takes a thread to do the waiting, which starts only when a batch first looks ahead.

use crate::lines::{self, Lines};
use std::cell::RefCell;
use std::io::{self, Stdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{mem, thread, vec};

/// The reader hands over at most so many lines at once, and a long line at once.
const CHUNK_LINES: usize = 1024;
pub const LONG_LINE_BYTES: usize = 4 << 10;
/// How long a reader that has just started gets to come to the lines that are there.
const FIRST_WAIT: Duration = Duration::from_millis(1);

/// A line that is to be answered.
pub struct Line {
    pub number: u64,
    pub text: io::Result<String>,
}

pub enum Input {
    Direct(Lines<Stdin>),
    Ahead { chunk: vec::IntoIter<Line>, chunks: Receiver<Vec<Line>>, patience: Duration },
    Ended,
}

impl Input {
    pub fn new() -> Self {
        Self::Direct(Lines::new(io::stdin()))
    }

    /// Waits for the next line.
    pub fn next(&mut self, mut before_waiting: impl FnMut() -> io::Result<()>) -> Option<Line> {
        if let Self::Direct(lines) = self {
            return read(lines, before_waiting);
        }
        loop {
            if let Some(line) = self.next_at_hand() {
                return Some(line);
            }
            let Self::Ahead { chunk, chunks, .. } = self else { return None };
            if let Err(error) = before_waiting() {
                return Some(Line { number: 0, text: Err(error) });
            }
            *chunk = chunks.recv().ok()?.into_iter();
        }
    }

    /// The next line, if it has come.
    pub fn next_at_hand(&mut self) -> Option<Line> {
        if let Self::Direct(_) = self {
            self.start_reader();
        }
        while let Self::Ahead { chunk, chunks, patience } = self {
            if let Some(line) = chunk.next() {
                return Some(line);
            }
            match chunks.recv_timeout(*patience) {
                Ok(lines) => *chunk = lines.into_iter(),
                Err(RecvTimeoutError::Disconnected) => *self = Self::Ended,
                Err(RecvTimeoutError::Timeout) => {
                    *patience = Duration::ZERO;
                    break;
                }
            }
        }
        None
    }

    /// If the system refuses the thread, reading goes on as it was.
    fn start_reader(&mut self) {
        let ((give, take), (sender, chunks)) = (mpsc::channel(), mpsc::sync_channel(1));
        let reader = move || take.recv().map(|lines| read_ahead(lines, &sender));
        if thread::Builder::new().spawn(reader).is_ok()
            && let Self::Direct(lines) = mem::replace(self, Self::Ended)
        {
            give.send(lines).expect("the reader waits for them");
            // The first chunk does not wait for input.
            let chunk = chunks.recv().unwrap_or_default().into_iter();
            *self = Self::Ahead { chunk, chunks, patience: FIRST_WAIT };
        }
    }
}

fn read(
    lines: &mut Lines<Stdin>,
    mut before_waiting: impl FnMut() -> io::Result<()>,
) -> Option<Line> {
    loop {
        match lines.next(&mut before_waiting).transpose()? {
            Ok(text) if lines::is_blank_or_comment(&text) => {}
            text => return Some(Line { number: lines.number, text }),
        }
    }
}

fn read_ahead(mut lines: Lines<Stdin>, chunks: &SyncSender<Vec<Line>>) -> io::Result<()> {
    let chunk = RefCell::new(Vec::new());
    let hand_over = || chunks.send(chunk.take()).or(Err(io::ErrorKind::BrokenPipe.into()));
    while let Some(line) = read(&mut lines, hand_over) {
        let is_short = line.text.as_ref().is_ok_and(|text| text.len() < LONG_LINE_BYTES);
        chunk.borrow_mut().push(line);
        if !is_short || chunk.borrow().len() == CHUNK_LINES {
            hand_over()?;
        }
    }
    hand_over()
}
