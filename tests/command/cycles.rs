//! Draws and remoteness. The graph is a ring of 0, 1 and 2, with a way out from 2 by 3 to 4.

use crate::{assert_refused, object, output, run_with};
use serde_json::json;

const RING: &str = "digraph:0-1,1-2,2-0,2-3,3-4";

#[test]
fn an_infinite_value_has_its_exits() {
    assert_eq!(output(&format!("value {RING} 2")), "inf(1)\n");
    assert_eq!(output(&format!("value {RING} 2 + nim 2")), "inf(3)\n");
    assert_eq!(output(&format!("value {RING} 2 2")), "inf()\n");
    let position = format!("{RING} 2");
    assert_eq!(
        object(&format!("value {position}")),
        json!({"position": position, "nimber": null, "exits": [1]})
    );
    let options = object(&format!("options {position}"));
    assert_eq!(
        [&options["moves"][0]["exits"], &options["moves"][1]["nimber"]],
        [&json!([]), &json!(1)]
    );
    assert_refused(&format!("value --misere {position}"), 2, "solve --misere");
}

#[test]
fn a_draw_is_told_and_held() {
    let verdict = format!("{RING} 2: neither player can force a win (D); value inf(1)\n");
    assert_eq!(output(&format!("solve {RING} 2")), verdict);
    assert_eq!(object(&format!("solve {RING} 2"))["outcome"], "D");
    assert_eq!(object(&format!("solve {RING} 2 3"))["moves"][0]["to"], format!("{RING} 3 3"));
    assert_eq!(object(&format!("solve --misere {RING} 2"))["outcome"], "N");
    let reply = object(&format!("reply {RING} 2"));
    assert_eq!([&reply["to"], &reply["proved"]], [&json!(format!("{RING} 0")), &json!(true)]);
    assert!(run_with(&format!("play {RING} 2"), "hint\nquit\n").out.contains("holds the draw"));
}

/// Subtract-a-square is OEIS A338027.
#[test]
fn remoteness_of_positions_and_of_tables() {
    assert_eq!(output("value --remoteness nim 2 2"), "4\n");
    assert_eq!(output("value --remoteness --misere nim 2 2"), "3\n");
    assert_eq!(output(&format!("value --remoteness {RING} 0")), "draw\n");
    assert_eq!(object(&format!("value --remoteness {RING} 0"))["remoteness"], json!(null));
    assert_eq!(
        object("table subtract-a-square --remoteness --to 7")["remoteness"],
        json!([0, 1, 2, 3, 1, 2, 3, 4])
    );
    assert_eq!(
        object("table wythoff --remoteness --from 1 --to 2")["remoteness"],
        json!([[1, 2], [2, 1]])
    );
    assert_eq!(
        object("table treblecross --remoteness --from 5 --to 6")["remoteness"],
        json!([1, 2])
    );
    assert_eq!(
        object(&format!("table {RING} --remoteness --from 2 --to 4"))["remoteness"],
        json!([null, 1, 0])
    );
    assert_eq!(
        output(&format!("table {RING} --from 2 --to 3 --format csv")),
        "heap,nimber\n2,inf(1)\n3,1\n"
    );
    assert_refused(&format!("table {RING} --to 4 --format c"), 2, "no number");
    assert_refused("value --remoteness chomp 20x20", 3, "all that play can reach");
    assert_refused("value --remoteness subtract:1,2 1000000000000 --memory 1M", 3, "--memory");
}
