//! Positions as they come from programs, spreadsheets and papers.

use crate::desktop::notation::{printed, with_loaded};
use crate::oracle::{Oracle, Part, join};
use crate::random::seeded;
use grundy::notation;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn assert_all_read_as(clean: &str, forms: &[&str]) {
    forms
        .iter()
        .chain([&clean])
        .for_each(|typed| assert_eq!(printed(typed).as_deref(), Ok(clean), "{typed}"));
}

/// `^` marks the place of the fault.
fn assert_all_refused(cases: &[(&str, &str)]) {
    for (marked, cause) in cases {
        let error = printed(&marked.replace('^', "")).expect_err(marked);
        assert!(error.to_string().contains(cause) && !error.is_past_limit(), "{marked}: {error}");
        assert_eq!(Some(error.offset()), marked.find('^'), "{marked}: {error}");
    }
}

#[test]
fn lists_from_programs_and_spreadsheets() {
    assert_all_read_as(
        "nim 100 200 300",
        &[
            "nim [100,200,300]",
            "nim {100, 200, 300}",
            "nim([100, 200, 300,])",
            "['nim', 100, 200, 300]",
            "nim: 100.0 200.00 300",
            "nim 100;200;300",
            "nim,100,200,300,,",
            ";nim;100;200;300",
            "nim\t100\t200\t300\t",
            "\"nim 100 200 300\",",
            "“nim 100 200 300”",
            "\"\"\"nim 100 200 300\"\"\"",
            "\"nim\",\"100\",\"200\",\"300\",\"\"",
            "\"nim 100 200 300 # it's won\"",
            "nim 100 200 # first\n300#last",
        ],
    );
    assert_all_read_as("chomp 7,4", &["chomp,\"7,4\"", "chomp;7,4", "chomp [7, 4]"]);
    assert_all_read_as("chomp 4x5", &["chomp 4*5", "chomp 4 by 5", "chomp,4∗5", "chomp(4x5)"]);
    assert_all_read_as("nim 1 + *2", &["(nim 1) + (*2)", "nim,1,+,*2", "nim 1 ⊕ *2"]);
    assert_all_refused(&[
        ("\"nim 3 5^\",7", "past a quote"),
        ("\"nim 3^\",7", "past a quote"),
        ("\"nim 3 5^", "closing quote"),
        ("nim,3,^,5", "between two separators"),
        ("nim,3,^#N/A,5", "the end of the position"),
        ("nim;1,5^;3", "mixes separators"),
        ("nim,\"^1,234\"", "`1234` for one number, or `1, 234`"),
        ("nim [^1,234, 5]", "`1234`"),
        ("nim [1,^000]", "`1000`"),
        ("nim ^1.000", "whole number"),
        ("chomp^,7,4", "write 7x4"),
    ]);
}

#[test]
fn marks_and_look_alikes_from_papers() {
    assert_all_read_as(
        "nim 1 3",
        &[
            "\u{202A}nim 1 3\u{202C}",
            "\u{2066}nim\u{2069} 1 \u{200D}3",
            "ｎｉｍ　１，３",
            "𝑛𝑖𝑚 𝟏 𝟑",
        ],
    );
    assert_all_read_as(
        "wythoff 4 500",
        &["wyt\u{AD}hoff 4 500", "wythoﬀ 4 500", "wythoff 4\u{A0}500"],
    );
    assert_all_read_as("officers 9", &["Oﬃcers 9", "ofﬁcers 9"]);
    assert_all_read_as(
        "octal:0.137 10",
        &["octal:0·137 10", "octal:⋅137 10", "octal,０．１３７,10", "\"octal:0.137\",10"],
    );
    assert_all_refused(&[
        ("nim ^1\u{202F}234", "`1234` for one number"),
        ("nim 5 ^12\u{2009}345\u{2009}678", "`12, 345, 678` for several"),
        ("subtract:1,^2\u{A0}500 9", "`2500`"),
        ("nim 1^\u{200B}2", "U+200B"),
        ("nim 1^'234'567", "between two digits"),
        ("octal:0.1^\u{AD}37 5", "U+00AD"),
        ("octal:0·1^8 5", "0 to 7"),
        ("nim 2^³", "U+00B3"),
        ("nim ^−3", "U+2212"),
    ]);
}

