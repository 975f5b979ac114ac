//! Seeded random games.

use crate::oracle::{HeapKind, Part};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn heap_kind() -> impl Strategy<Value = HeapKind> {
    prop_oneof![
        6 => "(0|0|0|4)\\.[0-7]{1,4}".prop_map(HeapKind::Octal),
        2 => btree_set(1..12u64, 1..5).prop_map(HeapKind::Subtract),
        1 => Just(HeapKind::Grundys),
        1 => Just(HeapKind::Squares),
    ]
}

pub fn chomp(rows: usize, columns: u8) -> impl Strategy<Value = Vec<u8>> {
    vec(1..=columns, 1..=rows).prop_map(|mut rows| {
        rows.sort_by(|a, b| b.cmp(a));
        rows
    })
}

/// A blob of at most `cells` free cells, grown from random places on a board of any proportions.
pub fn cram(cells: usize) -> impl Strategy<Value = Part> {
    let size = prop_oneof![
        (1..=8usize, 1..=8usize),
        (1..=7usize, Just(9)),
        (Just(15), 1..=4usize),
        prop::sample::select(vec![
            (1, 64),
            (64, 1),
            (2, 32),
            (32, 2),
            (4, 16),
            (16, 4),
            (21, 3),
            (9, 7),
            (12, 5),
            (10, 6)
        ]),
        (1..=3usize, 17..=21usize),
        (9..=11usize, 8..=10usize)
    ];
    (size, vec((0..40u8, any::<u16>()), 1..=cells)).prop_map(|((rows, columns), steps)| {
        let (mut board, mut free) = (vec![vec![false; columns]; rows], Vec::new());
        for (jump, pick) in steps {
            let is_next_to_free = |&(row, column): &(usize, usize)| {
                free.iter().any(|&(r, c)| row.abs_diff(r) + column.abs_diff(c) == 1)
            };
            let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let places: Vec<_> = all
                .filter(|cell| {
                    !free.contains(cell) && (jump < 3 || free.is_empty() || is_next_to_free(cell))
                })
                .collect();
            if let Some(&(row, column)) = places.get(usize::from(pick) % places.len().max(1)) {
                board[row][column] = true;
                free.push((row, column));
            }
        }
        Part::Cram(board)
    })
}

pub fn graph(vertices: usize) -> impl Strategy<Value = Part> {
    (btree_set(0..64u8, 1..=vertices), vec(any::<(u8, u8)>(), 0..2 * vertices)).prop_map(
        |(vertices, pairs)| {
            let vertex =
                |pick: u8| *vertices.iter().nth(usize::from(pick) % vertices.len()).unwrap();
            let ends =
                pairs.into_iter().map(|(a, b)| (vertex(a), vertex(b))).filter(|(a, b)| a != b);
            let edges = ends.map(|(a, b)| (a.min(b), a.max(b))).collect();
            Part::Graph(vertices, edges)
        },
    )
}

pub fn braces() -> impl Strategy<Value = Part> {
    (0..4u64)
        .prop_map(Part::Star)
        .prop_recursive(3, 8, 3, |option| vec(option, 0..4).prop_map(Part::Braces))
}

/// Small enough that the oracle solves a sum of three as a whole.
pub fn small_part() -> impl Strategy<Value = Part> {
    prop_oneof![
        vec(0..4u64, 1..3).prop_map(|heaps| Part::Heaps(HeapKind::Nim, heaps)),
        (heap_kind(), vec(0..6u64, 1..3)).prop_map(|(kind, heaps)| Part::Heaps(kind, heaps)),
        (0..3u64, 0..4u64).prop_map(|(a, b)| Part::Wythoff(a, b)),
        chomp(2, 3).prop_map(Part::Chomp),
        cram(6),
        graph(4),
        (0..7u64, 0..7u64)
            .prop_map(|(counters, most)| Part::Fibonacci(counters, most.min(counters))),
        braces(),
    ]
}
