//! The tables that `build.rs` computes, at their default sizes, and `const` code.

use crate::oracle::{HeapKind, Oracle, Part, chomp_boards, mex};
use crate::random::{self, seeded};
use crate::rules::sweeps::{with_rules, wythoff_grid};
use grundy::games::chomp::{Board, Chomp};
use grundy::games::heaps::{HeapGame, HeapMove, HeapRules, Heaps};
use grundy::games::nim::Nim;
use grundy::play::{Verdict, hint};
use grundy::tables::{self, HeapTable};
use grundy::{Convention::Normal, Error, Game, Nimber, Parts, Solver, Sum, TryPlay};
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
            assert_eq!(
                (tables::chomp(board), tables::chomp_winning_move(board)),
                (None, None),
                "{rows:?}"
            );
            continue;
        }
        assert_eq!(tables::chomp(board), Some(Nimber::new(nimber(board))), "{rows:?}");
        let left = tables::chomp_winning_move(board)
            .unwrap()
            .map_or(board, |bite| Chomp.try_play(board, bite).unwrap());
        assert_eq!(nimber(left), 0, "{rows:?}");
    }
}

#[test]
fn periodic_games() {
    type Lookup = fn(u64) -> Nimber;
    let games: [(&str, Lookup); 3] = [
        ("0.77", tables::kayles),
        ("0.137", tables::dawsons_chess),
        ("0.07", tables::dawsons_kayles),
    ];
    for (code, lookup) in games {
        let nimbers = HeapKind::Octal(code.into()).nimbers(1000);
        assert_eq!((0..=1000).map(|heap| lookup(heap).get()).collect::<Vec<_>>(), nimbers);
        // The published periods, 12 and 34, both divide 204.
        assert_eq!(lookup(u64::MAX).get(), nimbers[(204 + u64::MAX % 204) as usize]);
    }
}

/// The nimber of any heap, by the published periods: 12 and 34 both divide 204.
fn periodic_oracle(code: &str) -> impl Fn(u64) -> u64 + use<> {
    let nimbers = HeapKind::Octal(code.into()).nimbers(408);
    move |heap| nimbers[heap.min(204 + heap % 204) as usize]
}

#[test]
fn the_solver_needs_no_memory_for_the_periodic_games() {
    for code in ["0.77", "0.770", "0.137", "0.137000", "0.07", "0.0700"] {
        let (game, nimber) =
            (HeapGame::<3>::new(HeapRules::octal(code).unwrap()), periodic_oracle(code));
        let sum = |heaps: Heaps<3>| heaps.sizes().iter().fold(0, |sum, &heap| sum ^ nimber(heap));
        let (mut alone, mut beside) =
            (Solver::new(game, &mut []), Solver::new(Sum(Nim::<1>, game), &mut []));
        for heap in (0..300).chain([1_000_000_000_000, 1 << 63, u64::MAX - 1, u64::MAX]) {
            let heaps = Heaps::new(&[heap, heap % 7 * (heap / 9)]).unwrap();
            assert_eq!(alone.nimber(heaps), Ok(Nimber::new(sum(heaps))), "{code} {heaps:?}");
            assert_eq!(alone.outcome(heaps, Normal), Ok(Nimber::new(sum(heaps)).outcome()));

            let wins = |&mv: &HeapMove| sum(game.try_play(heaps, mv).unwrap()) == 0;
            let mut found: Vec<_> =
                alone.winning_moves(heaps, Normal).take(1000).map(Result::unwrap).collect();
            assert!(
                found.iter().all(wins) && found.is_empty() == (sum(heaps) == 0),
                "{code} {heaps:?}"
            );
            if heap < 300 {
                let expected: Vec<_> = game.moves(heaps).filter(wins).collect();
                assert_eq!(alone.winning_move(heaps, Normal), Ok(expected.first().copied()));
                found.sort_by_key(|mv| (mv.heap, mv.take, mv.split));
                assert_eq!(found, expected, "{code} {heaps:?}");
            }
            if heap % 100 == 0 && heap > 0 {
                let reply = hint(&mut alone, heaps, Normal).unwrap();
                assert!(if sum(heaps) == 0 {
                    reply.verdict == Verdict::Lost
                } else {
                    wins(&reply.mv)
                });
            }

            let parts = Parts::new([1], heaps);
            let mv = beside.winning_move(parts, Normal).unwrap();
            let left = mv.map_or(parts, |mv| beside.game().try_play(parts, mv).unwrap());
            assert_eq!(left.left().unwrap()[0], sum(left.right().unwrap()), "{code} {heaps:?}");
        }
    }
}

#[test]
fn a_code_that_only_starts_like_a_periodic_game_is_swept() {
    for code in ["4.77", "0.771", "0.7701", "0.077", "0.13", "0.1371", "0.007", "0.7"] {
        let (game, heaps) =
            (HeapGame::<1>::new(HeapRules::octal(code).unwrap()), Heaps::new(&[100]).unwrap());
        assert_eq!(Solver::new(game, &mut []).nimber(heaps), Err(Error::OutOfMemory), "{code}");
        let expected = HeapKind::Octal(code.into()).nimbers(100)[100];
        assert_eq!(
            Solver::new(game, &mut [0; 1024]).nimber(heaps),
            Ok(Nimber::new(expected)),
            "{code}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_users_heap_table(kind in random::heap_kind()) {
        let table: HeapTable<150> = with_rules(&kind, HeapTable::new);
        for (heap, nimber) in (0..).zip(kind.nimbers(700)) {
            prop_assert_eq!(
                table.get(heap),
                (heap < 150 || table.period().is_some()).then_some(Nimber::new(nimber))
            );
        }
    }

    #[test]
    fn mex_of_any_list(run in 0..200u64, others in prop::collection::vec(0..220u64, 0..60)) {
        let values: Vec<u64> = others.into_iter().chain(0..run).chain([u64::MAX]).collect();
        let nimbers: Vec<Nimber> = values.iter().copied().map(Nimber::new).collect();
        prop_assert_eq!(Nimber::mex(&nimbers).get(), mex(values));
    }
}
