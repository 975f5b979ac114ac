//! The positions that are raced, and against whom.

use crate::common::Job;
use std::process::Command;

pub struct Row {
    pub name: String,
    /// For `grundy`.
    pub arguments: String,
    /// The fastest of these is the one to beat. If there are none, why not.
    pub peers: Result<Vec<Peer>, String>,
}

pub struct Peer {
    pub name: String,
    pub job: Job,
}

fn peer(name: &str, program: &str, arguments: String) -> Peer {
    Peer {
        name: name.into(),
        job: Job { program: program.into(), arguments, input: String::new() },
    }
}

fn value(position: String, peers: Result<Vec<Peer>, String>) -> Row {
    Row { name: format!("`{position}`"), arguments: format!("value {position}"), peers }
}

fn if_installed(program: &str, peers: Vec<Peer>) -> Result<Vec<Peer>, String> {
    let version = Command::new(program).arg("--version").output();
    version.map(|_| peers).or(Err(format!("{program} is not on PATH")))
}

fn igsolve(position: String, arguments: String) -> Row {
    value(position, if_installed("igsolve", vec![peer("igsolve", "igsolve", arguments)]))
}

fn board(game: &str, options: &str, (rows, columns): (u32, u32)) -> Row {
    igsolve(format!("{game} {rows}x{columns}"), format!("{options}{game} -r {rows} -c {columns}"))
}

fn octal((code, heap): (&str, u32)) -> Row {
    let peers = ["rc2", "rc2s", "rc", "rcs", "naive"].map(|method| {
        peer(&format!("ogsolve {method}"), "ogsolve", format!("{code} -m {method} -n {heap}"))
    });
    value(format!("octal:{code} {heap}"), if_installed("ogsolve", peers.into()))
}

/// Builds `subtraction.c`, and returns the program's path.
fn c_loop() -> Result<&'static str, String> {
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/subtraction");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/subtraction.c");
    let built = Command::new("cc").args(["-O2", source, "-o", PROGRAM]).status();
    built.is_ok_and(|status| status.success()).then_some(PROGRAM).ok_or("cc failed".into())
}

fn subtraction_rows() -> Vec<Row> {
    let program = c_loop();
    let row = |name: &str, game: Option<&str>, takes: &mut dyn Iterator<Item = u64>, heap| {
        let takes = Vec::from_iter(takes.take_while(|&take| take <= heap).map(|t| t.to_string()));
        let takes = takes.join(",");
        let peers = program.clone().map(|program| {
            let with = |way| peer(&format!("C, {way}"), program, format!("{way} {heap} {takes}"));
            vec![with("stamps"), with("mask")]
        });
        match game {
            Some(game) => value(format!("{game} {heap}"), peers),
            None => Row {
                name: format!("`subtract:` {name}, heap {heap}"),
                ..value(format!("subtract:{takes} {heap}"), peers)
            },
        }
    };
    let sums = |first| std::iter::successors(Some(first), |&(a, b)| Some((b, a + b))).map(|p| p.0);
    let by_half = std::iter::successors(Some(1), |&take| Some(take + take / 2 + 1));
    let is_prime = |number: &u64| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    vec![
        row("the Fibonacci numbers", None, &mut sums((1, 2)), 10_000_000),
        row("40 takes that grow by half", None, &mut by_half.take(40), 12_000_000),
        row("the Lucas numbers", None, &mut sums((1, 3)), 10_000_000),
        row("", Some("subtract-a-square"), &mut (1..).map(|root| root * root), 1_000_000),
        row("the cubes", None, &mut (1..).map(|root| root * root * root), 3_000_000),
        row("the triangular numbers", None, &mut (1..).map(|n| n * (n + 1) / 2), 500_000),
        row("", Some("subtract:primes"), &mut (2..).filter(is_prime), 100_000),
    ]
}

fn recursion(name: String, arguments: String, own_arguments: String) -> Row {
    let program = std::env::current_exe().expect("the benchmark knows its path");
    let peer = peer("recursion", &program.to_string_lossy(), own_arguments);
    Row { name, arguments, peers: Ok(vec![peer]) }
}

fn node_kayles(graph: String, edges: impl Iterator<Item = (u32, u32)>) -> Row {
    let edges = Vec::from_iter(edges.map(|(a, b)| format!("{a}-{b}"))).join(",");
    let position = format!("node-kayles {graph}");
    recursion(format!("`{position}`"), format!("value {position}"), format!("node-kayles {edges}"))
}

fn grid((rows, columns): (u32, u32)) -> Row {
    let cells = 0..rows * columns;
    let across = cells.clone().filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell));
    let down = cells.skip(columns as usize).map(|cell| (cell - columns, cell));
    node_kayles(format!("grid:{rows}x{columns}"), across.chain(down))
}

fn petersen((n, k): (u32, u32)) -> Row {
    let edges = (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]);
    node_kayles(format!("petersen:{n},{k}"), edges)
}

fn misere(position: &str, own_arguments: &str) -> Row {
    let arguments = format!("solve --misere --nimber never --json {position}");
    recursion(format!("Misère `{position}`"), arguments, own_arguments.into())
}

fn queens(side: u32) -> Row {
    let position = format!("node-kayles queens:{side}");
    recursion(format!("`{position}`"), format!("value {position}"), format!("queens {side}"))
}

pub fn all() -> Vec<Row> {
    const SPARSE: [(&str, u32); 9] = [
        ("0.6", 200_000),
        ("0.142", 60_000),
        ("0.74", 60_000),
        ("0.364", 100_000),
        ("0.64", 100_000),
        ("0.36", 100_000),
        ("0.127", 150_000),
        ("0.16", 200_000),
        ("0.104", 200_000),
    ];
    const DENSE: [(&str, u32); 3] = [("0.007", 50_000), ("0.06", 60_000), ("0.04", 40_000)];
    const CRAM: [(u32, u32); 7] = [(3, 13), (3, 14), (3, 15), (4, 9), (4, 11), (5, 7), (5, 8)];

    let mut rows = Vec::from([(10, 12), (9, 14), (6, 25)].map(|size| board("chomp", "", size)));
    rows.push(igsolve("grundys-game 10000".into(), "grundy -p 10000".into()));
    rows.extend(SPARSE.into_iter().chain(DENSE).map(octal));
    rows.extend(subtraction_rows());
    rows.extend(CRAM.map(|size| board("cram", "--tt hash-map ", size)));
    rows.extend([grid((6, 7)), grid((3, 17)), petersen((22, 2)), queens(11), queens(12)]);
    rows.extend([
        misere("cram 4x7", "misere-cram 4 7"),
        misere("octal:0.6 45", "misere-octal 0.6 45"),
        misere("kayles 50", "misere-octal 0.77 50"),
    ]);
    rows
}
