//! The graphs that a position names as `@FILE`.

mod graph;

use crate::failure::Failure;
use crate::letters::visible;
use graph::Graph;
use grundy::notation::{Files, Position};
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};

const MOST_BYTES: u64 = 256 << 20;

thread_local! {
    /// The graphs of the last position that named any. A position is loaded again after each move,
    /// and must not change meanwhile; a pipe can be read only once.
    static KEPT: RefCell<Vec<(String, Graph)>> = const { RefCell::new(Vec::new()) };
}

/// What one load has met.
#[derive(Default)]
struct Reading {
    names: RefCell<Vec<String>>,
    failure: Cell<Option<Failure>>,
    /// The file and the line of an edge that the game refused.
    refused: Cell<Option<String>>,
}

/// Reads a position, with the files that it names.
pub fn parse(text: &str) -> Result<Position, Failure> {
    let reading = Reading::default();
    let loaded = Position::parse_with_files(text, &reading);
    let names = reading.names.take();
    if !names.is_empty() {
        KEPT.with_borrow_mut(|kept| kept.retain(|(name, _)| names.contains(name)));
    }
    loaded.map_err(|error| match (reading.failure.take(), reading.refused.take()) {
        (Some(failure), _) => failure,
        (_, Some(place)) => refusal(error.is_past_limit(), place, error),
        _ => Failure::in_text(text, error),
    })
}

impl Files for Reading {
    fn visit(&self, name: &str, visit: &mut dyn FnMut(Option<u64>, u64) -> bool) -> bool {
        self.names.borrow_mut().push(name.into());
        let visited = KEPT.with_borrow_mut(|kept| {
            let index = kept.iter().take_while(|(other, _)| other != name).count();
            if index == kept.len() {
                kept.push((name.into(), read(name)?));
            }
            let refused = kept[index].1.items.iter().find(|item| !visit(item.from, item.to));
            self.refused.set(refused.map(|item| place(name, item.line)));
            Ok(refused.is_none())
        });
        visited.map_err(|failure| self.failure.set(Some(failure))) == Ok(true)
    }
}

fn shown(name: &str) -> String {
    name.chars().map(visible).collect()
}

fn place(name: &str, line: u32) -> String {
    format!("{}, line {line}", shown(name))
}

fn refusal(is_past_limit: bool, place: String, cause: impl Display) -> Failure {
    let message = format!("{place}: {cause}");
    if is_past_limit { Failure::out_of_reach(message) } else { Failure::bad_input(message) }
}

fn read(name: &str) -> Result<Graph, Failure> {
    let mut bytes = Vec::new();
    File::open(name)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refusal(error.kind() == io::ErrorKind::OutOfMemory, shown(name), error))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(refusal(true, shown(name), "past the limit of 256 MiB in a file"));
    }
    let graph = graph::read(&bytes)
        .map_err(|fault| refusal(fault.is_past_limit, place(name, fault.line), fault.message))?;
    if let Some(first) = graph.possible_counts() {
        let note = "is read as an edge; if it counts the vertices and edges, put `#` before it";
        // A note that cannot be shown changes no answer.
        let _ = writeln!(io::stderr(), "note: {} {note}", place(name, first.line));
    }
    Ok(graph)
}
