//! Any bytes are refused with a line, or are a graph that reads the same when it is written
//! plainly.

#![no_main]

extern crate engine as grundy;

#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../../src/bin/grundy/files/text/mod.rs"]
mod text;

use text::{Fault, Graphs, Layout, Text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

/// The first graph's edges, with `None` for a vertex that has a name.
fn edges(lines: &str, layout: Layout) -> Result<Vec<[Option<u64>; 2]>, Fault> {
    let graph = match text::read(Text { lines, has_time: &|| true }, layout)? {
        Graphs::Read(mut graphs) => Some(graphs.swap_remove(0).1),
        Graphs::Encoded(lines) => {
            lines.first().and_then(|(_, line)| grundy::notation::EdgeList::from_graph6(line).ok())
        }
    };
    Ok(graph
        .iter()
        .flat_map(|graph| graph.edges())
        .map(|ends| ends.map(|end| end.number()))
        .collect())
}

fn check(bytes: &[u8]) {
    let lines = text::decode(bytes);
    for layout in
        [Layout::Auto, Layout::Edges, Layout::Contest, Layout::Adjacency, Layout::Multiline]
    {
        match edges(&lines, layout) {
            Err(fault) => {
                assert!(
                    (1..=lines.lines().count()).contains(&(fault.line as usize))
                        && !fault.message.is_empty()
                );
            }
            Ok(mut found) => {
                found.retain(|ends| !ends.contains(&None));
                let plain =
                    found.iter().map(|[a, b]| format!("{} {}\n", a.unwrap_or(0), b.unwrap_or(0)));
                assert_eq!(edges(&(String::from_iter(plain) + "0\n"), Layout::Edges), Ok(found));
            }
        }
    }
}
