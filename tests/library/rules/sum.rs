//! Typed sums of different games.

use crate::answers::search::{Tokens, graph, solve_plainly};
use crate::oracle::{CONVENTIONS, HeapKind, Oracle, Part};
use crate::random::{self, seeded};
use crate::rules::sweeps::{with_rules, wythoff_grid};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::{cram::Cram, nim::Nim, wythoff::Wythoff};
use grundy::{Convention, Either, Error, Game, Nimber, Outcome, Parts, Solver, Sum, TryPlay};
use grundy::{Machine, MemoryNeeded, Need, Question, SmallDevice};
use proptest::prelude::*;

#[test]
fn a_winning_move_may_raise_a_part() {
    // Taking one at a time, a heap of 4 has nimber 0 and a heap of 3 has 1.
    let game = Sum(HeapGame::<1>::new(HeapRules::subtraction(&[1]).unwrap()), Nim::<1>);
    let position = Parts::new(Heaps::new(&[4]).unwrap(), [1]);
    let mut memory = [0; 2048];
    let wins: Vec<_> = Solver::new(game, &mut memory)
        .winning_moves(position, Convention::Normal)
        .map(Result::unwrap)
        .collect();
    let after: Vec<_> = wins.iter().map(|&mv| game.play(position, mv)).collect();
    assert_eq!(
        after,
        [Parts::new(Heaps::new(&[3]).unwrap(), [1]), Parts::new(Heaps::new(&[4]).unwrap(), [0])]
    );
}

#[test]
fn a_split_with_no_free_place_is_an_error() {
    let mut memory = vec![0; 1 << 16];
    let mut solver = Solver::new(HeapGame::<2>::new(HeapRules::KAYLES), &mut memory);
    assert_eq!(
        solver.outcome(Heaps::new(&[9]).unwrap(), Convention::Misere),
        Err(Error::TooManyParts)
    );
}

