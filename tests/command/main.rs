//! Tests of the command, run as a user runs it. Expected values are worked by hand, or published.

mod batch;
mod commands;
mod limits;
mod tables;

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
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run_with(arguments: &str, input: impl AsRef<[u8]> + Send) -> Run {
    let mut child = spawn(arguments);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input.as_ref()).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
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
    assert!(status == expected_status && out.is_empty() && err.contains(cause), "{arguments}: {status} {out} {err}");
}
