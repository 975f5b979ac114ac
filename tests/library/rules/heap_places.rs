//! How many places a `Heaps<N>` needs, and what is played when it has too few.

use crate::oracle::{CONVENTIONS, HeapKind};
use crate::random::{self, seeded};
use crate::rules::sweeps::with_rules;
use grundy::games::heaps::{HeapGame, HeapMove, HeapRules, Heaps};
use grundy::play::{Level, Opponent, Verdict, fair_start};
use grundy::{Convention, Error, Game, Outcome, Solver, TryPlay};
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use std::collections::HashSet;

/// Whether every move of every match from one heap can be played.
fn holds_every_match<const N: usize>(rules: HeapRules<'_>, heap: u64) -> bool {
    let game = HeapGame::<N>::new(rules);
    let (mut open, mut seen) = (vec![Heaps::new(&[heap]).unwrap()], HashSet::new());
    while let Some(heaps) = open.pop() {
        for mv in game.moves(heaps) {
            let Ok(option) = game.try_play(heaps, mv).map(|option| game.canonical(option)) else {
                return false;
            };
            open.extend(seen.insert(option).then_some(option));
        }
    }
    true
}

#[test]
fn the_stated_places_are_just_enough_for_kayles() {
    assert!(holds_every_match::<10>(HeapRules::KAYLES, 20));
    assert!(!holds_every_match::<9>(HeapRules::KAYLES, 20));
    assert!(!holds_every_match::<10>(HeapRules::KAYLES, 21));
}

#[test]
fn a_huge_heap_with_no_free_place_is_answered_soon() {
    let (game, nimbers) =
        (HeapGame::<1>::new(HeapRules::KAYLES), HeapKind::Octal("0.77".into()).nimbers(100));
    // From heap 71 on, the period is 12, and no heap is lost: only a split can win.
    assert!(!nimbers[1..].contains(&0));
    let (mut solver, heaps) = (Solver::new(game, &mut []), Heaps::new(&[1 << 60]).unwrap());
    assert_eq!(solver.outcome(heaps, Convention::Normal), Ok(Outcome::N));
    assert_eq!(solver.winning_move(heaps, Convention::Normal), Err(Error::TooManyParts));
}

#[test]
fn a_fair_start_is_a_position_that_can_be_held() {
    let (game, mut rng) = (HeapGame::<3>::new(HeapRules::KAYLES), Rng::seed_from_u64(1));
    for _ in 0..200 {
        let largest = Heaps::new(&[9, 8, 7]).unwrap();
        let start = fair_start(
            &mut Solver::new(game, &mut []),
            largest,
            Outcome::N,
            Convention::Normal,
            &mut rng,
        );
        assert_eq!(start.and_then(|start| game.check(start)), Ok(()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_stated_places_hold_any_match_and_any_search(code in "(0|0|0|4)\\.[0-7]{1,4}") {
        const PLACES: usize = 4;
        let least_take =
            code.replace('.', "").bytes().position(|digit| digit >= b'4').unwrap_or(3) as u64;
        let heap = (1..)
            .take_while(|heap| (heap + least_take) / (least_take + 1) <= PLACES as u64)
            .last()
            .unwrap();
        let rules = HeapRules::octal(&code).unwrap();
        prop_assert!(holds_every_match::<PLACES>(rules, heap));
        let found = Solver::new(HeapGame::<PLACES>::new(rules), &mut vec![0; 1 << 16])
            .outcome(Heaps::new(&[heap]).unwrap(), Convention::Misere);
        prop_assert!(found.is_ok());
    }

    #[test]
    fn with_no_free_place_a_move_that_needs_none_is_chosen(
        kind in random::heap_kind(),
        sizes in [1..30u64, 1..30u64],
        seed: u64,
    ) {
        let (nimbers, mut memory, mut rng) =
            (kind.nimbers(30), [0; 4096], Rng::seed_from_u64(seed));
        with_rules(&kind, |rules| {
            let (game, heaps) = (HeapGame::<2>::new(rules), Heaps::new(&sizes).unwrap());
            let wins = |mv: &HeapMove| {
                let (size, other) = (sizes[usize::from(mv.heap)], sizes[1 - usize::from(mv.heap)]);
                [other, mv.split, size - mv.take - mv.split]
                    .iter()
                    .fold(0, |sum, &heap| sum ^ nimbers[heap as usize])
                    == 0
            };
            let (whole, split): (Vec<_>, Vec<_>) =
                game.moves(heaps).filter(wins).partition(|mv| mv.split == 0);
            let mut solver = Solver::new(game, &mut memory);
            let first =
                whole.first().copied().map(Ok).or(split.first().map(|_| Err(Error::TooManyParts)));
            assert_eq!(solver.winning_move(heaps, Convention::Normal).transpose(), first);
            let found: Vec<_> = solver.winning_moves(heaps, Convention::Normal).collect();
            assert!(found.iter().flatten().eq(&whole));
            assert!(split.is_empty() || found.last() == Some(&Err(Error::TooManyParts)));

            for (level, convention) in [Level::Easy, Level::Perfect]
                .into_iter()
                .flat_map(|level| CONVENTIONS.map(|convention| (level, convention)))
            {
                let Ok(reply) =
                    Opponent::new(level, convention).best_effort().reply(&mut solver, heaps, &mut rng)
                else {
                    assert_eq!(game.next_move(heaps, None), None);
                    continue;
                };
                assert_eq!(
                    game.try_play(heaps, reply.mv).is_ok(),
                    game.moves(heaps).any(|mv| mv.split == 0)
                );
                if (level, convention) == (Level::Perfect, Convention::Normal) {
                    assert_eq!(reply.verdict == Verdict::Winning, !whole.is_empty());
                }
            }
        });
    }
}
