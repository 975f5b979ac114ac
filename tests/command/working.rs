//! `solve --explain`, `graph`, `analyze --lost`, the genus, a quotient's algebra, and surveys.

use crate::{assert_refused, object, output, run_with};
use serde_json::json;

#[test]
fn explain() {
    let expected = "\
nim 3 + kayles 5: the player to move wins (N); nimber 7
  part 2: take 2 from heap 1 -> nim 3 + kayles 3

piece     nimber  binary
nim 3          3     011
kayles 5       4     100
------------------------
nim-sum        7     111

The move turns kayles 5, of nimber 4, into kayles 3, of nimber 3.
The other pieces add up to 7 XOR 4 = 3, and 3 XOR 3 = 0.
So the other player faces a nim-sum of 0, which is lost.
";
    assert_eq!(output("solve --explain nim 3 + kayles 5"), expected);
    assert!(output("solve --explain nim 1 2 3").contains("an even number of ones"));
    assert!(output("solve --explain --misere nim 1 1 5").contains("0 XOR 1 = 1"));
    assert!(output("solve --explain --misere kayles 5").contains("options --misere"));
    assert!(output("solve --explain digraph:0-1,1-0 0").contains("for ever"));
    let pieces = json!([{"piece": "*2", "nimber": 2}, {"piece": "*3", "nimber": 3}]);
    assert_eq!(object("solve --explain -*2 - *3")["pieces"], pieces);
}

#[test]
fn graph() {
    let node = |position, nimber| json!({"position": position, "nimber": nimber});
    let nodes = [node("kayles 2", 2), node("kayles 1", 1), node("kayles 0", 0)];
    let expected =
        json!({"position": "kayles 2", "nodes": nodes, "arcs": [[0, 1], [0, 2], [1, 2]]});
    assert_eq!(object("graph kayles 2"), expected);
    assert_eq!(object("graph --misere kayles 2")["nodes"][1]["misere_value"], 0);
    assert_eq!(object("graph digraph:0-1,1-0 0")["nodes"][0]["exits"], json!([]));
    let dot = output("graph chomp 2x3");
    assert_eq!([dot.matches("label").count(), dot.matches("gold").count()], [9, 3]);
    assert!(output(r#"graph dag:<a"&b>-c <a"&b>"#).contains(r#"<a\"&amp;b>"#));
    for large in ["chomp 9x9", "nim 18446744073709551615", "treblecross 5000", "cram 8x8"] {
        assert_refused(&format!("graph {large}"), 3, "past the limit of 500 positions");
    }
}

#[test]
fn lost_positions() {
    assert_eq!(
        output("analyze --lost wythoff 5 3"),
        "wythoff 0 0\nwythoff 1 2\nwythoff 2 1\nwythoff 5 3\n"
    );
    assert_eq!(output("analyze --lost --misere nim 1 1"), "nim 0 1\nnim 1 0\n");
    assert_eq!(
        output("analyze --lost digraph:0-1,1-0,1-2 0"),
        "digraph:0-1,1-0,1-2 0\ndigraph:0-1,1-0,1-2 2\n"
    );
    assert_eq!(output("analyze --lost subtract:1,2 --to 5"), "subtract:1,2 0\nsubtract:1,2 3\n");
    assert_eq!(output("analyze --lost nim 63 63 63").lines().count(), 64 * 64);
}

#[test]
fn options_in_misere_play() {
    let listed = output("options --misere nim 2");
    assert!(
        listed.contains("nim 1  misère value 0")
            && listed.ends_with("misère value = mex{0, 1} = 2\n")
    );
    let found = object("options --misere nim 1 1");
    assert_eq!(
        (&found["misere_value"], &found["moves"][0]["misere_value"]),
        (&json!(1), &json!(0))
    );
}

/// As in Winning Ways, chapter 13.
#[test]
fn genus() {
    assert_eq!(output("value --genus kayles 5"), "4^146\n");
    assert_eq!(object("value --genus grundys-game 13")["genus"], json!([1, 4, 3, 1]));
    let table = output("table kayles --to 4 --genus --format csv");
    assert_eq!(table, "heap,genus\n0,0^120\n1,1^031\n2,2^20\n3,3^31\n4,1^031\n");
    assert_eq!(object("table wythoff --from 1 --to 2 --genus")["symbols"][0][1], "0^120");
    assert_refused("table kayles --to 4 --genus --format c", 2, "no number");
    assert_refused("value --genus digraph:0-1,1-0 0", 2, "cycles");
    assert_refused("value --genus officers 200 --timeout 0.1", 3, "out of time");
}

/// The quotient of Nim heaps up to 2 is <a, b | a^2 = 1, b^3 = b>, with a and b^2 lost.
#[test]
fn a_quotients_algebra() {
    let found = object("analyze nim --to 2 --misere");
    let number =
        |name| found["names"].as_array().unwrap().iter().position(|it| it == name).unwrap();
    assert_eq!(found["relations"], json!([["a^2", "1"], ["b^3", "b"]]));
    assert_eq!(found["lost"], json!([number("a"), number("b^2")]));
    assert_eq!(found["multiplication"][number("ab")][number("b^2")], number("ab"));
    assert!(output("analyze nim --to 2 --misere").contains("a^2 = 1, b^3 = b"));
}

#[test]
fn a_survey_has_a_row_for_each_game() {
    let survey =
        run_with("analyze - --to 200", "kayles\r\n\r\n# Open\r\n0.6\r\nkayls\r\nsubtract:1,2");
    let rows = [
        "kayles\tperiod 12 from heap 71\tlargest nimber 8",
        "octal:0.6\tno period to heap 200",
        "error",
        "subtract:1,2\tperiod 3 from heap 0\tlargest nimber 2",
    ];
    assert!(
        survey.out.lines().count() == 4
            && survey.out.lines().zip(rows).all(|(row, start)| row.starts_with(start))
    );
    assert!(survey.status == 2 && survey.err.contains("line 5"));
    assert_eq!(run_with("analyze - --to 200 --json", "kayles\nnim").objects()[0]["period"], 12);
    let quotient = run_with("analyze - --to 100 --misere", "octal:0.123").out;
    assert_eq!(quotient, "octal:0.123\tperiod 5 from heap 5\torder 20\t5 lost\n");
    assert_eq!(
        run_with("analyze -", "nim 1 1").out,
        "nim 1 1\t4 positions\t2 lost\tlargest nimber 1\n"
    );
    let is_cut = |to| object(&format!("analyze subtract:1 --to {to}"))["is_cut"].clone();
    assert_eq!([199_999, 200_000].map(is_cut), [json!(null), json!(true)]);
    assert!(output("analyze laskers-nim --to 9").contains("no bound"));
}
