//! Under a cap on its address space, the command answers or exits with 3. It never aborts.

use crate::{Run, finish, run_with, spawn_command};
use std::process::Command;

fn run_capped(mebibytes: u32, arguments: &str, input: &str) -> Run {
    let mut shell = Command::new("sh");
    let script = format!(r#"ulimit -v {} && exec "$0" "$@""#, mebibytes << 10);
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_grundy")]);
    finish(spawn_command(shell, arguments), input)
}

fn assert_unchanged_by_cap(mebibytes: u32, arguments: &str, input: &str) {
    let (capped, free) = (run_capped(mebibytes, arguments, input), run_with(arguments, input));
    let start = &arguments[..arguments.len().min(80)];
    assert_eq!((capped.status, free.status), (0, 0), "{start}: {}", capped.err);
    assert!(capped.out == free.out, "{start}");
}

#[test]
fn long_lists_are_given_whole() {
    let Run { status, out, err } = run_capped(32, "options nim 700000", "");
    assert_eq!((status, out.lines().count()), (0, 700_002), "{err}");
    assert!(out.contains("\n  take 700000 from heap 1 -> nim 0       nimber 0\nnimber = mex{0, 1, 2, "));
    assert!(out.ends_with(", 699999} = 700000\n"));
    for arguments in ["options nim 300000 --json", "solve --all kayles 4000000"] {
        assert_unchanged_by_cap(32, arguments, "");
    }
}

#[test]
fn tables_pictures_and_reports() {
    for arguments in [
        "table kayles --to 1000000",
        "table wythoff --to 500 --format svg",
        "table subtract-a-square --to 100000 --format svg",
        "analyze nim --to 18446744073709551615 --json",
        "analyze subtract:1 --to 18446744073709551615 --json",
    ] {
        assert_unchanged_by_cap(32, arguments, "");
    }
}

#[test]
fn a_position_in_very_many_arguments() {
    let run = run_capped(32, &format!("value nim{} 6 --timeout 60", " 1".repeat(100_001)), "");
    assert_eq!((run.status, run.out.as_str()), (0, "7\n"), "{}", run.err);
}

#[test]
fn what_does_not_fit_is_refused() {
    for arguments in ["value chomp 16x16", "table wythoff --to 9000", "analyze grundys-game --to 100000000"] {
        let run = run_capped(32, arguments, "");
        assert!(run.status == 3 && run.out.is_empty() && run.err.contains("memory"), "{arguments}: {}", run.err);
    }
}
