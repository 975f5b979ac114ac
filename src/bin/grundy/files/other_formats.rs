//! Names the formats that are not read, with a way to convert each.

/// Python that reads the file `F`, for NetworkX to write as DOT.
const BY_NETWORKX: [(&str, &str, &str); 7] = [
    ("<graphml", "GraphML", "nx.read_graphml(F)"),
    ("<gexf", "GEXF", "nx.read_gexf(F)"),
    ("graph[", "GML", "nx.read_gml(F, label='id')"),
    ("*vertices", "Pajek", "nx.read_pajek(F)"),
    ("leda.graph", "LEDA", "nx.read_leda(F)"),
    (
        "%%matrixmarket",
        "Matrix Market",
        "nx.from_scipy_sparse_array(__import__('scipy.io').io.mmread(F))",
    ),
    ("\"nodes\":", "JSON", "nx.node_link_graph(__import__('json').load(open(F)))"),
];

/// Why these bytes are not read, if they are of a known kind.
pub fn refusal(bytes: &[u8], text: &str) -> Option<String> {
    let start = String::from_iter(text.chars().filter(|letter| !letter.is_whitespace()).take(2000))
        .to_lowercase();
    let is_markup = start.starts_with(['<', '{', '[']) || start.starts_with("creator");
    let is_there = |mark: &str| {
        start.starts_with(mark) || ((is_markup || mark == "*vertices") && start.contains(mark))
    };
    let (format, way) = match (bytes, BY_NETWORKX.iter().find(|(mark, ..)| is_there(mark))) {
        ([b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, ..], _) => {
            ("a workbook or a zip archive", "save it as CSV, or unpack it".into())
        }
        ([0x1F, 0x8B, ..], _) => {
            ("compressed by gzip", "give `zcat FILE` as standard input, and name it @-".into())
        }
        (_, Some(&(_, format, read))) => {
            let write = format!("nx.nx_pydot.write_dot({read}, 'graph.dot')");
            (
                format,
                format!(
                    "convert it with: python3 -c \"import networkx as nx; F = 'FILE'; {write}\""
                ),
            )
        }
        _ if text.contains('\0') => {
            ("binary, or UTF-16 with no byte-order mark", "save it as UTF-8 text".into())
        }
        _ if start.starts_with("<?xml") => ("XML", "write its edges a line each".into()),
        _ if ["{\"", "{'", "[[", "[{", "[("].iter().any(|mark| start.starts_with(mark)) => (
            "JSON or Python",
            "write its edges a line each, as `jq -r '.[] | @csv'` does for a list of pairs".into(),
        ),
        _ => return None,
    };
    Some(format!("the file is {format}, which is not read; {way}"))
}
