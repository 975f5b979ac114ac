//! Any bytes are refused with a line, or are a graph that reads the same when it is written
//! plainly.

#![no_main]

#[path = "../../../src/bin/grundy/files/graph.rs"]
mod graph;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let lines = 1..=1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u32;
    let found = match graph::read(bytes) {
        Ok(found) => found,
        Err(fault) => return assert!(lines.contains(&fault.line) && !fault.message.is_empty()),
    };
    assert!(found.possible_counts().is_none_or(|first| first == found.items[0]));
    assert!(found.items.iter().all(|item| lines.contains(&item.line)));

    // A lone vertex at the top could be a count, so an edge goes first.
    let pairs = |graph: &graph::Graph| -> Vec<_> {
        graph.items.iter().take(1000).map(|item| (item.from, item.to)).collect()
    };
    let mut expected = pairs(&found);
    expected.insert(0, (Some(0), 1));
    expected.truncate(1000);
    let line = |&(from, to): &(Option<u64>, u64)| match from {
        Some(from) => format!("{from} {to}\n"),
        None => format!("{to}\n"),
    };
    let plain: String = expected.iter().map(line).collect();
    assert_eq!(graph::read(plain.as_bytes()).map(|graph| pairs(&graph)), Ok(expected));
}
