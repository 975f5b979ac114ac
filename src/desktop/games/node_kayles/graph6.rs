//! Reads a graph in graph6, the format of nauty and of most collections of graphs.
//!
//! Each character from `?` to `~` holds six bits. The first gives the number of vertices, or is `~`
//! and the next three do. The rest have a bit for each pair: 0-1, 0-2, 1-2, 0-3 and so on.

use super::{MOST_VERTICES, TOO_MANY_VERTICES};
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::lists::SEPARATORS;
use crate::desktop::notation::scanner::Scanner;
use crate::desktop::notation::symbols::{is_quote, is_space};
use crate::rules::games::node_kayles::Graph;

const HEADER: &str = ">>graph6<<";
const BITS: usize = 6;

/// Takes `graph6:`, the header that files have, or both, if that comes next.
pub fn eat_prefix(scanner: &mut Scanner<'_>) -> bool {
    let mut ahead = *scanner;
    ahead.eat(SEPARATORS);
    ahead.mark();
    let has_name = ahead.take_text("graph6:");
    // A backtick is no quote here: it starts a graph of 33 vertices.
    while ahead.rest.starts_with(|letter| is_space(letter) || (is_quote(letter) && letter != '`')) {
        ahead.quotes_passed += u32::from(ahead.rest.starts_with(is_quote));
        ahead.advance();
    }
    let has_prefix = ahead.take_text(HEADER) || has_name;
    if has_prefix {
        *scanner = ahead;
    }
    has_prefix
}

pub fn read(scanner: &mut Scanner<'_>) -> Result<Graph, ParseError> {
    let start = scanner.offset();
    let length = scanner.rest.bytes().take_while(|byte| (b'?'..=b'~').contains(byte)).count();
    let mut text = &scanner.rest.as_bytes()[..length];
    let value = |byte: u8| usize::from(byte - b'?');
    let (vertices, size_length) = match *text {
        [b'~', a, b, c, ..] => (value(a) << (2 * BITS) | value(b) << BITS | value(c), 4),
        [first, ..] => (value(first), 1),
        [] => return Err(scanner.expected("graph6 text, as in graph6:IheA@GUAo")),
    };
    if vertices > MOST_VERTICES {
        return Err(TOO_MANY_VERTICES.at(start));
    }
    let pair_count = vertices * vertices.saturating_sub(1) / 2;
    let needed = size_length + pair_count.div_ceil(BITS);
    // What closes a quote or a bracket around the position may be a graph6 character too.
    if text
        .get(needed..)
        .is_some_and(|extra| extra == b"]" || (extra == b"`" && scanner.is_in_quotes()))
    {
        text = &text[..needed];
    }
    if text.len() != needed {
        let message = "this graph6 text starts a graph of {0} vertices, so its length must be {1}";
        return Err(Cause::with_numbers(message, [vertices as u64, needed as u64])
            .at(start + needed.min(length)));
    }
    let has_bit = |place: usize| {
        value(text[size_length + place / BITS]) >> (BITS - 1 - place % BITS) & 1 == 1
    };
    if (pair_count..pair_count.next_multiple_of(BITS)).any(has_bit) {
        return Err(Cause::Other("this graph6 text is damaged: its spare bits are not 0")
            .at(start + needed - 1));
    }
    let (mut graph, mut place) = (Graph::new(), 0);
    let invalid = |invalid| Cause::Invalid(invalid).at(start);
    for later in 0..vertices as u8 {
        graph.add_vertex(later).map_err(invalid)?;
        for earlier in 0..later {
            if has_bit(place) {
                graph.add_edge(earlier, later).map_err(invalid)?;
            }
            place += 1;
        }
    }
    scanner.rest = &scanner.rest[needed..];
    Ok(graph)
}
