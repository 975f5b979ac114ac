//! The text solver's shortcuts in misère play, against the oracle.

use crate::oracle::{HeapKind, Oracle, Part, mex, sum_options, text};
use crate::random::{self, seeded};
use grundy::notation::{Move, Solver};
use grundy::{Answer, Convention, Outcome, Question};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use std::collections::HashMap;
use std::task::Poll;

const MISERE: Convention = Convention::Misere;

fn finish(solver: &mut Solver, budget: u32) -> Answer<Move> {
    let mut polls = std::iter::repeat_with(|| solver.step(budget).unwrap());
    polls.find_map(|poll| if let Poll::Ready(answer) = poll { Some(answer) } else { None }).unwrap()
}

fn misere_value(parts: &[Part], known: &mut HashMap<Vec<Part>, u64>) -> u64 {
    if let Some(&value) = known.get(parts) {
        return value;
    }
    let options = sum_options(parts);
    let values = options.iter().map(|option| misere_value(option, known));
    let value = if options.is_empty() { 1 } else { mex(values) };
    known.insert(parts.to_vec(), value);
    value
}

/// The outcome, and the winning moves in any order.
pub fn check_loaded(solver: &mut Solver, parts: &[Part], budget: u32) {
    let (mut oracle, position) = (Oracle::default(), text(parts));
    solver.start(Question::Outcome(MISERE));
    assert_eq!(finish(solver, budget).outcome(), Some(oracle.outcome(parts, MISERE)), "{position}");

    let mut options = sum_options(parts);
    options.retain(|option| oracle.outcome(option, MISERE) == Outcome::P);
    let wins: Vec<String> = options.iter().map(|option| text(option)).collect();
    let is_win = |&mv: &Move| wins.contains(&solver.position().after(mv).unwrap().to_string());
    let expected: Vec<Move> = solver.position().moves().filter(is_win).collect();
    assert_eq!(expected.len(), wins.len());

    // The nimbers and the products are noted in the same place.
    assert_eq!(solver.nimber().unwrap().get(), oracle.nimber(parts), "{position}");
    solver.start(Question::WinningMoves(MISERE));
    let mut found: Vec<Move> = std::iter::from_fn(|| finish(solver, budget).mv()).collect();
    solver.start(Question::WinningMove(MISERE));
    let one = finish(solver, budget).mv();
    assert!(one.map_or(expected.is_empty(), |one| expected.contains(&one)), "{position}");
    found.sort_by_key(|mv| expected.iter().position(|other| other == mv));
    assert_eq!(found, expected, "{position}");
    assert_eq!(solver.nimber().unwrap().get(), oracle.nimber(parts), "{position}");
}

fn check(parts: &[Part], budget: u32) {
    let mut solver = Solver::new(1 << 20);
    solver.load(&text(parts)).unwrap();
    check_loaded(&mut solver, parts, budget);
    solver.start_misere_value();
    let value = finish(&mut solver, budget).nimber().unwrap().get();
    assert_eq!(value, misere_value(parts, &mut HashMap::new()), "{}", text(parts));
}

fn tame_part() -> impl Strategy<Value = Part> {
    let kind = prop_oneof![
        3 => btree_set(1..8u64, 1..4).prop_map(HeapKind::Subtract),
        1 => "0\\.[03]{0,3}3".prop_map(HeapKind::Octal),
        1 => Just(HeapKind::Squares),
    ];
    prop_oneof![
        (0..5u64).prop_map(|heap| Part::Heaps(HeapKind::Nim, vec![heap])),
        (kind, 0..14u64).prop_map(|(kind, heap)| Part::Heaps(kind, vec![heap])),
        (0..5u64, 0..6u64).prop_map(|(a, b)| Part::Wythoff(a, b)),
    ]
}