#[test]
fn sets_and_ranges() {
    let sets = [
        "[2,3,4,9]",
        "(9, 2, 3, 4,)",
        "{2 3 4 9}",
        "2;3;4;9",
        "2-4,9",
        "2–4,9",
        "2 - 4,9",
        "2--4,9",
        "2..4,9",
    ];
    for set in sets.iter().chain(&[
        "2…4,9",
        "2 to 4,9",
        "2,3,...,4,9",
        "2,…,4,9",
        "2-3,3-4,9-9",
        "\"2,3,4,9\"",
    ]) {
        assert_all_read_as("subtract:2,3,4,9 6", &[&format!("subtract:{set} 6")]);
    }
    assert_all_read_as(
        "subtract:1,3 6 7",
        &["\"subtract:1,3\",6,7", "subtract:1,3;6;7", "subtract {1,3} 6 7"],
    );
    assert_all_refused(&[
        ("subtract:^5-2 9", "write 2-5"),
        ("subtract:^0-2 9", "cannot hold 0"),
        ("subtract:1,3,^...,9 20", "from 3 to 9"),
        ("subtract:1,3 ^-5 7", "a heap size"),
        ("subtract:1^:3 7", "a heap size"),
        ("subtract:1,3,^,4 7", "a heap size"),
    ]);
}

