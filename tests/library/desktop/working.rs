//! What shows why: the nim-sum, the genus, a game's graph and its lost positions.

use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part, sum_options, text};
use crate::random::{self, seeded};
use grundy::notation::{GenusFinder, Position, Solver};
use grundy::{Convention, Outcome};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn loaded(text: &str) -> Solver {
    let mut solver = Solver::new(1 << 20);
    solver.load(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    solver
}

/// The size of the Nim heap beside which the sum and so many heaps of 2 are lost.
fn misere_value(oracle: &mut Oracle, parts: &[Part], twos: usize) -> u64 {
    let with = |heap| {
        [parts, &[Part::Heaps(HeapKind::Nim, [vec![2; twos], vec![heap]].concat())]].concat()
    };
    (0..).find(|&heap| oracle.outcome(&with(heap), Convention::Misere) == Outcome::P).unwrap()
}

fn check_genus(finder: &mut GenusFinder, parts: &[Part]) {
    let genus = finder.find(&mut loaded(&text(parts)), &mut || true).unwrap();
    let (oracle, mut values) = (&mut Oracle::default(), genus.values);
    assert_eq!(genus.nimber.get(), oracle.nimber(parts));
    values.extend_from_within(values.len() - 2..);
    let expected = Vec::from_iter((0..values.len()).map(|twos| misere_value(oracle, parts, twos)));
    assert_eq!(values, expected, "{}", text(parts));
}

/// The same game, with every option written out.
fn written_out(parts: &[Part]) -> Part {
    Part::Braces(sum_options(parts).iter().map(|option| written_out(option)).collect())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_genus_of_any_game(part in random::small_part(), heap in 0..6u64) {
        check_genus(&mut GenusFinder::new(1 << 26), &[part, Part::Star(heap)]);
    }

    #[test]
    fn the_working_has_each_pieces_nimber(parts in prop::collection::vec(random::small_part(), 1..4)) {
        let (mut solver, mut oracle) = (loaded(&text(&parts)), Oracle::default());
        prop_assert!(solver.working(Convention::Normal, None).is_none());
        solver.nimber().unwrap();
        let working = solver.working(Convention::Normal, None).unwrap();
        let sum = parts.iter().fold(0, |sum, part| sum ^ oracle.nimber(std::slice::from_ref(part)));
        prop_assert_eq!(working.sum.get(), sum);
        prop_assert_eq!(working.pieces.iter().fold(0, |sum, piece| sum ^ piece.1.get()), sum);
        for (piece, nimber) in working.pieces {
            prop_assert_eq!(loaded(&piece).nimber(), Ok(nimber), "{}", piece);
        }
    }

    #[test]
    fn an_option_may_be_a_sum(first in random::braces(), second in 0..3u64, other in random::braces()) {
        let sum = [first, Part::Star(second), Part::Star(2)];
        let typed = format!("{{{}, {other}}}", text(&sum));
        let (mut solver, mut oracle) = (loaded(&typed), Oracle::default());
        prop_assert_eq!(solver.position().to_string(), typed);
        let options = [&sum[..], &[other]];
        let nimbers = options.map(|option| oracle.nimber(option));
        prop_assert_eq!(solver.nimber().unwrap().get(), (0..).find(|it| !nimbers.contains(it)).unwrap());
        let values = options.map(|option| misere_value(&mut oracle, option, 0));
        prop_assert_eq!(solver.misere_value().unwrap().get(), (0..).find(|it| !values.contains(it)).unwrap());
        let position = solver.position();
        let left = Vec::from_iter(position.moves().map(|mv| position.after(mv).unwrap().to_string()));
        prop_assert_eq!(left, options.map(text));
    }
}

#[test]
fn one_finder_serves_game_after_game() {
    let finder = &mut GenusFinder::new(1 << 26);
    for (code, heap) in ["0.77", "0.26", "4.7", "0.007"]
        .into_iter()
        .flat_map(|it| (0..12).map(move |heap| (it, heap)))
    {
        check_genus(finder, &[Part::Heaps(HeapKind::Octal(code.into()), vec![heap, 3])]);
    }
}

#[test]
fn a_sum_in_braces_is_not_its_nimber_in_misere_play() {
    let plain = Part::Braces(vec![written_out(&[Part::Star(2), Part::Star(2)])]);
    for convention in CONVENTIONS {
        let expected = Oracle::default().outcome(std::slice::from_ref(&plain), convention);
        assert_eq!(loaded("{*2 + *2}").outcome(convention), Ok(expected));
    }
    assert_ne!(loaded("{0}").misere_value(), loaded("{*2 + *2}").misere_value());
}

#[test]
fn the_graph_and_the_lost_positions_are_all_that_play_reaches() {
    let strip = Part::Strip(vec![false; 8]);
    let starts = [
        vec![Part::Heaps(HeapKind::Nim, vec![2, 0, 3]), Part::Wythoff(2, 3)],
        vec![Part::Chomp(vec![3, 3, 2]), Part::Star(2), Part::Fibonacci(5, 4)],
        vec![Part::Cram(vec![vec![true; 3]; 3]), strip],
        vec![Part::Star(0)],
    ];
    for start in starts {
        let (mut oracle, mut unseen) = (Oracle::default(), vec![start.clone()]);
        let (mut arcs, mut seen, mut lost) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        while let Some(parts) = unseen.pop() {
            if seen.insert(text(&parts)) {
                lost.extend((oracle.nimber(&parts) == 0).then(|| text(&parts)));
                arcs.extend(sum_options(&parts).iter().map(|option| (text(&parts), text(option))));
                unseen.extend(sum_options(&parts));
            }
        }
        let position: Position = text(&start).parse().unwrap();
        let nodes = position.graph(&mut |_, _| true).unwrap();
        let name = |index: usize| nodes[index].position.clone();
        let found = nodes
            .iter()
            .enumerate()
            .flat_map(|(from, node)| node.options.iter().map(move |&to| (name(from), name(to))));
        assert_eq!((nodes.len(), name(0), found.collect()), (seen.len(), text(&start), arcs));

        let mut listed = Vec::new();
        let visit = &mut |text| {
            listed.push(text);
            true
        };
        position.visit_lost(1 << 20, &mut |_| true, visit).unwrap();
        listed.sort();
        lost.sort();
        assert_eq!(listed, lost);
    }
}
