//! Nim multiplication, coin turning, Hackenbush, Treblecross, graphs with tokens and named graphs.

use crate::desktop::games::check_all;
use crate::oracle::{CoinKind, HeapKind, Part, mex};
use crate::typed_rules::{agrees_with_oracle, has_the_oracles_options};
use grundy::games::dag::{Dag, Graph, GraphError, GraphTable};
use grundy::games::hackenbush::Bush;
use grundy::games::treblecross::Treblecross;
use grundy::games::turning_corners::{self, TurningCorners};
use grundy::notation::Solver;
use grundy::{Convention, Error, Game, Invalid, Nimber, Question};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeSet;
use std::task::Poll;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

fn bits(set: u64, count: usize) -> Vec<bool> {
    (0..count).map(|place| set >> place & 1 == 1).collect()
}

/// What `ask` finds in a position, or why the text is none.
fn with<T>(text: &str, ask: impl FnOnce(&mut Solver) -> T) -> Result<T, String> {
    let mut solver = Solver::new(1 << 20);
    solver.load(text).map_err(|error| error.to_string())?;
    Ok(ask(&mut solver))
}

fn printed(text: &str) -> Result<String, String> {
    with(text, |solver| solver.position().to_string())
}

fn nimber(text: &str) -> u64 {
    with(text, |solver| solver.nimber().unwrap().get()).unwrap()
}

/// Checks that a winning move is found just if there is one.
fn check_win(text: &str) {
    let after = with(text, |solver| {
        let mv = solver.winning_move(Convention::Normal).unwrap();
        mv.map(|mv| solver.position().after(mv).unwrap().to_string())
    });
    assert_eq!(
        after.unwrap().map(|after| nimber(&after)),
        (nimber(text) != 0).then_some(0),
        "{text}"
    );
}

/// Nim products by their definition.
fn products(size: usize) -> Vec<Vec<u64>> {
    let mut table = vec![vec![0; size]; size];
    for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
        let corners = (0..a).flat_map(|c| (0..b).map(move |d| (c, d)));
        table[a][b] = mex(corners.map(|(c, d)| table[c][b] ^ table[a][d] ^ table[c][d]));
    }
    table
}

#[test]
fn nim_products_follow_the_definition_and_make_a_field() {
    for (a, row) in (0..).zip(products(36)) {
        let found = (0..36).map(|b| (Nimber::new(a) * Nimber::new(b)).get());
        assert_eq!(found.collect::<Vec<_>>(), row);
    }
    // Conway's rules for the numbers 2^(2^n), which with the laws of a field fix every product.
    let mut rng = rng();
    for power in [2u64, 4, 16, 256, 1 << 16, 1 << 32] {
        let smaller = rng.next_u64() % power;
        assert_eq!((Nimber::new(power) * Nimber::new(power)).get(), power / 2 * 3);
        assert_eq!((Nimber::new(power) * Nimber::new(smaller)).get(), power * smaller);
    }
    for round in 0..500 {
        let [a, b, c] =
            [round % 64, 0, round % 7].map(|shift| Nimber::new(rng.next_u64() >> shift));
        assert_eq!((a * b, a * (b * c), a * (b ^ c)), (b * a, (a * b) * c, (a * b) ^ (a * c)));
        assert_eq!(a.nim_inverse().map(|inverse| (a * inverse).get()), (a.get() > 0).then_some(1));
    }
    assert_eq!(Nimber::ZERO.nim_inverse(), None);
}

#[test]
fn coin_turning() {
    for kind in [CoinKind::Turtles, CoinKind::Mock, CoinKind::Ruler] {
        check_all((0..1 << 7).map(|heads| Part::Coins(kind, bits(heads, 7))));
        // A head alone is worth the mex of the nim-sums of what it can be turned with.
        let mut worth = Vec::new();
        for place in 0..64 {
            let alone = Part::Coins(kind, bits(1 << place, 64));
            let sum = |option: Part| match option {
                Part::Coins(_, coins) => coins
                    .iter()
                    .zip(&worth)
                    .fold(0, |sum, (&up, worth)| sum ^ (u64::from(up) * worth)),
                _ => unreachable!("coins stay coins"),
            };
            worth.push(mex(alone.options().into_iter().map(sum)));
            assert_eq!(nimber(&alone.to_string()), worth[place]);
        }
        let full = Part::Coins(kind, bits(u64::MAX - 8, 64));
        let count = with(&full.to_string(), |solver| solver.position().moves().count());
        assert_eq!(count, Ok(full.options().len()));
        check_win(&Part::Coins(kind, bits(1 << 63 | 77, 64)).to_string());
    }
}

