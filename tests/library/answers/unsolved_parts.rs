//! Sums with a part whose outcome is within reach, but not its nimber.

use crate::answers::search::{Tokens, graph, solve_plainly};
use crate::oracle::{CONVENTIONS, Oracle, Part};
use crate::random::seeded;
use grundy::games::chomp::{Bite, Board, Chomp};
use grundy::games::cram::Cram;
use grundy::games::heaps::{HeapGame, HeapRules, Heaps};
use grundy::games::nim::{self, Nim};
use grundy::games::wythoff::{Take, Wythoff};
use grundy::play::{Verdict, hint};
use grundy::{
    Answer, Convention, Either, Error, Game, Nimber, Outcome, Parts, Question, SmallDevice, Solver,
    Sum,
};
use proptest::prelude::*;
use std::fmt::Debug;
use std::task::Poll;

const NORMAL: Convention = Convention::Normal;

/// Lost pairs of Wythoff's game are (⌊kφ⌋, ⌊kφ⌋ + k). This one has k = 618,034.
const LOST: (u64, u64) = (1_000_000, 1_618_034);
const WON: (u64, u64) = (1_000_000, 2_000_000);
const WIN: Take = Take { first: 0, second: WON.1 - LOST.1 };

/// Checks that the position is won by this move, at any budget and for the opponent too.
fn check_win<G: Game<Move: Debug> + Copy>(
    game: G,
    position: G::Position,
    convention: Convention,
    bytes: usize,
    mv: G::Move,
) {
    let mut memory = vec![0xFF; bytes];
    assert_eq!(Solver::new(game, &mut memory).outcome(position, convention), Ok(Outcome::N));
    for budget in [1, 7, u32::MAX] {
        let mut solver = Solver::new(game, &mut memory);
        solver.start(position, Question::WinningMove(convention));
        let answer =
            std::iter::repeat_with(|| solver.step(budget)).find(|step| *step != Ok(Poll::Pending));
        assert_eq!(answer, Some(Ok(Poll::Ready(Answer::Move(Some(mv))))));
    }
    let reply = hint(&mut Solver::new(game, &mut memory), position, convention).unwrap();
    assert_eq!((reply.mv, reply.verdict), (mv, Verdict::Winning));
}

fn check_either_side<A, B>(
    hard: A,
    position: A::Position,
    mv: A::Move,
    other: B,
    zero: B::Position,
    bytes: usize,
) where
    A: Game<Move: Debug> + Copy,
    B: Game<Move: Debug> + Copy,
{
    check_win(Sum(hard, other), Parts::new(position, zero), NORMAL, bytes, Either::Left(mv));
    check_win(Sum(other, hard), Parts::new(zero, position), NORMAL, bytes, Either::Right(mv));
}

fn check_beside_each_zero<A: Game<Move: Debug> + Copy>(
    hard: A,
    position: A::Position,
    mv: A::Move,
    bytes: usize,
) {
    for heaps in [[0, 0], [4, 4], [1 << 60, 1 << 60]] {
        check_either_side(hard, position, mv, Nim::<2>, heaps, bytes);
    }
    for rules in [HeapRules::KAYLES, HeapRules::GRUNDYS_GAME] {
        check_either_side(
            hard,
            position,
            mv,
            HeapGame::<3>::new(rules),
            Heaps::new(&[5, 5]).unwrap(),
            bytes,
        );
    }
    // Cram on 2x3 has nimber 1, and takes a search.
    let cram = Cram::new(2, 3).unwrap();
    let nested = Parts::new(Parts::new([1], position), cram.empty());
    check_win(
        Sum(Sum(Nim::<1>, hard), cram),
        nested,
        NORMAL,
        bytes,
        Either::Left(Either::Right(mv)),
    );
}

#[test]
fn wythoff_beside_parts_that_add_up_to_zero() {
    check_beside_each_zero(Wythoff, WON, WIN, 4096);
    check_either_side(Wythoff, WON, WIN, Nim::<2>, [4, 4], 0);
    check_either_side(Wythoff, WON, WIN, Wythoff, LOST, 0);
}