#[test]
fn two_sweeps_share_the_memory() {
    let (game, mut memory) = (Sum(Wythoff, Sum(Chomp, Nim::<1>)), vec![0xFF; 1 << 18]);
    let (grid, mut oracle) = (wythoff_grid(70, 90), Oracle::default());
    let mut nimber = |parts: Parts<(u64, u64), Parts<Board, [u64; 1]>>| {
        let ((a, b), rest) = (parts.left().unwrap(), parts.right().unwrap());
        grid[a as usize][b as usize]
            ^ oracle.nimber(&[Part::Chomp(rest.left().unwrap().rows().collect())])
            ^ rest.right().unwrap()[0]
    };
    let mut solver = Solver::new(game, &mut memory);
    for heap in [0, 77, 1 << 60] {
        let position = Parts::new((70, 90), Parts::new(Board::rectangle(4, 9).unwrap(), [heap]));
        assert_eq!(solver.nimber(position), Ok(Nimber::new(nimber(position))));
        let mv = solver.winning_move(position, Convention::Normal).unwrap().unwrap();
        assert_eq!(nimber(game.try_play(position, mv).unwrap()), 0);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn built_in_games(
        kind in random::heap_kind(),
        heap in 0..7u64,
        rows in random::chomp(2, 4),
        pair in (0..3u64, 0..4u64),
    ) {
        check_built_in_games(&kind, heap, &rows, pair);
    }

    #[test]
    fn a_users_game_beside_nim(graph in graph(12), start: [u8; 2], heap in 0..20u64) {
        let game = Sum(Tokens::<false, true>(&graph), Nim::<1>);
        let (plain, mut memory) = (solve_plainly(&graph), [0xFF; 8192]);
        let start = start.map(|node| node % graph.len() as u8);
        let mut solver = Solver::new(game, &mut memory);
        let found = solver.winning_move(Parts::new(start, [heap]), Convention::Normal).unwrap();
        let (nodes, left) = match found {
            Some(Either::Left(mv)) => (game.0.try_play(start, mv).unwrap(), heap),
            Some(Either::Right(take)) => (start, heap - take.count),
            None => (start, heap),
        };
        prop_assert_eq!(plain(nodes).0, left);
    }
}

fn check_built_in_games(kind: &HeapKind, heap: u64, rows: &[u8], (a, b): (u64, u64)) {
    let (mut oracle, mut memory) = (Oracle::default(), vec![0xFF; 1 << 20]);
    let mut outcome = |parts: Parts<Heaps<7>, Parts<Board, (u64, u64)>>, convention| {
        let (heaps, rest) = (parts.left().unwrap().sizes().to_vec(), parts.right().unwrap());
        let (board, (a, b)) = (rest.left().unwrap(), rest.right().unwrap());
        oracle.outcome(
            &[
                Part::Heaps(kind.clone(), heaps),
                Part::Chomp(board.rows().collect()),
                Part::Wythoff(a, b),
            ],
            convention,
        )
    };
    with_rules(kind, |rules| {
        let game = Sum(HeapGame::<7>::new(rules), Sum(Chomp, Wythoff));
        let position = Parts::new(
            Heaps::new(&[heap]).unwrap(),
            Parts::new(Board::from_rows(rows).unwrap(), (a, b)),
        );
        let mut solver = Solver::new(game, &mut memory);
        for convention in CONVENTIONS {
            assert_eq!(solver.outcome(position, convention), Ok(outcome(position, convention)));
            let wins: Vec<_> = game
                .moves(position)
                .filter(|&mv| outcome(game.play(position, mv), convention) == Outcome::P)
                .collect();
            let found: Vec<_> =
                solver.winning_moves(position, convention).map(Result::unwrap).collect();
            assert!(found.len() == wins.len() && wins.iter().all(|mv| found.contains(mv)));
            assert!(
                solver
                    .winning_move(position, convention)
                    .unwrap()
                    .map_or(wins.is_empty(), |mv| wins.contains(&mv))
            );
        }
    });
}

#[test]
fn a_tall_cram_board_is_solved_alone_in_a_sum_and_in_its_canonical_form() {
    let (cram, mut memory, mut oracle) =
        (Cram::new(6, 2).unwrap(), vec![0; 1 << 16], Oracle::default());
    let board = cram.cover(cram.empty(), 1, 0).unwrap();
    let part = Part::Cram((0..6).map(|row| vec![row != 1, true]).collect());
    for convention in CONVENTIONS {
        let expected = Ok(oracle.outcome(std::slice::from_ref(&part), convention));
        assert_eq!(
            Solver::new(cram, &mut memory).outcome(cram.canonical(board), convention),
            expected
        );
        let found = Solver::new(Sum(cram, Nim::<1>), &mut memory)
            .outcome(Parts::new(board, [2]), convention);
        assert_eq!(found, Ok(oracle.outcome(&[part.clone(), Part::Star(2)], convention)));
    }
}

/// The nimber, and the steps to it in hundreds.
fn count_steps<G: Game>(game: G, position: G::Position) -> (Nimber, usize) {
    let mut memory = vec![0; 1 << 22];
    let mut solver = Solver::new(game, &mut memory);
    solver.start(position, Question::Nimber);
    let answer = (1..).find_map(|steps| match solver.step(100).unwrap() {
        std::task::Poll::Ready(answer) => Some((answer.nimber().unwrap(), steps)),
        std::task::Poll::Pending => None,
    });
    answer.unwrap()
}

/// Without Cram's batches, a sum takes about three times the steps.
#[test]
fn cram_in_a_sum_takes_about_as_many_steps_as_alone() {
    for (rows, columns) in [(5, 5), (3, 9)] {
        let cram = Cram::new(rows, columns).unwrap();
        let (nimber, alone) = count_steps(cram, cram.empty());
        let nested = Parts::new([5], Parts::new(cram.empty(), [5]));
        let (found, steps) = count_steps(Sum(Nim::<1>, Sum(cram, Nim::<1>)), nested);
        assert_eq!(found, nimber);
        assert!(4 * steps <= 5 * alone, "{rows}x{columns}: {steps} against {alone}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_cram_shape_in_a_sum(part in random::cram(18), heap in 0..4u64) {
        check_cram_in_a_sum(&part, heap);
    }

    #[test]
    fn the_least_memory_is_enough_for_swept_games(
        pair in (0..100u64, 0..200u64),
        rows in random::chomp(5, 9),
        heap in 0..1500u64,
        offset in 0..8usize,
    ) {
        check_swept_sums(pair, &rows, heap, offset);
    }
}

fn check_cram_in_a_sum(part: &Part, heap: u64) {
    let Part::Cram(free) = part else { panic!("{part} is not Cram") };
    let Ok(cram) = Cram::new(free.len() as u8, free[0].len() as u8) else { return };
    let cells =
        (0..cram.rows()).flat_map(|row| (0..cram.columns()).map(move |column| (row, column)));
    let covered = cells.filter(|&(row, column)| !free[usize::from(row)][usize::from(column)]);
    let board =
        covered.fold(cram.empty(), |board, (row, column)| cram.cover(board, row, column).unwrap());
    let nimber = Oracle::default().nimber(std::slice::from_ref(part));
    let position = Parts::new([5], Parts::new(board, [heap]));
    assert_eq!(
        count_steps(Sum(Nim::<1>, Sum(cram, Nim::<1>)), position).0.get(),
        nimber ^ heap ^ 5
    );
    assert_eq!(count_steps(SmallDevice(cram), board).0.get(), nimber);
}

fn check_least_memory<G: Game + Copy>(game: G, position: G::Position, nimber: u64, offset: usize) {
    let least = game.memory_to_lend(position, Need::Nimber, Machine::THIS).unwrap().least;
    let mut memory = vec![0xFF; least as usize + offset];
    let mut solver = Solver::new(game, &mut memory[offset..]);
    assert_eq!(solver.nimber(position), Ok(Nimber::new(nimber)), "in {least} bytes");
    let win = solver.winning_move(position, Convention::Normal);
    assert_eq!(win.map(|mv| mv.is_some()), Ok(nimber != 0), "in {least} bytes");
}

fn check_swept_sums((a, b): (u64, u64), rows: &[u8], heap: u64, offset: usize) {
    let (board, heaps) = (Board::from_rows(rows).unwrap(), Heaps::new(&[heap]).unwrap());
    let wythoff = wythoff_grid(a, b)[a as usize][b as usize];
    let chomp = Oracle::default().nimber(&[Part::Chomp(rows.to_vec())]);
    let grundys = HeapKind::Grundys.nimbers(heap)[heap as usize];
    check_least_memory(Sum(Wythoff, Nim::<1>), Parts::new((a, b), [9]), wythoff ^ 9, offset);
    let game = Sum(HeapGame::<2>::new(HeapRules::GRUNDYS_GAME), Sum(Chomp, Wythoff));
    let position = Parts::new(heaps, Parts::new(board, (a, b)));
    check_least_memory(game, position, grundys ^ chomp ^ wythoff, offset);
    check_least_memory(SmallDevice(game), position, grundys ^ chomp ^ wythoff, offset);
}

#[test]
fn a_sum_says_when_it_needs_no_memory_and_when_it_cannot_tell() {
    let needed = |pair, need| {
        Sum(Wythoff, Nim::<1>).memory_to_lend(Parts::new(pair, [3]), need, Machine::THIS)
    };
    assert_eq!(needed((4, 7), Need::Nimber), Some(MemoryNeeded::NONE));
    assert_eq!(needed((4, 7), Need::Outcome(Convention::Misere)), None);
    assert_eq!(needed((1 << 60, 1 << 61), Need::Nimber).unwrap().least, u64::MAX);
}
