//! The command against `igsolve` and `ogsolve`, which are taken from PATH and only run.

mod common;

use common::{Job, is_chosen, race};
use std::process::{Command, ExitCode};

const OCTAL_METHODS: [&str; 3] = ["naive", "rc", "rc2"];

struct Row {
    position: String,
    nimber: u64,
    /// The fastest of these is the one to beat.
    peers: Vec<Job>,
}

fn rows() -> Vec<Row> {
    let peer = |program, arguments| Job { program, arguments, input: String::new() };
    let board = |game: &str, options: &str, (rows, columns, nimber)| Row {
        position: format!("{game} {rows}x{columns}"),
        nimber,
        peers: vec![peer("igsolve", format!("{options}{game} -r {rows} -c {columns}"))],
    };
    let octal = |(code, heap, nimber)| Row {
        position: format!("octal:{code} {heap}"),
        nimber,
        peers: OCTAL_METHODS
            .map(|method| peer("ogsolve", format!("{code} -m {method} -n {heap}")))
            .into(),
    };
    let mut rows =
        Vec::from([(10, 12, 75), (9, 14, 79), (6, 25, 100)].map(|size| board("chomp", "", size)));
    rows.push(Row {
        position: "grundys-game 10000".into(),
        nimber: 39,
        peers: vec![peer("igsolve", "grundy -p 10000".into())],
    });
    let codes = [
        ("0.6", 200_000, 81),
        ("0.007", 50_000, 396),
        ("0.142", 60_000, 193),
        ("0.06", 60_000, 644),
        ("0.74", 60_000, 74),
    ];
    rows.extend(codes.map(octal));
    rows.extend(
        [(5, 7, 1), (3, 15, 1), (5, 8, 1)].map(|size| board("cram", "--tt hash-map ", size)),
    );
    rows
}

/// The peers print `Nimber of …: N`, and the command the number alone.
fn answer(job: &Job) -> Option<u64> {
    let output = job.run().to_lowercase();
    let rest = output
        .split_once("nimber of")
        .map_or(Some(&*output), |(_, rest)| Some(rest.split_once(':')?.1))?;
    rest.split_whitespace().next()?.parse().ok()
}

fn main() -> ExitCode {
    let (mut status, rows) = (ExitCode::SUCCESS, rows());
    println!(
        "| Position | Peer | Peer, ms | grundy, ms | Ratio | Peer, MiB | grundy, MiB |\n{}|",
        "| --- ".repeat(7)
    );
    for Row { position, nimber, peers } in rows.into_iter().filter(|row| is_chosen(&row.position)) {
        let program = peers[0].program;
        if Command::new(program).arg("--version").output().is_err() {
            println!("| `{position}` | {program} is not on PATH: `cargo install {program}` |");
            status = ExitCode::FAILURE;
            continue;
        }
        let jobs: Vec<Job> =
            [Job::grundy(format!("value {position}"))].into_iter().chain(peers).collect();
        let times = race(jobs.len(), |index| {
            assert_eq!(answer(&jobs[index]), Some(nimber), "{}", jobs[index].arguments)
        });
        let best = (1..jobs.len())
            .min_by(|&a, &b| times[a].total_cmp(&times[b]))
            .expect("there is a peer");
        let method =
            if jobs.len() > 2 { format!(" {}", OCTAL_METHODS[best - 1]) } else { String::new() };
        let (theirs, ours, memory) =
            (times[best], times[0], [best, 0].map(|index| jobs[index].memory()).join(" | "));
        println!(
            "| `{position}` | {program}{method} | {theirs:.0} | {ours:.1} | {:.1}x | {memory} |",
            theirs / ours
        );
    }
    status
}
