//! The sweeps, the period proofs, the search and the opponent, through the typed solver.

use crate::case::{ANY, Case, LINEAR, QUADRATIC, case};
use crate::counters::Counters;
use crate::trial::{Trial, ended};
use engine::Convention::{Misere, Normal};
use engine::analysis::Analysis;
use engine::build::TableBuilder;
use engine::games::breaking::BreakingRules;
use engine::games::chomp::{Board, Chomp};
use engine::games::cram::Cram;
use engine::games::fibonacci_nim::{FibonacciNim, Pile};
use engine::games::heaps::{HeapGame, HeapRules, Heaps};
use engine::games::node_kayles::{Graph, NodeKayles};
use engine::games::{nim::Nim, wythoff::Wythoff};
use engine::play::{Level, Opponent};
use engine::tables::{Table, Tabled};
use engine::{Convention, Game, Lookup, Nimber, Parts, Question, Solver, Sum};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use std::fmt::Debug;

pub const AMPLE: usize = 1 << 27;
const WIN: Question = Question::WinningMove(Normal);

pub const CASES: &[Case] = &[
    case("blocks: a sparse space, 0.6", [20_000, 200_000], QUADRATIC, |size, trial| {
        analyse(trial, Analysis::new(HeapRules::OFFICERS, size, AMPLE));
    }),
    case("blocks: no sparse space, 0.0666", [12_000, 60_000], QUADRATIC, |size, trial| {
        analyse(trial, Analysis::new(HeapRules::octal("0.0666").unwrap(), size, AMPLE));
    }),
    case("blocks: Grundy's game", [8000, 80_000], QUADRATIC, |size, trial| {
        analyse(trial, Analysis::new(HeapRules::GRUNDYS_GAME, size, AMPLE));
    }),
    case("heap by heap: marks and scans, 0.007", [1200, 12_000], QUADRATIC, |size, trial| {
        heap(trial, HeapRules::TREBLECROSS, size, 2 * size as usize + 128);
    }),
    case("rows: subtract-a-square", [20_000, 200_000], 40.0, |size, trial| {
        analyse(trial, Analysis::new(HeapRules::SUBTRACT_A_SQUARE, size, AMPLE));
    }),
    case("rows, then marks: take 1 to n from n", [3000, 15_000], 35.0, |size, trial| {
        analyse(
            trial,
            Analysis::new(HeapRules::subtraction(&Vec::from_iter(1..=size)).unwrap(), size, AMPLE),
        );
    }),
    case("rows: take a prime", [10_000, 100_000], QUADRATIC, |size, trial| {
        analyse(trial, Analysis::of_breaking(BreakingRules::PRIMES, size, AMPLE));
    }),
    case("proof: long runs that prove nothing", [100_000, 1_000_000], LINEAR, |size, trial| {
        heap(trial, HeapRules::subtraction(&[1, size]).unwrap(), size + size / 2, AMPLE);
    }),
    case("proof: a long period", [10_000, 100_000], LINEAR, |size, trial| {
        heap(trial, HeapRules::subtraction(&[size, 1]).unwrap(), u64::MAX, AMPLE);
    }),
    case("proof: an analysis", [30_000, 300_000], LINEAR, |size, trial| {
        analyse(trial, Analysis::new(HeapRules::subtraction(&[2, size / 3]).unwrap(), size, AMPLE));
    }),
    case("Fibonacci Nim", [300, 1000], LINEAR, |size, trial| {
        ask(trial, FibonacciNim, Pile::start(size), &[Question::Nimber], AMPLE);
    }),
    case("Wythoff: a square", [300, 1000], LINEAR, |size, trial| {
        ask(trial, Wythoff, (size, size), &[Question::Nimber], AMPLE);
    }),
    case("Wythoff: a window that slides", [100, 400], 20.0, |size, trial| {
        ask(trial, Wythoff, (size, 4 * size), &[Question::Nimber], AMPLE);
    }),
    case("Chomp: nimbers by sets", [24, 50], ANY, |size, trial| {
        ask(trial, Chomp, bar(4, size), &[Question::Nimber, WIN], AMPLE);
    }),
    case("Chomp: nimbers by sets, many rows", [8, 12], ANY, |size, trial| {
        ask(trial, Chomp, bar(9, size), &[Question::Nimber], AMPLE);
    }),
    case("Chomp: nimbers with no sets", [8, 13], ANY, |size, trial| {
        ask(trial, Chomp, bar(6, size), &[Question::Nimber], if size == 8 { 4200 } else { 29_000 });
    }),
    case("Chomp: outcomes", [10, 15], ANY, |size, trial| {
        ask(trial, Chomp, bar(9, size), &[WIN, Question::WinningMove(Misere)], AMPLE);
    }),
    case(
        "search: a long line and a cache that doubles",
        [30_000, 300_000],
        LINEAR,
        |size, trial| {
            ask(
                trial,
                Counters::up_to(3),
                size,
                &[Question::Nimber, Question::WinningMove(Misere)],
                AMPLE,
            );
        },
    ),
    case("search: a direct table that is drained", [30_000, 300_000], LINEAR, |size, trial| {
        ask(trial, Thinning { dense: size }, size + 300 * STRIDE, &[Question::Nimber], AMPLE);
    }),
    case("search: a stack that fills", [100_000, 1_000_000], LINEAR, |size, trial| {
        ask(trial, Counters::up_to(3), u64::MAX, &[Question::Nimber], 16 * size as usize);
    }),
    case("search: many moves, large nimbers", [150, 1500], QUADRATIC, |size, trial| {
        ask(trial, Counters::up_to(size), size, &[Question::Nimber], AMPLE);
    }),
    case("search: long lists of moves", [3000, 30_000], LINEAR, |size, trial| {
        ask(trial, Fan, size, &[Question::Nimber], AMPLE);
    }),
    case("search: Cram", [5, 6], ANY, |size, trial| {
        let cram = Cram::new(5, size as u8).unwrap();
        ask(trial, cram, cram.empty(), &[Question::Nimber, WIN], AMPLE);
    }),
    case("search: Node Kayles", [24, 36], ANY, |size, trial| {
        let size = size as u8;
        let edges = Vec::from_iter(
            (0..size).flat_map(|vertex| [1, 5].map(|step| (vertex, (vertex + step) % size))),
        );
        let graph = Graph::from_edges(&edges).unwrap();
        ask(trial, NodeKayles::new(&graph), graph.vertices(), &[Question::Nimber, WIN], AMPLE);
    }),
    case("search: misère Kayles", [15, 25], ANY, |size, trial| {
        let pins = Heaps::new(&[size]).unwrap();
        ask(
            trial,
            HeapGame::<16>::new(HeapRules::KAYLES),
            pins,
            &[Question::WinningMove(Misere)],
            AMPLE,
        );
    }),
    case("sum: two sweeps", [2000, 10_000], QUADRATIC, |size, trial| {
        let parts = Parts::new(Heaps::new(&[size]).unwrap(), (70, size / 50 + 70));
        ask(trial, Sum(HeapGame::<2>::new(HeapRules::OFFICERS), Wythoff), parts, &[WIN], AMPLE);
    }),
    case("opponent: many moves", [3000, 30_000], LINEAR, |size, trial| {
        reply(trial, Nim::<2>, [size, size], Normal);
    }),
    case("opponent: by lookup", [3000, 30_000], LINEAR, |size, trial| {
        reply(trial, Lookup(Wythoff), (size, 2 * size), Misere);
        reply(trial, Lookup(Counters::up_to(size)), 3 * size, Normal);
    }),
    case("opponent: a best effort, out of memory", [100, 1000], QUADRATIC, |size, trial| {
        for bytes in [AMPLE, 4096] {
            let mut memory = vec![0; bytes];
            let mut solver = Solver::new(Counters::up_to(size), &mut memory);
            let mut opponent = Opponent::new(Level::Perfect, Normal).best_effort();
            trial.call(|| opponent.start(2 * size, &mut Xoshiro128PlusPlus::seed_from_u64(1)));
            _ = trial.finish(|budget| opponent.step(&mut solver, budget));
        }
    }),
    case("a table: many moves to look up", [100, 1000], QUADRATIC, |size, trial| {
        let build = || TableBuilder::new(Counters::up_to(size)).start(2 * size).build();
        let table = Table::from_bytes(trial.unsliced(build).unwrap().0.leak()).unwrap();
        let game = || Tabled::new(Counters::up_to(size), table);
        let (looking, searching) = trial.unsliced(|| (Lookup(game()), game()));
        ask(trial, looking, 2 * size, &[WIN, Question::WinningMoves(Normal)], 0);
        ask(trial, searching, 2 * size + 9, &[WIN], AMPLE);
    }),
    case("opponent: many replies that end the game", [1000, 10_000], LINEAR, |size, trial| {
        let set = Vec::from_iter(size..2 * size);
        let game = HeapGame::<1>::new(HeapRules::subtraction(&set).unwrap());
        reply(trial, game, Heaps::new(&[3 * size - 1]).unwrap(), Misere);
    }),
];

