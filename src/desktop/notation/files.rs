//! `@FILE`, a graph that the caller reads. The library itself opens no file.

use super::error::{Cause, ParseError};
use super::{EdgeList, Reader};
use alloc::rc::Rc;
use core::fmt::{self, Formatter};

/// Gives the graphs that a text names as `@FILE`.
pub trait Files {
    /// The graph of this name; `None` if it cannot be read.
    fn graph(&self, name: &str) -> Option<Rc<EdgeList>>;
}

fn ends_name(letter: char) -> bool {
    letter.is_whitespace() || letter == '"'
}

/// Reads `@NAME` or `@"A NAME"`, if that comes next.
pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Option<Rc<EdgeList>>, ParseError> {
    let Reader { scanner, files, .. } = reader;
    if scanner.peek() != Some('@') {
        return Ok(None);
    }
    let start = scanner.mark();
    let fault = |message| Cause::Other(message).at(start);
    scanner.advance();
    let files = files.ok_or(fault("only the command reads files; list the edges"))?;
    let (name, rest) = match scanner.rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or_default(),
        None => scanner.rest.split_at(scanner.rest.find(ends_name).unwrap_or(scanner.rest.len())),
    };
    if name.is_empty() {
        return Err(fault("expected a file's name, as in @edges.csv or @\"my edges\""));
    }
    scanner.rest = rest;
    files.graph(name).map(Some).ok_or(fault("the file cannot be read"))
}

pub(crate) fn write(f: &mut Formatter<'_>, name: &str) -> fmt::Result {
    if name.contains(ends_name) { write!(f, "@\"{name}\"") } else { write!(f, "@{name}") }
}