#[test]
fn chomp_beside_parts_that_add_up_to_zero() {
    // A square is won by leaving a hook with equal arms.
    check_beside_each_zero(
        Chomp,
        Board::rectangle(20, 20).unwrap(),
        Bite { row: 1, column: 1 },
        4096,
    );

    // The outcomes of these 5,005 boards fit half the memory, at a bit each; their nimbers do not.
    let (bar, mut oracle) = (Board::rectangle(6, 9).unwrap(), Oracle::default());
    let wins =
        |&bite: &Bite| oracle.nimber(&[Part::Chomp(Chomp.play(bar, bite).rows().collect())]) == 0;
    check_beside_each_zero(Chomp, bar, Chomp.moves(bar).find(wins).unwrap(), 8192);
}

#[test]
fn a_search_far_too_large_for_its_cache_gives_way_to_the_outcome() {
    let (square, to_hook) = (Board::rectangle(10, 10).unwrap(), Bite { row: 1, column: 1 });
    let (game, mut memory) = (Sum(Chomp, Nim::<1>), vec![0; 1 << 16]);
    let mut solver = Solver::new(game, &mut memory);
    solver.start(Parts::new(square, [0]), Question::WinningMove(NORMAL));
    assert_eq!(solver.step(10_000_000), Ok(Poll::Ready(Answer::Move(Some(Either::Left(to_hook))))));
}

#[test]
fn beside_a_lost_part_the_move_lies_in_another() {
    let take = nim::Take { heap: 1, count: 2 };
    check_win(Sum(Wythoff, Nim::<2>), Parts::new(LOST, [1, 3]), NORMAL, 0, Either::Right(take));
    check_win(Sum(Nim::<2>, Wythoff), Parts::new([1, 3], LOST), NORMAL, 0, Either::Left(take));

    let (bar, mut oracle) = (Board::rectangle(7, 9).unwrap(), Oracle::default());
    let mut options = Chomp.moves(bar).map(|bite| Chomp.play(bar, bite));
    let lost =
        options.find(|board| oracle.nimber(&[Part::Chomp(board.rows().collect())]) == 0).unwrap();
    check_win(Sum(Chomp, Nim::<2>), Parts::new(lost, [1, 3]), NORMAL, 3072, Either::Right(take));
}

#[test]
fn what_an_outcome_cannot_prove_stays_an_error() {
    let mut memory = [0; 4096];
    let mut solver = Solver::new(Sum(Wythoff, Sum(Nim::<2>, Wythoff)), &mut memory);
    for (heaps, pair) in [([1, 0], (0, 0)), ([0, 0], (WON.0, WON.1 + 1)), ([4, 5], LOST)] {
        let position = Parts::new(WON, Parts::new(heaps, pair));
        assert_eq!(solver.outcome(position, NORMAL), Err(Error::OutOfMemory));
        assert_eq!(solver.winning_move(position, NORMAL), Err(Error::OutOfMemory));
    }
    assert_eq!(solver.nimber(Parts::new(WON, Parts::new([0, 0], (0, 0)))), Err(Error::OutOfMemory));
}

#[test]
fn the_list_of_moves_is_whole_only_if_no_other_part_has_one() {
    let mut memory = [0; 4096];
    let mut solver = Solver::new(Sum(Wythoff, Nim::<2>), &mut memory);
    let mut list = |heaps| solver.winning_moves(Parts::new(WON, heaps), NORMAL).collect::<Vec<_>>();
    // The lost pairs that hold 2,000,000, or differ by 1,000,000, are too large to move to.
    assert_eq!(list([0, 0]), [Ok(Either::Left(WIN))]);
    assert_eq!(list([4, 4]), [Ok(Either::Left(WIN)), Err(Error::OutOfMemory)]);
}