#[test]
fn turning_corners_on_small_boards() {
    let plain = |heads: u64| {
        Part::Corners(
            (0..12).filter(|at| heads >> at & 1 == 1).map(|at| (at / 4, at % 4)).collect(),
        )
    };
    let board = TurningCorners::new(3, 4).unwrap();
    (0..1 << 12).for_each(|heads| has_the_oracles_options(&board, heads, plain));
    agrees_with_oracle(board, (0..1 << 12).step_by(7), plain);
    check_all((1..1 << 12).step_by(13).map(plain));
    assert_eq!(TurningCorners::new(5, 13), Err(Invalid::TooManyCells));
}

#[test]
fn turning_corners_lists_every_move_to_a_nimber_off_a_board() {
    let (table, mut rng) = (products(20), rng());
    let worth = |part: &Part| match part {
        Part::Corners(heads) => {
            heads.iter().fold(0, |sum, &(a, b)| sum ^ table[a as usize][b as usize])
        }
        _ => unreachable!("heads leave heads"),
    };
    for round in 0..40 {
        let places = (0..round % 6).map(|_| (rng.next_u64() % 20, rng.next_u64() % 20));
        let part = Part::Corners(places.chain([(9 + round % 5, 8), (9, 0), (3, 8)]).collect());
        for target in [0, round, worth(&part) ^ 1] {
            let hits = part.options().into_iter().filter(|option| worth(option) == target);
            let mut expected: Vec<_> = hits.map(|option| option.to_string()).collect();
            let found = with(&part.to_string(), |solver| {
                solver.start(Question::MovesTo(Nimber::new(target)));
                let mut found = Vec::new();
                while let Poll::Ready(answer) = solver.step(u32::MAX).unwrap()
                    && let Some(mv) = answer.mv()
                    && found.len() <= expected.len()
                {
                    found.push(solver.position().after(mv).unwrap().to_string());
                }
                found.sort();
                found
            });
            expected.sort();
            assert_eq!(found, Ok(expected), "{part} to {target}");
        }
    }
    let misere = with("turning-corners 9,9", |solver| solver.outcome(Convention::Misere));
    assert_eq!(misere, Ok(Err(Error::TooLargeToSearch)));
}

#[test]
fn turning_corners_has_a_winning_move_at_any_size() {
    let mut rng = rng();
    for round in 0..2048 {
        // A second head in row 1 makes the change any number that lowers the first.
        let mut head = [round % 64, round / 32].map(|bit| 1u64 << bit);
        if round % 3 == 0 {
            head = head.map(|line| line | (rng.next_u64() % line));
        }
        let worth = turning_corners::nimber(&[head]).get();
        let lower = (worth - 1) ^ ((rng.next_u64() >> (round % 61 + 3)) % worth);
        let heads = [head, [1, lower % worth]];
        let turning_corners::Rectangle { head, near } =
            turning_corners::winning_move(&heads).unwrap();
        assert!(heads.contains(&head) && near[0] < head[0] && near[1] < head[1]);
        let corners = [heads[0], heads[1], head, near, [head[0], near[1]], [near[0], head[1]]];
        assert_eq!(turning_corners::nimber(&corners), Nimber::ZERO);
    }
    check_win("turning-corners 4294967296,4294967296 18446744073709551615,77 0,5");
}

/// Each edge hangs on a vertex that an earlier one has reached.
fn random_bush(rng: &mut impl Rng, edges: u32, spread: u32) -> Vec<(u8, u8)> {
    let mut reached = 1;
    let edge = |_| {
        let (from, to) =
            (rng.next_u32() % reached, (rng.next_u32() % (reached * spread + 1)).min(reached));
        reached = reached.max(to + 1);
        (from as u8, to as u8)
    };
    let mut edges: Vec<_> = (0..edges).map(edge).collect();
    edges.reverse();
    edges
}

