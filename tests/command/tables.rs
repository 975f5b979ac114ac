//! `table` in each format. Source code is compiled by `.ci/package`.

use crate::{assert_refused, object, output};
use serde_json::json;

#[test]
fn lists() {
    assert_eq!(
        output("table kayles --from 4 --to 5"),
        "  heap nimber\n     4      1\n     5      4\n"
    );
    assert_eq!(output("table kayles --from 4 --to 5 --format csv"), "heap,nimber\n4,1\n5,4\n");
    assert_eq!(
        object("table kayles --from 4 --to 5"),
        json!({"game": "kayles", "from": 4, "to": 5, "nimbers": [1, 4]})
    );
    assert!(
        output("table nim --from 255 --to 256 --format rust")
            .ends_with("pub static NIM: [u16; 2] = [\n    255, 256,\n];\n")
    );
    assert!(
        output("table octal:.77 --to 2 --format c")
            .ends_with("const uint8_t octal_0_77[3] = {\n    0, 1, 2,\n};\n")
    );
    assert_refused("table kayles --from 6 --to 5", 2, "above");
}

#[test]
fn arduino_headers_keep_the_table_in_flash() {
    let kayles = output("table kayles --from 4 --to 5 --format arduino");
    assert!(kayles.contains("uint8_t kayles_table[2] KAYLES_IN_FLASH = {\n    1, 4,\n};"));
    assert!(kayles.contains("uint8_t kayles_at(uint32_t heap)"));
    assert!(kayles.contains("KAYLES_READ(&nimber, ((heap - 4u)) * sizeof nimber, sizeof nimber);"));
    assert!(!kayles.contains("#error"));

    // 255 is a nimber here, so it cannot also stand for none.
    let nim = output("table nim --to 255 --format arduino");
    assert!(nim.contains("uint8_t nim_table[256]") && nim.contains("uint16_t nim_at("));
    assert!(nim.contains("#define NIM_NONE UINT16_MAX"));

    let wythoff = output("table wythoff --to 181 --format arduino");
    assert!(wythoff.contains("wythoff_at(uint32_t a, uint32_t b)") && wythoff.contains("#error"));
    let last = u64::MAX;
    assert_refused(&format!("table nim --from {last} --to {last} --format arduino"), 2, "no value");
}

#[test]
fn two_tables_never_share_a_header_guard() {
    let long =
        |last| format!("subtract:{},{last} --to 9", "1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31");
    let games =
        [long(40), long(41), "subtract:1,200000 --to 9".into(), "subtract:1-200000 --to 9".into()];
    let headers = games.map(|game| output(&format!("table {game} --format arduino")));
    for start in ["#ifndef", "static const"] {
        let lines =
            headers.iter().map(|header| header.lines().find(|line| line.starts_with(start)));
        assert_eq!(std::collections::HashSet::<_>::from_iter(lines).len(), 4, "{start}");
    }
}

#[test]
fn grids() {
    assert_eq!(output("table wythoff --to 1"), "  | 0 1\n--+----\n0 | 0 1\n1 | 1 2\n");
    assert_eq!(output("table wythoff --from 1 --to 2 --format csv"), "heap,1,2\n1,2,0\n2,0,1\n");
    assert_eq!(object("table wythoff --from 1 --to 2")["nimbers"], json!([[2, 0], [0, 1]]));
}

#[test]
fn pictures_have_axes_and_a_legend_and_stay_small() {
    // Nimbers that run through 0 to 299 in every column fill each bin of the plot.
    let dense = format!(
        "subtract:{} --to 200000",
        (1..300).map(|take| take.to_string()).collect::<Vec<_>>().join(",")
    );
    let far = "kayles --from 18446744073709551600 --to 18446744073709551615";
    for game in
        ["kayles --to 1000000", "kayles --to 0", far, &dense, "wythoff --to 500", "wythoff --to 0"]
    {
        let svg = output(&format!("table {game} --format svg"));
        assert!(
            svg.starts_with("<svg ")
                && svg.ends_with("</svg>\n")
                && svg.len() < 2_000_000
                && !svg.contains("NaN"),
            "{game}"
        );
        assert!([">nimber<", "heap", ">losing "].iter().all(|label| svg.contains(label)), "{game}");
    }
}
