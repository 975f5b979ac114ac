//! The spectrum of a game, against a plain walk.

use crate::oracle::mex;
use grundy::analysis::Spectrum;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::wythoff::Wythoff;
use grundy::{Error, Game};
use std::collections::HashMap;
use std::hash::Hash;

/// The nimber, and the moves of the longest game.
fn solve<P: Clone + Eq + Hash>(
    position: &P,
    options: &impl Fn(&P) -> Vec<P>,
    known: &mut HashMap<P, (u64, usize)>,
) -> (u64, usize) {
    if let Some(&solved) = known.get(position) {
        return solved;
    }
    let solved = Vec::from_iter(options(position).iter().map(|at| solve(at, options, known)));
    let length = solved.iter().map(|option| option.1 + 1).max().unwrap_or(0);
    *known.entry(position.clone()).or_insert((mex(solved.iter().map(|option| option.0)), length))
}

/// For each nimber its count and its least length, and for each length its largest nimber.
fn tally<P>(known: &HashMap<P, (u64, usize)>) -> (Vec<(usize, usize)>, Vec<u64>) {
    let of_nimber = |nimber| {
        let lengths = known.values().filter(|solved| solved.0 == nimber).map(|solved| solved.1);
        Some((lengths.clone().count(), lengths.min()?))
    };
    let of_length =
        |length| known.values().filter(|solved| solved.1 == length).map(|solved| solved.0).max();
    ((0..).map_while(of_nimber).collect(), (0..).map_while(of_length).collect())
}

fn compare<G: Game<Position: Hash> + Copy>(game: G, start: G::Position, budget: u32) {
    let (known, mut memory) = (&mut HashMap::new(), vec![0xA5; 1 << 16]);
    solve(&start, &|&at| game.moves(at).map(|mv| game.play(at, mv)).collect(), known);
    let mut spectrum = Spectrum::new(game, start, &mut memory[1..]);
    while spectrum.step(budget).unwrap().is_pending() {}
    assert_eq!(
        spectrum.progress().map(|at| (at.done(), at.total())),
        Some((known.len(), known.len()))
    );

    let report = spectrum.finish().unwrap();
    assert_eq!(report.positions().len(), known.len());
    for solved in report.positions().chain(report.records()) {
        assert_eq!((solved.nimber.get(), solved.length), known[&solved.position]);
    }
    let by_nimber = report.counts().zip(report.records().map(|record| record.length));
    assert_eq!((by_nimber.collect(), report.growth().map(u64::from).collect()), tally(known));
}

#[test]
fn typed_games_at_any_budget() {
    for budget in [1, 7, u32::MAX] {
        compare(Chomp, Board::rectangle(4, 6).unwrap(), budget);
        compare(Wythoff, (9, 30), budget);
        compare(Wythoff, (0, 0), budget);
    }
}

#[test]
fn any_memory_gives_the_answer_or_an_error() {
    let mut memory = [0; 1200];
    let counts = (0..memory.len()).map(|bytes| {
        let report = Spectrum::new(Wythoff, (3, 4), &mut memory[..bytes]).finish();
        report.map(|report| report.positions().len())
    });
    let mut results = Vec::from_iter(counts);
    results.dedup();
    assert_eq!(results, [Err(Error::OutOfMemory), Ok(20)]);
}

#[test]
fn a_cycle_is_an_error() {
    struct Clock;

    impl Game for Clock {
        type Position = u8;
        type Move = u8;

        fn next_move(&self, _: u8, after: Option<u8>) -> Option<u8> {
            after.is_none().then_some(1)
        }

        fn play(&self, hour: u8, hours: u8) -> u8 {
            (hour + hours) % 12
        }
    }
    assert_eq!(Spectrum::new(Clock, 0, &mut [0; 1024]).finish().err(), Some(Error::Cycle));
}

mod in_the_notation {
    use super::*;
    use crate::oracle::{HeapKind, Part, sum_options, text};
    use crate::random::{self, seeded};
    use grundy::notation::Solver;
    use proptest::prelude::*;

    /// The heaps that one heap has become have no order.
    fn tidy(mut parts: Vec<Part>) -> Vec<Part> {
        for part in &mut parts {
            if let Part::Heaps(_, heaps) = part {
                heaps.retain(|&heap| heap > 0);
                heaps.sort_unstable();
            }
        }
        parts
    }

    fn part() -> impl Strategy<Value = Part> {
        prop_oneof![
            (random::heap_kind(), 0..9u64).prop_map(|(kind, heap)| Part::Heaps(kind, vec![heap])),
            (0..4u64).prop_map(|heap| Part::Heaps(HeapKind::Nim, vec![heap])),
            (0..3u64, 0..4u64).prop_map(|(a, b)| Part::Wythoff(a, b)),
            random::chomp(2, 3).prop_map(Part::Chomp),
            random::cram(6),
            random::graph(4),
        ]
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn random_sums(parts in prop::collection::vec(part(), 1..4)) {
            let known = &mut HashMap::new();
            solve(&tidy(parts.clone()), &|parts| sum_options(parts).into_iter().map(tidy).collect(), known);
            let mut solver = Solver::new(1 << 19);
            solver.load(&text(&parts)).unwrap();
            let spectrum = solver.position().spectrum(1 << 19, &mut |_| true).unwrap();

            let by_nimber = spectrum.counts.iter().zip(&spectrum.records);
            let by_nimber = by_nimber.map(|(&count, record)| (count as usize, record.0)).collect();
            let growth = spectrum.growth.iter().map(|&nimber| nimber as u64).collect();
            assert_eq!((by_nimber, growth), tally(known), "{}", text(&parts));
            for (nimber, (_, position)) in (0..).zip(&spectrum.records) {
                solver.load(position).unwrap();
                assert_eq!(solver.nimber().unwrap().get(), nimber, "{position}");
            }
        }
    }
}
