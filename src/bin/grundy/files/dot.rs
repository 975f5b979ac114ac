//! Graphviz's DOT language. Of the attributes, only `dir` bears on the graph.

use super::text::{Builder, Fault, Text};
use crate::room;
use grundy::notation::{EdgeList, Vertex};
use std::collections::HashSet;
use tree_sitter::{Node, ParseOptions, Parser};

const MOST_BYTES: usize = 16 << 20;
/// The most that the parser takes for each byte of text.
const BYTES_A_BYTE: usize = 160;
const MOST_DEPTH: usize = 100;

/// Whether the text starts as DOT does, after any comments.
pub fn is_dot(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("/*") => "*/",
            Some(start) if start == "//" || start.starts_with('#') => "\n",
            _ => break,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
    let head = text.split_once('{').map_or("", |(head, _)| head);
    let mut words = head
        .split(|letter: char| letter.is_whitespace() || letter == '"')
        .filter(|word| !word.is_empty());
    let is_kind =
        |word: &str| ["graph", "digraph"].iter().any(|kind| word.eq_ignore_ascii_case(kind));
    words.find(|word| !word.eq_ignore_ascii_case("strict")).is_some_and(is_kind)
        && !head.trim().contains('\n')
}

pub fn read(text: Text<'_>) -> Result<EdgeList, Fault> {
    let source = text.lines;
    if source.len() > MOST_BYTES {
        return Err(Fault::past_limit(
            1,
            "past the limit of 16 MiB in a DOT file; write an edge a line",
        ));
    } else if !room::is_free(BYTES_A_BYTE * source.len()) {
        return Err(Fault::no_room(1));
    }
    let mut parser = Parser::new();
    parser.set_language(&arborium_dot::language().into()).expect("the grammar suits the parser");
    let mut is_late = |_: &_| !(text.has_time)();
    let options = ParseOptions::new().progress_callback(&mut is_late);
    let mut input = |offset, _| source.as_bytes().get(offset..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut input, None, Some(options));
    let tree = tree.ok_or(Fault::past_limit(1, "out of time"))?;
    let root = tree.root_node();
    if root.has_error() {
        let faulty =
            std::iter::successors(Some(root), |node| children(*node).find(Node::has_error));
        return Err(Fault::at(
            line_of(faulty.last().unwrap_or(root)),
            "this is not DOT, or is a second graph",
        ));
    }
    let [is_directed, is_strict] =
        ["digraph", "strict"].map(|word| children(root).any(|node| node.kind() == word));
    let mut reader = Reader {
        source,
        builder: Builder::default(),
        is_directed,
        seen: is_strict.then(HashSet::new),
    };
    reader.builder.graph.is_undirected = !is_directed;
    reader.visit(root, 0)?;
    reader.builder.finish()
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    Vec::from_iter(node.children(&mut node.walk())).into_iter()
}

fn line_of(node: Node<'_>) -> u32 {
    node.start_position().row as u32 + 1
}

struct Reader<'t> {
    source: &'t str,
    builder: Builder,
    is_directed: bool,
    /// The edges so far, in a strict graph, which has each once.
    seen: Option<HashSet<[Vertex; 2]>>,
}

impl Reader<'_> {
    /// An identifier without its quotes.
    fn name(&self, id: Node<'_>) -> String {
        let pieces = children(id)
            .filter(|node| node.is_named() && !node.is_extra() && node.kind() != "operator");
        let text = |node: Node<'_>| match &self.source[node.byte_range()] {
            quoted if quoted.starts_with(['"', '<']) => {
                quoted[1..quoted.len() - 1].replace("\\\n", "").replace("\\\"", "\"")
            }
            plain => plain.into(),
        };
        pieces.map(text).collect()
    }

    /// Adds what the node holds to the graph, and returns its vertices.
    fn visit(&mut self, node: Node<'_>, depth: usize) -> Result<Vec<Vertex>, Fault> {
        let (line, mut vertices) = (line_of(node), Vec::new());
        match node.kind() {
            "node_id" => {
                let name = node.child(0).map(|id| self.name(id)).unwrap_or_default();
                // Graphviz tells `7` from `07`, which would here be one number.
                if name.parse::<u64>().is_ok_and(|number| number.to_string() != name) {
                    return Err(Fault::at(
                        line,
                        format!("write the vertex {name} with no sign or leading 0"),
                    ));
                }
                vertices.push(self.builder.vertex(&name, line)?);
            }
            "attribute" => {
                let part = |field| {
                    node.child_by_field_name(field).map(|id| self.name(id)).unwrap_or_default()
                };
                self.builder.graph.is_undirected |=
                    part("name") == "dir" && part("value") != "forward";
            }
            "subgraph" if depth == MOST_DEPTH => {
                return Err(Fault::past_limit(
                    line,
                    format!("past the limit of {MOST_DEPTH} nested subgraphs"),
                ));
            }
            "id" => {}
            kind => {
                let mut last: Option<Vec<Vertex>> = None;
                for child in children(node).filter(Node::is_named) {
                    if child.kind() == "edgeop"
                        && (&self.source[child.byte_range()] == "->") != self.is_directed
                    {
                        return Err(Fault::at(
                            line_of(child),
                            "a `graph` has `--`, and a `digraph` has `->`",
                        ));
                    }
                    let found = self.visit(child, depth + usize::from(kind == "subgraph"))?;
                    vertices.extend(&found);
                    if kind == "edge_stmt" && matches!(child.kind(), "node_id" | "subgraph") {
                        last.iter().try_for_each(|last| self.join(last, &found, line))?;
                        last = Some(found);
                    }
                }
                if kind == "subgraph" || kind == "node_stmt" {
                    let mut seen = HashSet::new();
                    vertices.retain(|&vertex| seen.insert(vertex));
                    vertices.iter().try_for_each(|&vertex| self.builder.add(vertex, None, line))?;
                }
            }
        }
        Ok(vertices)
    }

    fn join(&mut self, tails: &[Vertex], heads: &[Vertex], line: u32) -> Result<(), Fault> {
        for (&from, &to) in tails.iter().flat_map(|from| heads.iter().map(move |to| (from, to))) {
            let key = if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] };
            if self.seen.as_mut().is_none_or(|seen| seen.insert(key)) {
                self.builder.add(from, Some(to), line)?;
            }
        }
        Ok(())
    }
}
