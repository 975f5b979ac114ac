//! Misère play. Quotients are Plambeck and Siegel's, and single values are Siegel's in CGSuite.

use crate::{assert_refused, object, output, run_with};
use serde_json::json;

#[test]
fn values() {
    assert_eq!(output("value --misere kayles 17"), "6\n");
    assert_eq!(output("value --misere nim 0"), "1\n");
    assert_eq!(output("value --misere subtract:1,2,3 1000000000001"), "0\n");
    let large = object("value --misere nim 9007199254740993");
    assert_eq!(large["misere_value_exact"], "9007199254740993");
}

#[test]
fn tables() {
    let kayles = object("table kayles --from 3 --to 10 --misere");
    assert_eq!(kayles["misere_values"], json!([3, 0, 1, 3, 2, 1, 0, 2]));
    assert!(kayles.get("nimbers").is_none());
    assert_eq!(
        output("table subtract:1,2 --to 3 --misere --format csv"),
        "heap,misere_value\n0,1\n1,0\n2,2\n3,1\n"
    );
    assert_eq!(
        object("table wythoff --to 3 --misere")["misere_values"],
        json!([[1, 0, 2, 3], [0, 2, 1, 4], [2, 1, 0, 5], [3, 4, 5, 6]])
    );
    for format in ["rust", "c", "arduino", "svg"] {
        let table = output(&format!("table kayles --to 9 --misere --format {format}"));
        assert!(table.contains("isère value") && !table.contains("imbers"), "{table}");
    }
}

#[test]
fn quotients() {
    let size = |arguments: &str| {
        let found = object(&format!("analyze {arguments} --misere"));
        json!([found["order"], found["losing_elements"], found["period"], found["preperiod"]])
    };
    assert_eq!(size("kayles --to 400"), json!([40, 9, 12, 71]));
    assert_eq!(size("dawsons-kayles --to 24"), json!([24, 5, null, null]));
    // Two fickle elements, and a firm one for each nimber below 8.
    assert_eq!(size("nim --to 7"), json!([10, 2, null, null]));
    assert!(output("analyze octal:0.75 --to 99 --misere").contains("has order 8"));
    assert_refused("analyze dawsons-kayles --to 99 --misere", 3, "order 638 up to heap 33");
    assert_refused("analyze chomp --to 9 --misere", 2, "a game on single heaps");
}

#[test]
fn a_quotient_is_found_for_heaps_that_no_search_reaches() {
    let lines = "octal:0.123 112193291600\noctal:0.75 215381963449\noctal:0.123 278276142774\n";
    let answers = run_with("solve --misere --json -", lines).objects();
    assert_eq!(
        answers.iter().map(|answer| &answer["outcome"]).collect::<Vec<_>>(),
        ["P", "N", "N"]
    );
    let after = answers[2]["moves"][0]["to"].as_str().unwrap();
    assert_eq!(output(&format!("value --misere {after}")), "0\n");
    let reply = object("reply --misere octal:0.123 278276142774");
    assert_eq!(reply["proved"], true);
    assert_eq!(output(&format!("value --misere {}", reply["to"].as_str().unwrap())), "0\n");
}

/// One empty board is won in the centre, and two are lost (Plambeck and Whitehead).
#[test]
fn notakto_is_misere_unless_it_is_told_otherwise() {
    let one = object("solve --all notakto .../.../...");
    assert_eq!((&one["convention"], &one["nimber"]), (&json!("misere"), &json!(null)));
    assert_eq!(
        one["moves"],
        json!([{"move": "mark row 2, column 2", "to": "notakto .../.x./..."}])
    );
    assert!(output("solve notakto .../.../... .../.../...").contains("loses (P) in misère play"));
    assert!(output("reply notakto .../.../...").ends_with(".../.x./...  (misère play)\n"));
    assert!(output("play notakto .../.../...").contains("moves last loses"));
    assert!(output("play notakto .../.../... --normal").contains("moves last wins"));
    for normal in ["solve --normal notakto xx./.../...", "solve notakto xx./.../... + nim 0"] {
        let answer = object(normal);
        assert!(answer["nimber"].is_u64() && answer.get("convention").is_none(), "{normal}");
    }
    assert_refused("solve --normal --misere nim 1", 2, "cannot be used with");
}
