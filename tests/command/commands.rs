//! Each command's text and JSON.

use crate::{assert_refused, object, output, run_with};
use serde_json::{Value, json};

#[test]
fn value() {
    for (position, nimber) in [
        ("nim 1 3", 2),
        ("*2 + *3", 1),
        ("*4 + *6", 2),
        ("wythoff 9 9", 16),
        ("chomp 4x7", 19),
        ("chomp 1", 0),
    ] {
        assert_eq!(output(&format!("value {position}")), format!("{nimber}\n"));
        assert_eq!(
            object(&format!("value {position}")),
            json!({"position": position, "nimber": nimber})
        );
    }
}

#[test]
fn solve() {
    let moves = json!([{"move": "take 2 from heap 2", "to": "nim 1 1"}]);
    assert_eq!(
        object("solve nim 1 3"),
        json!({"position": "nim 1 3", "nimber": 2, "outcome": "N", "moves": moves})
    );
    assert_eq!(
        output("solve nim 4"),
        "nim 4: the player to move wins (N); nimber 4\n  take 4 from heap 1 -> nim 0\n"
    );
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
fn solve_lists_more_moves_than_it_keeps() {
    // In 4.0 a move splits a heap. An even heap has an odd number of moves to go, whatever is
    // played.
    let solved = object("solve --all octal:4.0 50000");
    let mut listed: Vec<_> =
        solved["moves"].as_array().unwrap().iter().map(|mv| mv["to"].as_str().unwrap()).collect();
    let mut expected: Vec<_> =
        (1..=25_000).map(|heap| format!("octal:4.0 {heap} {}", 50_000 - heap)).collect();
    listed.sort_unstable();
    expected.sort_unstable();
    assert!(listed == expected);
}

#[test]
fn a_number_of_treblecross_is_a_strip_of_so_many_cells() {
    // On six cells, any x lets the other player leave no safe cell.
    assert_eq!(
        output("solve treblecross 6"),
        "treblecross 6: the player to move loses (P); nimber 0\n"
    );
    assert!(output("solve treblecross 5").ends_with("mark cell 3 -> treblecross ..x..\n"));
    assert_eq!(object("value treblecross 6 9")["position"], "treblecross 6 + treblecross 9");
    assert_eq!(output("value treblecross 9000"), output("value octal:0.007 9002"));
    assert_eq!(
        object("table treblecross --from 3 --to 6")["nimbers"],
        serde_json::json!([1, 2, 2, 0])
    );
    assert_refused("value treblecross 2", 2, "at least 3 cells");
    assert_refused("analyze treblecross --to 9", 2, "octal:0.007");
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
    assert_eq!(
        object("options * + chomp 1"),
        json!({"position": "* + chomp 1", "nimber": 1, "moves": moves})
    );
}

#[test]
fn analyze() {
    let proved = object("analyze subtract:1,2 --to 10");
    let records =
        json!([{"heap": 0, "nimber": 0}, {"heap": 1, "nimber": 1}, {"heap": 2, "nimber": 2}]);
    let expected = json!({"game": "subtract:1,2", "to": 10, "period": 3, "preperiod": 0,
        "max_nimber": 2, "records": records,
        "counts": [4, 4, 3], "sparse_space": null, "losing_heaps": [0, 3, 6, 9]});
    assert_eq!(proved, expected);
    assert_eq!(object("analyze kayles --to 100")["period"], Value::Null);
    assert!(output("analyze kayles --to 100").contains("No period is proved up to heap 100"));
    assert!(output("analyze kayles --to 18446744073709551615").contains("period 12 from heap 71"));
    assert_eq!(object("analyze nim --to 9")["max_nimber"], 9);
    assert_refused("analyze chomp --to 9", 2, "single heaps");
}

#[test]
fn analyze_bounds_the_games_that_never_split() {
    // In 0.1211, heaps 3 and 4 may lose 2 or go whole. In 0.312, heap 2 may lose 1 or go whole.
    for (game, bound) in
        [("subtract:2,5,7", 3), ("subtract:9,9", 1), ("octal:0.1211", 2), ("octal:0.312", 2)]
    {
        let text = output(&format!("analyze {game} --to 3"));
        assert!(
            text.contains(&format!("no nimber is above {bound}, and from some heap on")),
            "{text}"
        );
    }
    assert!(output("analyze subtract:2,5,7 --to 25").contains("no nimber is above 3"));
    for game in ["officers", "octal:4.045", "grundys-game", "subtract-a-square"] {
        let text = output(&format!("analyze {game} --to 9"));
        assert!(
            !text.contains("Proved for all") && text.contains("neither a period nor a bound"),
            "{text}"
        );
    }
}

#[test]
fn reply() {
    assert_eq!(
        object("reply nim 1 3"),
        json!({"position": "nim 1 3", "move": "take 2 from heap 2", "to": "nim 1 1",
            "proved": true})
    );
    assert_eq!(
        object("reply nim 0"),
        json!({"position": "nim 0", "move": null, "to": null, "proved": true})
    );
    let perfect = |seed: &str| run_with(&format!("reply {seed}-"), "nim 7 7 7\n".repeat(20)).out;
    assert!(perfect("") != perfect("") && perfect("--seed 1 ") == perfect("--seed 1 "));
    let easy = |seed| output(&format!("reply nim 30 50 70 --level easy --seed {seed}"));
    assert!(easy(1) == easy(1) && (2..8).any(|seed| easy(seed) != easy(1)));
    let hurried = object("reply cram 7x9 --timeout 0");
    assert!(hurried["to"].is_string() && hurried["proved"] == false);
}

#[test]
fn strength_and_sight() {
    let times = |options: &str, position: &str, reply: &str| {
        let replies =
            run_with(&format!("reply --seed 1 {options} -"), format!("{position}\n").repeat(200));
        replies.out.lines().filter(|line| line.starts_with(reply)).count()
    };
    assert_eq!(times("--level Beginner", "nim 5", "take 5"), 0);
    assert_eq!(times("--level 2", "nim 5", "take 5"), 200);
    // One move of 30 wins.
    let best = |options| times(options, "nim 20 10", "take 10 from heap 1");
    assert!((80..125).contains(&best("--level 6")) && best("--sight 29") < 20);
    assert_eq!([best("--level 10"), best("--sight 30")], [200; 2]);
    assert_refused("reply nim 5 --level 11", 2, "a strength from 0 to 10");
    assert_refused("reply nim 5 --sight -1", 2, "--sight");
}

#[test]
fn play() {
    // Either heap may be the last, so both are tried.
    let game = run_with("play nim 1 3", "undo\n9 9\n1 2\nundo\nhint\n2 2\n1 2\n1 1\n");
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
    assert_refused(
        "value nim 3 x",
        2,
        "column 7: expected `+` or the end of the position\n  nim 3 x\n        ^\n",
    );
    assert_refused("value nim 1 + Cargo.toml", 2, "needs quotes");
    assert_refused("value nim -3", 2, "heap size");
    assert_refused("value nim 1 --memory lots", 2, "a size such as");
    assert_refused("value nim 1 --timeout -1", 2, "seconds");
}