#[test]
fn a_side_that_is_over_leaves_the_other_its_own_methods() {
    for convention in CONVENTIONS {
        let (pair, take) = ((LOST.0, u64::MAX), Take { first: 0, second: u64::MAX - LOST.1 });
        let nested = Parts::new([0], Parts::new(pair, [0]));
        check_win(
            Sum(Nim::<1>, Sum(Wythoff, Nim::<1>)),
            nested,
            convention,
            0,
            Either::Right(Either::Left(take)),
        );
    }
    let (bar, mut oracle) = (Board::rectangle(6, 9).unwrap(), Oracle::default());
    let mut outcome = |bite| {
        oracle.outcome(&[Part::Chomp(Chomp.play(bar, bite).rows().collect())], Convention::Misere)
    };
    let bite = Chomp.moves(bar).find(|&bite| outcome(bite) == Outcome::P).unwrap();
    check_win(
        Sum(Chomp, Nim::<1>),
        Parts::new(bar, [0]),
        Convention::Misere,
        4096,
        Either::Left(bite),
    );

    let mut solver = Solver::new(Sum(Wythoff, Nim::<1>), &mut []);
    for position in (0..400).map(|index| Parts::new((index / 20, index % 20), [0])) {
        let game = *solver.game();
        let wins = game.moves(position).filter(|&mv| {
            let (a, b) = game.play(position, mv).left().unwrap();
            oracle.outcome(&[Part::Wythoff(a, b)], Convention::Misere) == Outcome::P
        });
        let expected: Vec<_> = wins.map(Ok).collect();
        let found = Vec::from_iter(solver.winning_moves(position, Convention::Misere));
        assert!(found.len() == expected.len() && expected.iter().all(|mv| found.contains(mv)));
    }
}

/// A game of tokens that knows every outcome, and so gives a short stack much to fall back on.
#[derive(Clone, Copy)]
struct Knowing<'a>(Tokens<'a, false, true>, &'a dyn Fn([u8; 2]) -> Option<Outcome>);

impl Game for Knowing<'_> {
    type Position = [u8; 2];
    type Move = (u8, u8);

    fn next_move(&self, nodes: [u8; 2], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        self.0.next_move(nodes, after)
    }

    fn play(&self, nodes: [u8; 2], mv: (u8, u8)) -> [u8; 2] {
        self.0.play(nodes, mv)
    }

    fn split(&self, nodes: [u8; 2]) -> Option<([u8; 2], [u8; 2])> {
        self.0.split(nodes)
    }

    fn known_outcome(&self, nodes: [u8; 2], _: Convention) -> Option<Outcome> {
        self.1(nodes)
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_stack_gives_the_truth_or_an_error(
        graph in graph(16),
        start: [u8; 2],
        heap in 0..3u64,
        known: u16,
        memory in (0..120usize, 0..200usize),
    ) {
        check_any_stack(&graph, start, heap, known, memory);
    }
}

fn check_any_stack(
    graph: &[Vec<u8>],
    start: [u8; 2],
    heap: u64,
    known: u16,
    memory: (usize, usize),
) {
    let (plain, start) = (solve_plainly(graph), start.map(|node| node % graph.len() as u8));
    let outcome = |nodes: [u8; 2]| {
        (known >> nodes[0] & 1 == 1).then(|| Nimber::new(plain(nodes).0).outcome())
    };
    let (game, position) =
        (Sum(Knowing(Tokens(graph), &outcome), Nim::<1>), Parts::new(start, [heap]));
    let is_lost = |parts: Parts<[u8; 2], [u64; 1]>| {
        plain(parts.left().unwrap()).0 == parts.right().unwrap()[0]
    };
    let wins: Vec<_> =
        game.moves(position).filter(|&mv| is_lost(game.play(position, mv))).collect();
    check_answers(game, position, &wins, memory);
    check_answers(SmallDevice(game), position, &wins, memory);
}

fn check_answers<G: Game>(
    game: G,
    position: G::Position,
    wins: &[G::Move],
    (stack, cache): (usize, usize),
) {
    let mut memory = vec![0xFF; stack + cache];
    let mut solver = Solver::with_stack(game, &mut memory, stack);
    let found = solver.outcome(position, NORMAL).map(|outcome| outcome == Outcome::P);
    assert!([Ok(wins.is_empty()), Err(Error::StackFull)].contains(&found));
    match solver.winning_move(position, NORMAL) {
        Ok(mv) => assert!(mv.map_or(wins.is_empty(), |mv| wins.contains(&mv))),
        Err(error) => assert_eq!(error, Error::StackFull),
    }
    let found: Vec<_> = solver.winning_moves(position, NORMAL).collect();
    let moves: Vec<_> = found.iter().flatten().collect();
    assert!(
        moves
            .iter()
            .enumerate()
            .all(|(index, mv)| wins.contains(mv) && !moves[..index].contains(mv))
    );
    assert!(moves.len() == wins.len() || found.last() == Some(&Err(Error::StackFull)));
}
