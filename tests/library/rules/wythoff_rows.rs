//! Wythoff's game beside a small heap, at any size.

use grundy::games::wythoff::Wythoff;
use grundy::tables::wythoff_row;
use grundy::{Answer, Convention, Error, Game, Nimber, Question, Solver, notation};
use std::task::Poll;

/// Each row's nimbers, from the sets of values that its lines have so far.
fn plain_rows(rows: usize, columns: usize) -> Vec<Vec<u64>> {
    let mut table: Vec<Vec<u64>> = Vec::new();
    for row in 0..rows {
        let (mut nimbers, mut is_in_row, mut least) = (Vec::new(), vec![false; 2 * columns], 0);
        for column in 0..columns {
            let above = (0..row).map(|lower| table[lower][column]);
            let diagonal = (1..=row.min(column)).map(|take| table[row - take][column - take]);
            let others = Vec::from_iter(above.chain(diagonal));
            let is_free = |&value: &usize| !is_in_row[value] && !others.contains(&(value as u64));
            let nimber = (least..).find(is_free).unwrap();
            is_in_row[nimber] = true;
            least = (least..).find(|&value| !is_in_row[value]).unwrap();
            nimbers.push(nimber as u64);
        }
        table.push(nimbers);
    }
    table
}

#[test]
fn rows_and_their_moves_far_past_the_proof() {
    let (table, mut memory) = (plain_rows(21, 8000), vec![0; 1 << 20]);
    for (a, row) in (0..).zip(&table) {
        for (b, &nimber) in (0..).zip(row) {
            assert_eq!(wythoff_row(b, a), Some(Nimber::new(nimber)), "{a} {b}");
        }
    }
    assert_eq!(wythoff_row(21, 1000), None);

    let plain = |(a, b): (u64, u64)| table[a.min(b) as usize][a.max(b) as usize];
    let mut solver = Solver::new(Wythoff, &mut memory);
    for at in [(1, 7000), (7001, 3), (16, 7999), (4100, 20)] {
        for target in [0, 1, 5, 40, 4000, 4097, 6999, 7002, 7990] {
            let hits = Wythoff.moves(at).filter(|&mv| plain(Wythoff.play(at, mv)) == target);
            solver.start(at, Question::MovesTo(Nimber::new(target)));
            let found = std::iter::from_fn(|| match solver.step(u32::MAX).unwrap() {
                Poll::Ready(answer) => answer.mv(),
                Poll::Pending => panic!("the budget is ample"),
            });
            assert_eq!(Vec::from_iter(found), Vec::from_iter(hits), "{at:?} to {target}");
        }
    }
}

/// Row 1 runs 1, 2, 0, and then on by threes.
#[test]
fn a_far_row_in_a_sum() {
    assert_eq!(Solver::new(Wythoff, &mut []).nimber((1, u64::MAX)), Err(Error::NimberOverflow));
    let mut solver = notation::Solver::new(1 << 20);
    for (convention, beside, after) in [
        (Convention::Normal, "nim 3001", "wythoff 1 3000 + nim 3001"),
        (Convention::Misere, "nim 1", "wythoff 1 2 + nim 1"),
    ] {
        solver.load(&format!("wythoff 1 1000000000000 + {beside}")).unwrap();
        solver.start(Question::WinningMove(convention));
        let Poll::Ready(Answer::Move(Some(mv))) = solver.step(100_000).unwrap() else { panic!() };
        assert_eq!(solver.position().after(mv).unwrap().to_string(), after);
    }
}
