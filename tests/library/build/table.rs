//! Tables from `TableBuilder`, on random games of a user's own.

use crate::answers::search::{TokenGame, Tokens, graph, solve_plainly};
use crate::oracle::CONVENTIONS;
use crate::random::seeded;
use grundy::build::{Report, TableBuilder};
use grundy::play::{Reply, Verdict, hint};
use grundy::tables::{Contents, Table, Tabled};
use grundy::{Convention, Error, Game, Lookup, Nimber, Outcome, Question, SmallDevice, Solver};
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::task::Poll;

pub fn built<G: Game>(builder: TableBuilder<G>) -> (Table<G::Position>, Report) {
    let (bytes, report) = builder.build().unwrap();
    assert_eq!(bytes.len(), report.bytes);
    (Table::from_bytes(bytes.leak()).unwrap(), report)
}

fn reachable<G: Game<Position: Ord>>(game: &G, start: G::Position) -> BTreeSet<G::Position> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(position) = pending.pop() {
        if found.insert(position) {
            pending.extend(game.moves(position).map(|mv| game.play(position, mv)));
        }
    }
    found
}

fn all_positions(graph: &[Vec<u8>]) -> impl Iterator<Item = [u8; 2]> {
    (0..graph.len() as u8).flat_map(|a| (0..graph.len() as u8).map(move |b| [a, b]))
}

fn kinds() -> impl Iterator<Item = (Convention, Option<Contents>)> {
    let contents = [None, Some(Contents::LostPositions), Some(Contents::Outcomes)];
    let either = contents.into_iter().flat_map(|kept| CONVENTIONS.map(|each| (each, kept)));
    either.chain([(Convention::Normal, Some(Contents::Nimbers))])
}

fn builder<G: Game>(game: G, convention: Convention, kept: Option<Contents>) -> TableBuilder<G> {
    let builder = TableBuilder::new(game).convention(convention);
    if let Some(kept) = kept { builder.keep(kept) } else { builder }
}

/// Checks every answer, and returns whether all of those about winning were given, and all of those
/// about nimbers.
fn check_answers<G: TokenGame>(
    solver: &mut Solver<'_, G>,
    plain: &impl Fn([u8; 2]) -> (u64, Outcome),
    (position, convention): ([u8; 2], Convention),
    budget: u32,
) -> (bool, bool) {
    fn agrees<T: PartialEq + std::fmt::Debug>(answer: Result<T, Error>, expected: T) -> bool {
        let is_given = answer.is_ok();
        assert_eq!(answer, if is_given { Ok(expected) } else { Err(Error::NotCovered) });
        is_given
    }
    let game = *solver.game();
    let outcome = |position| match convention {
        Convention::Normal => Nimber::new(plain(position).0).outcome(),
        Convention::Misere => plain(position).1,
    };
    let wins = |&mv: &(u8, u8)| outcome(game.play(position, mv)) == Outcome::P;
    let winning = Vec::from_iter(game.moves(position).filter(wins));
    solver.start(position, Question::WinningMove(convention));
    let sliced = std::iter::repeat_with(|| solver.step(budget))
        .find_map(|step| {
            step.map(|poll| if let Poll::Ready(a) = poll { Some(a) } else { None }).transpose()
        })
        .unwrap();
    let reply = hint(solver, position, convention);
    assert_eq!(reply == Err(Error::GameOver), game.next_move(position, None).is_none());
    let verdict = if winning.is_empty() { Verdict::Lost } else { Verdict::Winning };
    let is_best = |reply: Reply<_>| {
        game.is_legal(position, reply.mv) && (winning.is_empty() || wins(&reply.mv))
    };
    let is_proved = reply == Err(Error::GameOver)
        || agrees(reply.map(|reply| (reply.verdict, is_best(reply))), (verdict, true));
    let about_winning = is_proved
        & agrees(solver.outcome(position, convention), outcome(position))
        & agrees(
            sliced.map(|answer| answer.mv().map(|mv| wins(&mv))),
            winning.first().map(|_| true),
        )
        & agrees(solver.winning_moves(position, convention).collect(), winning);

    let is_one = |mv| plain(game.play(position, mv)).0 == 1;
    let to_one = solver.move_to(position, Nimber::new(1)).map(|mv| mv.map(is_one));
    let about_nimbers = agrees(solver.nimber(position), Nimber::new(plain(position).0))
        & agrees(to_one, game.moves(position).any(is_one).then_some(true));
    (about_winning, about_nimbers)
}

