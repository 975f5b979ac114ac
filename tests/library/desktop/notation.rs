//! Text as people type it, errors, and limits.

use crate::oracle::join;
use crate::random::seeded;
use grundy::notation::{self, ParseError, Ruleset, Solver};
use grundy::{Convention, Error, Nimber, Outcome};
use proptest::prelude::*;

pub fn with_loaded<T>(text: &str, work: impl FnOnce(&mut Solver) -> T) -> Result<T, ParseError> {
    let mut solver = Solver::new(1 << 16);
    solver.load(text).map(|()| work(&mut solver))
}

pub fn printed(text: &str) -> Result<String, ParseError> {
    with_loaded(text, |solver| solver.position().to_string())
}

#[test]
fn forgiving_forms() {
    let forms: &[(&str, &[&str])] = &[
        (
            "chomp 4x7",
            &[
                "CHOMP 4X7",
                "chomp 4×7",
                " Chomp\t4 x\u{A0}7 ",
                "chomp 7,7,7,7",
                "chomp 7, 7, 7, 7, 0",
                "\u{FEFF}chomp 4x7",
            ],
        ),
        (
            "nim 3 5 6",
            &["nim 3,5,6", "nim 3, 5, 6", "Nim(3, 5, 6)", "nim [3,5,6]", "nim 3\u{202F}5  6"],
        ),
        ("nim 1000000 5 10 100", &["nim 1_000_000, 5,10,100"]),
        ("wythoff 100 162", &["wythoff (100, 162)", "Wythoff's game 100,162"]),
        ("dawsons-kayles 9", &["Dawson's Kayles 9", "Dawson’s Kayles 9", "dawsons_kayles 9"]),
        ("grundys-game 9", &["Grundy's game 9", "grundy 9"]),
        ("subtract-a-square 9", &["Subtract a square 9"]),
        ("octal:0.77 5", &["octal:.77 5", "OCTAL: 0.77 5", "octal 0.77 5"]),
        ("octal:0.070 5", &["octal:0.070 5"]),
        (
            "subtract:1,3,400 10",
            &[
                "subtract:400,3,1,3 10",
                "subtract: 1, 3, 400 10",
                "subtract:{1,3,400} 10",
                "subtract:1,3,400 10",
            ],
        ),
        ("cram x../...", &["cram X.. / …", "cram ×../..."]),
        ("cram 2x3", &["cram .../...", "cram 2 X 3"]),
        ("node-kayles 0-1,1-2,5", &["Node Kayles 5, 2–1, 0 - 1", "node-kayles 0-1-2 5 1"]),
        ("* + 0 + *4", &["*1+*0+∗4"]),
        ("{0, * | *, 0}", &["{ 0,*|*1 , 0 }"]),
        ("{{}, {|}}", &["{{ },{ | }}"]),
    ];
    for (clean, typed) in forms {
        typed
            .iter()
            .chain([clean])
            .for_each(|typed| assert_eq!(printed(typed).as_deref(), Ok(*clean), "{typed}"));
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    // `^` marks the place.
    let cases = [
        ("^", "expected a position"),
        ("nim^", "expected a heap size"),
        ("nim 3 ^x", "expected `+`"),
        ("nim ^-3", "expected a heap size"),
        ("nim ^1.5", "whole number"),
        ("nim 1 ^18446744073709551616", "too large"),
        ("nim ^1,000", "ambiguous"),
        ("nim 7 ^12,345,678", "ambiguous"),
        ("nim 1 ^000", "ambiguous"),
        ("wythoff 1,^000", "ambiguous"),
        ("nim (1, 2^", "closing bracket"),
        ("nim 1 +^", "expected a position"),
        ("^wytoff 1 2", "`wythoff`"),
        ("^Dawson Kayle 3", "`dawsons-kayles`"),
        ("^kales 3", "`kayles`"),
        ("^5", "partizan"),
        ("wythoff 1^", "second heap"),
        ("wythoff 1 2 ^3", "only two"),
        ("chomp ^32x33", "at most 64"),
        ("chomp ^4000x1", "at most 64"),
        ("chomp ^0x3", "at least one"),
        ("chomp 3,^5", "longer"),
        ("chomp ^7 4", "ambiguous"),
        ("octal:0.7^8 1", "0 to 7"),
        ("octal:^407 1", "starts with"),
        ("octal: ^5", "empty"),
        ("octal:^0. 5", "empty"),
        ("subtract: ^5", "empty"),
        ("subtract:^{} 5", "empty"),
        ("subtract:1,^0 5", "cannot hold 0"),
        ("cram .../^..", "ragged"),
        ("cram ^5x13", "at most 64"),
        ("node-kayles ^3-3", "different"),
        ("{0, {*}^", "unbalanced"),
        ("{0}^}", "unbalanced"),
        ("{0,^}", "an option"),
        ("{0 ^*}", "`,`"),
        ("{0 ^| *}", "partizan"),
        ("{0, {0^|}}", "partizan"),
        ("{*2 ^| {0, *, *3}}", "partizan"),
        ("{{*2} ^| {*3}}", "partizan"),
        ("{0|0^|0}", "only one"),
    ];
    for (marked, cause) in cases {
        let error = printed(&marked.replace('^', "")).unwrap_err();
        assert!(error.to_string().contains(cause) && !error.is_past_limit(), "{marked}: {error}");
        assert_eq!(Some(error.offset()), marked.find('^'), "{marked}: {error}");
    }
}

#[test]
fn sides_are_equal_as_sets_of_game_trees() {
    for (text, nimber) in [
        ("{0, 0, * | {0}, {|}}", 2),
        ("{{*2, 0} | {0, {0, *}}}", 0),
        ("{*18446744073709551615, 0}", 1),
    ] {
        assert_eq!(
            with_loaded(text, |solver| solver.nimber()),
            Ok(Ok(Nimber::new(nimber))),
            "{text}"
        );
    }
}

#[test]
fn each_limit_is_reached_and_then_named() {
    type Build = fn(usize) -> String;
    let limits: [(usize, Build, u64); 7] = [
        (4 << 20, |length| format!("*2{}", " ".repeat(length - 2)), 2),
        (10_000, |depth| "{".repeat(depth) + &"}".repeat(depth), 1),
        (100_000, |parts| "*3".to_owned() + &"+*".repeat(parts - 1), 2),
        (1_000_000, |heaps| "nim 3".to_owned() + &" 1".repeat(heaps - 1), 2),
        (100_000, |members| format!("subtract:{},200000 7", join(1..members, ",")), 7),
        (255, |digits| format!("octal:0.{} 7", "3".repeat(digits)), 7),
        (10_000, |cells| format!("cram ..{}", "x".repeat(cells - 2)), 1),
    ];
    for (limit, build, nimber) in limits {
        assert_eq!(
            with_loaded(&build(limit), |solver| solver.nimber()),
            Ok(Ok(Nimber::new(nimber))),
            "{limit}"
        );
        let error = printed(&build(limit + 1)).unwrap_err();
        assert!(error.is_past_limit() && error.to_string().contains(&limit.to_string()), "{error}");
    }
}

#[test]
fn a_failed_load_leaves_no_position_to_answer_for() {
    with_loaded("nim 3", |solver| {
        let mv = solver.position().moves().last().unwrap();
        assert!(solver.load("nim 3 +").is_err());
        assert_eq!(
            (solver.nimber(), solver.outcome(Convention::Misere)),
            (Err(Error::InvalidPosition), Err(Error::InvalidPosition))
        );
        solver.load("nim 2").unwrap();
        assert_eq!(solver.option_nimber(mv), Err(Error::IllegalMove));
        assert!(solver.position().after(mv).is_err() && solver.position().describe(mv).is_err());
    })
    .unwrap();
}

#[test]
fn an_outcome_needs_no_nimber_of_the_hardest_part() {
    // One token more than a lost pair of OEIS A000201 and A001950.
    with_loaded("nim 4 4 + wythoff 54018521 87403804", |solver| {
        assert_eq!(
            (solver.outcome(Convention::Normal), solver.nimber()),
            (Ok(Outcome::N), Err(Error::OutOfMemory))
        );
    })
    .unwrap();
}

#[test]
fn games_list_examples_in_their_own_spelling() {
    for game in notation::games() {
        let expected = if game.name() == "mex" { "{0, *, *3}" } else { game.example() };
        assert_eq!(printed(game.example()).as_deref(), Ok(expected));
    }
    assert_eq!("Subtract: 4,1,4".parse::<Ruleset>().unwrap().to_string(), "subtract:1,4");
    assert!("kayles 5".parse::<Ruleset>().is_err());
}

/// A pattern for text that is often a position, and otherwise close to one.
const NEAR_POSITIONS: &str = concat!(
    r"((nim|wythoff|chomp|cram|node-kayles|octal:[04]?\.|subtract:|\{) ?",
    r"([0-9]|[0-9]|[ ,x./*{}|-]|\PC){1,8}\+?){1,2}",
);

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_prints_as_itself(text in NEAR_POSITIONS) {
        match printed(&text) {
            Ok(clean) => prop_assert_eq!(printed(&clean), Ok(clean)),
            Err(error) => prop_assert!(text.is_char_boundary(error.offset())),
        }
    }
}

