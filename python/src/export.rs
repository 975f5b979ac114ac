//! A solved game as a file for a toy.

use crate::errors::{bad_input, out_of_reach};
use crate::pace::{Pace, convention};
use grundy::Game;
use grundy::build::ToyMoves;
use grundy::export::{Export, ExportError, Format, Rules};
use pyo3::prelude::*;
use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

#[derive(FromPyObject)]
pub struct Options {
    name: String,
    format: String,
    misere: bool,
    strategy: Option<String>,
    remoteness: bool,
    max_bytes: Option<usize>,
    made_by: String,
}

impl Options {
    /// The builder cannot be paused, so after Ctrl-C it is left to finish on its own thread.
    fn write(
        self,
        py: Python<'_>,
        write: impl FnOnce(Export) -> Result<String, ExportError> + Send + 'static,
    ) -> PyResult<String> {
        let format = match &*self.format {
            "c" => Format::C,
            "arduino" => Format::Arduino,
            "micropython" => Format::MicroPython,
            _ => return Err(bad_input("the format must be 'c', 'arduino' or 'micropython'")),
        };
        let mut export = Export::new(&self.name, format);
        export.strategy = match self.strategy.as_deref() {
            None => None,
            Some("first") => Some(ToyMoves::First),
            Some("second") => Some(ToyMoves::Second),
            Some("either") => Some(ToyMoves::Either),
            _ => return Err(bad_input("the strategy must be 'first', 'second' or 'either'")),
        };
        (export.convention, export.keeps_remoteness) = (convention(self.misere), self.remoteness);
        (export.max_bytes, export.made_by) = (self.max_bytes.unwrap_or(usize::MAX), self.made_by);
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || sender.send(write(export)))?;
        Pace::run(py, f64::INFINITY, move |pace| {
            loop {
                match receiver.recv_timeout(Duration::from_millis(20)) {
                    Ok(file) => return file.map_err(refusal),
                    Err(RecvTimeoutError::Timeout) if pace.goes_on() => {}
                    Err(_) => return Err(out_of_reach("the export was stopped")),
                }
            }
        })
    }
}

fn refusal(error: ExportError) -> PyErr {
    if error.is_past_limit() { out_of_reach(error) } else { bad_input(error) }
}

#[pyfunction]
pub fn export_position(py: Python<'_>, text: &str, options: Options) -> PyResult<String> {
    let rules = Rules::of(&crate::notation::parse(text)?).map_err(refusal)?;
    options.write(py, move |export| export.write(&rules))
}

/// The first position is the start.
#[pyfunction]
pub fn export_for_integers(
    py: Python<'_>,
    graph: Vec<(u64, Vec<u64>)>,
    options: Options,
) -> PyResult<String> {
    let rules = Rules::of_integers(graph[0].0, graph.into_iter().collect()).map_err(refusal)?;
    options.write(py, move |export| export.write(&rules))
}

/// Each position's packed bytes, and the indices of its options. The first is the start.
type PackedGraph = Vec<(Vec<u8>, Vec<usize>)>;

/// The game of a [`PackedGraph`], whose keys fit so many words.
struct Listed<const WORDS: usize>(HashMap<[u64; WORDS], Vec<usize>>, Vec<[u64; WORDS]>);

impl<const WORDS: usize> Listed<WORDS> {
    fn write(graph: PackedGraph, export: &Export, rules: &str) -> Result<String, ExportError> {
        let key = |bytes: &[u8]| {
            let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
            std::array::from_fn(|word| {
                u64::from_le_bytes(std::array::from_fn(|index| byte(8 * word + index)))
            })
        };
        let keys = Vec::from_iter(graph.iter().map(|(bytes, _)| key(bytes)));
        let (start, options) = (keys[0], graph.into_iter().map(|(_, options)| options));
        export.write_for_function(
            Self(keys.iter().copied().zip(options).collect(), keys),
            start,
            rules,
        )
    }
}

impl<const WORDS: usize> Game for Listed<WORDS> {
    type Position = [u64; WORDS];
    /// Its place in the list of options.
    type Move = u32;

    fn next_move(&self, position: Self::Position, after: Option<u32>) -> Option<u32> {
        Some(after.map_or(0, |last| last + 1))
            .filter(|&next| (next as usize) < self.0[&position].len())
    }

    fn play(&self, position: Self::Position, mv: u32) -> Self::Position {
        self.1[self.0[&position][mv as usize]]
    }
}

#[pyfunction]
pub fn export_for_function(
    py: Python<'_>,
    graph: PackedGraph,
    rules: String,
    options: Options,
) -> PyResult<String> {
    let write = match graph.iter().map(|(bytes, _)| bytes.len()).max().unwrap_or(0) {
        ..=16 => Listed::<2>::write,
        17..=128 => Listed::<16>::write,
        bytes => {
            return Err(out_of_reach(format!(
                "a position needs {bytes} bytes, and an exported one has at most 128"
            )));
        }
    };
    options.write(py, move |export| write(graph, &export, &rules))
}
