//! Vertices with names, nauty's formats, and Node Kayles on more than 64 vertices.

use crate::oracle::mex;
use crate::random::seeded;
use grundy::Nimber;
use grundy::notation::{EdgeList, Position, Solver};
use proptest::prelude::*;
use std::collections::HashMap;

fn nimber(text: &str) -> u64 {
    let mut solver = Solver::new(1 << 26);
    solver.load(text).unwrap();
    solver.nimber().map(Nimber::get).unwrap()
}

#[test]
fn names_are_kept_and_read_back() {
    for (text, typed, after) in [
        ("node-kayles Oslo-Bern,Bern-<New York>,<a\\>b>", "Oslo", "node-kayles <New York>,<a\\>b>"),
        ("node-kayles 2-hub,hub-path", "take vertex 2", "node-kayles <path>"),
        ("node-kayles path-Path,Path-Zürich", "take vertex Zürich", "node-kayles <path>"),
        ("hackenbush ground-0,0-leaf", "cut edge 2 (0-leaf)", "hackenbush ground-0"),
        ("dag:7-a,a-<b c>,a-d 7 a", "from a to b c", "dag:7-a,a-<b c>,a-d 7 <b c>"),
    ] {
        let position: Position = text.parse().unwrap();
        assert_eq!(position.to_string(), text);
        assert_eq!(position.after(position.parse_move(typed).unwrap()).unwrap().to_string(), after);
        for mv in position.moves() {
            assert_eq!(position.parse_move(&position.describe(mv).unwrap().to_string()), Ok(mv));
            position.after(mv).unwrap().to_string().parse::<Position>().unwrap();
        }
    }
}

