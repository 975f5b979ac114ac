//! What `export` refuses, and the text around its code. `tests/export` plays the files.

use crate::{assert_refused, output};

#[test]
fn what_cannot_be_exported_is_refused() {
    for (arguments, status, cause) in [
        ("nim 3 + kayles 4", 2, "a sum"),
        ("grundys-game 20", 2, "grundys-game cannot be exported"),
        ("octal:4.3 9", 2, "cannot be exported"),
        ("chomp 3x3 --name 2nd", 2, "cannot be a name"),
        ("chomp 3x3 --name a;b", 2, "cannot be a name"),
        ("kayles 100", 3, "needs 100 pins"),
        ("chomp 16x16", 3, "needs 80 bits"),
        ("nim 1000000 1000000", 3, "32767"),
        ("cram 8x8 --timeout 0.2", 3, "out of time"),
        ("cram 8x8 --memory 1M", 3, "too large to solve"),
    ] {
        assert_refused(&format!("export {arguments}"), status, cause);
    }
}

#[test]
fn a_file_past_its_limit_is_refused_with_the_size_that_it_needs() {
    let file = output("export chomp 4x5");
    let bytes = file.split_once("chomp_data_0[").unwrap().1.split_once(']').unwrap().0;
    output(&format!("export chomp 4x5 --max-bytes {bytes}"));
    let fewer = bytes.parse::<u32>().unwrap() - 1;
    assert_refused(
        &format!("export chomp 4x5 --max-bytes {fewer}"),
        3,
        &format!("needs {bytes} bytes"),
    );
}

#[test]
fn the_names_of_vertices_stay_in_comments() {
    let path = format!("{}/export-names.csv", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "source,target\nstart,\"a*/b??/\"\nstart,c\\\nstart,d\u{2028}e\n")
        .unwrap();
    for (format, mark) in [("c", "//"), ("micropython", "#")] {
        let file = output(&format!("export dag:@{path} start --format {format}"));
        let named = Vec::from_iter(file.lines().filter(|line| line.contains("Vertex ")));
        assert_eq!(named.len(), 4);
        assert!(named.iter().all(|line| line.starts_with(mark) && line.ends_with('`')));
        assert!(file.is_ascii() && !file.contains("??"));
    }
}

#[test]
fn an_output_that_ends_in_py_is_python() {
    let path = format!("{}/exported.py", env!("CARGO_TARGET_TMPDIR"));
    output(&format!("export nim 1 2 --output {path}"));
    let file = std::fs::read_to_string(path).unwrap();
    assert!(
        file.contains("def reply(") && file.contains("# Made by: `grundy export nim 1 2 --output")
    );
}
