//! Cram and Node Kayles in their forms for small devices.

use crate::oracle::Part;
use crate::typed_rules::{agrees_with_oracle, has_the_oracles_options};
use grundy::games::cram::{Cram, SmallCram};
use grundy::games::node_kayles::{SmallGraph, SmallNodeKayles};
use grundy::{Error, Game, Invalid};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeSet;

/// The least board that the shape gives when it is moved, mirrored or turned, a cell at a time.
fn least_image(board: u32, rows: i32, columns: i32) -> u32 {
    let free = (0..32).filter(|cell| board >> cell & 1 == 1);
    let free: Vec<_> = free.map(|cell| (cell / columns, cell % columns)).collect();
    let touches = |&&(row, column): &&(i32, i32)| {
        free.iter().any(|other| (other.0 - row).abs() + (other.1 - column).abs() == 1)
    };
    let images = (0..8).filter_map(|way| {
        let cells = free.iter().filter(touches).map(|&(row, column)| {
            let (row, column) = (row * (1 - (way & 2)), column * (1 - 2 * (way & 1)));
            if way < 4 { (row, column) } else { (column, row) }
        });
        let top = cells.clone().map(|cell| cell.0).min()?;
        let left = cells.clone().map(|cell| cell.1).min()?;
        let cells = cells.map(|(row, column)| (row - top, column - left));
        cells
            .map(|(row, column)| (row < rows && column < columns).then(|| row * columns + column))
            .map(|cell| cell.map(|cell| 1 << cell))
            .sum::<Option<u32>>()
    });
    images.min().unwrap_or(0)
}

fn check_cram<const ROWS: u8, const COLUMNS: u8>() {
    let (game, wide) = (SmallCram::<ROWS, COLUMNS>, Cram::new(ROWS, COLUMNS).unwrap());
    let empty = SmallCram::<ROWS, COLUMNS>::EMPTY;
    assert_eq!(empty.count_ones(), u32::from(ROWS * COLUMNS));
    assert!(game.moves(empty).eq(wide.moves(wide.empty())));
    assert_eq!(game.check(u32::MAX).err(), (empty != u32::MAX).then_some(Error::InvalidPosition));
    assert!(!game.is_free(empty, ROWS, 0) && !game.is_free(empty, 0, COLUMNS));

    let plain = |board| {
        let row = |row| (0..COLUMNS).map(|column| game.is_free(board, row, column)).collect();
        Part::Cram((0..ROWS).map(row).collect())
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(empty.into());
    let boards: Vec<u32> = (0..600)
        .map(|round| (0..round % 3).fold(empty, |board, _| board & rng.next_u32()))
        .collect();
    for &board in &boards {
        has_the_oracles_options(&game, board, plain);
        let least = least_image(board, ROWS.into(), COLUMNS.into());
        assert_eq!(game.canonical(board), least, "{:?}", plain(board));
    }
    let small = boards.into_iter().filter(|board| board.count_ones() < 17);
    agrees_with_oracle(game, small.take(150), plain);
}

#[test]
fn small_cram_on_boards_of_every_kind() {
    check_cram::<1, 1>();
    check_cram::<1, 32>();
    check_cram::<32, 1>();
    check_cram::<2, 16>();
    check_cram::<8, 4>();
    check_cram::<4, 4>();
    check_cram::<5, 5>();
    check_cram::<5, 6>();
}

fn check_graphs<S: Into<u32> + TryFrom<u32> + Copy>(
    count: u8,
    check: impl Fn(&[(u8, u8)], S, &dyn Fn(S) -> Part),
) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(count.into());
    for round in 0..40 {
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let edges: Vec<_> = pairs.filter(|_| rng.next_u32() % (3 + round % 5) == 0).collect();
        let plain = |set: S| {
            let left: BTreeSet<u8> = (0..32).filter(|place| set.into() >> place & 1 == 1).collect();
            let stays = |(a, b): &(u8, u8)| left.contains(a) && left.contains(b);
            let edges = edges.iter().copied().filter(stays).collect();
            Part::Graph(left, edges)
        };
        let set = rng.next_u32() >> (32 - count) | 1 << (count - 1);
        check(&edges, S::try_from(set).ok().unwrap(), &plain);
    }
}

#[test]
fn small_node_kayles_in_every_width() {
    macro_rules! check_width {
        ($set:ty) => {
            check_graphs::<$set>(<$set>::BITS as u8, |edges, set, plain| {
                let graph = SmallGraph::<$set>::from_edges(edges).unwrap();
                has_the_oracles_options(&SmallNodeKayles::new(&graph), set, plain);
                agrees_with_oracle(SmallNodeKayles::new(&graph), [set], plain);
            })
        };
    }
    check_width!(u8);
    check_width!(u16);
    check_width!(u32);
}

#[test]
fn a_small_graph_refuses_a_vertex_past_its_sets() {
    assert_eq!(SmallGraph::<u16>::from_edges(&[(0, 15)]).unwrap().vertices(), 0x8001);
    assert_eq!(SmallGraph::<u16>::from_edges(&[(0, 16)]), Err(Invalid::SetTooNarrow));
    assert_eq!(SmallGraph::<u32>::from_edges(&[(0, 32)]), Err(Invalid::SetTooNarrow));
    assert_eq!(SmallGraph::<u8>::from_edges(&[(1, 1)]), Err(Invalid::Loop));
}
