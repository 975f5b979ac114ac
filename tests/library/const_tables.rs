//! The tables that `build.rs` computes, at their default sizes, and `const` code.

use crate::oracle::{HeapKind, Oracle, Part, chomp_boards, mex};
use crate::random::{self, seeded};
use crate::sweeps::{with_rules, wythoff_grid};
use grundy::games::chomp::{Board, Chomp};
use grundy::tables::{self, HeapTable};
use grundy::{Game, Nimber};
use proptest::prelude::*;

#[test]
fn wythoff() {
    let grid = wythoff_grid(70, 70);
    for (a, b) in (0..=70).flat_map(|a| (0..=70).map(move |b| (a, b))) {
        let expected = (a.max(b) < 64).then_some(Nimber::new(grid[a as usize][b as usize]));
        assert_eq!(tables::wythoff(a, b), expected);
    }
    assert_eq!([tables::wythoff(u64::MAX, 0), tables::wythoff(1 << 32, 1 << 32)], [None; 2]);
}

#[test]
fn chomp() {
    let mut oracle = Oracle::default();
    let mut nimber = |board: Board| oracle.nimber(&[Part::Chomp(board.rows().collect())]);
    for rows in chomp_boards(8, 8) {
        let board = Board::from_rows(&rows).unwrap();
        let (short, long) = (rows.len().min(rows[0].into()), rows.len().max(rows[0].into()));
        if short > 5 || long > 7 {
            assert_eq!((tables::chomp(board), tables::chomp_winning_move(board)), (None, None), "{rows:?}");
            continue;
        }
        assert_eq!(tables::chomp(board), Some(Nimber::new(nimber(board))), "{rows:?}");
        let left =
            tables::chomp_winning_move(board).unwrap().map_or(board, |bite| Chomp.try_play(board, bite).unwrap());
        assert_eq!(nimber(left), 0, "{rows:?}");
    }
}

#[test]
fn periodic_games() {
    type Lookup = fn(u64) -> Nimber;
    let games: [(&str, Lookup); 3] =
        [("0.77", tables::kayles), ("0.137", tables::dawsons_chess), ("0.07", tables::dawsons_kayles)];
    for (code, lookup) in games {
        let nimbers = HeapKind::Octal(code.into()).nimbers(1000);
        assert_eq!((0..=1000).map(|heap| lookup(heap).get()).collect::<Vec<_>>(), nimbers);
        // The published periods, 12 and 34, both divide 204.
        assert_eq!(lookup(u64::MAX).get(), nimbers[(204 + u64::MAX % 204) as usize]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_users_heap_table(kind in random::heap_kind()) {
        let table: HeapTable<150> = with_rules(&kind, HeapTable::new);
        for (heap, nimber) in (0..).zip(kind.nimbers(700)) {
            prop_assert_eq!(table.get(heap), (heap < 150 || table.period().is_some()).then_some(Nimber::new(nimber)));
        }
    }

    #[test]
    fn mex_of_any_list(run in 0..200u64, others in prop::collection::vec(0..220u64, 0..60)) {
        let values: Vec<u64> = others.into_iter().chain(0..run).chain([u64::MAX]).collect();
        let nimbers: Vec<Nimber> = values.iter().copied().map(Nimber::new).collect();
        prop_assert_eq!(Nimber::mex(&nimbers).get(), mex(values));
    }
}
