//! Tests of the command, run as a user runs it. Expected values are worked by hand, or published.

mod batch;
#[cfg(target_os = "linux")]
mod caps;
mod commands;
mod cycles;
mod export;
mod files;
mod large_numbers;
mod limits;
mod misere;
mod spectrum;
mod tables;
mod threads;
mod working;

use serde_json::Value;
use std::io::Write;
use std::process::{Child, Command, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn spawn(arguments: &str) -> Child {
    spawn_command(Command::new(env!("CARGO_BIN_EXE_grundy")), arguments)
}

fn spawn_command(mut command: Command, arguments: &str) -> Child {
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run_with(arguments: &str, input: impl AsRef<[u8]> + Send) -> Run {
    finish(spawn(arguments), input)
}

fn finish(mut child: Child, input: impl AsRef<[u8]> + Send) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input.as_ref()).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        status: output.status.code().unwrap_or_else(|| panic!("{}: {err}", output.status)),
        out,
        err,
    }
}

fn output(arguments: &str) -> String {
    let Run { status, out, err } = run_with(arguments, "");
    assert_eq!((status, err.as_str()), (0, ""), "{arguments}");
    out
}

fn object(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --json"))).unwrap()
}

fn assert_refused(arguments: &str, expected_status: i32, cause: &str) {
    let Run { status, out, err } = run_with(arguments, "");
    assert!(
        status == expected_status && out.is_empty() && err.contains(cause),
        "{arguments}: {status} {out} {err}"
    );
}
