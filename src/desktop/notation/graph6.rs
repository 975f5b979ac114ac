//! nauty's formats, which most collections of graphs are in. Brendan McKay specifies them.
//!
//! Each character from `?` to `~` holds six bits. The number of vertices comes first: in one
//! character, in three after `~`, or in six after `~~`.
//!
//! | Format | Starts with | Then has |
//! | --- | --- | --- |
//! | graph6 | | A bit for each pair: 0-1, 0-2, 1-2, 0-3 and so on |
//! | digraph6 | `&` | A bit for each arc, row by row |
//! | sparse6 | `:` | For each edge, a bit that steps its larger end on, and its smaller end |

use super::error::{Cause, ParseError};
use super::lists::SEPARATORS;
use super::scanner::Scanner;
use super::symbols::{is_quote, is_space};
use super::{EdgeList, Vertex};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
const BITS: usize = 6;
const MOST_VERTICES: u32 = 1 << 24;

fn is_six_bits(byte: &u8) -> bool {
    (b'?'..=b'~').contains(byte)
}

struct BitReader<'t> {
    bytes: &'t [u8],
    place: usize,
}

impl BitReader<'_> {
    fn take(&mut self, count: usize) -> Option<u64> {
        (0..count).try_fold(0, |value, _| {
            let six = self.bytes.get(self.place / BITS)? - b'?';
            self.place += 1;
            Some(value << 1 | u64::from(six >> (BITS - 1 - (self.place - 1) % BITS) & 1))
        })
    }

    fn take_size(&mut self) -> Option<u64> {
        let (marks, characters) = match self.bytes {
            [b'~', b'~', ..] => (2, 6),
            [b'~', ..] => (1, 3),
            _ => (0, 1),
        };
        self.place = marks * BITS;
        self.take(characters * BITS)
    }
}

impl EdgeList {
    /// Reads one graph in graph6, sparse6 or digraph6, with or without a header such as
    /// `>>graph6<<`. Its vertices count from 0.
    ///
    /// # Errors
    /// If the text is none of those.
    pub fn from_graph6(text: &str) -> Result<Self, ParseError> {
        let data = HEADERS.iter().find_map(|header| text.strip_prefix(header)).unwrap_or(text);
        let bytes = data.strip_prefix([':', '&']).unwrap_or(data).as_bytes();
        let (start, mut bits) = (text.len() - bytes.len(), BitReader { bytes, place: 0 });
        let expected = Cause::Other("expected graph6 text, as in graph6:IheA@GUAo");
        if let Some(place) = bytes.iter().position(|byte| !is_six_bits(byte)) {
            return Err(expected.at(start + place));
        }
        let vertices = bits.take_size().ok_or(expected.at(start))?;
        if vertices > MOST_VERTICES.into() {
            return Err(Cause::Limit { most: MOST_VERTICES, of: "vertices in a graph" }.at(start));
        }
        let mut graph = Self::default();
        graph.count_vertices(0..vertices as u32);
        let read = match data.as_bytes()[0] {
            b':' => graph.read_sparse(vertices, bits),
            first => graph.read_matrix(vertices, first == b'&', bits),
        };
        read.map(|()| graph).map_err(|(cause, place)| cause.at(start + place))
    }

    fn add_numbered(&mut self, from: u64, to: u64) -> Result<(), (Cause, usize)> {
        self.add_edge(Vertex(from), Vertex(to)).or(Err((Cause::OutOfMemory, 0)))
    }

    fn read_matrix(
        &mut self,
        vertices: u64,
        is_directed: bool,
        mut bits: BitReader<'_>,
    ) -> Result<(), (Cause, usize)> {
        let pairs = if is_directed { vertices.pow(2) } else { (vertices.pow(2) - vertices) / 2 };
        let (needed, length) =
            ((bits.place as u64 + pairs).div_ceil(BITS as u64), bits.bytes.len());
        if length as u64 != needed {
            let message =
                "this graph6 text starts a graph of {0} vertices, so its length must be {1}";
            let place = needed.min(length as u64) as usize;
            return Err((Cause::with_numbers(message, [vertices, needed]), place));
        }
        for row in 0..vertices {
            for column in 0..if is_directed { vertices } else { row } {
                match bits.take(1) {
                    Some(1) if is_directed => self.add_numbered(row, column)?,
                    Some(1) => self.add_numbered(column, row)?,
                    _ => {}
                }
            }
        }
        if bits.take(length * BITS - bits.place) != Some(0) {
            let damaged = Cause::Other("this graph6 text is damaged: its spare bits are not 0");
            return Err((damaged, length - 1));
        }
        Ok(())
    }

    fn read_sparse(
        &mut self,
        vertices: u64,
        mut bits: BitReader<'_>,
    ) -> Result<(), (Cause, usize)> {
        // nauty gives the one vertex of a graph no bits.
        let width = (u64::BITS - vertices.saturating_sub(1).leading_zeros()) as usize;
        let mut larger = 0;
        loop {
            let start = bits.place;
            let Some((step, other)) = bits.take(1).zip(bits.take(width)) else { return Ok(()) };
            larger += step;
            if larger.max(other) >= vertices {
                // Only the bits that fill the last character may lead past the last vertex.
                let is_filling = bits.bytes.len() * BITS - start < BITS;
                let damaged =
                    Cause::Other("this sparse6 text is damaged: it goes past its last vertex");
                return if is_filling { Ok(()) } else { Err((damaged, start / BITS)) };
            } else if other > larger {
                larger = other;
            } else {
                self.add_numbered(other, larger)?;
            }
        }
    }
}

/// Reads a graph after `graph6:`, `sparse6:` or a header, if one of those comes next.
pub(crate) fn read(scanner: &mut Scanner<'_>) -> Result<Option<EdgeList>, ParseError> {
    let mut ahead = *scanner;
    ahead.eat(SEPARATORS);
    ahead.mark();
    let has_name = ahead.take_text("graph6:") || ahead.take_text("sparse6:");
    // A backtick is no quote here: it starts a graph of 33 vertices.
    while ahead.rest.starts_with(|letter| is_space(letter) || (is_quote(letter) && letter != '`')) {
        ahead.quotes_passed += u32::from(ahead.rest.starts_with(is_quote));
        ahead.advance();
    }
    if !HEADERS.iter().any(|header| ahead.take_text(header)) && !has_name {
        return Ok(None);
    }
    let mark = usize::from(ahead.rest.starts_with([':', '&']));
    let text = &ahead.rest[..mark + ahead.rest.bytes().skip(mark).take_while(is_six_bits).count()];
    // What closes a quote or a bracket around the position may be a graph6 character too.
    let inner = text.strip_suffix(']').or(text.strip_suffix('`').filter(|_| ahead.is_in_quotes()));
    let read = |text: &str| EdgeList::from_graph6(text).map(|graph| (graph, text.len()));
    let found = read(text).or_else(|error| inner.and_then(|inner| read(inner).ok()).ok_or(error));
    let (graph, length) = found.map_err(|error| error.after(ahead.offset()))?;
    (*scanner, scanner.rest) = (ahead, &ahead.rest[length..]);
    Ok(Some(graph))
}