fn check_whole_table(game: impl TokenGame, graph: &[Vec<u8>], start: [u8; 2], budget: u32) {
    let (plain, in_play) = (solve_plainly(graph), reachable(&game, start));
    let splits = in_play.iter().any(|&position| game.split(position).is_some());
    for (convention, kept) in kinds() {
        let (table, report) = built(builder(game, convention, kept).start(start));
        let has_nimbers = kept
            .map_or(splits && convention == Convention::Normal, |kept| kept == Contents::Nimbers);
        assert_eq!(table.contents() == Contents::Nimbers, has_nimbers);
        assert_eq!((table.convention(), report.memory_to_lend), (convention, 0));
        let (tabled, mut memory) = (Tabled::new(game, table), [0; 4096]);
        let mut looking = Solver::new(Lookup(tabled), &mut []);
        let mut searching = Solver::new(tabled, &mut memory);
        for asked in CONVENTIONS {
            for position in all_positions(graph) {
                let given = check_answers(&mut looking, &plain, (position, asked), budget);
                if asked == convention && in_play.contains(&position) {
                    assert!(given.0 && (given.1 || !has_nimbers), "{position:?} {kept:?}");
                }
                let given = check_answers(&mut searching, &plain, (position, asked), budget);
                assert_eq!(given, (true, true));
            }
        }
    }
}

/// Returns how many entries the device's search saved.
fn check_trimmed_table(game: impl TokenGame, graph: &[Vec<u8>], memory: usize, steps: u32) -> u64 {
    let (plain, start, mut saved) = (solve_plainly(graph), [graph.len() as u8 - 1; 2], 0);
    for (convention, kept) in kinds() {
        let whole = built(builder(game, convention, kept).start(start)).1;
        let (table, report) =
            built(builder(game, convention, kept).start(start).device(memory, steps));
        assert_eq!(report.memory_to_lend, if report.kept < whole.kept { memory } else { 0 });
        saved += whole.kept - report.kept;
        let (tabled, mut memory) = (Tabled::new(game, table), vec![0; memory]);
        for position in reachable(&game, start) {
            let mut solver = Solver::new(SmallDevice(tabled), &mut memory);
            solver.start(position, Question::WinningMove(convention));
            let Ok(Poll::Ready(answer)) = solver.step(steps) else {
                panic!("{position:?} {kept:?}")
            };
            let is_lost = |position| match convention {
                Convention::Normal => plain(position).0 == 0,
                Convention::Misere => plain(position).1 == Outcome::P,
            };
            let is_over = game.next_move(position, None).is_none();
            assert!(
                answer.mv().map_or(is_over || is_lost(position), |mv| {
                    is_lost(game.play(position, mv))
                })
            );
            check_answers(
                &mut Solver::new(Lookup(tabled), &mut []),
                &plain,
                (position, convention),
                9,
            );
        }
    }
    saved
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_table_covers_all_play_and_never_guesses(
        graph in graph(7),
        start: [u8; 2],
        budget in 1..9u32,
    ) {
        let start = start.map(|node| node % graph.len() as u8);
        check_whole_table(Tokens::<false, false>(&graph), &graph, start, budget);
        check_whole_table(Tokens::<false, true>(&graph), &graph, start, budget);
        check_whole_table(Tokens::<true, true>(&graph), &graph, start, budget);
    }

    #[test]
    fn a_device_settles_all_that_is_left_out(
        graph in graph(12),
        memory in 0..600usize,
        steps in 60..300u32,
    ) {
        let saved = check_trimmed_table(Tokens::<false, false>(&graph), &graph, memory, steps)
            + check_trimmed_table(Tokens::<false, true>(&graph), &graph, memory, steps)
            + check_trimmed_table(Tokens::<true, true>(&graph), &graph, memory, steps);
        prop_assert!(saved > 0);
    }
}

