//! `digraph` and remoteness in the notation, against a plain search of the whole sum.

use crate::any_game::remoteness_by;
use crate::arcs::{Arcs, with_cycles};
use crate::oracle::{CONVENTIONS, join, sum_options, text};
use crate::random::{seeded, small_part};
use grundy::notation::{Opponent, Position, Solver};
use grundy::play::{Level, SeededRng, Verdict};
use grundy::{Convention, Error, Nimber, Question, Remoteness};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};
use std::task::Poll;

/// The tokens, and last the size of a Nim heap.
type Sum = Vec<u8>;

fn options(arcs: &Arcs, sum: &Sum) -> Vec<Sum> {
    let ends = |place: usize| match place + 1 == sum.len() {
        true => Vec::from_iter(0..sum[place]),
        false => arcs.0[usize::from(sum[place])].clone(),
    };
    let with = |place: usize, end| [&sum[..place], &[end], &sum[place + 1..]].concat();
    (0..sum.len())
        .flat_map(|place| ends(place).into_iter().map(move |end| with(place, end)))
        .collect()
}

/// A last vertex leads to all the others, so that the text has each.
fn load(arcs: &Arcs, sum: &Sum) -> Solver {
    let all = Vec::from_iter(0..arcs.0.len() as u8);
    let lists = arcs.0.iter().chain([&all]).enumerate();
    let listed =
        join(lists.flat_map(|(from, ends)| ends.iter().map(move |to| format!("{from}-{to}"))), ",");
    let (heap, tokens) = sum.split_last().unwrap();
    let mut solver = Solver::new(1 << 24);
    solver.load(&format!("digraph:{listed} {} + nim {heap}", join(tokens, " "))).unwrap();
    solver
}

fn after(solver: &Solver, mv: grundy::notation::Move) -> Sum {
    let text = solver.position().after(mv).unwrap().to_string();
    text.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// The solver's winning moves, against every defence, never come back to a position.
fn ends(arcs: &Arcs, sum: Sum, convention: Convention, line: &mut HashMap<Sum, bool>) -> bool {
    if let Some(&has_ended) = line.get(&sum) {
        return has_ended;
    }
    line.insert(sum.clone(), false);
    let mut solver = load(arcs, &sum);
    let replies =
        solver.winning_move(convention).unwrap().map(|mv| options(arcs, &after(&solver, mv)));
    let has_ended = replies.into_iter().flatten().all(|reply| ends(arcs, reply, convention, line));
    line.insert(sum, has_ended);
    has_ended
}

fn sums() -> impl Strategy<Value = (Arcs, Sum)> {
    (with_cycles(9), vec(any::<u8>(), 1..4), 0..4u8).prop_map(|(arcs, picks, heap)| {
        let sum = picks.iter().map(|pick| pick % arcs.0.len() as u8).chain([heap]).collect();
        (arcs, sum)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn outcomes_moves_and_remoteness((arcs, sum) in sums(), budget in 1..20u32) {
        for convention in CONVENTIONS {
            let known = remoteness_by(|sum| options(&arcs, &sum), [sum.clone()], convention);
            let (mut solver, own) = (load(&arcs, &sum), known[&sum]);
            prop_assert_eq!(solver.outcome(convention), own.outcome().ok_or(Error::Drawn));
            prop_assert_eq!(solver.remoteness(convention), Ok(own));

            let mut listed = Vec::new();
            solver.start(Question::WinningMoves(convention));
            while let Some(mv) = loop {
                if let Poll::Ready(answer) = solver.step(budget)? {
                    break answer.mv();
                }
            } {
                listed.push(after(&solver, mv));
            }
            let wins = options(&arcs, &sum).into_iter().filter(|it| known[it] < Remoteness::Draw);
            let wins = HashSet::<_>::from_iter(wins);
            prop_assert_eq!((listed.len(), HashSet::from_iter(listed)), (wins.len(), wins));
            prop_assert!(ends(&arcs, sum.clone(), convention, &mut HashMap::new()));

            let mut opponent = Opponent::start(Level::Perfect, convention, &mut SeededRng::new(budget));
            let reply = loop {
                if let Poll::Ready(reply) = opponent.step(&mut solver, budget) {
                    break reply;
                }
            };
            let Ok(reply) = reply else {
                prop_assert_eq!(own.moves(), Some(0));
                continue;
            };
            let verdict = match own {
                Remoteness::Win(_) => Verdict::Winning,
                Remoteness::Draw => Verdict::Drawn,
                Remoteness::Loss(_) => Verdict::Lost,
            };
            let worth = known[&after(&solver, reply.mv)].for_mover();
            prop_assert_eq!((reply.verdict, worth.outcome()), (verdict, own.outcome()));
        }
    }

    /// A value is finite if some Nim heap makes the sum lost. Its exits are those that make it won.
    #[test]
    fn smiths_values((arcs, sum) in sums()) {
        let beside = |heap: u8| (sum.clone(), heap);
        let options = |(sum, heap): (Sum, u8)| {
            let moved = options(&arcs, &sum).into_iter().map(move |option| (option, heap));
            moved.chain((0..heap).map(|less| (sum.clone(), less))).collect()
        };
        let known = remoteness_by(options, [beside(8)], Convention::Normal);
        let heaps = |is_wanted: fn(Remoteness) -> bool| {
            Vec::from_iter((0..8).filter(|&heap| is_wanted(known[&beside(heap)])).map(|it| Nimber::new(it.into())))
        };
        let (mut solver, lost) = (load(&arcs, &sum), heaps(|it| it < Remoteness::Draw));
        prop_assert_eq!(solver.nimber(), lost.first().copied().ok_or(Error::InfiniteValue));
        prop_assert!(!lost.is_empty() || solver.exits() == heaps(|it| it > Remoteness::Draw));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn remoteness_of_any_sum(parts in vec(small_part(), 1..3)) {
        let mut solver = Solver::new(1 << 24);
        solver.load(&text(&parts))?;
        for convention in CONVENTIONS {
            let known = remoteness_by(|parts: Vec<_>| sum_options(&parts), [parts.clone()], convention);
            prop_assert_eq!(solver.remoteness(convention), Ok(known[&parts]));
        }
    }
}

/// OEIS A338027.
#[test]
fn remoteness_of_subtract_a_square() {
    let mut solver = Solver::new(1 << 20);
    for (heap, moves) in [(67, 12), (22, 8), (85, 10), (0, 0), (34, 10)] {
        solver.load(&format!("subtract-a-square {heap}")).unwrap();
        assert_eq!(solver.remoteness(Convention::Normal).unwrap().moves(), Some(moves));
    }
}

/// Two heaps of 1 cancel in every value, but take two moves.
#[test]
fn nothing_cancels_in_remoteness() {
    let mut solver = Solver::new(1 << 20);
    for text in
        ["nim 1 1 1 1", "kayles 1 1 + * + *", "cram ..x../xxxxx/..x..", "node-kayles 0,1,2,3"]
    {
        solver.load(text).unwrap();
        assert_eq!(solver.remoteness(Convention::Normal), Ok(Remoteness::Loss(4)), "{text}");
    }
}

#[test]
fn a_dag_may_have_a_cycle_that_no_token_reaches() {
    let mut solver = Solver::new(0);
    solver.load("dag:0-1,5-6,6-5,6-0 0").unwrap();
    assert_eq!(solver.nimber(), Ok(Nimber::new(1)));
    let error = "dag:0-1,4-5,5-6,6-5 0 4".parse::<Position>().unwrap_err().to_string();
    assert!(
        error.contains("lies on a cycle, which the token on 4 can reach; write `digraph`"),
        "{error}"
    );
}
