//! `Lookup` on the built-in games, the opponent's variety, and a solver's usage.

use crate::answers::search::{Tokens, graph, solve_plainly};
use crate::oracle::{CONVENTIONS, Oracle, Part};
use crate::random::seeded;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::{nim::Nim, wythoff::Wythoff};
use grundy::play::{Level, Opponent, Reply, Verdict};
use grundy::{Convention, Error, Game, Lookup, Outcome, Parts, SmallDevice, Solver, Sum, TryPlay};
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus as Rng;
use std::collections::BTreeMap;
use std::task::Poll;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

fn reply<G: Game>(
    mut opponent: Opponent<G>,
    solver: &mut Solver<'_, G>,
    position: G::Position,
    (seed, budget): (u64, u32),
) -> Option<Reply<G::Move>> {
    opponent.start(position, &mut Rng::seed_from_u64(seed));
    loop {
        if let Poll::Ready(reply) = opponent.step(solver, budget) {
            assert!(matches!(reply, Ok(_) | Err(Error::GameOver)), "{:?}", reply.err());
            return reply.ok();
        }
        assert!(opponent.best_so_far().is_some() || solver.game().moves(position).count() == 0);
    }
}

#[test]
fn lookup_proves_what_the_solver_does() {
    let mut oracle = Oracle::default();
    for (seed, (a, b)) in (0..).zip((0..24).flat_map(|a| (0..24).map(move |b| (a, b)))) {
        let (level, convention) = (LEVELS[seed as usize % 4], CONVENTIONS[seed as usize / 5 % 2]);
        let by_lookup = |budget| {
            let solver = &mut Solver::new(Lookup(Wythoff), &mut []);
            reply(Opponent::new(level, convention), solver, (a, b), (seed, budget))
        };
        let solver = &mut Solver::new(Wythoff, &mut []);
        let plain = reply(Opponent::new(level, convention), solver, (a, b), (seed, 8));
        let found = by_lookup(1);
        assert_eq!(found, by_lookup(u32::MAX));
        assert_eq!(found.map(|reply| reply.verdict), plain.map(|reply| reply.verdict));
        let Some(Reply { mv, verdict, .. }) = found else { continue };
        let mut is_lost = |(a, b)| oracle.outcome(&[Part::Wythoff(a, b)], convention) == Outcome::P;
        let option = Wythoff.try_play((a, b), mv).unwrap();
        assert!(verdict != Verdict::Winning || is_lost(option));
        assert!(verdict != Verdict::Lost || is_lost((a, b)));
    }
}

#[test]
fn lookup_finds_a_move_among_billions_or_says_that_it_cannot() {
    fn perfect<G: Game>(convention: Convention) -> Opponent<G> {
        Opponent::new(Level::Perfect, convention)
    }
    let sum = Sum(Lookup(Nim::<1>), Lookup(Wythoff));
    let (position, mut solver) = (Parts::new([1 << 60], (9, 9)), Solver::new(sum, &mut []));
    let found = reply(perfect(Convention::Normal), &mut solver, position, (1, 1000)).unwrap();
    assert_eq!(sum.play(position, found.mv), Parts::new([16], (9, 9)));

    let officers = Lookup(HeapGame::<2>::new(HeapRules::OFFICERS));
    let (heap, mut solver) = (Heaps::new(&[1 << 60]).unwrap(), Solver::new(officers, &mut []));
    assert_eq!(solver.winning_move(heap, Convention::Normal), Err(Error::NotCovered));
    let found =
        reply(perfect(Convention::Normal).best_effort(), &mut solver, heap, (1, 1000)).unwrap();
    assert_eq!((found.verdict, found.error), (Verdict::Unproved, Some(Error::NotCovered)));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_opponent_plays_each_best_move_and_no_other(graph in graph(7), misere: bool) {
        check_variety(&graph, CONVENTIONS[usize::from(misere)]);
    }

    #[test]
    fn the_peak_is_the_least_stack_that_serves(graph in graph(14), cache in 0..200usize) {
        check_usage(SmallDevice(Tokens::<false, false>(&graph)), graph.len(), cache + 200);
        check_usage(Tokens::<true, true>(&graph), graph.len(), cache);
    }
}

