//! Races whole processes, turn and turn about.

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
/// Short jobs are run more often, until this many seconds are spent.
const SECONDS: f64 = 1.0;

pub struct Job {
    pub program: String,
    pub arguments: String,
    pub input: String,
}

impl Job {
    pub fn grundy(arguments: impl Into<String>) -> Self {
        Self {
            program: env!("CARGO_BIN_EXE_grundy").into(),
            arguments: arguments.into(),
            input: String::new(),
        }
    }

    fn output(&self, command: &mut Command) -> std::io::Result<Output> {
        let mut child = command
            .args(self.arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        if self.input.is_empty() {
            return child.wait_with_output();
        }
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(self.input.as_bytes()).expect("the input is read"));
            child.wait_with_output()
        })
    }

    /// What it prints.
    pub fn run(&self) -> String {
        let output = self.output(&mut Command::new(&self.program)).expect("the program starts");
        assert!(output.status.success(), "{} {}: {output:?}", self.program, self.arguments);
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Peak resident memory in MiB, as GNU time reports it.
    pub fn memory(&self) -> String {
        let output = self.output(Command::new("time").args(["-f", "%M", &self.program])).ok();
        let kibibytes = output.and_then(|output| {
            String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<f64>().ok()
        });
        kibibytes.map_or("(GNU time is missing)".into(), |kibibytes| {
            format!("{:.1}", kibibytes / 1024.0)
        })
    }
}

/// The median milliseconds of each entrant.
pub fn race(entrants: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let (mut times, start) = (vec![Vec::new(); entrants], Instant::now());
    while times[0].len() < RUNS || start.elapsed().as_secs_f64() < SECONDS {
        for (entrant, times) in times.iter_mut().enumerate() {
            let start = Instant::now();
            run(entrant);
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    times.into_iter().map(median).collect()
}

/// Whether a row is among those named on the command line, if any are.
pub fn is_chosen(row: &str) -> bool {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| row.contains(filter))
}