#[test]
fn what_is_no_vertex_is_refused() {
    for (text, cause) in [
        ("node-kayles edges", "or @ and a file's name"),
        ("node-kayles my-edges.csv", "expected"),
        ("node-kayles a-b,c", "<Oslo>"),
        ("node-kayles 0-1 dawsons-chess 5", "`,` or `+`"),
        ("node-kayles <open", "a `>`"),
        ("dag:0-1,1-3 2", "no vertex 2"),
        ("dag:0-1 40", "no vertex 40"),
        ("dag:a-b A", "no vertex A"),
        ("dag:a-b 0", "no vertex 0"),
        ("dag:a-b,b-a a", "vertex a lies on a cycle"),
        ("node-kayles path:257", "at most 256"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// The examples in McKay's description of the formats.
#[test]
fn nautys_formats() {
    for (text, edges) in [
        ("DQc", vec![[0, 2], [1, 3], [0, 4], [3, 4]]),
        (":Fa@x^", vec![[0, 1], [0, 2], [1, 2], [5, 6]]),
        ("&DI?AO?", vec![[0, 2], [0, 4], [3, 1], [3, 4]]),
    ] {
        let graph = EdgeList::from_graph6(text).unwrap();
        let found = graph.edges().iter().map(|ends| ends.map(|end| end.number().unwrap()));
        assert_eq!(Vec::from_iter(found), edges, "{text}");
    }
    assert!(EdgeList::from_graph6(":Fa@x^~~~").is_err());
}

/// By the rules alone, on lists of vertices.
fn plain_nimber(
    left: Vec<usize>,
    edges: &[[usize; 2]],
    known: &mut HashMap<Vec<usize>, u64>,
) -> u64 {
    if let Some(&nimber) = known.get(&left) {
        return nimber;
    }
    let stays = |taken, other| {
        taken != other && !edges.contains(&[taken, other]) && !edges.contains(&[other, taken])
    };
    let options = left
        .iter()
        .map(|&taken| left.iter().copied().filter(|&other| stays(taken, other)).collect());
    let nimber = mex(Vec::from_iter(options.map(|option| plain_nimber(option, edges, known))));
    *known.entry(left).or_insert(nimber)
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Lone vertices fill the other places, and are worth 1 each.
    #[test]
    fn a_small_graph_anywhere_among_many_vertices(
        places in prop::sample::subsequence(Vec::from_iter(0..256usize), 10),
        mut edges in prop::collection::vec([0..10usize, 0..10], 1..16),
    ) {
        edges.retain(|[a, b]| a != b);
        let items = (0..256).map(|vertex| vertex.to_string());
        let items = items.chain(edges.iter().map(|&[a, b]| format!("{}-{}", places[a], places[b])));
        let expected = plain_nimber(Vec::from_iter(0..10), &edges, &mut HashMap::new());
        prop_assert_eq!(nimber(&format!("node-kayles {}", Vec::from_iter(items).join(","))), expected);
    }
}

#[test]
fn long_paths_and_cycles() {
    let mut paths = vec![0u64];
    for length in 1..=256usize {
        let around =
            |taken: usize| paths[taken.saturating_sub(1)] ^ paths[length.saturating_sub(taken + 2)];
        paths.push(mex(Vec::from_iter((0..length).map(around))));
    }
    for length in [65, 87, 113, 128, 129, 223, 256] {
        assert_eq!(nimber(&format!("node-kayles path:{length}")), paths[length]);
        assert_eq!(nimber(&format!("node-kayles cycle:{length}")), mex([paths[length - 3]]));
    }
}

#[test]
fn many_pieces() {
    // An odd number of claws, and an edge, which is worth 1.
    let claws = (0..61)
        .map(|claw| 4 * claw)
        .map(|at| format!("{at}-{},{at}-{},{at}-{}", at + 1, at + 2, at + 3));
    let expected =
        plain_nimber(vec![0, 1, 2, 3], &[[0, 1], [0, 2], [0, 3]], &mut HashMap::new()) ^ 1;
    assert_eq!(
        nimber(&format!("node-kayles {},250-251", Vec::from_iter(claws).join(","))),
        expected
    );
}

/// OEIS A344227.
#[test]
fn queens() {
    for (side, value) in [(6, 1), (7, 2), (8, 3), (9, 1), (10, 0)] {
        assert_eq!(nimber(&format!("node-kayles queens:{side}")), value);
    }
}

/// Rings in which each vertex is joined to those some steps on, which have many symmetries; and each
/// with one edge more, which leaves few.
#[test]
fn symmetries_change_no_value_and_no_move() {
    fn plain(left: u64, covers: &[u64], known: &mut std::collections::HashMap<u64, u64>) -> u64 {
        known.get(&left).copied().unwrap_or_else(|| {
            let taken = (0..covers.len()).filter(|vertex| left >> vertex & 1 == 1);
            let values =
                taken.fold(0u64, |seen, it| seen | 1 << plain(left & !covers[it], covers, known));
            *known.entry(left).or_insert(values.trailing_ones().into())
        })
    }
    for (count, steps) in [(32, [1, 2, 3, 8]), (33, [1, 3, 4, 11]), (36, [1, 2, 5, 7])] {
        for chord in [None, Some((0, 14))] {
            let ring =
                (0..count).flat_map(|vertex| steps.map(|step| (vertex, (vertex + step) % count)));
            let (edges, mut covers) = (Vec::from_iter(ring.chain(chord)), vec![0; count]);
            for &(a, b) in &edges {
                (covers[a], covers[b]) = (covers[a] | 1 << a | 1 << b, covers[b] | 1 << a | 1 << b);
            }
            let (all, known) = ((1 << count) - 1, &mut Default::default());
            let text = Vec::from_iter(edges.iter().map(|(a, b)| format!("{a}-{b}"))).join(",");
            let mut solver = grundy::notation::Solver::new(1 << 24);
            solver.load(&format!("node-kayles {text}")).unwrap();
            assert_eq!(solver.nimber().unwrap().get(), plain(all, &covers, known));
            for (mv, cover) in Vec::from_iter(solver.position().moves()).into_iter().zip(&covers) {
                assert_eq!(
                    solver.option_nimber(mv).unwrap().get(),
                    plain(all & !cover, &covers, known)
                );
            }
        }
    }
}