fn check_variety(graph: &[Vec<u8>], convention: Convention) {
    let (game, plain) = (Tokens::<false, true>(graph), solve_plainly(graph));
    let start = [graph.len() as u8 - 1, graph.len() as u8 / 2];
    let is_lost = |option| match convention {
        Convention::Normal => plain(option).0 == 0,
        Convention::Misere => plain(option).1 == Outcome::P,
    };
    let is_over = |option| game.next_move(option, None).is_none();
    let ends_soon = |option| match convention {
        Convention::Normal => is_over(option),
        Convention::Misere => game.moves(option).all(|mv| is_over(game.play(option, mv))),
    };
    let mut best = Vec::from_iter(game.moves(start).filter(|&mv| is_lost(game.play(start, mv))));
    if best.iter().any(|&mv| ends_soon(game.play(start, mv))) {
        best.retain(|&mv| ends_soon(game.play(start, mv)));
    }
    let (mut counts, mut memory) = (BTreeMap::new(), [0; 2048]);
    let mut solver = Solver::new(game, &mut memory);
    for seed in 0..200 {
        let opponent = Opponent::new(Level::Perfect, convention);
        let Some(found) = reply(opponent, &mut solver, start, (seed, 1 + seed as u32 % 9)) else {
            return assert!(is_over(start));
        };
        assert_eq!(found.verdict, if best.is_empty() { Verdict::Lost } else { Verdict::Winning });
        *counts.entry(found.mv).or_insert(0) += 1;
    }
    if !best.is_empty() {
        assert_eq!(Vec::from_iter(counts.keys().copied()), best);
        assert!(counts.values().all(|&count| count > 100 / best.len()), "{counts:?}");
    }
}

#[test]
fn the_opponent_varies_under_lookup_and_when_it_is_lost() {
    let mut solver = Solver::new(Lookup(Nim::<3>), &mut []);
    for heaps in [[7, 7, 7], [0, 7, 7], [3, 5, 6]] {
        let mut chosen = Vec::from_iter((0..60).map(|seed| {
            let opponent = Opponent::new(Level::Perfect, Convention::Normal);
            reply(opponent, &mut solver, heaps, (seed, 3)).unwrap().mv.heap
        }));
        chosen.sort_unstable();
        chosen.dedup();
        assert_eq!(chosen.len(), heaps.iter().filter(|&&heap| heap > 0).count());
    }
}

/// From 1,000, go to 998 and so into a long game, or to 40 to 42. Below that, take 1 or 2, which
/// loses at multiples of 3.
struct Cliff;

impl Game for Cliff {
    type Position = u16;
    type Move = u16;

    fn next_move(&self, left: u16, after: Option<u16>) -> Option<u16> {
        let takes: &[u16] = if left == 1000 { &[2, 958, 959, 960] } else { &[1, 2] };
        takes.iter().copied().find(|&take| Some(take) > after && take <= left)
    }

    fn play(&self, left: u16, take: u16) -> u16 {
        left - take
    }
}

#[test]
fn out_of_memory_or_time_a_best_effort_looks_past_the_first_move() {
    let trying = || Opponent::new(Level::Perfect, Convention::Normal).best_effort();
    let mut memory = [0; 4096];
    let mut solver = Solver::new(Cliff, &mut memory);
    assert_eq!(solver.outcome(1000, Convention::Normal), Err(Error::StackFull));
    let found = reply(trying(), &mut solver, 1000, (1, 5)).unwrap();
    assert_eq!((found.mv, found.verdict), (958, Verdict::Winning));

    let mut opponent = trying();
    opponent.start(1000, &mut Rng::seed_from_u64(1));
    let mut memory = vec![0; 1 << 20];
    // The first move's game alone is longer than that.
    let found = opponent.step(&mut Solver::new(Cliff, &mut memory), 600);
    assert_eq!(found.map_ok(|reply| reply.mv), core::task::Poll::Ready(Ok(958)));
}

fn check_usage<G: Game<Position = [u8; 2]> + Copy>(game: G, nodes: usize, cache: usize) {
    let run = |stack| {
        let mut memory = vec![0xFF; stack + cache];
        let mut solver = Solver::with_stack(game, &mut memory, stack);
        (solver.nimber([nodes as u8 - 1, nodes as u8 / 2]), solver.usage())
    };
    let (nimber, usage) = run(4000);
    assert!(nimber.is_ok() && usage.entries <= cache / Solver::<G>::ENTRY_BYTES);
    assert_eq!(run(usage.peak_stack), (nimber, usage));
    assert!(usage.peak_stack == 0 || run(usage.peak_stack - 1).0 == Err(Error::StackFull));
}

#[test]
fn usage_counts_entries_and_evictions() {
    let usage = |cache: usize| {
        let mut memory = vec![0xFF; 2000 + cache];
        let mut solver = Solver::with_stack(SmallDevice(Cliff), &mut memory, 2000);
        assert_eq!([solver.nimber(60), solver.nimber(60)], [Ok(0.into()); 2]);
        solver.usage()
    };
    let (ample, cramped) = (usage(4000), usage(16 * Solver::<Cliff>::ENTRY_BYTES));
    assert_eq!((ample.entries, ample.evictions), (61, 0));
    assert_eq!(ample.peak_stack, 60 * Solver::<Cliff>::FRAME_BYTES);
    assert!(cramped.entries <= 16 && cramped.evictions as usize >= 61 - cramped.entries);
}
