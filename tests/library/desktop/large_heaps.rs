//! The formulas that take heaps of any size: ranges of takes, and Lasker's Nim.

use crate::oracle::mex;
use grundy::notation::Solver;
use grundy::{Convention, Error, Nimber, Outcome, Question};
use std::collections::BTreeSet;
use std::task::Poll;

fn loaded(text: &str) -> Solver {
    let mut solver = Solver::new(1 << 20);
    solver.load(text).unwrap();
    solver
}

/// What each move that the question gives leaves.
fn listed(text: &str, question: Question) -> BTreeSet<String> {
    let (mut solver, mut found) = (loaded(text), BTreeSet::new());
    solver.start(question);
    while let Poll::Ready(Some(mv)) = solver.step(u32::MAX).unwrap().map(|answer| answer.mv()) {
        assert!(found.insert(solver.position().after(mv).unwrap().to_string()), "{text}");
    }
    found
}

#[test]
fn a_range_agrees_with_the_mex_in_both_conventions() {
    for (least, most) in [(1, 65), (3, 70), (20, 90), (64, 130), (66, 66)] {
        let (mut nimbers, mut misere) = (Vec::new(), Vec::new());
        for heap in 0..450usize {
            let rests = || (least..=most).filter_map(|take| heap.checked_sub(take));
            nimbers.push(mex(rests().map(|rest| nimbers[rest])));
            misere.push(if heap < least { 1 } else { mex(rests().map(|rest| misere[rest])) });

            let text = format!("subtract:{least}-{most} {heap}");
            assert_eq!(loaded(&text).nimber(), Ok(Nimber::new(nimbers[heap])), "{text}");
            assert_eq!(loaded(&text).misere_value(), Ok(Nimber::new(misere[heap])), "{text}");
            let target = heap as u64 % 6;
            for (question, values, target) in [
                (Question::MovesTo(Nimber::new(target)), &nimbers, target),
                (Question::WinningMoves(Convention::Misere), &misere, 0),
            ] {
                let left = listed(&text, question);
                let left =
                    left.iter().map(|after| after.rsplit(' ').next().unwrap().parse().unwrap());
                let expected = rests().filter(|&rest| values[rest] == target);
                assert_eq!(
                    BTreeSet::<usize>::from_iter(left),
                    expected.collect(),
                    "{text} {question:?}"
                );
            }
        }
    }
}

#[test]
fn a_range_may_reach_the_largest_number() {
    let most = u64::MAX;
    let mut solver = loaded(&format!("subtract:2-{most} {most}"));
    assert_eq!(solver.nimber(), Ok(Nimber::new(most / 2)));
    let leaves = [0, 1].map(|left| format!("subtract:2-{most} {left}"));
    assert_eq!(
        listed(&solver.position().to_string(), Question::WinningMoves(Convention::Normal)),
        leaves.into()
    );
    assert_eq!(loaded("subtract:1-99,50-200,201 202").position().to_string(), "subtract:1-201 202");
}

#[test]
fn laskers_nim_lists_just_the_splits_that_hit() {
    let mut nimbers = vec![];
    for heap in 0..70usize {
        let splits = || (1..=heap / 2).map(|part| (part, heap - part));
        nimbers.push(mex(nimbers
            .iter()
            .copied()
            .chain(splits().map(|(a, b)| nimbers[a] ^ nimbers[b]))));
        for target in 0..80 {
            let takes =
                (0..heap).filter(|&left| nimbers[left] == target).map(|left| left.to_string());
            let hits = splits().filter(|&(a, b)| nimbers[a] ^ nimbers[b] == target);
            let expected = takes
                .chain(hits.map(|(a, b)| format!("{a} {b}")))
                .map(|left| format!("laskers-nim {left}"));
            let found =
                listed(&format!("laskers-nim {heap}"), Question::MovesTo(Nimber::new(target)));
            assert_eq!(found, expected.collect(), "{heap} to {target}");
        }
    }
}

#[test]
fn laskers_nim_is_won_on_any_heap() {
    let halves = listed("laskers-nim 1000000000002", Question::WinningMoves(Convention::Normal));
    assert_eq!(
        halves,
        ["laskers-nim 0", "laskers-nim 500000000001 500000000001"].map(String::from).into()
    );

    let most = u64::MAX;
    assert_eq!(loaded(&format!("laskers-nim {most}")).nimber(), Err(Error::NimberOverflow));
    for (beside, left) in [(0, "0".into()), (5, "5".into()), (most, format!("1 {}", most - 1))] {
        let mut solver = loaded(&format!("laskers-nim {most} + nim {beside}"));
        assert_eq!(solver.outcome(Convention::Normal), Ok(Outcome::N));
        let mv = solver.winning_move(Convention::Normal).unwrap().unwrap();
        assert_eq!(
            solver.position().after(mv).unwrap().to_string(),
            format!("laskers-nim {left} + nim {beside}")
        );
    }
}
