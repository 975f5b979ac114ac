//! The search that the notation's solver has for Cram.

use crate::oracle::{Oracle, Part};
use crate::random::{self, seeded};
use crate::threads::on_threads;
use grundy::games::cram::Cram;
use grundy::notation::Solver;
use grundy::{Answer, Convention, Nimber, Question};
use proptest::prelude::*;
use std::task::Poll;

/// About the least that the search takes, and enough for all that it meets here.
const MEMORIES: [usize; 2] = [640 << 10, 32 << 20];

fn finish(solver: &mut Solver, budget: u32) -> Answer<grundy::notation::Move> {
    loop {
        if let Poll::Ready(answer) = solver.step(budget).unwrap() {
            return answer;
        }
    }
}

fn nimber(solver: &mut Solver, budget: u32) -> u64 {
    solver.start(Question::Nimber);
    finish(solver, budget).nimber().unwrap().get()
}

/// What the next move of the open question leaves.
fn next_option(solver: &mut Solver, budget: u32) -> Option<String> {
    let mv = finish(solver, budget).mv()?;
    Some(solver.position().after(mv).unwrap().to_string())
}

/// A board of too many free cells for the oracle, and its nimber by the typed solver.
fn large_board(rows: u8, columns: u8, covered: &[u8]) -> (Part, u64) {
    let cram = Cram::new(rows, columns).unwrap();
    let board = covered.iter().fold(cram.empty(), |board, cell| {
        cram.cover(board, cell / columns % rows, cell % columns).unwrap()
    });
    let row = |row| (0..columns).map(|column| cram.is_free(board, row, column)).collect();
    let nimber = grundy::Solver::new(cram, &mut vec![0; MEMORIES[1]]).nimber(board).unwrap();
    (Part::Cram((0..rows).map(row).collect()), nimber.get())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_shape_agrees_with_the_oracle(
        part in random::cram(20),
        budget in prop::sample::select(vec![1, 2, 37, u32::MAX]),
        target in prop::sample::select(vec![0, 1, 2, 3, 4, 9, 64, u64::MAX]),
    ) {
        let (mut solver, mut oracle) = (Solver::new(MEMORIES[0]), Oracle::default());
        solver.load(&part.to_string()).unwrap();
        let mut hits = part.options();
        hits.retain(|option| oracle.nimber(std::slice::from_ref(option)) == target);
        let mut hits = Vec::from_iter(hits.iter().map(Part::to_string));

        solver.start(Question::MovesTo(Nimber::new(target)));
        let mut found = Vec::from_iter(std::iter::from_fn(|| next_option(&mut solver, budget)));
        hits.sort();
        found.sort();
        prop_assert_eq!(&found, &hits);
        solver.start(Question::MoveTo(Nimber::new(target)));
        let one = next_option(&mut solver, budget);
        prop_assert!(one.map_or(hits.is_empty(), |one| hits.contains(&one)));
        prop_assert_eq!(nimber(&mut solver, budget), oracle.nimber(&[part]));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn threads_memory_and_budget_change_no_answer(
        size in prop::sample::select(vec![(3, 10), (10, 3), (4, 8), (5, 6), (6, 5), (2, 16)]),
        covered in prop::collection::vec(0..32u8, 1..4),
    ) {
        let (part, expected) = large_board(size.0, size.1, &covered);
        let mut moves = Vec::new();
        for (threads, memory, budget) in
            [(1, 0, 1), (1, 1, u32::MAX), (2, 1, 300), (3, 1, 5000), (4, 1, u32::MAX)]
        {
            on_threads(threads, || {
                let mut solver = Solver::new(MEMORIES[memory]);
                solver.load(&part.to_string()).unwrap();
                // With and without what the nimber leaves in the cache.
                for _ in 0..2 {
                    solver.start(Question::WinningMove(Convention::Normal));
                    moves.push(next_option(&mut solver, budget));
                    assert_eq!(nimber(&mut solver, budget), expected);
                }
            });
        }
        prop_assert_eq!(moves[0].is_none(), expected == 0);
        prop_assert!(moves.iter().all(|found| *found == moves[0]), "{:?}", moves);
    }
}

/// The nimber is published. The search meets more pieces than the cache holds.
#[test]
fn a_full_cache_gives_the_published_nimber() {
    let mut solver = Solver::new(MEMORIES[0]);
    solver.load("cram 4x9").unwrap();
    assert_eq!(nimber(&mut solver, 10_000), 1);
}

#[test]
fn a_question_that_is_dropped_at_any_step_spoils_no_other() {
    let (part, expected) = large_board(5, 6, &[1]);
    on_threads(2, || {
        let mut solver = Solver::new(MEMORIES[1]);
        for steps in (1..40).chain((40..8000).step_by(401)) {
            solver.load("cram 5x6").unwrap();
            solver.start(Question::MoveTo(Nimber::new(u64::from(steps % 5))));
            let _ = solver.step(steps).unwrap();
        }
        solver.load(&part.to_string()).unwrap();
        assert_eq!(nimber(&mut solver, u32::MAX), expected);
    });
}
