//! Reads a graph from a list of edges and lone vertices, which may have any numbers.

use super::labels::{Labels, MOST_VERTICES, TOO_MANY_VERTICES};
use crate::desktop::notation::Files;
use crate::desktop::notation::edge_lists::walk;
use crate::desktop::notation::error::{Cause, ParseError};
use crate::desktop::notation::scanner::Scanner;
use crate::games::node_kayles::Graph;
use arrayvec::ArrayVec;

/// Reads the list twice: for its labels, whose order numbers the vertices, and then for its edges.
pub fn read(
    scanner: &mut Scanner<'_>,
    files: Option<&dyn Files>,
    labels: &mut ArrayVec<u64, MOST_VERTICES>,
) -> Result<Graph, ParseError> {
    walk(&mut { *scanner }, files, &mut |joined_to, label| {
        joined_to.into_iter().chain([label]).try_for_each(|label| {
            match labels.binary_search(&label) {
                Ok(_) => Ok(()),
                Err(place) => labels.try_insert(place, label).or(Err(TOO_MANY_VERTICES)),
            }
        })
    })?;
    if labels.last() < Some(&(MOST_VERTICES as u64)) {
        labels.clear();
    }
    let mut graph = Graph::new();
    let vertex = |label| Labels(labels).vertex(label).ok_or(TOO_MANY_VERTICES);
    walk(scanner, files, &mut |joined_to, label| {
        match joined_to {
            Some(other) => graph.add_edge(vertex(other)?, vertex(label)?),
            None => graph.add_vertex(vertex(label)?),
        }
        .map_err(Cause::Invalid)
    })?;
    Ok(graph)
}
