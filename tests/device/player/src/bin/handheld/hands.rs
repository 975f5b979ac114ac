//! Presses the handheld's keys, and waits for what it shows.

use crate::display::{Frame, frames};
use player::{Microbit, PATIENCE, Pages};
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

/// The pins of the keys.
pub const UP: u8 = 3;
pub const DOWN: u8 = 2;
pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 18;
pub const BUTTON: u8 = 17;

pub struct Hands {
    pub board: Microbit,
    pub frame: Frame,
    frames: Receiver<Frame>,
}

impl Hands {
    pub fn new(elf: &str) -> io::Result<Self> {
        let (mut board, writes) = Microbit::with_i2c(elf)?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || frames(writes).try_for_each(|frame| sender.send(frame)));
        board.restart(&[[[0xFF; _]; _]; _]);
        let frame = receiver.recv_timeout(PATIENCE).map_err(io::Error::other)?;
        Ok(Self { board, frame, frames: receiver })
    }

    fn next_frame(&mut self) -> Frame {
        self.frames.recv_timeout(PATIENCE).expect("the display is being driven")
    }

    /// Until a frame has been begun and sent. Up to two may be on their way through QEMU's pipe.
    fn wait(&mut self) {
        self.frames.try_iter().for_each(drop);
        let frame = (0..3).map(|_| self.next_frame()).last().expect("there are three");
        assert_eq!(frame.starts, self.frame.starts, "the firmware restarted by itself");
        self.frame = frame;
    }

    /// Until it is the human's turn, or the game is over.
    fn settle(&mut self) {
        for _ in 0..100 {
            if self.status() != "Thinking" {
                return;
            }
            self.wait();
        }
        panic!("it thinks for ever");
    }

    pub fn restart(&mut self, saves: &Pages) {
        self.board.restart(saves);
        let starts = self.frame.starts;
        while self.frame.starts == starts {
            self.frame = self.next_frame();
        }
        self.settle();
    }

    pub fn press(&mut self, keys: &[u8]) {
        for &key in keys {
            for is_high in [false, true] {
                self.board.set_pin(key, is_high);
                self.wait();
            }
            self.settle();
        }
    }

    pub fn status(&self) -> String {
        self.frame.text(0, 0, 20)
    }

    pub fn score(&self) -> String {
        self.frame.text(103, 0, 5)
    }

    pub fn level(&self) -> String {
        self.frame.text(88, 56, 8)
    }

    pub fn rows(&self) -> [String; 3] {
        [0, 1, 2].map(|row| self.frame.counters(row))
    }

    /// For each board, the counters and the number that may not be taken.
    pub fn position(&self) -> Vec<u8> {
        let board = |row| {
            let ban = self.frame.text(12, 14 + 13 * row, 1).parse().unwrap_or(0);
            [self.frame.counters(row).matches(['#', 'o']).count() as u8, ban]
        };
        (0..3).flat_map(board).collect()
    }

    /// The board, and how many counters.
    pub fn selected(&self) -> (usize, u8) {
        let counts = self.rows().map(|row| row.matches('o').count() as u8);
        counts.into_iter().enumerate().find(|&(_, count)| count > 0).expect("a move is selected")
    }

    /// Opens the menu, and marks the item that starts so.
    pub fn mark(&mut self, item: &str) {
        let marked = |frame: &Frame| {
            (0..6).map(|line| frame.text(0, 10 * line, 25)).find(|line| line.starts_with('>'))
        };
        for _ in 0..12 {
            match marked(&self.frame) {
                Some(line) if line[2..].starts_with(item) => return,
                Some(_) => self.press(&[DOWN]),
                None => self.press(&[UP]),
            }
        }
        panic!("the menu has no {item}");
    }

    pub fn choose(&mut self, item: &str) {
        self.mark(item);
        self.press(&[BUTTON]);
    }
}
