//! The solver and the opponent for positions in the notation.

use crate::case::{Case, LINEAR, case};
use crate::trial::{Trial, ended};
use crate::typed::AMPLE;
use engine::Convention::{Misere, Normal};
use engine::notation::{Opponent, Solver};
use engine::play::Level;
use engine::{Answer, Question};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

pub const CASES: &[Case] = &[
    case("text: every option of many Nim heaps", [2000, 20_000], LINEAR, |size, trial| {
        options(trial, &format!("nim{}", " 2".repeat(size as usize)));
    }),
    case("text: every option of many parts", [500, 5000], LINEAR, |size, trial| {
        options(trial, &("officers 4 + chomp 2x2 + ".repeat(size as usize) + "*"));
    }),
    case("text: many tokens beside a cycle", [2000, 20_000], LINEAR, |size, trial| {
        let text = format!("digraph:0-1,1-0,1-2,3-2 1{}", " 3".repeat(size as usize));
        ask(trial, &text, &[Question::WinningMove(Normal)]);
    }),
    case("text: many finished heaps", [10_000, 100_000], LINEAR, |size, trial| {
        let text = format!("officers 5{} 7", " 1".repeat(size as usize));
        options(trial, &text);
        ask(trial, &text, &[Question::WinningMoves(Normal), Question::WinningMoves(Misere)]);
    }),
    case("text: misère play on many equal heaps", [2001, 20_001], LINEAR, |size, trial| {
        ask(
            trial,
            &format!("kayles{}", " 1".repeat(size as usize)),
            &[Question::WinningMove(Misere)],
        );
    }),
    case("text: misère Nim", [10_000, 100_000], LINEAR, |size, trial| {
        ask(
            trial,
            &format!("nim{} 9", " 1".repeat(size as usize)),
            &[Question::WinningMoves(Misere)],
        );
    }),
    case("text: a large set with many heaps", [10_000, 100_000], LINEAR, |size, trial| {
        let text = format!("subtract:{}{}", numbers(1, size), " 1".repeat(size as usize));
        ask(
            trial,
            &text,
            &[Question::Nimber, Question::WinningMove(Normal), Question::WinningMove(Misere)],
        );
    }),
    case(
        "text: misère play where every take is the last",
        [1000, 10_000],
        LINEAR,
        |size, trial| {
            let text =
                format!("subtract:{} {} + kayles 4", numbers(size, 2 * size - 1), 2 * size - 1);
            ask(trial, &text, &[Question::Outcome(Misere)]);
        },
    ),
    case("text: misère play on many options in braces", [1000, 10_000], LINEAR, |size, trial| {
        ask(
            trial,
            &format!("{{{}0}} + kayles 4", "0,".repeat(size as usize)),
            &[Question::WinningMove(Misere)],
        );
    }),
    // The tables cost the same in both jobs, and the lines next to nothing, unless tables are
    // dropped.
    case("text: two large games take turns", [5, 50], 1.5, |size, trial| {
        take_turns(trial, 2, size)
    }),
    case("text: five large games take turns", [4, 40], 1.5, |size, trial| {
        take_turns(trial, 5, size)
    }),
    case("text: the opponent among many heaps", [3000, 30_000], LINEAR, |size, trial| {
        let (mut solver, mut rng) = (Solver::new(AMPLE), Xoshiro128PlusPlus::seed_from_u64(1));
        let text =
            format!("nim{} + kayles{} 5", " 0".repeat(size as usize), " 1".repeat(size as usize));
        trial.unsliced(|| solver.load(&text).unwrap());
        for convention in [Normal, Misere] {
            let mut opponent = trial.call(|| Opponent::start(Level::Perfect, convention, &mut rng));
            _ = trial.finish(|budget| opponent.step(&mut solver, budget));
        }
    }),
];

/// With a gap, since a whole range has a formula.
pub fn numbers(first: u64, last: u64) -> String {
    Vec::from_iter(
        (first..=last).filter(|&number| number != last - 1).map(|number| number.to_string()),
    )
    .join(",")
}

fn answer(trial: &mut Trial, solver: &mut Solver, text: &str, questions: &[Question]) {
    trial.unsliced(|| solver.load(text).unwrap());
    for &question in questions {
        trial.call(|| solver.start(question));
        while let Answer::Move(Some(_)) = trial.finish(|budget| ended(solver.step(budget))).unwrap()
            && matches!(question, Question::WinningMoves(_))
        {}
    }
}

fn ask(trial: &mut Trial, text: &str, questions: &[Question]) {
    answer(trial, &mut Solver::new(AMPLE), text, questions);
}

fn options(trial: &mut Trial, text: &str) {
    let (mut solver, mut last) = (Solver::new(AMPLE), None);
    trial.unsliced(|| solver.load(text).unwrap());
    while let Some(mv) = trial.call(|| solver.position().next_move(last)) {
        trial.call(|| solver.start_option(mv));
        trial.finish(|budget| ended(solver.step(budget))).unwrap();
        last = Some(mv);
    }
}

/// Each game is too large for a small slot.
fn take_turns(trial: &mut Trial, games: usize, rounds: u64) {
    let lines = [
        "subtract-a-square 9000",
        "chomp 8x10",
        "subtract:1,20000 30000",
        "wythoff 700 700",
        "cram 5x6",
    ];
    let mut solver = Solver::new(1 << 24);
    for line in lines[..games].repeat(rounds as usize) {
        answer(trial, &mut solver, line, &[Question::Nimber]);
    }
}
