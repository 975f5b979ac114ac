//! Answers at sizes that no search reaches.

use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part};
use crate::random::seeded;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::{nim, wythoff};
use grundy::{Convention, Nimber, Outcome, Solver, TryPlay, notation};
use proptest::prelude::*;

/// Wythoff's lost pairs: the smaller heap's Fibonacci numeral ends in an even number of zeros, and
/// the larger's is the same with one more.
fn wythoff_is_lost(a: u64, b: u64) -> bool {
    let fibonacci: Vec<u128> = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
        .map(|pair| pair.0)
        .take(100)
        .collect();
    let (mut rest, mut shifted, mut zeros) = (u128::from(a.min(b)), 0, 0);
    for place in (0..99).rev() {
        if fibonacci[place] <= rest {
            (rest, shifted, zeros) =
                (rest - fibonacci[place], shifted + fibonacci[place + 1], place);
        }
    }
    zeros % 2 == 0 && shifted == u128::from(a.max(b))
}

fn check_wythoff(a: u64, b: u64) {
    assert_eq!(
        wythoff::outcome(a, b, Convention::Normal) == Outcome::P,
        wythoff_is_lost(a, b),
        "{a} {b}"
    );
    match wythoff::winning_move(a, b, Convention::Normal) {
        Some(take) => {
            let (a, b) = wythoff::Wythoff.try_play((a, b), take).unwrap();
            assert!(wythoff_is_lost(a, b), "{a} {b}");
        }
        None => assert!(wythoff_is_lost(a, b), "{a} {b}"),
    }
}

#[test]
fn wythoff_where_floating_point_goes_wrong() {
    let (mut a, mut b) = (1u64, 2u64);
    while let Some(next) = a.checked_add(b) {
        (0..9).for_each(|near| check_wythoff(a - 1 + near / 3, b - 1 + near % 3));
        (a, b) = (b, next);
    }
    [(u64::MAX, u64::MAX), (u64::MAX, 0), (u64::MAX - 1, u64::MAX), (1, u64::MAX)]
        .into_iter()
        .for_each(|(a, b)| check_wythoff(a, b));
}

#[test]
fn fibonacci_nim_at_any_size() {
    // Whinihan: the first player loses exactly if the counters are a Fibonacci number.
    let (mut solver, mut pair) = (notation::Solver::new(1024), (5u64, 8u64));
    let mut play = |text: String, convention| {
        solver.load(&text).unwrap();
        solver
            .winning_move(convention)
            .unwrap()
            .map(|mv| solver.position().after(mv).unwrap().to_string())
    };
    while let Some(number) = pair.0.checked_add(pair.1) {
        assert_eq!(play(format!("fibonacci-nim {number}"), Convention::Normal), None);
        assert_eq!(
            play(format!("fibonacci-nim {} {}", number + 1, number - 1), Convention::Misere),
            None
        );
        let left = play(format!("fibonacci-nim {}", number + 3), Convention::Normal);
        assert_eq!(left, Some(format!("fibonacci-nim {number} 6")));
        assert_eq!(play(format!("fibonacci-nim {} 2", number + 3), Convention::Normal), None);
        pair = (pair.1, number);
    }
    let whole = play(format!("fibonacci-nim {0} {0}", u64::MAX), Convention::Normal).unwrap();
    assert_eq!(play(whole, Convention::Normal), None);
    for refused in ["fibonacci-nim 1,500", "fibonacci-nim 5 2 1", "fibonacci-nim"] {
        assert!(refused.parse::<notation::Position>().is_err(), "{refused}");
    }
}

#[test]
fn two_row_chomp() {
    let mut oracle = Oracle::default();
    for rows in crate::oracle::chomp_boards(2, 62) {
        let found = Solver::new(Chomp, &mut []).nimber(Board::from_rows(&rows).unwrap());
        assert_eq!(found, Ok(Nimber::new(oracle.nimber(&[Part::Chomp(rows)]))));
    }
}

#[test]
fn a_far_kayles_heap_has_a_nimber_and_a_move() {
    // Guy and Smith: period 12 from heap 71.
    let nimbers = HeapKind::Octal("0.77".into()).nimbers(100);
    let nimber = |heap: u64| nimbers[if heap < 72 { heap } else { 72 + heap % 12 } as usize];
    let (game, mut memory) = (HeapGame::<2>::new(HeapRules::KAYLES), [0; 1024]);
    let mut solver = Solver::new(game, &mut memory);
    for heap in (0..12).flat_map(|offset| [1_000_000_000_000 + offset, u64::MAX - offset]) {
        let pins = Heaps::new(&[heap]).unwrap();
        assert_eq!(solver.nimber(pins), Ok(Nimber::new(nimber(heap))));
        let mv = solver.winning_move(pins, Convention::Normal).unwrap().unwrap();
        let &[a, b] = game.try_play(pins, mv).unwrap().sizes();
        assert_eq!(nimber(a), nimber(b));
        assert_eq!(solver.move_to(pins, Nimber::new(99)), Ok(None));
    }
}

#[test]
fn a_huge_nim_heap_in_a_misere_sum() {
    let mut oracle = Oracle::default();
    let kayles = Part::Heaps(HeapKind::Octal("0.77".into()), vec![7]);
    let lost = (0..9).find(|&heap| {
        oracle.outcome(&[kayles.clone(), Part::Star(heap)], Convention::Misere) == Outcome::P
    });
    let mut solver = notation::Solver::new(1 << 20);
    solver.load("kayles 7 + nim 1000000000000").unwrap();
    let mv = solver.winning_move(Convention::Misere).unwrap().unwrap();
    assert_eq!(
        solver.position().after(mv).unwrap().to_string(),
        format!("kayles 7 + nim {}", lost.unwrap())
    );
}

#[test]
fn nim_functions_agree_with_the_oracle() {
    let mut oracle = Oracle::default();
    let mut outcome = |heaps: [u64; 4], convention| {
        oracle.outcome(&[Part::Heaps(HeapKind::Nim, heaps.into())], convention)
    };
    for (index, convention) in
        (0..625).flat_map(|index| CONVENTIONS.map(|convention| (index, convention)))
    {
        let heaps = [1, 5, 25, 125].map(|unit| index / unit % 5);
        assert_eq!(nim::outcome(&heaps, convention), outcome(heaps, convention));
        match nim::winning_move(&heaps, convention) {
            Some(take) => {
                assert_eq!(outcome(nim::Nim.try_play(heaps, take).unwrap(), convention), Outcome::P)
            }
            None => assert!(index == 0 || outcome(heaps, convention) == Outcome::P),
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn wythoff_at_any_size(a: u64, b: u64, shift in 0..64u32) {
        check_wythoff(a >> shift, b >> shift);
        check_wythoff(a, b >> shift);
    }

    #[test]
    fn nim_at_any_size(heaps: [u64; 3]) {
        let take = Solver::new(nim::Nim, &mut [])
            .winning_move(heaps, Convention::Normal)
            .unwrap()
            .unwrap();
        let [a, b, c] = nim::Nim.try_play(heaps, take).unwrap();
        prop_assert_eq!(a ^ b, c);
    }
}
