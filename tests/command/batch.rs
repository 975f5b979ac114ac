//! Many positions on standard input.

use crate::{run_with, spawn};
use std::io::{BufRead, BufReader, Write};

#[test]
fn each_line_gets_one_answer_in_order() {
    let input = "# heaps\nnim 1 3\n\n  \nnim x\nchomp 30x30\nkayles 5";
    let run = run_with("value --json -", input);
    let objects = run.objects();
    assert_eq!(
        (run.status, objects.len(), &objects[0]["nimber"], &objects[3]["nimber"]),
        (2, 4, &2.into(), &4.into())
    );
    assert!(
        objects[1]["error"].is_string()
            && objects[2]["error"].is_string()
            && run.err.contains("line 5: column 5")
    );
    assert_eq!(run_with("value -", input).out, "2\nerror\nerror\n4\n");
    assert_eq!(run_with("value -", "chomp 30x30\n*").status, 3);
}

#[test]
fn encodings_and_line_endings() {
    let text = "\u{FEFF}# bars\r\nchomp 4×7\r\nDawson’s Kayles\u{A0}4\rnim 2";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let windows_1252 = b"chomp 4\xD77\r\nDawson\x92s Kayles\xA04\r\nnim 2\r\n".to_vec();
    for input in
        [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes), windows_1252]
    {
        let run = run_with("value -", &input);
        assert_eq!((run.status, run.out.as_str()), (0, "19\n2\n2\n"), "{input:?}");
    }
    let unmarked = run_with("value -", utf16("chomp 4x7", u16::to_le_bytes));
    assert!(unmarked.status == 2 && unmarked.err.contains("not UTF-8"), "{}", unmarked.err);
}

#[test]
fn an_answer_comes_before_the_next_line_is_sent() {
    let mut child = spawn("value -");
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (position, nimber) in [("0", "0"), ("nim 1 3", "2")] {
        writeln!(stdin, "{position}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), nimber);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for arguments in ["table kayles --to 9999999", "options nim 99999 --json"] {
        let mut child = spawn(arguments);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn rows_from_a_spreadsheet() {
    let rows = b"\"# heaps\",,\r\nnim,3,5,7\r\n,,,\r\n\
     \x93octal:0\xB7137 10\x94,,\r\nwyt\xADhoff;9;9\r\n\x1A";
    let run = run_with("value -", rows);
    assert_eq!((run.status, run.out.as_str()), (0, "1\n3\n16\n"), "{}", run.err);
    assert_eq!(run_with("value -", "\u{202A}\u{202C}\n\u{200E}# note\n*2").out, "2\n");
}

#[test]
fn the_caret_stands_under_the_fault() {
    let errors = run_with("value -", "\u{202A}nim 1 y\nnim １２ y").err;
    assert!(
        errors.contains("  \u{FFFD}nim 1 y\n         ^")
            && errors.contains("  nim １２ y\n           ^"),
        "{errors}"
    );
}
