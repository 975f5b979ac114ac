//! Graphs from `@FILE`.

use crate::{Run, finish, spawn_command};
use std::path::Path;
use std::process::Command;

/// Runs the command in a folder of the test's own, where the file `g` has these bytes.
fn run_on(test: &str, bytes: impl AsRef<[u8]>, arguments: &str, input: &str) -> Run {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("g"), &bytes).unwrap();
    std::fs::write(folder.join("My g"), &bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command.current_dir(folder);
    finish(spawn_command(command, arguments), input)
}

#[test]
fn a_graph_is_read_as_people_save_it() {
    let utf16 = "\u{FEFF}1\t2\r\n2\t3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "1 2\n2 3",
        "1,2\r2,3\r",
        "\u{FEFF}source,target\r\n\"1\",\"2\"\r\n\r\n,\r\n2;3;\r\n\u{1A}",
        "Graph 1\nfrom to\n# a path\n1 2 # first\n% second\n2.0 3.0\n",
        "3 vertices in a row\n1-2\n2 -> 3\n",
        "\"\",\"from\",\"to\"\n\"7\",1,2\n\"8\",2,3\n",
        "Source,Target,Weight\n1,2,0.5\n2,3,9\n",
        "1 2 {}\n2 3 {'weight': 4}\n",
        "c a path\nc\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16, b"N\xBA,N\xBA\n1,2\n3,2".into()]) {
        let run = run_on("saved", &bytes, "value --json node-kayles @g", "");
        assert_eq!(run.err, "", "{}", bytes.escape_ascii());
        assert_eq!(run.objects()[0]["position"], "node-kayles 1-2,2-3", "{}", bytes.escape_ascii());
    }
    for (bytes, game, position) in [
        (">>graph6<<Cg\n", "node-kayles @g", "node-kayles 0-1,1-2,3"),
        ("Cg\r\n", "hackenbush @g", "hackenbush 0-1,1-2"),
        ("p col 3 1\ne 1 2", "node-kayles @g", "node-kayles 1-2,3"),
        ("0 1\n5", "node-kayles @g", "node-kayles 0-1,5"),
        ("1 2\n2 3\n2 3", "hackenbush @g", "hackenbush 0-2,2-3,2-3"),
        ("0 1", "dag:@\"My g\" 0 + dag:@g 1", "dag:@\"My g\" 0 + dag:@g 1"),
    ] {
        let run = run_on("saved", bytes, &format!("value --json {game}"), "");
        assert_eq!(run.objects()[0]["position"], position);
    }
}

#[test]
fn a_fault_in_a_file_is_given_with_its_line() {
    let many: String = (0..70).map(|vertex| format!("0 {}\n", vertex + 1)).collect();
    for (bytes, game, cause) in [
        ("0 1\r\n\r\n1 x\r\n", "node-kayles @g", "g, line 3: expected two vertices"),
        ("-1 2\n", "node-kayles @g", "line 1: expected two"),
        ("A,1\n1,2", "node-kayles @g", "line 1: expected two"),
        ("0,1\n2,\n", "node-kayles @g", "line 2: expected two"),
        ("0 1 2\n", "node-kayles @g", "line 1: expected only two"),
        ("3\n0 1\n1 2\n", "node-kayles @g", "line 1: ambiguous"),
        ("a b\nb c\n", "node-kayles @g", "whole numbers"),
        ("", "node-kayles @g", "found no graph"),
        ("0 1\n1 1\n", "node-kayles @g", "line 2: an edge must join two different"),
        (&many, "node-kayles @g", "line 64: a graph can have at most 64 vertices"),
        (&many, "hackenbush @g", "line 65: a Hackenbush graph can have at most 64"),
        ("p edge 2 1\ne 1 3", "node-kayles @g", "line 2: the vertices are 1 to 2"),
        ("p edge 3 3\ne 1 3", "node-kayles @g", "line 1: this promises 3 edges, but 1"),
        ("Cg\nCg\n", "node-kayles @g", "line 2: a second graph"),
        ("0 1\n1 0\n", "dag:@g 0", "vertex 0 lies on a cycle"),
        ("", "dag:@missing 0", "missing: "),
    ] {
        let run = run_on("faults", bytes, &format!("value {game}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{bytes}: {}", run.err);
    }
    let run = run_on("faults", "3 2\n1 2\n2 3\n", "value node-kayles @g", "");
    assert!(run.out == "2\n" && run.err.contains("line 1 is read as an edge"), "{}", run.err);
}

#[test]
fn a_long_chain_is_solved_and_played() {
    // Longer than a line of the notation may be.
    let chain: String = (0..400_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)).collect();
    let run = run_on("chain", &chain, "solve --json -", "dag:@g 0 1\n");
    let solved = &run.objects()[0];
    assert_eq!((&solved["nimber"], &solved["moves"][0]["to"]), (&1.into(), &"dag:@g 0 2".into()));
    let run = run_on("chain", &chain, "analyze --json dag:@g 399997", "");
    assert_eq!(run.objects()[0]["counts"], serde_json::json!([2, 2]));
    let run = run_on("chain", "0 1\n1 2\n", "play dag:@g 0", "1\n");
    assert!(run.status == 0 && run.out.contains("slide token 1 from 1 to 2"), "{}", run.out);
}
