//! Node Kayles, by the search that prunes and splits.

#![no_std]
#![no_main]

use cases::{agree, expected, ok};
use grundy::Solver;
use grundy::games::node_kayles::{Graph, NodeKayles};

board::main!(node_kayles);

/// The rows lie 24 vertices apart, to use every half of a `u64`.
fn node_kayles() {
    let mut grid = Graph::new();
    for vertex in (0..12).map(|cell| cell / 4 * 24 + cell % 4) {
        for neighbour in
            [vertex + 1, vertex + 24].into_iter().filter(|&other| other % 24 < 4 && other < 64)
        {
            ok(grid.add_edge(vertex, neighbour));
        }
    }
    agree(
        &mut Solver::new(NodeKayles::new(&grid), &mut [0xA5; 2048]),
        &expected::GRID_KAYLES,
        |rows| rows.iter().rev().fold(0, |vertices, &row| vertices << 24 | u64::from(row)),
    );
}