#[test]
fn a_textbooks_notation() {
    for (typed, read) in [
        ("-*2", "*2"),
        ("*2 − *2 - 0", "*2 + *2 + 0"),
        ("-(*2 + *3) + (nim 1 - {0})", "*2 + *3 + nim 1 + {0}"),
        ("{*0,*1,...,*4}", "{0, *, *2, *3, *4}"),
        ("{*2, …, *4, *9}", "{*2, *3, *4, *9}"),
        ("{*2+*3, -*, 0}", "{*2 + *3, *, 0}"),
        ("{*2+* | *+*2}", "{*2 + * | * + *2}"),
        ("mex{0,1,3}", "{0, *, *3}"),
        ("mex(0, 1, ..., 3)", "{0, *, *2, *3}"),
        ("hackenbush 0-1 - hackenbush 0-1", "hackenbush 0-1 + hackenbush 0-1"),
        ("dag:0-1 0 - nim 1", "dag:0-1 0 + nim 1"),
        ("dag:a-b a - *", "dag:a-b a + *"),
        ("node-kayles 0 - ruler, 0 - 1", "node-kayles 0-1,0-ruler"),
    ] {
        assert_eq!(printed(typed).as_deref(), Ok(read), "{typed}");
    }
    let many_terms = format!("{{{}*}}", "*+".repeat(100));
    for (typed, cause) in [
        ("{*0, *2, ..., *8}", "rise by 1"),
        ("{*3, ..., *2}", "rise by 1"),
        ("{0, ..., *99999999999}", "limit"),
        ("{* +}", "an option"),
        ("{*2+*3 | *}", "partizan"),
        ("mex{0-3}", "bare 3"),
        ("nim 3 5,7", "mixes separators"),
        ("kayles 3 5; 7", "mixes separators"),
        ("nim 3 -5", "expected `+`"),
        ("(*2 + *3", "closing bracket"),
        (&many_terms, "100 terms"),
    ] {
        let error = printed(typed).unwrap_err().to_string();
        assert!(error.contains(cause), "{typed}: {error}");
    }
}
