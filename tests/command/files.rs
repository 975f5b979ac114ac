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

/// The position that the file is read as.
fn read_as(bytes: impl AsRef<[u8]>, arguments: &str) -> String {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let run = run_on(&test, &bytes, &format!("value --json {arguments}"), "");
    assert_eq!((run.status, &*run.err), (0, ""), "{}", bytes.as_ref().escape_ascii());
    run.objects()[0]["position"].as_str().unwrap().into()
}

fn assert_all_refused(cases: &[(&str, &str, &str)]) {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    for (bytes, game, cause) in cases {
        let run = run_on(&test, bytes, &format!("value {game}"), "");
        let is_refused = run.status == 2 && run.out.is_empty() && run.err.contains(cause);
        assert!(is_refused, "{bytes:?}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_graph_is_read_as_people_save_it() {
    let utf16 = "\u{FEFF}1\t2\r\n2\t3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "1 2\n2 3",
        "1,2\r2,3\r",
        "(1, 2)\n(2, 3)\n",
        "\u{FEFF}source,target\r\n\"1\",\"2\"\r\n\r\n,\r\n2;3;\r\n\u{1A}",
        "Graph 1\nfrom to\n# a path\n1 2 # first\n% second\n2.0 3.0\n",
        "3 vertices in a row\n1-2\n2 -> 3\n",
        "u,v\n1,2 # first, of two\n2,3\n",
        "3\n1 2\n2 3\n",
        "\"\",\"from\",\"to\"\n\"7\",1,2\n\"8\",2,3\n",
        ",a,b\n0,1,2\n1,2,3\n",
        "Source,Target,Type,Id,Label,Weight\n1,2,Undirected,0,\"two\nlines, # here\",1\n2,3,Undirected,1,,1\n",
        "id;source;;target;note\r\n0;1;;2;seen, twice\r\n1;2;;3;\r\n",
        "1 2 0.5\n2 3 1e-3\n",
        "1;2;0,5\n2;3;1,5\n",
        "2 1 7\n2 3 9\n",
        "1 2 {}\n2 3 {'weight': 4, 'colour': 'red'}\n",
        "1,2,{}\n2,3,{'weight': 4, 'colour': 'red'}\n",
        "1 1\n2 {}\n2 1\n3 {'weight': 4}\n3 0\n",
        "#script.py\n# GMT Thu Dec 31\n# \n2 1 3\n1\n3\n",
        "c a path\nc\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "c a path\np tw 3 2\n1 2\n2 3\n",
        "/* a path */ strict Graph \"my graph\" {\n node [shape=box]\n // 1 -- 3\n 2 -- {1 \"3\"} [w=1]; 1:n -- 2 }",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16, b"N\xBA,N\xBA\n1,2\n3,2".into()]) {
        assert_eq!(
            read_as(&bytes, "node-kayles @g"),
            "node-kayles 1-2,2-3",
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn lone_vertices_names_and_the_ground() {
    for (bytes, game, position) in [
        (">>graph6<<Cg\n", "node-kayles @g", "node-kayles 0-1,1-2,3"),
        (">>sparse6<<:Fa@x^\n", "node-kayles @g", "node-kayles 0-1,0-2,1-2,3,4,5-6"),
        ("Cg\r\n", "hackenbush @g", "hackenbush 0-1,1-2"),
        ("BG\n", "hackenbush @g", "0"),
        ("p col 3 1\ne 1 2", "node-kayles @g", "node-kayles 1-2,3"),
        ("0 1\n5", "node-kayles @g", "node-kayles 0-1,5"),
        ("hub 2\nhub 3\n", "node-kayles @g", "node-kayles 2-hub,3-hub"),
        ("a b\nb c\n", "node-kayles @g", "node-kayles a-b,b-c"),
        ("a-b\nb-c\n", "node-kayles @g", "node-kayles a-b,b-c"),
        ("node1 node2\nnode2 node3\n", "node-kayles @g", "node-kayles node1-node2,node2-node3"),
        ("node1,node2\nOslo,Bern\n", "node-kayles @g", "node-kayles Oslo-Bern"),
        (
            "From,To\n\"Bern, CH\",C#\nC#,St. Kitts\n",
            "node-kayles @g",
            "node-kayles <Bern, CH>-<C#>,<C#>-<St. Kitts>",
        ),
        ("graph { a -- b; subgraph s { Zürich } }", "node-kayles @g", "node-kayles a-b,<Zürich>"),
        ("1 2\n2 3\n2 3", "hackenbush @g", "hackenbush 0-2,2-3,2-3"),
        ("ground 1\n1 0\n", "hackenbush @g", "hackenbush ground-1,1-0"),
        ("p edge 3 2\ne 1 2\ne 2 1\ne 3 2\ne 2 3\n", "hackenbush @g", "hackenbush 0-2,2-3"),
        ("0 1\n1 0\n", "hackenbush @g --both-ways", "hackenbush 0-1"),
        ("0 1", "dag:@\"My g\" 0 + dag:@g 1", "dag:@\"My g\" 0 + dag:@g 1"),
    ] {
        assert_eq!(read_as(bytes, game), position, "{bytes:?}");
    }
    let starts_with_c = format!("c{}", "?".repeat(105));
    assert!(read_as(starts_with_c, "node-kayles @g").ends_with(",34,35"));
}

#[test]
fn columns_are_found_by_their_names() {
    for bytes in [
        "target,source\nb,a\nc,b\n",
        "note\tTo\tFrom\nx\tb\ta\ny\tc\tb\n",
        "digraph { a -> b -> c }",
    ] {
        let run = run_on("columns", bytes, "solve dag:@g b", "");
        assert!(
            run.out.ends_with("slide token 1 from b to c -> dag:@g c\n"),
            "{bytes}: {}",
            run.err
        );
    }
}

#[test]
fn each_meaning_can_be_asked_for() {
    for (bytes, format, position) in [
        ("4 2\n1 2\n2 3\n", "contest", "1-2,2-3,4"),
        ("4 2\n1 2\n2 3\n", "edges", "1-2,2-3,2-4"),
        ("4\n2\n0 1 5\n1 2 7\n", "contest", "0-1,1-2,3"),
        ("1\n4 2\n1 2\n2 3\n", "contest", "1-2,2-3,4"),
        ("3\n0 1\n1 2\n", "contest", "0-1,1-2"),
        ("3\n0 1\n1 2\n", "edges", "0-1,1-2,3"),
        ("2 0\n", "contest", "1,2"),
        ("1 2 3\n2 3 4\n", "edges", "1-2,2-3"),
        ("1 2 3\n2 3 4\n", "adjacency", "1-2,1-3,2-3,2-4"),
        ("1 2\n2\n3\n2 0\n3 0\n", "multiline", "1-2,1-3"),
        ("Oslo,Bern\nRiga,Lima\n", "edges", "Oslo-Bern,Riga-Lima"),
    ] {
        assert_all_refused(&[(bytes, "node-kayles @g", "--graph-format")]);
        let arguments = format!("node-kayles @g --graph-format {format}");
        assert_eq!(read_as(bytes, &arguments), format!("node-kayles {position}"), "{bytes:?}");
    }
}

#[test]
fn no_line_is_dropped_or_guessed_at() {
    let many: String = (0..256).map(|vertex| format!("0 {}\n", vertex + 1)).collect();
    let (kayles, contest) = ("node-kayles @g", "node-kayles @g --graph-format contest");
    assert_all_refused(&[
        ("0 1\r\n\r\n1 2O\r\n", kayles, "g, line 3: `2O` is no whole number"),
        ("0,1\n\n# note\n1,2,x\n", kayles, "line 4: expected two vertices"),
        ("-1 2\n", kayles, "line 1: `-1` is neither"),
        ("A,1\n1,2", kayles, "line 1: ambiguous"),
        ("alice bob\n1 2\n", kayles, "line 1: ambiguous"),
        ("0,1\n2,\n", kayles, "line 2: a vertex is missing"),
        ("source,target\n#N/A,2\n1,3\n", kayles, "line 2: `#N/A` stands"),
        ("#N/A 2\n1 3\n", kayles, "line 1: `#N/A` stands"),
        ("source,target\n1,NA\n", kayles, "line 2: `NA`"),
        ("source,target\n#rust,#go\na,b\n", kayles, "line 2: ambiguous"),
        ("source,target\n1,2\nsource,target\n2,3\n", kayles, "line 1: ambiguous"),
        ("source,target,note\n1,2,\"open\n2,3,x\n", kayles, "line 2: a quote is not closed"),
        ("\"from\" \"to\"\n\"1\" 5 6\n", kayles, "line 2: this row has more cells"),
        ("id,a,b,note\n1,2,3,x\n", kayles, "name the columns of the vertices"),
        ("1 2\n2 3\nEND\n", kayles, "line 3: `END`"),
        ("1 2\n2 3\n0 0\n", "hackenbush @g", "line 3: ambiguous"),
        ("0 1 0\n1 0 1\n0 1 0\n", kayles, "adjacency matrix"),
        ("7 6\n1 2\n1 3\n3 4\n", kayles, "line 1: ambiguous"),
        ("7 6\n1 2\n1 3\n3 4\n", contest, "line 1: this promises 6 edges, but 3"),
        ("3 1\n1 2\n2 3\n", contest, "line 3: this follows the last edge"),
        ("2 2\n0 1\n1 2\n", contest, "both 0 and 2"),
        ("", kayles, "found no graph"),
        ("0 1\n1 1\n", kayles, "1-1 does not"),
        (&many, kayles, "at most 256 vertices"),
        ("p edge 2 1\ne 1 3", kayles, "line 2: the vertices are 1 to 2"),
        ("p edge 7 6\ne 1 2\ne 1 3\ne 3 4\n", kayles, "line 1: this promises 6 edges, but 3"),
        ("p edge 3 1\ne 1 2\ne 1 3\n", kayles, "promises 1 edges, but 2"),
        ("0 1\n1 0\n", "hackenbush @g", "--both-ways"),
        ("a b\nb c\n", "hackenbush @g", "`ground`"),
        ("0 1\n1 0\n", "dag:@g 0", "vertex 0 lies on a cycle"),
        ("1 2\n2 4\n", "dag:@g 3", "no vertex 3"),
        ("graph { a -- b }", "dag:@g a", "which way"),
        ("digraph { a -> b [dir=back] }", "dag:@g a", "which way"),
        ("child,parent\nb,a\n", "dag:@g a", "which way"),
        ("digraph {\n a -> b\n b -> ; }", "dag:@g a", "line 3: this is not DOT"),
        ("digraph { a -> b }\ndigraph { b -> c }", "dag:@g a", "not DOT"),
        ("", "dag:@missing 0", "missing: "),
    ]);
}

#[test]
fn another_format_is_named_with_a_way_to_convert_it() {
    assert_all_refused(&[
        (
            "<?xml version=\"1.0\"?>\n<graphml>",
            "node-kayles @g",
            "GraphML, which is not read; convert",
        ),
        ("graph [\n node [ id 0 ]\n]", "node-kayles @g", "nx.read_gml"),
        ("*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n", "node-kayles @g", "Pajek"),
        (
            "%%MatrixMarket matrix coordinate real\n3 3 1\n1 2 1\n",
            "node-kayles @g",
            "Matrix Market",
        ),
        ("[[0, 1], [1, 2]]", "node-kayles @g", "jq"),
        ("PK\u{3}\u{4}", "node-kayles @g", "save it as CSV"),
    ]);
}

#[test]
fn a_file_of_several_graphs_gets_an_answer_for_each() {
    // A path of three and a lone vertex, a damaged line, an edge, and a triangle.
    let graphs = "Cg\nCgg\nA_\n:BcN\n";
    for (name, input) in [("g", ""), ("-", graphs)] {
        let run = run_on("several", graphs, &format!("value node-kayles @{name}"), input);
        assert!(
            (run.status, &*run.out) == (2, "3\nerror\n1\n1\n") && run.err.contains("line 2"),
            "{}",
            run.err
        );
    }
    let run =
        run_on("several", graphs, "value -", "node-kayles @g:3\nnode-kayles @g\nnode-kayles @-\n");
    assert!(
        run.out == "1\nerror\nerror\n" && run.err.contains("@FILE:1 to @FILE:4"),
        "{}",
        run.err
    );
    let run = run_on(
        "several",
        "2\n2 1\n1 2\n3 2\n1 2\n2 3\n",
        "value hackenbush @g --graph-format contest",
        "",
    );
    assert_eq!(run.out, "1\n2\n", "{}", run.err);
}

#[cfg(unix)]
#[test]
fn a_batch_reads_each_file_once() {
    // Standard input is the one file that cannot be read twice.
    let run = run_on("once", "", "value dag:@- 0 + dag:@- 1", "0 1\n");
    assert_eq!(run.out, "1\n", "{}", run.err);

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("once");
    let lines = "echo 0 1 >a; echo 1 2 >b; echo dag:@a 0; echo dag:@b 2; \
                 until [ $(wc -l <out) = 2 ]; do sleep 0.01; done; rm a b; echo dag:@a 1; echo dag:@b 1";
    let script =
        format!(": >out; ({lines}) | '{}' value - >>out; cat out", env!("CARGO_BIN_EXE_grundy"));
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap();
    assert_eq!(output.stdout, b"1\n0\n0\n1\n");
}

#[test]
fn a_graphs_table_has_each_vertex() {
    let run = run_on("table", "1 2\n1 3\n2 3\n", "table dag:@g --to 3 --json", "");
    let table = &run.objects()[0];
    assert_eq!((&table["from"], &table["nimbers"]), (&1.into(), &serde_json::json!([2, 1, 0])));
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("name");
    std::fs::create_dir_all(folder.join("a]]>&*")).unwrap();
    std::fs::write(folder.join("a]]>&*/<g"), "0 1\n").unwrap();
    let output = |arguments: &str| run_on("name", "", arguments, "").out;
    for arguments in
        ["analyze dag:@a]]>&*/<g 0 --format svg", "table dag:@a]]>&*/<g --to 1 --format svg"]
    {
        assert!(output(arguments).contains("dag:@a]]&gt;&amp;*/&lt;g"), "{arguments}");
    }
    assert_eq!(output("table dag:@a]]>&*/<g --to 1 --format c").matches("*/").count(), 1);
}

#[test]
fn output_goes_to_a_file_that_a_refusal_leaves_alone() {
    let read = |name| {
        std::fs::read_to_string(Path::new(env!("CARGO_TARGET_TMPDIR")).join("output").join(name))
            .ok()
    };
    let run = run_on("output", "a longer text", "value nim 1 3 --output g", "");
    assert_eq!((run.status, &*run.out, read("g").as_deref()), (0, "", Some("2\n")));
    for name in ["g", "new"] {
        assert_eq!(run_on("output", "kept", &format!("value nim x --output {name}"), "").status, 2);
    }
    assert_eq!((read("g").as_deref(), read("new")), (Some("kept"), None));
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

#[test]
fn a_name_with_spaces_that_the_shell_has_unquoted() {
    let path = format!("{}/my edges (1).txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "0 1\n1 2\n").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_grundy"));
    let output = command.args(["value", "node-kayles", &format!("@{path}")]).output().unwrap();
    assert_eq!(output.stdout, b"2\n");
}