#[test]
fn ranges_are_bounded() {
    let full_set = "subtract:1-99999,200000 7";
    assert!(full_set.parse::<notation::Position>().is_ok());
    for (text, limit) in [
        ("subtract:1-100000,200000 7".to_owned(), "100000 numbers"),
        ("subtract:1,3-18446744073709551615 7".to_owned(), "100000 numbers"),
        (join(vec![full_set; 50_000], "+"), "ranges written out"),
    ] {
        let error = text.parse::<notation::Position>().unwrap_err();
        assert!(error.is_past_limit() && error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn a_hash_is_a_cell_in_a_row_and_a_comment_after_it() {
    assert_all_read_as(
        "cram x.x/x..",
        &[
            "cram #.#|#..",
            "cram #.# / #.. # x marks a cell",
            "Cram(\"#.#|#..\")",
            "[cram] #.#|#..",
            "\"Cram(\"\"#.#|#..\"\")\"",
            "cram ['#.#', '#..']",
            "cram,#.#,#..,,",
            "cram #.#\n#..\n# a note",
        ],
    );
    assert_all_refused(&[
        ("cram ... ^#..", "ambiguous"),
        ("cram . ^# .", "ambiguous"),
        ("cram .. ^## + *", "ambiguous"),
        ("cram .../.^o.", "covered (x or #)"),
        ("cram ...|^..", "length is 2, and the first row's is 3"),
    ]);
    // This would take hours if each `#` were first read as a comment to the end of the line.
    assert!(join(vec!["cram #.."; 100_000], "+").parse::<notation::Position>().is_ok());
}

#[test]
fn pairs_are_edges_or_refused() {
    assert_all_read_as(
        "node-kayles 0-1,1-2",
        &[
            "node-kayles [(0, 1), (1, 2)]",
            "node-kayles [[0,1],[1,2]]",
            "node-kayles {{0, 1}, {1, 2}}",
            "node-kayles (0, 1), (1, 2)",
            "node-kayles [0, 1] [1, 2]",
            "node-kayles([('0', '1'), ('1', '2')])",
            "node-kayles 0--1; 1--2;",
            "node-kayles 000-001,001-002",
        ],
    );
    assert_all_read_as(
        "node-kayles 0-1",
        &["node-kayles (0, 1)", "node-kayles [(0, 1)]", "node-kayles [0-1]"],
    );
    assert_all_read_as("node-kayles 0,1", &["node-kayles 0, 1"]);
    assert_all_read_as("node-kayles 0,1,2", &["node-kayles 0 1 2", "node-kayles [0, 1, 2]"]);
    for pairs in [
        "4 7 7 9", "4 7", "4 7 8 9", "4,7 7,9", "4,7 8,9", "4 7, 8 9", "4 7; 8 9", "4,7,7,9",
        "[4, 7]",
    ] {
        assert_all_refused(&[(&format!("node-kayles ^{pairs}"), "write 4-7 for an edge, or 4,7")]);
    }
    assert_all_refused(&[
        ("node-kayles 0-1, ^1 2", "write 1-2"),
        ("node-kayles [^(0, 1, 5)]", "two vertices"),
        ("node-kayles 1,^000-2,000", "`1000`"),
        (&format!("node-kayles ^{},7", join(100..356, "-")), "at most 256 vertices"),
        ("node-kayles graph6:IheA@GUA^", "10 vertices, so its length must be 9"),
        ("node-kayles graph6:A_^``", "length must be 2"),
        ("node-kayles graph6:A^a", "damaged"),
        ("node-kayles graph6:~?@@^", "length must be 351"),
    ]);
}

#[test]
fn messages_use_what_was_typed() {
    assert_all_refused(&[
        ("chomp ^3 5", "write 3x5 for rows and columns, or 5,3"),
        ("chomp 3,^5", "write 3x5"),
        ("cram ^3 5", "write 3x5"),
        ("^1 3", "`nim 1 3`"),
        ("* + ^[0, 12, 7]", "`nim 0 12 7`"),
        (&format!("^{}", join(10..99, " ")), "`nim 10 11 12 13 14 15 16 17 ...`"),
        ("^4x6", "`chomp 4x6`"),
        ("^12", "`*12`"),
        ("cram ^1x1000", "`dawsons-kayles 1000`"),
        ("cram ^65x1", "`dawsons-kayles 65`"),
        (&format!("cram ^{}", ".".repeat(70)), "`dawsons-kayles 70`"),
        ("^chmop 3x3", "mean `chomp`"),
        ("^crm x../...", "mean `cram`"),
        ("^dawson 9", "mean `dawsons-chess`"),
        ("^dawson kayles 9", "mean `dawsons-kayles`"),
    ]);
    for name in ["help", "go", "domineering", "chess", "sprouts", "amazons"] {
        assert_all_refused(&[(&format!("^{name} 3"), "the games are nim, wythoff")]);
    }
}

/// The size, then a bit for each pair, column by column, six to a character.
fn graph6(vertices: u8, edges: &BTreeSet<(u8, u8)>) -> String {
    let size =
        if vertices < 63 { vec![vertices] } else { vec![63, 0, vertices / 64, vertices % 64] };
    let bits: Vec<bool> =
        (0..vertices).flat_map(|b| (0..b).map(move |a| edges.contains(&(a, b)))).collect();
    let sixes = bits.chunks(6).map(|six| {
        (0..6).fold(0, |value, place| 2 * value + u8::from(six.get(place) == Some(&true)))
    });
    size.into_iter().chain(sixes).map(|value| char::from(value + 63)).collect()
}

fn edges_among(vertices: u8, pairs: Vec<(u8, u8)>) -> BTreeSet<(u8, u8)> {
    pairs.into_iter().map(|(a, b)| (a % vertices, b % vertices)).filter(|(a, b)| a < b).collect()
}

#[test]
fn the_petersen_graph_in_graph6() {
    let edges = "node-kayles 0-1,0-4,0-5,1-2,1-6,2-3,2-7,3-4,3-8,4-9,5-7,5-8,6-8,6-9,7-9";
    assert_all_read_as(
        edges,
        &["node-kayles graph6:IheA@GUAo", "`node-kayles >>graph6<<IheA@GUAo`"],
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_graph_is_read_from_graph6(
        vertices in 1..=64u8,
        pairs in vec(any::<(u8, u8)>(), 0..3000),
    ) {
        let edges = edges_among(vertices, pairs);
        let (text, graph) = (graph6(vertices, &edges), Part::Graph((0..vertices).collect(), edges));
        for typed in [
            format!("node-kayles graph6:{text}+*"),
            format!("\"node-kayles graph6:>>graph6<<{text}\" + *"),
        ] {
            prop_assert_eq!(printed(&typed), Ok(format!("{graph} + *")));
        }
    }

    #[test]
    fn labels_change_nothing_but_the_names(
        labels in btree_set(prop_oneof![0..130u64, any::<u64>()], 1..9),
        pairs in vec(any::<(u8, u8)>(), 0..24),
    ) {
        let labels = Vec::from_iter(labels);
        let graph =
            Part::Graph((0..labels.len() as u8).collect(), edges_among(labels.len() as u8, pairs));
        let relabel = |graph: &Part| match graph.to_string().strip_prefix("node-kayles ") {
            Some(items) => {
                let item = |item: &str| {
                    join(
                        item.split('-').map(|vertex| labels[vertex.parse::<usize>().unwrap()]),
                        "-",
                    )
                };
                format!("node-kayles {}", join(items.split(',').map(item), ","))
            }
            None => "0".to_owned(),
        };
        with_loaded(&relabel(&graph), |solver| {
            assert_eq!(
                solver.nimber().unwrap().get(),
                Oracle::default().nimber(std::slice::from_ref(&graph))
            );
            let position = solver.position();
            assert_eq!(
                (position.to_string(), position.moves().count()),
                (relabel(&graph), labels.len())
            );
            for ((mv, option), label) in position.moves().zip(graph.options()).zip(&labels) {
                assert_eq!(
                    position.describe(mv).unwrap().to_string(),
                    format!("take vertex {label}")
                );
                assert_eq!(position.after(mv).unwrap().to_string(), relabel(&option));
                assert_eq!(position.parse_move(&label.to_string()), Ok(mv));
                assert!(position.picture().to_string().contains(&format!("vertex {label:>2}:")));
            }
        })
        .unwrap();
    }
}
