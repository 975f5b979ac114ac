//! The positions that the builder chooses for a table's fingerprint.

use crate::any_game::real_play;
use grundy::Convention::Normal;
use grundy::build::TableBuilder;
use grundy::tables::{Table, Tabled};
use grundy::{Error, Game};

/// A queen that moves west, south or south-west. On one square, her rules may differ.
#[derive(Clone, Copy)]
struct Queen {
    change: Option<([u8; 2], Change)>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    NoLastMove,
    OneMoreMove,
}

impl Game for Queen {
    type Position = [u8; 2];
    /// The square to go to.
    type Move = [u8; 2];

    fn next_move(&self, [x, y]: [u8; 2], after: Option<[u8; 2]>) -> Option<[u8; 2]> {
        let (west, south) = ((0..x).map(|to| [to, y]), (0..y).map(|to| [x, to]));
        let diagonal = (1..=x.min(y)).map(|by| [x - by, y - by]);
        let mut moves = Vec::from_iter(west.chain(south).chain(diagonal));
        match self.change.filter(|&(square, _)| square == [x, y]) {
            Some((_, Change::NoLastMove)) => moves.truncate(moves.len().saturating_sub(1)),
            Some((_, Change::OneMoreMove)) => moves.push([99, 99]),
            None => {}
        }
        let done = after.and_then(|after| moves.iter().position(|&mv| mv == after));
        moves.get(done.map_or(0, |done| done + 1)).copied()
    }

    fn play(&self, _: [u8; 2], to: [u8; 2]) -> [u8; 2] {
        to
    }
}

/// As the format lays them out, for positions of two bytes.
fn witnesses(table: &[u8]) -> Vec<[u8; 2]> {
    table[32..].as_chunks().0[..table[7].into()].to_vec()
}

#[test]
fn a_small_games_table_refuses_rules_that_differ_on_any_one_square() {
    let queen = Queen { change: None };
    for starts in [vec![[13, 13]], vec![[3, 4], [20, 2], [2, 20], [9, 9]]] {
        let bytes = TableBuilder::new(queen).starts(starts.clone()).build().unwrap().0.leak();
        let (real, witnesses) = (real_play(&queen, starts.clone(), Normal), witnesses(bytes));
        assert_eq!(witnesses[0], starts[0]);
        assert!(witnesses.iter().all(|witness| real.contains_key(witness)));

        let table = Table::from_bytes(bytes).unwrap();
        assert_eq!(Tabled::new(queen, table).check([0, 0]), Ok(()));
        for &square in real.keys() {
            let fewer = queen.next_move(square, None).map(|_| Change::NoLastMove);
            for change in fewer.into_iter().chain([Change::OneMoreMove]) {
                let other = Tabled::new(Queen { change: Some((square, change)) }, table);
                assert_eq!(other.check([0, 0]), Err(Error::WrongTable), "{square:?} {change:?}");
            }
        }
    }
}

#[test]
fn a_larger_games_table_has_few_witnesses() {
    let bytes = TableBuilder::new(Queen { change: None }).start([40, 40]).build().unwrap().0;
    assert!(witnesses(&bytes).len() <= 4 && witnesses(&bytes)[0] == [40, 40]);
}
