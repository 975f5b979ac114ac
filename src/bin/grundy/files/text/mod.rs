//! Reads the graph formats that have a record a line. It uses nothing else of the command, so that
//! the fuzzer can mount it.
//!
//! No line is dropped or guessed at. Where a file can mean two things, it is refused, with what to
//! type for each.

mod adjacency;
mod counted;
mod edge_table;
mod first_row;
mod heading;
mod rows;

use grundy::notation::{EdgeList, Vertex};
use std::borrow::Cow;

const MOST_EDGES: usize = 10_000_000;
const MOST_NAMES: usize = 2_000_000;

/// What the lines of a file are. `--graph-format` says it where the file does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Auto,
    Edges,
    Contest,
    Adjacency,
    Multiline,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u32,
    pub message: String,
    pub is_past_limit: bool,
}

impl Fault {
    pub fn at(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), is_past_limit: false }
    }

    pub fn past_limit(line: u32, message: impl Into<String>) -> Self {
        Self { is_past_limit: true, ..Self::at(line, message) }
    }

    pub fn no_room(line: u32) -> Self {
        Self::past_limit(line, "the system has too little memory left")
    }
}

/// A file's text, in which each line ends with a line feed.
#[derive(Clone, Copy)]
pub struct Text<'t> {
    pub lines: &'t str,
    /// Asked now and then. False stops the reading.
    pub has_time: &'t dyn Fn() -> bool,
}

pub enum Graphs {
    /// Each with the line that it starts on.
    Read(Vec<(u32, EdgeList)>),
    /// The lines of a file of graph6, which are read as they are wanted.
    Encoded(Vec<(u32, Box<str>)>),
}

/// Decodes UTF-8, or UTF-16 with its mark, and gives every line the same ending.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') || !text.ends_with('\n') {
        (text.replace("\r\n", "\n").replace('\r', "\n") + "\n").into()
    } else {
        text
    }
}

pub fn read(text: Text<'_>, layout: Layout) -> Result<Graphs, Fault> {
    let alone = |graph| Graphs::Read(vec![(1, graph)]);
    match layout {
        Layout::Auto if is_graph6(text) => {
            let lines = rows::content(text.lines).filter(|(_, line)| !line.ends_with("6<<"));
            Ok(Graphs::Encoded(lines.map(|(number, line)| (number, line.into())).collect()))
        }
        Layout::Auto if counted::is_dimacs(text) => counted::read_dimacs(text).map(alone),
        Layout::Auto => adjacency::read_if_networkx(text)
            .unwrap_or_else(|| edge_table::read_any(text))
            .map(alone),
        Layout::Edges => edge_table::read_edges(text).map(alone),
        Layout::Contest => counted::read_contest(text).map(Graphs::Read),
        Layout::Adjacency => adjacency::read_rows(text).map(alone),
        Layout::Multiline => adjacency::read_multiline(text).map(alone),
    }
}

/// A word such as `Edge` is graph6 too, so the second line must look like it as well.
fn is_graph6(text: Text<'_>) -> bool {
    let is_encoded = |line: &str| {
        let data = line.strip_prefix([':', '&', ';']).unwrap_or(line);
        data.bytes().all(|byte| (b'?'..=b'~').contains(&byte))
    };
    let mut lines = rows::content(text.lines).map(|(_, line)| line);
    lines.next().is_some_and(|first| {
        first.starts_with(">>") || (is_encoded(first) && lines.next().is_none_or(is_encoded))
    })
}

/// A graph that is being read, within the limits of a file.
#[derive(Default)]
pub struct Builder {
    pub graph: EdgeList,
    items: usize,
}

impl Builder {
    pub fn vertex(&mut self, name: &str, line: u32) -> Result<Vertex, Fault> {
        if let Some(cause) = rows::why_no_vertex(name) {
            return Err(Fault::at(line, cause));
        } else if self.graph.names().len() == MOST_NAMES {
            let message = format!("past the limit of {MOST_NAMES} vertices with names");
            return Err(Fault::past_limit(line, message));
        }
        self.graph.vertex(rows::without_point(name)).or(Err(Fault::no_room(line)))
    }

    /// Adds an edge, or with no `to` a lone vertex.
    pub fn add(&mut self, from: Vertex, to: Option<Vertex>, line: u32) -> Result<(), Fault> {
        self.items += 1;
        let added = match to {
            _ if self.items > MOST_EDGES => {
                let message =
                    format!("past the limit of {MOST_EDGES} edges and vertices in a file");
                return Err(Fault::past_limit(line, message));
            }
            Some(to) => self.graph.add_edge(from, to),
            None => self.graph.add_vertex(from),
        };
        added.or(Err(Fault::no_room(line)))
    }

    pub fn add_named(&mut self, from: &str, to: Option<&str>, line: u32) -> Result<(), Fault> {
        let from = self.vertex(from, line)?;
        let to = to.map(|to| self.vertex(to, line)).transpose()?;
        self.add(from, to, line)
    }

    pub fn finish(self) -> Result<EdgeList, Fault> {
        let has_vertex = self.graph.vertices().next().is_some();
        if has_vertex { Ok(self.graph) } else { Err(Fault::at(1, "found no graph")) }
    }
}
