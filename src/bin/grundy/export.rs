//! `export`: a whole opponent as one file.

use crate::args::{Export, Language, Sides};
use crate::clock::Clock;
use crate::failure::Failure;
use crate::room;
use crate::solving::Solving;
use grundy::build::ToyMoves;
use grundy::export::{self, ExportError, Format, Rules};
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// The most that the builder takes for a position, and the most positions that it takes by default.
const POSITION_BYTES: usize = 100;
const MOST_POSITIONS: usize = 20_000_000;

pub fn write(
    asked: &Export,
    output: Option<&Path>,
    solving: &mut Solving,
    clock: &mut Clock,
) -> Result<(), Failure> {
    solving.load(&asked.position.join(" "), clock)?;
    let position = solving.position();
    let is_python = output.and_then(Path::extension).is_some_and(|ending| ending == "py");
    let format = match asked.format {
        None if is_python => Format::MicroPython,
        None | Some(Language::C) => Format::C,
        Some(Language::Arduino) => Format::Arduino,
        Some(Language::Micropython) => Format::MicroPython,
    };
    let game = position.rulesets().next().map(|game| game.listing().name().replace('-', "_"));
    let mut export = export::Export::new(&asked.name.clone().or(game).unwrap_or_default(), format);
    export.convention = asked.ending.convention(position);
    export.strategy = asked.strategy.map(|sides| match sides {
        Sides::First => ToyMoves::First,
        Sides::Second => ToyMoves::Second,
        Sides::Either => ToyMoves::Either,
    });
    (export.keeps_remoteness, export.max_bytes) =
        (asked.remoteness, asked.max_bytes.unwrap_or(usize::MAX));
    export.max_positions = most_positions(solving.limit);
    export.made_by = command_line();
    let rules = Rules::of(position)?;

    // The builder cannot be paused, so it works on a thread that ends with the process.
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(export.write(&rules)))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(file) => return Ok(clock.out.write_all(file?.as_bytes())?),
            Err(RecvTimeoutError::Timeout) => clock.check()?,
            Err(RecvTimeoutError::Disconnected) => unreachable!("the builder has panicked"),
        }
    }
}

/// The builder cannot ask before it allocates, so it is kept to the memory that is there.
fn most_positions(limit: usize) -> Option<u64> {
    let mut halves = (0..usize::BITS).map(|halvings| limit >> halvings);
    let positions = halves.find(|&bytes| room::is_free(bytes)).unwrap_or(0) / POSITION_BYTES;
    (positions < MOST_POSITIONS).then_some(positions as u64)
}

/// As it would be typed in a shell.
fn command_line() -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.,/:=@".contains(letter);
    let words = std::env::args_os().skip(1).map(|word| {
        let word = word.to_string_lossy();
        if word.chars().all(is_plain) {
            format!(" {word}")
        } else {
            format!(" '{}'", word.replace('\'', r"'\''"))
        }
    });
    words.fold("grundy".into(), |line, word| line + &word)
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        if error.is_past_limit() {
            Self::out_of_reach(error.to_string())
        } else {
            Self::bad_input(error.to_string())
        }
    }
}
