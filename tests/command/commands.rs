//! Each command's text and JSON.

use crate::{assert_refused, object, output, run_with};
use serde_json::{Value, json};

#[test]
fn value() {
    for (position, nimber) in
        [("nim 1 3", 2), ("*2 + *3", 1), ("*4 + *6", 2), ("wythoff 9 9", 16), ("chomp 4x7", 19), ("chomp 1", 0)]
    {
        assert_eq!(output(&format!("value {position}")), format!("{nimber}\n"));
        assert_eq!(object(&format!("value {position}")), json!({"position": position, "nimber": nimber}));
    }
}

#[test]
fn solve() {
    let moves = json!([{"move": "take 2 from heap 2", "to": "nim 1 1"}]);
    assert_eq!(object("solve nim 1 3"), json!({"position": "nim 1 3", "nimber": 2, "outcome": "N", "moves": moves}));
    assert_eq!(output("solve nim 4"), "nim 4: the player to move wins (N); nimber 4\n  take 4 from heap 1 -> nim 0\n");
    for position in ["nim 4 4", "nim 3 5 6", "nim 0"] {
        assert_eq!(
            object(&format!("solve {position}")),
            json!({"position": position, "nimber": 0, "outcome": "P", "moves": []})
        );
    }
    assert_eq!(
        object("solve --misere nim 0"),
        json!({"position": "nim 0", "nimber": null, "outcome": "N", "moves": []})
    );
    assert_eq!(object("solve --all nim 3 5 7")["moves"].as_array().unwrap().len(), 3);
    assert_eq!(object("solve --misere nim 5")["moves"][0]["to"], "nim 1");
}

#[test]
fn solve_gives_the_winner_where_the_nimber_is_out_of_reach() {
    for (position, to) in [
        ("wythoff 1000000000000 1000000000000", "wythoff 0 0"),
        ("chomp 20x20", &format!("chomp 20{}", ",1".repeat(19))),
    ] {
        let solved = object(&format!("solve {position}"));
        assert_eq!(
            (&solved["nimber"], &solved["outcome"], &solved["moves"][0]["to"]),
            (&Value::Null, &json!("N"), &json!(to))
        );
    }
    assert_eq!(object("solve chomp 6x8")["nimber"], 32);
    assert_eq!(object("solve chomp 6x8 --nimber never")["nimber"], Value::Null);
}

#[test]
fn options() {
    let expected = "nim 1 3 has 4 moves
  take 1 from heap 1 -> nim 0 3  nimber 3
  take 1 from heap 2 -> nim 1 2  nimber 3
  take 2 from heap 2 -> nim 1 1  nimber 0
  take 3 from heap 2 -> nim 1 0  nimber 1
nimber = mex{0, 1, 3} = 2
";
    assert_eq!(output("options nim 1 3"), expected);
    let moves = json!([{"move": "part 1: move to *0", "to": "0 + chomp 1", "nimber": 0}]);
    assert_eq!(object("options * + chomp 1"), json!({"position": "* + chomp 1", "nimber": 1, "moves": moves}));
}

#[test]
fn analyze() {
    let proved = object("analyze subtract:1,2 --to 10");
    let records = json!([{"heap": 0, "nimber": 0}, {"heap": 1, "nimber": 1}, {"heap": 2, "nimber": 2}]);
    let expected = json!({"game": "subtract:1,2", "to": 10, "period": 3, "preperiod": 0, "max_nimber": 2, "records": records,
        "counts": [4, 4, 3], "sparse_space": null, "losing_heaps": [0, 3, 6, 9]});
    assert_eq!(proved, expected);
    assert_eq!(object("analyze kayles --to 100")["period"], Value::Null);
    assert!(output("analyze kayles --to 100").contains("No period is proved up to heap 100"));
    assert!(output("analyze kayles --to 18446744073709551615").contains("period 12 from heap 71"));
    assert_eq!(object("analyze nim --to 9")["max_nimber"], 9);
    assert_refused("analyze chomp --to 9", 2, "single heaps");
}

#[test]
fn reply() {
    assert_eq!(
        object("reply nim 1 3"),
        json!({"position": "nim 1 3", "move": "take 2 from heap 2", "to": "nim 1 1", "proved": true})
    );
    assert_eq!(object("reply nim 0"), json!({"position": "nim 0", "move": null, "to": null, "proved": true}));
    let easy = |seed| output(&format!("reply nim 30 50 70 --level easy --seed {seed}"));
    assert!(easy(1) == easy(1) && (2..8).any(|seed| easy(seed) != easy(1)));
    let hurried = object("reply cram 7x9 --timeout 0");
    assert!(hurried["to"].is_string() && hurried["proved"] == false);
}

#[test]
fn play() {
    let game = run_with("play nim 1 3", "undo\n9 9\n1 2\nundo\nhint\n2 2\n1 2\n");
    let expected = [
        "nothing to undo",
        "not a legal move",
        "My move: take 1 from heap 2",
        "nim 1 3",
        "this wins: take 2 from heap 2",
        "You win!",
    ];
    expected.iter().fold(game.out.as_str(), |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("{words}: {}", game.out)).1
    });
    assert!(run_with("play chomp 1x2 --misere --second", "").out.ends_with("You win!\n"));
    assert_eq!(run_with("play chomp 3x3", "").status, 0);
}

#[test]
fn games_completions_and_man_page() {
    assert!(output("games").contains("node-kayles 0-1,1-2,5"));
    assert_eq!(run_with("games --json", "").objects()[0]["game"], "nim");
    assert!(output("completions bash").contains("--misere"));
    assert!(output("man").contains(".SH GRUNDY SOLVE"));
}

#[test]
fn bad_input_is_pointed_at() {
    assert_refused("value nim 3 x", 2, "column 7: expected `+` or the end of the position\n  nim 3 x\n        ^\n");
    assert_refused("value nim 1 + Cargo.toml", 2, "needs quotes");
    assert_refused("value nim -3", 2, "heap size");
    assert_refused("value nim 1 --memory lots", 2, "a size such as");
    assert_refused("value nim 1 --timeout -1", 2, "seconds");
}
