//! Moves as people type them: the words are honoured, or the move is refused.

use crate::desktop::notation::with_loaded;

fn after(position: &str, typed: &str) -> Option<String> {
    with_loaded(position, |solver| {
        solver
            .position()
            .parse_move(typed)
            .map(|mv| solver.position().after(mv).unwrap().to_string())
            .ok()
    })
    .unwrap()
}

#[test]
fn words_say_which_number_is_which() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "nim 3 5",
            "nim 3 4",
            &["1 2", "heap 2 take 1", "from pile 2, remove 1 stone.", "heap #2: 1", "h2 t1"],
        ),
        (
            "nim 3 5",
            "nim 3 4",
            &["heap 2 to 4", "leave 4 in heap 2", "take 1 from row 2", "１ ２ # a note"],
        ),
        ("nim 5", "nim 3", &["2", "take 2 from the heap", "leave 3", "part 1: take 2"]),
        ("kayles 7", "kayles 1 4", &["2 1 4 1", "heap 1 take 2 leaving 4 and 1", "leave 1 and 4"]),
        (
            "grundys-game 2 7",
            "grundys-game 2 3 4",
            &["2 3 4", "split heap 2 into 4 and 3", "split 2 into 3, 4"],
        ),
        (
            "wythoff 3 5",
            "wythoff 1 3",
            &["2", "2 1 2", "2 both", "take 2 from each heap", "from heaps 1 and 2 take 2"],
        ),
        ("wythoff 3 5", "wythoff 3 4", &["1 2", "heap 2 take 1"]),
        ("* + wythoff 3 5", "* + wythoff 2 4", &["2 1", "2 1 1 2"]),
        (
            "chomp 3x3",
            "chomp 3,2,2",
            &["2 3", "column 3 row 2", "c3r2", "(2, 3)", "column 3, 2", "3 row 2"],
        ),
        ("* + chomp 2x3", "* + chomp 3,2", &["2 2 3", "column 3, row 2 of part 2", "2: bite 2 3"]),
        (
            "cram 2x3",
            "cram ..x/..x",
            &["2 3 1 3", "column 3 row 1 and column 3 row 2", "from 1,3 to 2,3", "1,3 - 2,3"],
        ),
        ("*4", "*3", &["3", "*3", "move to ∗3", "take 1"]),
        ("*4 + *2", "* + *2", &["1 1", "part 1: move to *"]),
        ("node-kayles 5-900,7", "node-kayles 7", &["900", "take vertex 5", "node 900"]),
        ("{*2, 0}", "0", &["2", "choose option 2"]),
    ];
    for &(position, expected, moves) in cases {
        moves.iter().for_each(|typed| {
            assert_eq!(after(position, typed).as_deref(), Some(expected), "{typed}")
        });
    }
}

#[test]
fn what_is_illegal_or_unclear_is_refused() {
    let cases: &[(&str, &[&str])] = &[
        (
            "nim 3 5",
            &[
                "",
                "4 1",
                "0 1",
                "1",
                "-1 1",
                "−1 1",
                "– 1 1",
                "1 −1",
                "take - 1 from 1",
                "+1 1",
                ".1 1",
                "1.2",
            ],
        ),
        (
            "nim 3 5",
            &[
                "2nd heap 1",
                "add 1 to heap 2",
                "3 -> 1",
                "heap 1 heap 2",
                "take 1 from both heaps",
                "1\u{200B}2",
            ],
        ),
        (
            "nim 3 5",
            &[
                "take 1 from heap 2, leaving 3",
                "leave heap 2 1",
                "1,001",
                "part 2: take 1 from heap 1",
            ],
        ),
        ("nim 5", &["heap 1", "take heap 1", "take half of 4", "take stone 2"]),
        ("kayles 7", &["2 1 4 2", "split heap 1 into 2 and 3", "1 2 3", "split 1 1"]),
        (
            "wythoff 3 5",
            &["take 2", "heap 2", "2 1 1", "2 3", "take 2 from both 1", "heap 1 to 2", "4"],
        ),
        ("nim 3 + nim 3", &["take 2 from heap 1", "3 1 1"]),
        ("chomp 3x3", &["1 1", "row 2 row 3", "3 column 2 row", "x 3 y 2", "heap 2 take 3", "b3"]),
        ("cram 2x2", &["1 1 2 2", "row 1 2 column 1 1", "column 2 row 1 and 1 1"]),
        ("node-kayles 5-900,7", &["0", "1", "−5", "option 5"]),
        ("{*2, 0}", &["*2", "move to 2", "3"]),
    ];
    for &(position, moves) in cases {
        moves
            .iter()
            .for_each(|typed| assert_eq!(after(position, typed), None, "{typed} in {position}"));
    }
}