fn ask<G: Game<Move: Debug>>(
    trial: &mut Trial,
    game: G,
    position: G::Position,
    questions: &[Question],
    bytes: usize,
) {
    let mut memory = vec![0; bytes];
    let mut solver = Solver::new(game, &mut memory);
    for &question in questions {
        trial.call(|| solver.start(position, question));
        _ = trial.finish(|budget| ended(solver.step(budget)));
    }
}

fn heap(trial: &mut Trial, rules: HeapRules<'_>, size: u64, bytes: usize) {
    ask(
        trial,
        HeapGame::<2>::new(rules),
        Heaps::new(&[size]).unwrap(),
        &[Question::Nimber, WIN],
        bytes,
    );
}

/// The desktop's sweeps.
fn analyse(trial: &mut Trial, mut analysis: Analysis) {
    trial.finish(|budget| ended(analysis.step(budget))).unwrap();
    let report = trial.unsliced(|| analysis.finish().unwrap());
    trial.note(&(report.period(), report.count(Nimber::ZERO)));
}

fn bar(rows: u8, columns: u64) -> Board {
    Board::rectangle(rows, columns as u8).unwrap()
}

fn reply<G: Game<Move: Debug>>(
    trial: &mut Trial,
    game: G,
    position: G::Position,
    convention: Convention,
) {
    let (mut memory, mut rng) = (vec![0; AMPLE], Xoshiro128PlusPlus::seed_from_u64(1));
    let mut solver = Solver::new(game, &mut memory);
    for level in [Level::Perfect, Level::Easy] {
        let mut opponent = Opponent::new(level, convention);
        trial.call(|| opponent.start(position, &mut rng));
        _ = trial.finish(|budget| opponent.step(&mut solver, budget));
    }
}

const STRIDE: u64 = 0x0101_0101_0101;

/// One line of play, whose positions lie far apart until it comes to `dense`.
struct Thinning {
    dense: u64,
}

impl Game for Thinning {
    type Position = u64;
    type Move = u64;

    fn next_move(&self, left: u64, after: Option<u64>) -> Option<u64> {
        (after.is_none() && left > 0).then_some(if left > self.dense { STRIDE } else { 1 })
    }

    fn play(&self, left: u64, take: u64) -> u64 {
        left - take
    }
}

/// An even number moves to any smaller odd one, and that to 0. The search lists all those moves.
struct Fan;

impl Game for Fan {
    type Position = u64;
    type Move = u64;

    const PRUNE: bool = true;

    fn next_move(&self, number: u64, after: Option<u64>) -> Option<u64> {
        match number % 2 {
            0 => Some(after.map_or(1, |odd| odd + 2)).filter(|&odd| odd < number),
            _ => after.is_none().then_some(0),
        }
    }

    fn play(&self, _: u64, to: u64) -> u64 {
        to
    }
}
