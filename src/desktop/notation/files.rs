//! `@FILE`, a graph that the caller reads. The library itself opens no file.

use super::edge_lists::Visit;
use super::error::{Cause, ParseError};
use super::scanner::Scanner;
use core::fmt::{self, Formatter};

/// Gives the graphs that a text names as `@FILE`.
pub trait Files {
    /// Visits each edge of the named graph as `(Some(from), to)`, and each lone vertex as
    /// `(None, vertex)`. False if it has no such graph, or a visit gave false.
    fn visit(&self, name: &str, visit: &mut dyn FnMut(Option<u64>, u64) -> bool) -> bool;
}

pub(crate) fn is_next(scanner: &Scanner<'_>) -> bool {
    scanner.peek() == Some('@')
}

fn ends_name(letter: char) -> bool {
    letter.is_whitespace() || letter == '"'
}

/// Reads `@NAME` or `@"A NAME"`, visits that graph, and returns the name.
pub(crate) fn read<'t>(
    scanner: &mut Scanner<'t>,
    files: Option<&dyn Files>,
    visit: Visit<'_>,
) -> Result<&'t str, ParseError> {
    let start = scanner.mark();
    scanner.advance();
    let files =
        files.ok_or(Cause::Other("only the command reads files; list the edges").at(start))?;
    let (name, rest) = match scanner.rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or_default(),
        None => scanner.rest.split_at(scanner.rest.find(ends_name).unwrap_or(scanner.rest.len())),
    };
    if name.is_empty() {
        return Err(
            Cause::Other("expected a file's name, as in @edges.csv or @\"my edges\"").at(start)
        );
    }
    scanner.rest = rest;
    let mut fault = Cause::Other("the file cannot be read");
    let is_read =
        files.visit(name, &mut |from, to| visit(from, to).map_err(|cause| fault = cause).is_ok());
    if is_read { Ok(name) } else { Err(fault.at(start)) }
}

pub(crate) fn write(f: &mut Formatter<'_>, name: &str) -> fmt::Result {
    if name.contains(ends_name) { write!(f, "@\"{name}\"") } else { write!(f, "@{name}") }
}