#[test]
fn hackenbush() {
    let mut rng = rng();
    check_all(
        (0..300).map(|round| Part::Bush(random_bush(&mut rng, 1 + round % 11, 1 + round % 4))),
    );
    // On the largest graphs, the nimber is the mex of those that the plain cuts leave.
    let value = |edges: &[(u8, u8)]| Bush::from_edges(edges).unwrap().nimber(u64::MAX).get();
    for round in 0..30 {
        let edges = random_bush(&mut rng, 64, 1 + round % 9);
        let options = Part::Bush(edges.clone()).options().into_iter().map(|option| match option {
            Part::Bush(left) => value(&left),
            _ => unreachable!("a bush stays one"),
        });
        assert_eq!(value(&edges), mex(options));
        check_win(&Part::Bush(edges).to_string());
    }
    let stalk: Vec<_> = (0..65).map(|vertex| (vertex, vertex + 1)).collect();
    assert_eq!((value(&stalk[..64]), Bush::from_edges(&stalk)), (64, Err(Invalid::TooManyEdges)));
}

#[test]
fn treblecross() {
    let strip = Treblecross::new(14).unwrap();
    let plain = |crosses| Part::Strip(bits(crosses, 14));
    let (good, bad): (Vec<u64>, _) =
        (0..1 << 14).partition(|&crosses| strip.check(crosses).is_ok());
    good.iter().for_each(|&crosses| has_the_oracles_options(&strip, crosses, plain));
    agrees_with_oracle(strip, good.iter().copied(), plain);
    check_all(
        good.into_iter().map(plain).chain((3..22).map(|cells| Part::Strip(vec![false; cells]))),
    );
    for &crosses in bad.iter().step_by(37) {
        assert!(printed(&plain(crosses).to_string()).unwrap_err().contains("three in a row"));
    }

    let heaps = HeapKind::Octal("0.007".into()).nimbers(502);
    assert_eq!(Treblecross::new(64).unwrap().nimber(0).get(), heaps[66]);
    let long = format!("treblecross {}x{}", ".".repeat(500), ".".repeat(77));
    assert_eq!(nimber(&long), heaps[500] ^ heaps[77]);
    check_win(&long);
    let middle = with(&format!("treblecross {}", ".".repeat(65)), |solver| {
        let position = solver.position();
        position.after(position.parse_move("33").unwrap()).unwrap().to_string()
    });
    assert_eq!(middle, Ok(format!("treblecross {0}x{0}", ".".repeat(32))));
}

#[test]
fn tokens_on_a_graph() {
    let mut rng = rng();
    for round in 0..150 {
        // The arcs rise in an order that the vertices' numbers hide.
        let pairs = (0..9).flat_map(|a| (a + 1..9).map(move |b| (a * 4 % 9, b * 4 % 9)));
        let mut arcs: BTreeSet<_> = pairs.filter(|_| rng.next_u32() % 4 <= round % 3).collect();
        arcs.insert((0, 4));
        let tokens = [0; 3].map(|_| {
            arcs.iter().map(|&(a, b)| [a, b]).nth(rng.next_u32() as usize % arcs.len()).unwrap()
                [round as usize % 2]
        });
        let plain = |tokens: &[u32]| Part::Tokens(arcs.clone(), tokens.to_vec());
        check_all([plain(&tokens), plain(&tokens[..1])]);
        let listed: Vec<_> = arcs.iter().map(|&arc| arc.into()).collect();
        let table = GraphTable::<9>::new(&listed).unwrap();
        agrees_with_oracle(Dag::new(table.graph()), [tokens], |tokens| plain(&tokens));
    }
}

#[test]
fn a_graph_may_be_long_or_dense_but_has_no_cycle() {
    let chain: Vec<_> = (0..1_000_000).map(|vertex| [vertex, vertex + 1]).collect();
    let mut values = vec![7; 1_000_001];
    let graph = Graph::new(&chain, &mut values).unwrap();
    assert_eq!([0, 1].map(|vertex| graph.nimber(vertex).get()), [0, 1]);
    let nim: Vec<_> = (0..200).flat_map(|heap| (0..heap).map(move |left| [heap, left])).collect();
    assert_eq!(GraphTable::<200>::new(&nim).unwrap().graph().nimber(199).get(), 199);

    let cycle = GraphTable::<4>::new(&[[0, 1], [1, 2], [2, 3], [3, 2]]);
    assert!(matches!(cycle, Err(GraphError::Cycle(2 | 3))));
    assert_eq!(GraphTable::<4>::new(&[[1, 2], [0, 1]]), Err(GraphError::Unsorted(1)));
    assert_eq!(GraphTable::<4>::new(&[[1, 4]]), Err(GraphError::VertexTooLarge(4)));
}

