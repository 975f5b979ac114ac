//! The graphs that a position names as `@FILE`.

mod dot;
mod other_formats;
mod text;

pub use text::Layout;

use crate::clock::Clock;
use crate::failure::Failure;
use crate::letters::visible;
use crate::room;
use grundy::notation::{self, EdgeList, ParseError, Position, Ruleset};
use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::rc::Rc;
use text::{Fault, Graphs, Text};

const MOST_BYTES: u64 = 256 << 20;
/// The files that are kept beside those of the last position.
const KEPT: usize = 8;

/// How to read files, and those that have been read.
///
/// A position is loaded again after each move, and a batch may name one graph in every line. A file
/// is then read and solved once, and does not change meanwhile; a pipe can be read only once.
#[derive(Default)]
pub struct Files {
    pub layout: Layout,
    pub lists_both_ways: bool,
    /// Whether `@-` may be read, since nothing else comes from standard input.
    pub may_read_input: bool,
    /// If set, a file of several graphs stands for the one of this index. If not, it is refused.
    pub chosen: Cell<Option<usize>>,
    /// The name of such a file that was met, and the line of each of its graphs.
    several: RefCell<Option<(String, Vec<u32>)>>,
    /// The one that was used last is last.
    kept: RefCell<Vec<(String, Result<File, Fault>)>>,
}

/// Each graph of a file, with its line.
struct File(Vec<(u32, Graph)>);

enum Graph {
    Read(Rc<EdgeList>),
    Encoded(Box<str>),
}

/// One reading of a text.
struct Reading<'a> {
    files: &'a Files,
    clock: &'a Clock,
    named: Cell<usize>,
    failure: Cell<Option<Failure>>,
}

impl Files {
    pub fn position(&self, text: &str, clock: &Clock) -> Result<Position, Failure> {
        self.parse(text, clock, Position::parse_with_files)
    }

    pub fn game(&self, words: &[String], clock: &Clock) -> Result<Ruleset, Failure> {
        self.parse(&words.join(" "), clock, Ruleset::parse_with_files)
    }

    /// The line of each graph, if a position has named a file of several.
    pub fn lines_of_several(&self) -> Option<Vec<u32>> {
        self.several.borrow().as_ref().map(|(_, lines)| lines.clone())
    }

    fn parse<T>(
        &self,
        text: &str,
        clock: &Clock,
        parse: fn(&str, &dyn notation::Files) -> Result<T, ParseError>,
    ) -> Result<T, Failure> {
        let reading = Reading { files: self, clock, named: Cell::new(0), failure: Cell::new(None) };
        let (parsed, mut kept) = (parse(text, &reading), self.kept.borrow_mut());
        let unwanted = kept.len().saturating_sub(KEPT + reading.named.get());
        kept.drain(..unwanted);
        parsed.map_err(|error| {
            reading.failure.take().unwrap_or_else(|| Failure::in_text(text, error))
        })
    }

