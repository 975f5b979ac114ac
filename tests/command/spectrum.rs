//! `analyze POSITION`.

use crate::{assert_refused, object, output};
use serde_json::json;

/// Three pins become two, one and one, one, or none. Their nimbers are 3, 2, 0, 1 and 0.
#[test]
fn a_row_of_three_pins() {
    let found = object("analyze kayles 3");
    assert_eq!((&found["positions"], &found["max_nimber"]), (&json!(5), &json!(3)));
    assert_eq!((&found["counts"], &found["growth"]), (&json!([2, 1, 1, 1]), &json!([0, 1, 2, 3])));
    assert_eq!(found["records"][2], json!({"nimber": 2, "position": "kayles 2", "length": 2}));
    assert!(output("analyze kayles 3").contains("play reaches 5 positions"));
    let picture = output("analyze kayles 3 --format svg");
    assert!(picture.starts_with("<svg") && picture.ends_with("</svg>\n"));
}

/// Each of 60 heaps is 0 or 1, and an even number of 1s is lost.
#[test]
fn a_sum_is_counted_and_not_listed() {
    let found = object(&format!("analyze nim{}", " 1".repeat(60)));
    assert_eq!(found["positions_exact"], (1u64 << 60).to_string());
    assert_eq!(found["counts_exact"][0], (1u64 << 59).to_string());
    assert_refused(&format!("analyze nim{}", " 1".repeat(200)), 3, "2^128 positions");
}

#[test]
fn refusals() {
    assert_refused("analyze chomp 20x20 --memory 1M", 3, "--memory");
    assert_refused("analyze nim 50000 --timeout 0.05", 3, "out of time");
    assert_refused("analyze kayles", 2, "--to");
    assert_refused("analyze kayles 5 --misere", 2, "--to");
    assert_refused("analyze kayles 5 --json --format svg", 2, "another format");
}
