//! Hackenbush on more than 64 edges, against the colon and fusion principles done plainly.

use crate::random::seeded;
use grundy::notation::{Opponent, Solver};
use grundy::play::{Level, SeededRng, Verdict};
use grundy::{Convention, Error, Nimber, Question};
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::task::Poll;

type Edge = [usize; 2];

fn reached(edges: &[Edge], from: usize) -> BTreeSet<usize> {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(vertex) = open.pop() {
        let ends = edges.iter().filter(|ends| ends.contains(&vertex)).flatten();
        open.extend(ends.filter(|&&end| seen.insert(end)));
    }
    seen
}

fn without(edges: &[Edge], cut: usize) -> Vec<Edge> {
    [&edges[..cut], &edges[cut + 1..]].concat()
}

fn standing(edges: &[Edge], ground: usize) -> Vec<Edge> {
    let held = reached(edges, ground);
    edges.iter().copied().filter(|[end, _]| held.contains(end)).collect()
}

fn plain_nimber(edges: &[Edge], ground: usize) -> u64 {
    let edges = standing(edges, ground);
    let is_on_cycle =
        |edge: usize| reached(&without(&edges, edge), edges[edge][0]).contains(&edges[edge][1]);
    let (cyclic, bridges): (Vec<_>, Vec<_>) = (0..edges.len()).partition(|&edge| is_on_cycle(edge));
    let [cyclic, bridges] =
        [cyclic, bridges].map(|some| Vec::from_iter(some.iter().map(|&edge| edges[edge])));
    fn branch(root: usize, cyclic: &[Edge], bridges: &[Edge], below: Option<Edge>) -> u64 {
        let fused = reached(cyclic, root);
        let loops = cyclic.iter().filter(|[end, _]| fused.contains(end)).count() as u64;
        let above =
            bridges.iter().filter(|&&bridge| Some(bridge) != below).filter_map(|&[a, b]| {
                let far = if fused.contains(&a) { b } else { fused.contains(&b).then_some(a)? };
                Some(1 + branch(far, cyclic, bridges, Some([a, b])))
            });
        above.fold(loops % 2, |sum, nimber| sum ^ nimber)
    }
    branch(ground, &cyclic, &bridges, None)
}

fn text(edges: &[Edge]) -> String {
    format!(
        "hackenbush {}",
        Vec::from_iter(edges.iter().map(|[a, b]| format!("{a}-{b}"))).join(",")
    )
}

/// A tree of long branches, and a few more edges, in any order.
fn bush() -> impl Strategy<Value = Vec<Edge>> {
    let stems = prop::collection::vec(prop::sample::select(vec![1, 1, 1, 1, 2, 5, 30]), 65);
    let more = prop::collection::vec([0..68usize, 0..68], 0..9);
    let edges = (stems, more).prop_map(|(stems, more)| {
        let tree =
            (1usize..).zip(stems).map(|(vertex, back)| [vertex.saturating_sub(back), vertex]);
        Vec::from_iter(tree.chain(more))
    });
    edges.prop_shuffle()
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_cut_has_its_nimber(edges in bush(), beside in 0..40u64) {
        let (edges, mut solver) = (standing(&edges, 0), Solver::new(1 << 20));
        solver.load(&text(&edges)).unwrap();
        prop_assert_eq!(solver.nimber(), Ok(Nimber::new(plain_nimber(&edges, 0))));
        prop_assert_eq!(solver.position().moves().count(), edges.len());
        let mut hits = BTreeSet::new();
        for (cut, [a, b]) in edges.iter().enumerate() {
            let (left, words) = (standing(&without(&edges, cut), 0), format!("cut edge {} ({a}-{b})", cut + 1));
            let (mv, nimber) = (solver.position().parse_move(&words).unwrap(), plain_nimber(&left, 0));
            prop_assert_eq!(solver.option_nimber(mv), Ok(Nimber::new(nimber)), "{}", &words);
            let printed = if left.is_empty() { "0".into() } else { text(&left) };
            prop_assert_eq!(solver.position().after(mv).unwrap().to_string(), printed);
            hits.extend((nimber == beside).then_some(words));
        }
        solver.start(Question::MovesTo(Nimber::new(beside)));
        let mut found = BTreeSet::new();
        while let Poll::Ready(Some(mv)) = solver.step(u32::MAX).unwrap().map(|answer| answer.mv()) {
            found.insert(solver.position().describe(mv).unwrap().to_string());
        }
        prop_assert_eq!(found, hits);
    }
}

#[test]
fn the_opponent_cuts_a_long_stalk_down_and_misere_play_is_refused() {
    let mut solver = Solver::new(1 << 20);
    solver.load(&text(&Vec::from_iter((0..5000).map(|low| [low, low + 1])))).unwrap();
    let mut opponent = Opponent::start(Level::Perfect, Convention::Normal, &mut SeededRng::new(1));
    let Poll::Ready(Ok(reply)) = opponent.step(&mut solver, u32::MAX) else { panic!("no reply") };
    let after = solver.position().after(reply.mv).unwrap().to_string();
    assert_eq!((reply.verdict, &*after), (Verdict::Winning, "0"));
    solver.load(&text(&Vec::from_iter((0..99).map(|low| [low, (low + 1) % 99])))).unwrap();
    assert_eq!(solver.outcome(Convention::Misere), Err(Error::TooLargeToSearch));
}
