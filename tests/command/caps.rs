//! Under a cap on its address space, the command answers or exits with 3. It never aborts.

use crate::{Run, finish, run_with, spawn, spawn_command};
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

fn run_capped(mebibytes: u32, arguments: &str, input: impl AsRef<[u8]> + Send) -> Run {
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
    assert!(
        out.contains("\n  take 700000 from heap 1 -> nim 0       nimber 0\nnimber = mex{0, 1, 2, ")
    );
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

/// Under a cap the loans climb; without one, the second is the last.
#[test]
fn answers_do_not_depend_on_the_loans() {
    let batch = "nim 1 3\ncram 4x5\nnim x\nofficers 9000\n\
     chomp 7x9 + kayles 9\nwythoff 700 1500\ncram 3x9\n";
    for arguments in
        ["value -", "solve --all -", "options --json -", "reply --level medium --seed 5 -"]
    {
        let (capped, free) = (run_capped(256, arguments, batch), run_with(arguments, batch));
        // With no more than the first loan, nothing is done twice.
        let once = run_with(&format!("{arguments} --memory 4M"), batch);
        assert!(capped.out == free.out && capped.out == once.out, "{arguments}");
        assert!(
            capped.status == 2 && capped.err.matches("error: ").count() == 1,
            "{arguments}: {}",
            capped.err
        );
    }
    for arguments in
        ["table officers --from 19990 --to 20000", "table wythoff --from 1998 --to 2000"]
    {
        assert_unchanged_by_cap(64, arguments, "");
    }
    let many_heaps = format!("nim{} 6\n*2", " 1".repeat(300_001));
    assert_eq!(run_capped(32, "value -", &many_heaps).out, "7\n2\n");
}

#[test]
fn threads_take_nothing_that_a_line_needs() {
    let batch = "cram 4x7\ncram 3x11\ncram 5x6\nwythoff 3000 3000\nchomp 16x16\ncram 3x10\n";
    for (mebibytes, memory) in [(24, "2G"), (200, "2G"), (900, "40M")] {
        let [one, four] = [1, 4].map(|threads| {
            run_capped(mebibytes, &format!("value - --memory {memory} --threads {threads}"), batch)
        });
        assert_eq!((four.status, &four.out), (3, &one.out), "{mebibytes} MiB: {}", four.err);
    }
}

#[test]
fn a_game_goes_on_in_a_larger_loan_as_if_nothing_happened() {
    let moves = "hint\n1 1 1 2\nundo\n4 4 4 5\nhint\n";
    for arguments in ["play cram 4x7 --seed 3", "play cram 4x7 --seed 3 --level hard --second"] {
        let (capped, once) = (
            run_capped(256, arguments, moves),
            run_with(&format!("{arguments} --memory 4M"), moves),
        );
        assert_eq!((capped.status, &capped.out), (0, &once.out));
    }
}

#[test]
fn a_large_loan_gives_way_to_a_long_list() {
    let run = run_capped(40, "options -", "cram 4x7\nnim 999999\ncram 4x7\n");
    assert_eq!((run.status, run.out.matches("nimber = mex").count()), (0, 3), "{}", run.err);
}

#[test]
fn a_line_with_no_room_is_refused_alone() {
    let longest = 4 << 20;
    let windows_1252 = [vec![0x85; longest - 1], b"\n*3\n".into()].concat();
    let utf16 = format!("\u{FEFF}{}\n*3\n", "…".repeat(longest))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let beside_a_large_loan = format!("cram 4x7\nnim{}\n*3\n", " 1".repeat(longest)).into();
    for input in [windows_1252, utf16, beside_a_large_loan] {
        let run = run_capped(32, "value -", input);
        assert!(run.status == 3 && run.out.ends_with("error\n3\n"), "{} {}", run.out, run.err);
    }
}

#[test]
fn a_small_job_maps_little() {
    let mut child = spawn("value -");
    writeln!(child.stdin.as_ref().unwrap(), "kayles 1000000 + chomp 4x7").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmPeak:")?.split_whitespace().next())
        .unwrap();
    assert!(
        child.wait().unwrap().success() && peak.parse::<u32>().unwrap() < 32 << 10,
        "{peak} KiB"
    );
}

#[test]
fn a_position_in_very_many_arguments() {
    let run = run_capped(32, &format!("value nim{} 6 --timeout 60", " 1".repeat(100_001)), "");
    assert_eq!((run.status, run.out.as_str()), (0, "7\n"), "{}", run.err);
}

#[test]
fn what_does_not_fit_is_refused() {
    // With no timeout, a slow machine would refuse the sweep for its pace first.
    let sweep = "analyze grundys-game --to 100000000 --timeout 300";
    for arguments in ["value chomp 16x16", "table wythoff --to 9000", sweep] {
        let run = run_capped(32, arguments, "");
        assert!(
            run.status == 3 && run.out.is_empty() && run.err.contains("the system"),
            "{arguments}: {}",
            run.err
        );
    }
}