fn budget() -> impl Strategy<Value = u32> {
    prop_oneof![Just(1), 2..50u32, Just(u32::MAX)]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tame_sums(parts in vec(tame_part(), 1..4), budget in budget()) {
        check(&parts, budget);
    }

    #[test]
    fn sums_with_only_some_parts_tame(
        tame in vec(tame_part(), 1..3),
        other in random::small_part(),
        budget in budget(),
    ) {
        check(&[&tame[..1], &[other], &tame[1..]].concat(), budget);
    }

    #[test]
    fn sums_with_a_ready_made_quotient(
        code in prop::sample::select(vec!["0.77", "0.07", "0.137"]),
        (first, second, nim) in (0..11u64, 0..6u64, 0..5u64),
        budget in budget(),
    ) {
        let heaps = |heaps| Part::Heaps(HeapKind::Octal(code.into()), heaps);
        check(&[heaps(vec![first]), Part::Star(nim), heaps(vec![0, second])], budget);
    }
}

#[test]
fn wythoff_beside_each_kind_of_rest() {
    for (a, b) in (0..7).flat_map(|a| (0..9).map(move |b| (a, b))) {
        for rest in [vec![1], vec![1, 1], vec![2, 2], vec![2, 3]] {
            check(&[Part::Wythoff(a, b), Part::Heaps(HeapKind::Nim, rest)], u32::MAX);
        }
    }
}

/// The position after the winning move, found in a few thousand steps.
fn quick_win(position: &str) -> Option<String> {
    let mut solver = Solver::new(8192);
    solver.load(position).unwrap();
    solver.start(Question::WinningMove(MISERE));
    let Poll::Ready(answer) = solver.step(5000).unwrap() else { panic!("{position} is slow") };
    answer.mv().map(|mv| solver.position().after(mv).unwrap().to_string())
}

#[test]
fn huge_heaps_are_solved_at_once() {
    let cases = [
        // Heaps of 0 and 1 mod 4 are fickle, so an odd number of 1s is lost.
        ("subtract:1,2,3 5000 5001", None),
        ("subtract:1,2,3 18446744073709551615", Some("subtract:1,2,3 18446744073709551613")),
        (
            "nim 9000000000000000000 + subtract:1,2 1000000000000000000",
            Some("nim 0 + subtract:1,2 1000000000000000000"),
        ),
        ("wythoff 0 1000000000000 + nim 5", Some("wythoff 0 5 + nim 5")),
        // Fibonacci numbers side by side make every other lost pair.
        ("wythoff 701408733 1134903170 + nim 4 4", None),
        ("wythoff 701408733 1134903999 + nim 4 4", Some("wythoff 701408733 1134903170 + nim 4 4")),
        // From Plambeck and Siegel's quotient.
        ("kayles 974513335547 476310476574", None),
        // The sweep is hopeless, and the search has five moves.
        ("subtract:1000000000000 5000000000000", None),
    ];
    for (position, after) in cases {
        assert_eq!(quick_win(position).as_deref(), after, "{position}");
    }
    let after = quick_win("kayles 1000000000000 77 25").unwrap();
    assert_eq!(quick_win(&after), None);
}

/// Past the preperiod, whole runs of splits are skipped.
#[test]
fn no_winning_split_of_a_long_row_is_skipped() {
    let mut solver = Solver::new(8192);
    for (heap, other) in (300..324u64).flat_map(|heap| [0, 1, 2, 5, 9, 25].map(|x| (heap, x))) {
        let mut wins = 0;
        for (moved, rest) in [(heap, other), (other, heap)] {
            HeapKind::Octal("0.77".into()).for_each_option(moved, |a, b| {
                wins +=
                    usize::from(grundy::misere::KAYLES.outcome(&[a, b, rest]) == Some(Outcome::P));
            });
        }
        solver.load(&format!("kayles {heap} {other}")).unwrap();
        solver.start(Question::WinningMoves(MISERE));
        assert_eq!(std::iter::from_fn(|| finish(&mut solver, 99).mv()).count(), wins);
    }
}
