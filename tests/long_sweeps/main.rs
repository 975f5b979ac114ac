//! The desktop's fast paths for heap games, against plain loops.
//!
//! Which code runs depends on the features, so CI runs this with `cli` and with `desktop` alone.

#[path = "../library/threads.rs"]
mod threads;

use grundy::Question;
use grundy::notation::Solver;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;
use std::task::Poll;
use threads::on_threads;

/// The nimbers of heaps 0 to `last`. `options` reports the value of each move from the next heap.
fn plain_nimbers(last: usize, options: impl Fn(&[usize], &mut dyn FnMut(usize))) -> Vec<usize> {
    let (mut nimbers, mut last_seen) = (Vec::new(), vec![usize::MAX; 1 << 16]);
    for heap in 0..=last {
        options(&nimbers, &mut |value| last_seen[value] = heap);
        nimbers.push(last_seen.iter().position(|&seen| seen != heap).unwrap());
    }
    nimbers
}

fn octal_nimbers(code: &str, last: usize) -> Vec<usize> {
    let digits = Vec::from_iter(code.chars().filter_map(|digit| digit.to_digit(8)));
    plain_nimbers(last, |nimbers, reach| {
        for (digit, rest) in digits.iter().zip((0..=nimbers.len()).rev()) {
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                reach(nimbers[rest]);
            }
            if digit & 4 != 0 {
                (1..=rest / 2).for_each(|part| reach(nimbers[part] ^ nimbers[rest - part]));
            }
        }
    })
}

fn subtraction_nimbers(set: &[u64], last: usize) -> Vec<usize> {
    plain_nimbers(last, |nimbers, reach| {
        let rests = set.iter().filter_map(|&take| (nimbers.len() as u64).checked_sub(take));
        rests.for_each(|rest| reach(nimbers[rest as usize]));
    })
}

#[derive(Clone, Copy, Debug)]
struct Conditions {
    threads: usize,
    budget: u32,
    /// Beside the bytes that the nimbers take.
    spare_bytes: usize,
    /// The heaps are first asked for in so many rising steps.
    questions: usize,
}

const AMPLE: Conditions =
    Conditions { threads: 1, budget: u32::MAX, spare_bytes: 1 << 21, questions: 1 };

const CONDITIONS: [Conditions; 6] = [
    AMPLE,
    Conditions { threads: 2, ..AMPLE },
    Conditions { threads: 3, budget: 3000, questions: 7, ..AMPLE },
    Conditions { budget: 1, questions: 300, ..AMPLE },
    Conditions { threads: 4, budget: 1 << 17, spare_bytes: 40_000, questions: 2 },
    Conditions { threads: 1, budget: 50, spare_bytes: 24_000, questions: 1 },
];

fn check(game: &str, all: &[usize]) {
    let last = all.len() - 1;
    for conditions @ Conditions { threads, budget, spare_bytes, questions } in CONDITIONS {
        on_threads(threads, || {
            let mut solver = Solver::new(2 * all.len() + spare_bytes);
            let rising = (1..=questions).map(|step| last * step / questions);
            // A wrong nimber soon spoils later ones, so a sample of them is enough.
            for heap in rising.chain((0..last).rev().step_by(1 + last / 300)) {
                solver.load(&format!("{game} {heap}")).unwrap();
                solver.start(Question::Nimber);
                let answer = loop {
                    if let Poll::Ready(answer) = solver.step(budget).unwrap() {
                        break answer.nimber().unwrap().get();
                    }
                };
                assert_eq!(answer, all[heap] as u64, "{game} {heap}, {conditions:?}");
            }
        });
    }
}

fn check_octal(code: &str, last: usize) {
    check(&format!("octal:{code}"), &octal_nimbers(code, last));
}

fn check_set(set: &[u64], last: usize) {
    let takes = Vec::from_iter(set.iter().map(u64::to_string)).join(",");
    check(&format!("subtract:{takes}"), &subtraction_nimbers(set, last));
}

#[test]
fn games_with_a_sparse_space() {
    // In the first two, whether a nimber is rare depends on the heap's parity.
    for code in ["0.104", "0.106", "0.16", "0.127", "0.354", "0.454", "0.376"] {
        check_octal(code, 7000);
    }
    check_octal("0.64", 15_000);
}

/// From heap 8,192 on, shifted rows show most values.
#[test]
fn games_that_are_long_enough_for_witnesses() {
    for code in ["0.104", "0.142", "0.163", "0.04"] {
        check_octal(code, 13_000);
    }
}

#[test]
fn games_with_many_values() {
    check_octal("0.06", 7000);
    // Its nimbers pass 2,048.
    check_octal("0.666666664", 9000);
    check_octal(&format!("4.{}47", "0".repeat(253)), 5000);
}

#[test]
fn grundys_game_never_splits_evenly() {
    let nimbers = plain_nimbers(9000, |nimbers, reach| {
        let heap = nimbers.len();
        (1..heap.div_ceil(2)).for_each(|part| reach(nimbers[part] ^ nimbers[heap - part]));
    });
    check("grundys-game", &nimbers);
}

#[test]
fn random_codes() {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..25 {
        let (whole, digits) = (rng.next_u32() % 5 / 4 * 4, 2 + rng.next_u32() % 4);
        let digits = String::from_iter((0..digits).map(|_| (rng.next_u32() % 8).to_string()));
        check_octal(&format!("{whole}.{digits}"), 600 + rng.next_u32() as usize % 3000);
    }
}

#[test]
fn random_sets_with_takes_of_every_size() {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(2);
    for _ in 0..25 {
        let count = 1 + rng.next_u32() % 40;
        let mut take = || 1 + u64::from(rng.next_u32() % (2 << (rng.next_u32() % 16)));
        let set = Vec::from_iter((0..count).map(|_| take()));
        check_set(&set, 500 + rng.next_u32() as usize % 50_000);
    }
    check_set(&[63, 64, 64, 65, 511, 512, 513, 8191, 8192, 8193, 16_384, u64::MAX], 40_000);
}

#[test]
fn sets_in_which_each_value_is_rare() {
    check_set(&Vec::from_iter((1..300).map(|side| side * (side + 1) / 2)), 45_000);
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(3);
    for longest in [700, 8200, 30_000] {
        check_set(
            &Vec::from_iter((0..300).map(|_| u64::from(1 + rng.next_u32() % longest))),
            35_000,
        );
    }
    // Each value is missing for a block, and then fills line after line.
    check_set(&Vec::from_iter((3000..9000).step_by(7)), 30_000);
}

#[test]
fn a_set_with_more_values_than_the_rows_take() {
    check_set(&Vec::from_iter((1..1200).chain([5000])), 4000);
}

#[test]
fn sets_large_enough_for_threads() {
    let squares = Vec::from_iter((1..=400).map(|root| root * root));
    check("subtract-a-square", &subtraction_nimbers(&squares, 140_000));
}

#[test]
fn infinite_sets() {
    let mut fibonacci = vec![1, 2];
    (0..25).for_each(|index| fibonacci.push(fibonacci[index] + fibonacci[index + 1]));
    let is_prime = |number: &u64| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    let games = [
        ("subtract:fibonacci", fibonacci, 60_000),
        ("subtract:primes", Vec::from_iter((2..20_000).filter(is_prime)), 20_000),
        ("octal:0.30(003)", Vec::from_iter([1].into_iter().chain((5..9000).step_by(3))), 3000),
        // Nim, which has too many values for the rows.
        ("octal:0.(3)", Vec::from_iter(1..=2500), 2500),
    ];
    for (game, set, last) in games {
        check(game, &subtraction_nimbers(&set, last));
    }
}
