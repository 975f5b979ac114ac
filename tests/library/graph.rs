//! Draws and remoteness by `GameGraph`.

use crate::any_game::real_remoteness;
use crate::arcs::with_cycles;
use crate::l_game::{LGame, START};
use crate::oracle::CONVENTIONS;
use crate::random::seeded;
use grundy::games::chomp::{Board, Chomp};
use grundy::games::nim::Nim;
use grundy::graph::GameGraph;
use grundy::{Convention, Error, Game, Remoteness};
use proptest::prelude::*;
use std::collections::HashSet;
use std::task::Poll;

proptest! {
    #![proptest_config(seeded(400))]

    /// Each question builds on what the earlier ones found.
    #[test]
    fn random_graphs_in_any_order_and_any_slices(arcs in with_cycles(40), budget in 1..9u32, stride in 0..5u8) {
        let (game, count) = (&arcs, arcs.0.len() as u8);
        for convention in CONVENTIONS {
            let expected = real_remoteness(&game, 0..count, convention);
            let mut graph = GameGraph::new(game, convention, 1 << 20);
            for vertex in (0..count).map(|index| (index * stride + count - 1) % count).chain(0..count) {
                graph.start(vertex);
                let found = loop {
                    if let Poll::Ready(found) = graph.step(budget)? {
                        break found;
                    }
                };
                prop_assert_eq!(found, expected[&vertex]);
                let left = graph.best_move(vertex)?.map(|mv| expected[&game.play(vertex, mv)]);
                prop_assert_eq!(left.map_or(Remoteness::at_end(convention), Remoteness::for_mover), found);
            }
        }
    }
}

/// Its well-known figures, up to symmetry.
#[test]
fn the_l_game() {
    let mut graph = GameGraph::new(LGame, Convention::Normal, 1 << 26);
    assert_eq!(graph.remoteness(START), Ok(Remoteness::Draw));
    assert!(graph.has_cycles() && graph.count() == 18_368);
    let forms =
        HashSet::<_>::from_iter(graph.positions().map(|(board, it)| (LGame.canonical(board), it)));
    let count =
        |is_counted: fn(&Remoteness) -> bool| forms.iter().filter(|it| is_counted(&it.1)).count();
    assert_eq!(count(|it| *it == Remoteness::Loss(0)), 15);
    assert_eq!(count(|it| *it < Remoteness::Draw), 29);
    assert_eq!(count(|it| *it > Remoteness::Draw), 1006);
    assert_eq!(forms.iter().filter_map(|it| it.1.moves()).max(), Some(9));
}

#[test]
fn a_game_past_the_memory_is_refused_and_the_next_is_answered() {
    let mut graph = GameGraph::new(Nim::<2>, Convention::Normal, 1 << 16);
    assert_eq!(graph.remoteness([u64::MAX, 1]), Err(Error::OutOfMemory));
    assert_eq!(graph.step(1), Err(Error::Idle));
    // The loser takes one at a time.
    assert_eq!(graph.remoteness([7, 7]), Ok(Remoteness::Loss(14)));
    assert!(!graph.has_cycles() && graph.bytes() <= 1 << 16);
}

#[test]
fn a_question_that_is_left_open_does_not_spoil_the_next() {
    let [large, small] =
        [(6, 6), (2, 5)].map(|(rows, columns)| Board::rectangle(rows, columns).unwrap());
    let mut graph = GameGraph::new(Chomp, Convention::Normal, 1 << 20);
    graph.start(large);
    assert_eq!(graph.step(500), Ok(Poll::Pending));
    assert_eq!(graph.remoteness(small), Ok(Remoteness::Win(9)));
}