    fn read(&self, name: &str, clock: &Clock) -> Result<File, Fault> {
        let input: io::Result<Box<dyn Read>> = match name {
            "-" if self.may_read_input => Ok(Box::new(io::stdin())),
            "-" => {
                return Err(Fault::at(
                    0,
                    "standard input has the positions or the moves, so name a file",
                ));
            }
            _ => std::fs::File::open(name).map(|file| Box::new(file) as _),
        };
        let mut bytes = Vec::new();
        input.and_then(|input| input.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(
            |error| Fault {
                is_past_limit: error.kind() == io::ErrorKind::OutOfMemory,
                ..Fault::at(0, error.to_string())
            },
        )?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Fault::past_limit(0, "past the limit of 256 MiB in a file"));
        } else if !room::is_free(4 * bytes.len()) {
            return Err(Fault::no_room(0));
        }
        let lines = &*text::decode(&bytes);
        let text = Text { lines, has_time: &|| clock.check().is_ok() };
        let graphs = match other_formats::refusal(&bytes, lines) {
            Some(refusal) => return Err(Fault::at(0, refusal)),
            None if dot::is_dot(lines) => Graphs::Read(vec![(1, dot::read(text)?)]),
            None => text::read(text, self.layout)?,
        };
        Ok(File(match graphs {
            Graphs::Encoded(lines) => {
                lines.into_iter().map(|(line, text)| (line, Graph::Encoded(text))).collect()
            }
            Graphs::Read(graphs) => {
                let count = graphs.len();
                let labelled = |(index, (line, graph))| {
                    (line, Graph::Read(self.label(graph, name, index, count)))
                };
                graphs.into_iter().enumerate().map(labelled).collect()
            }
        }))
    }

    fn label(&self, mut graph: EdgeList, name: &str, index: usize, count: usize) -> Rc<EdgeList> {
        graph.file = if count == 1 { name.into() } else { format!("{name}:{}", index + 1) };
        graph.lists_both_ways |= self.lists_both_ways;
        graph.into()
    }

    /// Which of a file's graphs is meant.
    fn choose(&self, name: &str, number: Option<usize>, file: &File) -> Result<usize, Fault> {
        let (count, several) = (file.0.len(), &mut *self.several.borrow_mut());
        match (number, self.chosen.get()) {
            (_, _) if count == 0 => Err(Fault::at(1, "found no graph")),
            (Some(number), _) if (1..=count).contains(&number) => Ok(number - 1),
            (None, _) if count == 1 => Ok(0),
            (None, Some(index)) if several.as_ref().is_none_or(|(other, _)| other == name) => {
                several.get_or_insert_with(|| {
                    (name.into(), file.0.iter().map(|&(line, _)| line).collect())
                });
                Ok(index)
            }
            _ => Err(Fault::at(
                0,
                format!("the file has {count} graphs; name one, from @FILE:1 to @FILE:{count}"),
            )),
        }
    }
}

/// A file's name, and the number after it in `FILE:3`.
fn name_and_number(text: &str) -> (&str, Option<usize>) {
    let numbered =
        text.rsplit_once(':').and_then(|(name, number)| Some((name, Some(number.parse().ok()?))));
    numbered.filter(|_| !std::path::Path::new(text).exists()).unwrap_or((text, None))
}

impl Reading<'_> {
    fn graph(&self, name: &str, number: Option<usize>) -> Result<Rc<EdgeList>, Fault> {
        let (files, kept) = (self.files, &mut *self.files.kept.borrow_mut());
        let entry = match kept.iter().rposition(|(other, _)| other == name) {
            Some(index) => kept.remove(index),
            None if self.clock.check().is_err() => return Err(Fault::past_limit(0, "out of time")),
            None => (name.into(), files.read(name, self.clock)),
        };
        kept.push(entry);
        self.named.set(self.named.get() + 1);
        let last = kept.len() - 1;
        let file = kept[last].1.as_mut().map_err(|fault| fault.clone())?;
        let (index, count) = (files.choose(name, number, file)?, file.0.len());
        let (line, graph) = &mut file.0[index];
        let read = match graph {
            Graph::Read(read) => return Ok(read.clone()),
            Graph::Encoded(text) => EdgeList::from_graph6(text).map_err(|error| Fault {
                is_past_limit: error.is_past_limit(),
                ..Fault::at(*line, error.to_string())
            })?,
        };
        let read = files.label(read, name, index, count);
        if count == 1 {
            *graph = Graph::Read(read.clone());
        }
        Ok(read)
    }
}

impl notation::Files for Reading<'_> {
    fn graph(&self, text: &str) -> Option<Rc<EdgeList>> {
        let (name, number) = name_and_number(text);
        let refusal = |fault: Fault| {
            let line =
                if fault.line == 0 { String::new() } else { format!(", line {}", fault.line) };
            let message =
                format!("{name}{line}: {}", fault.message).chars().map(visible).collect::<String>();
            match self.clock.check() {
                Err(late) if fault.is_past_limit => late,
                _ if fault.is_past_limit => Failure::out_of_reach(message),
                _ => Failure::bad_input(message),
            }
        };
        Reading::graph(self, name, number)
            .map_err(|fault| self.failure.set(Some(refusal(fault))))
            .ok()
    }
}