#[test]
fn positions_as_people_type_them() {
    for (typed, expected) in [
        ("Turning Turtles: t h, h T", "turning-turtles THHT"),
        ("turning corners (6, 9), (2, 3)", "turning-corners 2,3 6,9"),
        ("green hackenbush [(0, 100), (100, 100), (7, 8)]", "hackenbush 0-100,100-100"),
        ("Treblecross …X..", "treblecross ...x.."),
        ("dag: 1->2, 0-1-2, 0>2 [0, 2]", "dag:0-1,0-2,1-2 0 2"),
        ("node-kayles path:1", "node-kayles 0"),
        ("node-kayles cycle:4", "node-kayles 0-1,0-3,1-2,2-3"),
        ("node-kayles Grid 2 × 3", "node-kayles 0-1,0-3,1-2,1-4,2-5,3-4,4-5"),
        ("node-kayles queens:2", "node-kayles 0-1,0-2,0-3,1-2,1-3,2-3"),
        ("node-kayles petersen:5,2", &printed("node-kayles graph6:IheA@GUAo").unwrap()),
    ] {
        assert_eq!(printed(typed).as_deref(), Ok(expected));
    }
    // OEIS A344227.
    assert_eq!([3, 6, 7].map(|side| nimber(&format!("node-kayles queens:{side}"))), [2, 1, 2]);
    for (typed, cause) in [
        ("ruler", "heads and tails"),
        ("ruler THX", "heads and tails"),
        (&format!("ruler {}", "H".repeat(65)), "64 coins"),
        ("turning-corners 6 9", "row and column"),
        ("turning-corners 6,9 1,1 6,9", "6,9 is listed twice"),
        ("hackenbush 1-2", "ground"),
        ("treblecross ..", "3 cells"),
        ("treblecross .x.x", "cell 3"),
        ("treblecross ..xx", "cell 2"),
        (&format!("treblecross {}", ".".repeat(60_001)), "60000 cells"),
        ("dag:0-1", "hold a token"),
        ("dag:0-1,,", "hold a token"),
        ("digraph:a-b;; + *2", "hold a token"),
        ("dag:0-1 - *2", "hold a token"),
        ("dag:0 1", "an arc"),
        ("dag:0-1,5-5 5", "vertex 5 lies on a cycle"),
        ("dag:0-16777216 0", "16777215"),
        ("dag:@edges.csv 0", "only the command"),
        ("node-kayles cycle:2", "no such graph"),
        ("node-kayles petersen:5,5", "no such graph"),
        ("node-kayles grid:300x300", "256 vertices"),
    ] {
        assert!(printed(typed).is_err_and(|error| error.contains(cause)), "{typed}");
    }
}

#[test]
fn moves_as_people_type_them() {
    for (position, typed, expected) in [
        ("mock-turtles HHTH", "1 3 4", Some("mock-turtles THHT")),
        ("mock-turtles HHTH", "flip coin 4 and coin 1", Some("mock-turtles THTT")),
        ("mock-turtles HHTH", "1 3", None),
        ("mock-turtles HHTH", "4 4", None),
        ("ruler HHTH", "2 4", Some("ruler HTHT")),
        ("ruler HHTH", "turn coins 2 and 4", None),
        ("turning-corners 2,3", "0 3 2 1", Some("turning-corners 0,1 0,3 2,1")),
        ("hackenbush 0-5,5-7,0-7", "cut 7-5", Some("hackenbush 0-5,0-7")),
        ("hackenbush 0-5,5-7,0-7", "3", Some("hackenbush 0-5,5-7")),
        ("treblecross x......", "4", Some("treblecross x..x...")),
        ("treblecross x......", "3", None),
        ("dag:0-1,1-2 0 1", "from 1 to 2", Some("dag:0-1,1-2 0 2")),
        ("dag:0-1,1-2 0 1", "move token 1 to 1", Some("dag:0-1,1-2 1 1")),
        ("dag:0-1,1-2 0 1", "0 2", None),
    ] {
        let after = with(position, |solver| {
            let position = solver.position();
            position.parse_move(typed).ok().map(|mv| position.after(mv).unwrap().to_string())
        });
        assert_eq!(after.unwrap().as_deref(), expected, "{typed} in {position}");
    }
}
