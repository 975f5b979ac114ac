//! What is out of reach is refused, and the refusal names the limit.

use crate::{assert_refused, output, run_with};

#[test]
fn too_large_to_solve() {
    assert_refused("value chomp 30x30", 3, "--memory");
    assert_refused("value chomp 10x12 --memory 1K", 3, "memory");
    assert_refused("value grundys-game 2000000000", 3, "--memory");
    assert_refused(
        "value officers 1000000000000",
        3,
        "no period; search for longer with --timeout",
    );
    assert_refused("value cram 7x9 --timeout 0.05", 3, "limit of 0.05 s");
    assert_refused("solve --misere officers 1000000000000", 3, "order 304 up to heap 16");
    assert_eq!(output("value kayles 1000000000000 --memory 2K"), "1\n");
}

#[test]
fn too_large_to_list() {
    assert_refused("options nim 1000000000000", 3, "limit of 1000000");
    assert_refused("solve --all kayles 1000000000000", 3, "limit of 1000000");
    assert_refused("table kayles --to 18446744073709551615 --format svg", 3, "limit of 100000000");
    assert_refused("table wythoff --to 10000", 3, "limit of 100000000");
}

#[test]
fn a_list_that_is_sure_to_be_too_long_is_refused_before_it_is_solved() {
    // The boards are out of reach, so only a refusal that needs no nimber can name the length.
    for sum in [format!("nim{}", " 1".repeat(20_000)), format!("*{}", " + *".repeat(20_000))] {
        let run = run_with("options -", format!("chomp 30x30 + {sum}"));
        assert!(run.status == 3 && run.err.contains("limit of 128 MiB"), "{}", run.err);
    }
    let run = run_with("solve --all -", format!("nim{}", " 1".repeat(200_001)));
    assert!(
        run.status == 3 && run.out == "error\n" && run.err.contains("limit of 128 MiB"),
        "{}",
        run.err
    );
}

#[test]
fn a_long_position_with_short_options_is_listed() {
    let options: Vec<_> = (0..8000).map(|nimber| format!("*{nimber}")).collect();
    let run = run_with("options -", format!("{{{}}}", options.join(", ")));
    assert!(run.status == 0 && run.out.ends_with(", 7999} = 8000\n"), "{}", run.err);
}

#[test]
fn a_long_list_is_given_whole_or_not_at_all() {
    assert_refused("options nim 999999 --timeout 0.001", 3, "limit of 0.001 s");
    assert_refused("solve --all kayles 4000000 --timeout 0.001", 3, "limit of 0.001 s");
}

#[test]
fn too_large_to_read() {
    let run = run_with(
        "value --json -",
        format!("{}\nnim {}\n*3", "{".repeat(1_000_000), "1".repeat(9_000_000)),
    );
    let objects = run.objects();
    let errors = [0, 1].map(|line| objects[line]["error"].as_str().unwrap());
    assert!(
        errors[0].contains("10000 nested braces") && errors[1].contains("4194304 bytes"),
        "{errors:?}"
    );
    assert!(
        run.status == 3 && objects.len() == 3 && objects[2]["nimber"] == 3 && run.err.len() < 1000
    );
}

#[test]
fn formulas_still_answer_when_time_is_up() {
    assert_eq!(
        run_with("value --timeout 0.05 -", "cram 7x9\nnim 1 3\ncram 7x9\n").out,
        "error\n2\nerror\n"
    );
}

#[test]
fn an_error_names_the_limit_that_was_met() {
    let stalk = Vec::from_iter((0..=65).map(|vertex| vertex.to_string())).join("-");
    for (arguments, cause) in [
        ("value wythoff 3 18446744073709551615", "limit of 18446744073709551615"),
        ("solve --misere turning-corners 1,32", "a board of 64 coins"),
        ("analyze turning-corners 1,32", "a board of 64 coins"),
        (&format!("solve --misere hackenbush {stalk}-0"), "a graph of 64 edges"),
        ("value subtract:fibonacci 4294967295 --memory 100G", "limit of 2147483646"),
        (&format!("value hex:0.{} 3", "F".repeat(256)), "a code can have at most 255 digits"),
        ("analyze subtract:1-200000 --to 9", "limit of 100000 numbers"),
    ] {
        assert_refused(arguments, 3, cause);
    }
}

#[test]
fn work_that_runs_out_of_time_is_given_as_far_as_it_came() {
    for (question, to, tail) in [
        ("table grundys-game", 90_000_000, "--from 3"),
        ("table octal:0.6", 5000, "--misere"),
        ("table wythoff", 9000, "--from 1"),
        ("table wythoff", 250, "--remoteness"),
        ("analyze officers", 900_000_000, "--threads 2"),
        ("analyze octal:0.4107", 900, "--misere"),
    ] {
        let late = run_with(&format!("{question} --to {to} {tail} --json --timeout 0.2"), "");
        let reached = late.objects()[0]["to"].as_u64().unwrap();
        let is_told = late.err.contains(&format!("as far as {reached},"));
        assert!(late.status == 3 && is_told && reached < to, "{question}: {}", late.err);
        let whole = run_with(&format!("{question} --to {reached} {tail} --json"), "");
        assert!(whole.status == 0 && whole.out == late.out, "{question} --to {reached}");
    }
}
