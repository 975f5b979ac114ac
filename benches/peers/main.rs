//! The command against other solvers, on one thread and on two.
//!
//! `igsolve` and `ogsolve` are taken from PATH and only run.

#[path = "../common/mod.rs"]
mod common;
mod recursion;
mod rows;

use common::{Job, is_chosen, race};
use rows::{Peer, Row};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

/// The research solvers print `Nimber of …: N`. The others print the answer alone, or in JSON.
fn answer(job: &Job) -> String {
    let output = job.run();
    if let Ok(serde_json::Value::Object(fields)) = serde_json::from_str(&output) {
        return fields["outcome"].as_str().expect("an outcome is text").into();
    }
    let labelled = output.split_once("imber of").and_then(|(_, rest)| rest.split_once(':'));
    let rest = labelled.map_or(&*output, |(_, rest)| rest);
    rest.split_whitespace().next().expect("there is an answer").into()
}

/// `None` if the job fails, or is stopped at the limit.
fn time_within(job: &Job, limit: Duration) -> Option<Duration> {
    let mut command = Command::new(&job.program);
    command.args(job.arguments.split(' ')).stdout(Stdio::null());
    let (start, mut child) = (Instant::now(), command.spawn().expect("the program starts"));
    while child.try_wait().expect("it is a child").is_none() && start.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().expect("it is a child");
    child.wait().expect("it is a child").success().then(|| start.elapsed())
}

/// Runs each peer once, and keeps the two fastest, unless the second is far behind.
fn contenders(peers: Vec<Peer>) -> Vec<Peer> {
    if peers.len() == 1 {
        return peers;
    }
    let (mut limit, mut timed) = (Duration::MAX, Vec::new());
    for peer in peers {
        if let Some(time) = time_within(&peer.job, limit) {
            limit = limit.min(time + time / 3);
            timed.push((time, peer));
        }
    }
    timed.sort_by_key(|(time, _)| *time);
    timed.into_iter().take(2).filter(|(time, _)| *time <= limit).map(|(_, peer)| peer).collect()
}

/// The row's cells after its name.
fn figures(arguments: &str, peers: Vec<Peer>) -> String {
    let ours = [1, 2].map(|threads| Job::grundy(format!("{arguments} --threads {threads}")));
    let peers = contenders(peers);
    let jobs = Vec::from_iter(peers.iter().map(|peer| &peer.job).chain(&ours));
    let mut first_answer = None;
    let times = race(jobs.len(), |index| {
        let answer = answer(jobs[index]);
        assert_eq!(&answer, first_answer.get_or_insert(answer.clone()), "{arguments}");
    });
    let (theirs, [one, two]) = times.split_last_chunk().expect("ours come last");
    let (peer, time) = peers.iter().zip(theirs).min_by(|a, b| a.1.total_cmp(b.1)).expect("a peer");
    let (name, their_memory, our_memory) = (&peer.name, peer.job.memory(), ours[0].memory());
    let (by_one, by_two) = (time / one, time / two);
    format!(
        "{name} | {time:.0} | {one:.1} | {by_one:.1}x | {by_two:.1}x | {their_memory} | \
         {our_memory}"
    )
}

fn main() -> ExitCode {
    if let Some(answer) = recursion::answer(&Vec::from_iter(std::env::args().skip(1))) {
        println!("{answer}");
        return ExitCode::SUCCESS;
    }
    let mut status = ExitCode::SUCCESS;
    println!(
        "| Position | Peer | Peer, ms | grundy, ms | One thread | Two threads | Peer, MiB | \
         grundy, MiB |\n{}|",
        "| --- ".repeat(8)
    );
    for Row { name, arguments, peers } in rows::all().into_iter().filter(|row| is_chosen(&row.name))
    {
        if peers.is_err() {
            status = ExitCode::FAILURE;
        }
        println!(
            "| {name} | {} |",
            peers.map_or_else(|why| why, |peers| figures(&arguments, peers))
        );
    }
    status
}
