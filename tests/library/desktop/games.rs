//! Each game and random sums against the oracle, in both conventions, moves included.

use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part, chomp_boards, sum_options, text};
use crate::random::{self, seeded};
use grundy::notation::{self, Move, Solver};
use grundy::{Answer, Error, Nimber, Outcome, Question};
use proptest::prelude::*;
use std::task::Poll;

fn finish(solver: &mut Solver, budget: u32) -> Answer<Move> {
    loop {
        if let Poll::Ready(answer) = solver.step(budget).unwrap() {
            return answer;
        }
    }
}

fn after(solver: &Solver, mv: Move) -> String {
    solver.position().after(mv).unwrap().to_string()
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

/// Checks that `one` gives one of the expected positions, and `all` gives each.
fn check_moves(
    solver: &mut Solver,
    one: Question,
    all: Question,
    expected: &[String],
    budget: u32,
) {
    solver.start(one);
    let found = finish(solver, budget).mv().map(|mv| after(solver, mv));
    assert!(
        found.as_ref().map_or(expected.is_empty(), |found| expected.contains(found)),
        "{one:?} of {solver:?}: {found:?}"
    );
    solver.start(all);
    let found =
        sorted(std::iter::from_fn(|| finish(solver, budget).mv().map(|mv| after(solver, mv))));
    assert_eq!(found, expected, "{all:?} of {solver:?}");
}

fn check(solver: &mut Solver, oracle: &mut Oracle, parts: &[Part], budget: u32) {
    let (position, options) = (text(parts), sum_options(parts));
    solver.load(&position).unwrap();
    assert_eq!(solver.position().to_string(), position);

    for convention in CONVENTIONS {
        solver.start(Question::Outcome(convention));
        assert_eq!(
            finish(solver, budget).outcome(),
            Some(oracle.outcome(parts, convention)),
            "{convention:?} {position}"
        );
        let wins = options.iter().filter(|option| oracle.outcome(option, convention) == Outcome::P);
        let wins = sorted(wins.map(|option| text(option)));
        check_moves(
            solver,
            Question::WinningMove(convention),
            Question::WinningMoves(convention),
            &wins,
            budget,
        );
    }

    let nimber = oracle.nimber(parts);
    assert_eq!(solver.nimber(), Ok(Nimber::new(nimber)), "{position}");
    for target in [1, nimber, nimber + 1].map(Nimber::new) {
        let hits = sorted(
            options
                .iter()
                .filter(|option| oracle.nimber(option) == target.get())
                .map(|option| text(option)),
        );
        check_moves(solver, Question::MoveTo(target), Question::MovesTo(target), &hits, budget);
    }

    let moves: Vec<Move> = solver.position().moves().collect();
    let found = sorted(
        moves.iter().map(|&mv| (after(solver, mv), solver.option_nimber(mv).unwrap().get())),
    );
    assert_eq!(
        found,
        sorted(options.iter().map(|option| (text(option), oracle.nimber(option)))),
        "options of {position}"
    );
    for mv in moves {
        let words = solver.position().describe(mv).unwrap().to_string();
        assert_eq!(solver.position().parse_move(&words), Ok(mv), "{words} in {position}");
    }
}

/// One solver takes them all, so that each meets the tables that the others left.
pub fn check_all(parts: impl IntoIterator<Item = Part>) {
    let (mut solver, mut oracle) = (Solver::new(1 << 22), Oracle::default());
    parts.into_iter().for_each(|part| check(&mut solver, &mut oracle, &[part], u32::MAX));
}

#[test]
fn nim() {
    check_all(
        (0..216)
            .map(|index| Part::Heaps(HeapKind::Nim, vec![index % 6, index / 6 % 6, index / 36])),
    );
}

#[test]
fn wythoff() {
    let small = (0..400).map(|index| (index / 20, index % 20));
    check_all(
        small.chain([(63, 64), (70, 3), (0, 90), (66, 66)]).map(|(a, b)| Part::Wythoff(a, b)),
    );
}

#[test]
fn chomp() {
    check_all(
        chomp_boards(6, 6)
            .into_iter()
            .chain(chomp_boards(9, 3))
            .chain(chomp_boards(2, 14))
            .map(Part::Chomp),
    );
}

#[test]
fn every_octal_game_of_two_digits() {
    let codes =
        (0..128).map(|code| HeapKind::Octal(format!("{}.{:02o}", code / 64 * 4, code % 64)));
    check_all(
        codes.flat_map(|kind| (0..10).map(move |heap| Part::Heaps(kind.clone(), vec![heap]))),
    );
}

#[test]
fn other_heap_games() {
    let sets = (1..32u64).map(|bits| {
        HeapKind::Subtract((1..6).filter(|take| bits >> (take - 1) & 1 == 1).collect())
    });
    let kinds = sets.chain([HeapKind::Grundys, HeapKind::Squares]);
    check_all(
        kinds.flat_map(|kind| {
            (0..18).map(move |heap| Part::Heaps(kind.clone(), vec![heap, heap % 5]))
        }),
    );
}

#[test]
fn every_cram_shape_of_twelve_cells() {
    let board = |bits: u32| {
        (0..3)
            .map(|row| (0..4).map(|column| bits >> (4 * row + column) & 1 == 1).collect())
            .collect()
    };
    let rectangles = [(4, 4), (2, 9), (9, 2), (1, 20), (3, 5)]
        .map(|(rows, columns)| vec![vec![true; columns]; rows]);
    check_all((0..1 << 12).map(board).chain(rectangles).map(Part::Cram));
}

#[test]
fn published_cram_boards_either_way_round() {
    // Schneider, Lemoine and Viennot, and Beling.
    let mut solver = Solver::new(1 << 22);
    for (rows, columns, nimber) in
        [(3, 7, 1), (3, 11, 0), (3, 12, 1), (4, 7, 3), (4, 9, 1), (5, 6, 2), (6, 6, 0), (1, 24, 3)]
    {
        for board in [format!("cram {rows}x{columns}"), format!("cram {columns}x{rows}")] {
            solver.load(&board).unwrap();
            assert_eq!(solver.nimber(), Ok(Nimber::new(nimber)), "{board}");
        }
    }
}

#[test]
fn every_graph_on_five_vertices() {
    let pairs: Vec<_> = (0..5).flat_map(|a| (a + 1..5).map(move |b| (a, b))).collect();
    let edges = |bits: u32| {
        pairs
            .iter()
            .enumerate()
            .filter(|(index, _)| bits >> index & 1 == 1)
            .map(|(_, &pair)| pair)
            .collect()
    };
    check_all((0..1 << 10).map(|bits| Part::Graph((0..5).collect(), edges(bits))));
}

#[test]
fn fibonacci_nim() {
    check_all(
        (0..40)
            .flat_map(|counters| (0..=counters).map(move |most| Part::Fibonacci(counters, most))),
    );
}

fn any_part() -> impl Strategy<Value = Part> {
    prop_oneof![
        4 => random::cram(17),
        2 => random::graph(13),
        1 => random::chomp(5, 9).prop_map(Part::Chomp),
        1 => (random::heap_kind(), 0..18u64).prop_map(|(kind, heap)| Part::Heaps(kind, vec![heap])),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_sums(
        parts in prop::collection::vec(random::small_part(), 1..4),
        budget in 1..50u32,
        bytes in 40_000..90_000usize,
    ) {
        check(&mut Solver::new(bytes), &mut Oracle::default(), &parts, budget);
    }

    #[test]
    fn random_larger_parts(part in any_part(), budget in 1..500u32) {
        check(&mut Solver::new(100_000), &mut Oracle::default(), &[part], budget);
    }

    #[test]
    fn any_memory_gives_the_answer_or_an_error(
        parts in prop::collection::vec(random::small_part(), 1..3),
        scarce in 0..3000usize,
    ) {
        let mut oracle = Oracle::default();
        let expected = (oracle.nimber(&parts), CONVENTIONS.map(|play| oracle.outcome(&parts, play)));
        for bytes in [scarce, 1 << 18] {
            let mut solver = Solver::new(bytes);
            solver.load(&text(&parts)).unwrap();
            let nimber = solver.nimber().map(|nimber| nimber.get() == expected.0);
            let [normal, misere] = [0, 1]
                .map(|play| solver.outcome(CONVENTIONS[play]).map(|won| won == expected.1[play]));
            for answer in [nimber, normal, misere] {
                let ran_out = matches!(answer, Err(Error::OutOfMemory | Error::StackFull));
                prop_assert!(answer == Ok(true) || (ran_out && bytes == scarce), "{answer:?}");
            }
        }
    }

    #[test]
    fn the_stated_memory_is_enough(part in prop_oneof![
        any_part(),
        (0..90u64, 0..90u64).prop_map(|(a, b)| Part::Wythoff(a, b)),
        (0..90u64).prop_map(|counters| Part::Fibonacci(counters, counters / 2)),
        random::braces(),
    ]) {
        let position: notation::Position = part.to_string().parse().unwrap();
        let mut solver = Solver::new(position.bytes_needed());
        solver.set_position(position);
        let expected = match part {
            Part::Wythoff(a, b) => crate::rules::sweeps::wythoff_grid(a, b)[a as usize][b as usize],
            _ => Oracle::default().nimber(&[part]),
        };
        prop_assert_eq!(solver.nimber(), Ok(Nimber::new(expected)));
        prop_assert_eq!(
            solver.winning_move(grundy::Convention::Normal).unwrap().is_some(),
            expected > 0
        );
    }
}
