//! The cursor for a d-pad, and the cells of the built-in games.

use grundy::games::chomp::{Board, Chomp};
use grundy::games::cram::{Cram, SmallCram};
use grundy::games::nim::{Nim, Take};
use grundy::games::notakto::{self, Notakto};
use grundy::games::pins::{PinGame, PinRules};
use grundy::games::wythoff::Wythoff;
use grundy::play::{Cell, Key, OnCells, Pick, Picker};
use std::collections::BTreeSet;

const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// Along one game, the arrows reach every move and no other, and each takes the cells that it says.
/// `stands` tells whether a cell has anything on it.
fn check_along_a_game<G: OnCells<Move: std::fmt::Debug>>(
    rules: G,
    mut position: G::Position,
    stands: impl Fn(G::Position, u8, u8) -> bool,
) {
    let mut picker = Picker::new();
    for turn in 1.. {
        let moves = Vec::from_iter(rules.moves(position));
        if moves.is_empty() {
            assert_eq!(picker.press(&rules, position, Key::Choose), Pick::Nothing);
            return assert!(turn > 2);
        }
        let (mut reached, mut unseen) = (BTreeSet::new(), vec![picker]);
        while let Some(cursor) = unseen.pop() {
            let Pick::Chosen(mv) = { cursor }.press(&rules, position, Key::Choose) else {
                panic!()
            };
            assert!(cursor.selected(&rules, position) == Some(mv));
            if reached.insert(moves.iter().position(|&legal| legal == mv).unwrap()) {
                unseen.extend(ARROWS.map(|arrow| {
                    let mut moved = cursor;
                    moved.press(&rules, position, arrow);
                    moved
                }));
            }
        }
        assert_eq!(reached.len(), moves.len());
        for &mv in &moves {
            let left = rules.play(position, mv);
            let cells = (0..8).flat_map(|row| (0..12).map(move |column| Cell { row, column }));
            let gone = cells.filter(|it| {
                stands(position, it.row, it.column) && !stands(left, it.row, it.column)
            });
            assert_eq!(BTreeSet::from_iter(rules.cells_taken(position, mv)), gone.collect());
        }
        let mv = moves[moves.len() * 7 / 8];
        picker.select(&rules, position, mv);
        assert!(picker.selected(&rules, position) == Some(mv));
        position = rules.play(position, mv);
    }
}

#[test]
fn the_arrows_reach_every_move_of_each_game() {
    let in_heaps = |heaps: &[u64], row: u8, column: u8| {
        heaps.get(usize::from(row)).is_some_and(|&size| u64::from(column) < size)
    };
    check_along_a_game(Nim, [3, 0, 9, 5], |heaps, row, column| in_heaps(&heaps, row, column));
    check_along_a_game(Wythoff, (5, 11), |(a, b), row, column| in_heaps(&[a, b], row, column));
    let bar = Board::rectangle(4, 7).unwrap();
    check_along_a_game(Chomp, bar, |bar, row, column| column < bar.row(row));
    let (cram, small) = (Cram::new(3, 10).unwrap(), SmallCram::<4, 5>::new());
    check_along_a_game(cram, cram.empty(), |board, row, column| cram.is_free(board, row, column));
    check_along_a_game(small, 0xF_FFFF, |board, row, column| small.is_free(board, row, column));
    let kayles = PinGame::new(&PinRules::KAYLES);
    check_along_a_game(kayles, 0b1110_1111_1011, |pins, row, column| {
        row == 0 && pins >> column & 1 == 1
    });
    check_along_a_game(Notakto, [notakto::Board::EMPTY; 2], |boards, row, column| {
        row < 3 && column < 6 && !boards[usize::from(column / 3)].is_marked(row, column % 3)
    });
}

#[test]
fn each_arrow_goes_its_own_way_and_stops_at_the_edge() {
    let (heaps, mut picker) = ([2, 0, 5], Picker::new());
    let keys =
        [Key::Up, Key::Left, Key::Right, Key::Right, Key::Down, Key::Right, Key::Down, Key::Up];
    let seen = keys.map(|key| {
        let has_moved = picker.press(&Nim, heaps, key) == Pick::Moved;
        let Take { heap, count } = picker.selected(&Nim, heaps).unwrap();
        has_moved.then_some((heap, count))
    });
    let expected = [None, None, Some((0, 1)), None, Some((2, 4)), Some((2, 3)), None, Some((0, 1))];
    assert_eq!(seen, expected);
}

#[test]
fn a_heap_past_the_last_column_is_no_fault() {
    let mut picker = Picker::new();
    picker.select(&Nim, [u64::MAX], Take { heap: 0, count: 7 });
    picker.press(&Nim, [u64::MAX], Key::Right);
    assert_eq!(picker.selected(&Nim, [u64::MAX]), Some(Take { heap: 0, count: 8 }));
}