/// Nim on three heaps. Its `canonical` is sound, but only sometimes turns the heaps round, and
/// its parts change places.
#[derive(Clone, Copy)]
struct Untidy<const SPLIT: bool>;

impl<const SPLIT: bool> Game for Untidy<SPLIT> {
    type Position = [u8; 3];
    type Move = (u8, u8);

    fn next_move(&self, heaps: [u8; 3], after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let mut moves =
            (0..3).flat_map(|heap| (0..heaps[usize::from(heap)]).map(move |n| (heap, n)));
        moves.find(|&mv| Some(mv) > after)
    }

    fn play(&self, mut heaps: [u8; 3], (heap, left): (u8, u8)) -> [u8; 3] {
        heaps[usize::from(heap)] = left;
        heaps
    }

    fn split(&self, [a, b, c]: [u8; 3]) -> Option<([u8; 3], [u8; 3])> {
        match (SPLIT, a, b, c) {
            (true, 1.., 1.., _) | (true, 1.., _, 1..) => Some(([a, 0, 0], [0, b, c])),
            (true, 0, 1.., 1..) => Some(([b, 0, 0], [0, 0, c])),
            _ => None,
        }
    }

    fn canonical(&self, [a, b, c]: [u8; 3]) -> [u8; 3] {
        if SPLIT {
            [a, b, c]
        } else if a > b {
            [b, c, a]
        } else {
            [a, b, c]
        }
    }
}

#[test]
fn real_play_is_covered_where_alike_positions_have_several_forms() {
    fn check<const SPLIT: bool>(start: [u8; 3]) {
        let table = built(TableBuilder::new(Untidy::<SPLIT>).start(start)).0;
        let mut solver = Solver::new(Lookup(Tabled::new(Untidy::<SPLIT>, table)), &mut []);
        for heaps @ [a, b, c] in reachable(&Untidy::<SPLIT>, start) {
            let outcome = Nimber::new((a ^ b ^ c).into()).outcome();
            assert_eq!(solver.outcome(heaps, Convention::Normal), Ok(outcome), "{heaps:?}");
        }
    }
    for start in [[9, 3, 6], [3, 9, 6], [30, 12, 28]] {
        check::<false>(start);
        check::<true>(start);
    }
}

#[test]
fn one_table_inside_another_serves_both_conventions() {
    let graph = Vec::from_iter((0..9).map(|node: u8| Vec::from_iter(node.saturating_sub(3)..node)));
    let (game, plain) = (Tokens::<false, true>(&graph), solve_plainly(&graph));
    let table = |convention, kept| built(builder(game, convention, kept).start([8, 8])).0;
    let normal = table(Convention::Normal, None);
    let misere = table(Convention::Misere, Some(Contents::LostPositions));
    let mut solver = Solver::new(Lookup(Tabled::new(Tabled::new(game, normal), misere)), &mut []);
    for position in all_positions(&graph) {
        for convention in CONVENTIONS {
            assert_eq!(check_answers(&mut solver, &plain, (position, convention), 1), (true, true));
        }
        let key = game.canonical(position);
        assert_eq!(misere.outcome(&key), Some(plain(position).1).filter(|&it| it == Outcome::P));
        assert_eq!(misere.nimber(&key), None);
        let nimber = game.split(position).is_none().then(|| Nimber::new(plain(position).0));
        assert_eq!(normal.nimber(&key), nimber);
    }
}
