//! The vertices of a graph, which are numbers or names, and how they are written.
//!
//! A name of letters, digits and `_` is written as it is. Any other stands in angle brackets, as in
//! `<New York>`, where `\` goes before a `>` or a `\`.

use super::error::{Cause, ParseError};
use super::layout::text;
use super::scanner::Scanner;
use crate::desktop::room;
use crate::rules::Error;
use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Display, Write};

/// A vertex of an [`EdgeList`](super::EdgeList). Numbers come first, then names as they were met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub(crate) u64);

/// From here on a vertex counts through the names. A number as large as this is kept as a name.
const FIRST_NAMED: u64 = u64::MAX << 32;

impl Vertex {
    /// Its number, unless it has a name.
    pub const fn number(self) -> Option<u64> {
        if self.0 < FIRST_NAMED { Some(self.0) } else { None }
    }

    pub(crate) const fn nth_named(index: usize) -> Self {
        Self(FIRST_NAMED + index as u64)
    }

    pub(crate) fn name_index(self) -> Option<usize> {
        self.0.checked_sub(FIRST_NAMED).map(|index| index as usize)
    }
}

/// The names in one graph.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct Names {
    pub list: Vec<Rc<str>>,
    vertices: BTreeMap<Rc<str>, Vertex>,
}

fn as_number(name: &str) -> Option<u64> {
    name.parse().ok().filter(|_| !name.starts_with('+'))
}

impl Names {
    /// Every number is a vertex, whether or not the graph has it.
    pub fn find(&self, name: &str) -> Option<Vertex> {
        match as_number(name) {
            Some(number) if number < FIRST_NAMED => Some(Vertex(number)),
            Some(number) => self.vertices.get(number.to_string().as_str()).copied(),
            None => self.vertices.get(name).copied(),
        }
    }

    pub fn add(&mut self, name: &str) -> Result<Vertex, Error> {
        /// A map cannot ask before it allocates, so this many names are asked for at once.
        const BATCH: usize = 4096;
        if let Some(vertex) = self.find(name) {
            return Ok(vertex);
        } else if self.list.len() % BATCH == BATCH - 1 && !room::is_free(BATCH * (256 + name.len()))
        {
            return Err(Error::OutOfMemory);
        }
        let name: Rc<str> =
            as_number(name).map_or_else(|| Rc::from(name), |number| number.to_string().into());
        let vertex = Vertex::nth_named(self.list.len());
        room::push(&mut self.list, name.clone())?;
        self.vertices.insert(name, vertex);
        Ok(vertex)
    }

    pub fn of_number(&mut self, number: u64) -> Result<Vertex, Error> {
        if number < FIRST_NAMED { Ok(Vertex(number)) } else { self.add(&number.to_string()) }
    }

    /// As it is written at the end of an edge, or in a move.
    pub fn show(&self, vertex: Vertex) -> impl Display {
        self.written(vertex, is_word)
    }

    /// A word alone could be a file's name that lacks its `@`, so a lone vertex has brackets.
    pub fn show_lone(&self, vertex: Vertex) -> impl Display {
        self.written(vertex, |_| false)
    }

    fn written(&self, vertex: Vertex, is_bare: fn(&str) -> bool) -> impl Display {
        text(move |f| match vertex.name_index().map(|index| &*self.list[index]) {
            None => write!(f, "{}", vertex.0),
            Some(name) if is_bare(name) || as_number(name).is_some() => f.write_str(name),
            Some(name) => {
                f.write_char('<')?;
                for letter in name.chars() {
                    f.write_str(if matches!(letter, '>' | '\\') { "\\" } else { "" })?;
                    f.write_char(letter)?;
                }
                f.write_char('>')
            }
        })
    }
}

/// The word that starts the text; empty if none does.
fn first_word(text: &str) -> &str {
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let word = &text[..end.unwrap_or(text.len())];
    if word.starts_with(char::is_alphabetic) { word } else { "" }
}

fn is_word(name: &str) -> bool {
    !name.is_empty() && first_word(name) == name
}

/// Takes a name, if one comes next. Its letters are taken as they are, so their case counts.
pub(crate) fn take_name(scanner: &mut Scanner<'_>) -> Result<Option<String>, ParseError> {
    let mut ahead = *scanner;
    let start = ahead.mark();
    let Some(inside) = ahead.rest.strip_prefix('<') else {
        let word = first_word(ahead.rest);
        if !word.is_empty() {
            (*scanner, scanner.rest) = (ahead, &ahead.rest[word.len()..]);
        }
        return Ok((!word.is_empty()).then(|| word.into()));
    };
    let (mut letters, mut name) = (inside.chars(), String::new());
    loop {
        match letters.next().filter(|letter| !letter.is_control()) {
            Some('>') if !name.is_empty() => break,
            Some('\\') => name.extend(letters.next().filter(|letter| !letter.is_control())),
            Some(letter) if letter != '>' => name.push(letter),
            _ => return Err(Cause::Other("expected a name and a `>`, as in <New York>").at(start)),
        }
    }
    (*scanner, scanner.rest) = (ahead, letters.as_str());
    Ok(Some(name))
}

/// Whether an edge that starts with a name comes next, or a name in brackets.
pub(crate) fn is_at_name(mut scanner: Scanner<'_>) -> bool {
    scanner.peek() == Some('<')
        || (matches!(take_name(&mut scanner), Ok(Some(_))) && scanner.eat("->→").is_some())
}

/// Reads a number or a name. `what` says what is expected.
pub(crate) fn read(
    scanner: &mut Scanner<'_>,
    names: &mut Names,
    what: &'static str,
) -> Result<Vertex, ParseError> {
    let start = scanner.mark();
    let vertex = match take_name(scanner)? {
        Some(name) => names.add(&name),
        None => names.of_number(scanner.number(what)?),
    };
    vertex.or(Err(Cause::OutOfMemory.at(start)))
}
