//! Checks the rules, and the table against plain recursion that shares no code with them.

use crate::rules::{Boards, NoRepeats, START};
use crate::{TABLE, board_nimber};
use grundy::tables::Tabled;
use grundy::{Error, Lookup, Nimber, Solver};
use std::collections::HashMap;

/// The game, solved by its table alone.
fn game() -> Lookup<Tabled<NoRepeats>> {
    Lookup(Tabled::new(NoRepeats, TABLE))
}

/// The nimber of each whole position.
#[derive(Default)]
struct Oracle(HashMap<Boards, u64>);

impl Oracle {
    fn solve(&mut self, boards: Boards) -> u64 {
        if let Some(&known) = self.0.get(&boards) {
            return known;
        }
        let mut options = Vec::new();
        for (index, (left, last)) in boards.into_iter().enumerate() {
            for take in [1, 2, 3, 4] {
                if take <= left && take != last {
                    let mut next = boards;
                    next[index] = (left - take, take);
                    options.push(self.solve(next));
                }
            }
        }
        let nimber = (0..).find(|value| !options.contains(value)).unwrap();
        self.0.insert(boards, nimber);
        nimber
    }
}

#[test]
fn split_canonical_and_the_table_agree_with_the_plain_rules() {
    grundy::build::check(&Tabled::new(NoRepeats, TABLE), [(4, 0), (7, 0), (9, 0)]).unwrap();
}

#[test]
fn the_table_alone_gives_every_nimber_of_play() {
    let (mut oracle, mut solver) = (Oracle::default(), Solver::new(game(), &mut []));
    assert_ne!(oracle.solve(START), 0);
    for (boards, nimber) in oracle.0 {
        assert_eq!(solver.nimber(boards), Ok(Nimber::new(nimber)), "{boards:?}");
    }
}

#[test]
fn a_board_past_the_table_is_searched_or_refused() {
    let boards = [(30, 0), (2, 1), (0, 0)];
    assert_eq!(Solver::new(game(), &mut []).nimber(boards), Err(Error::NotCovered));
    let nimber = Solver::new(Tabled::new(NoRepeats, TABLE), &mut [0; 4096]).nimber(boards);
    assert_eq!(nimber, Ok(Nimber::new(Oracle::default().solve(boards))));
}

#[test]
fn the_table_is_read_at_compile_time() {
    const NIMBERS: [Option<Nimber>; 2] = [board_nimber((10, 1)), board_nimber((30, 0))];
    let nimber = Oracle::default().solve([(10, 1), (0, 0), (0, 0)]);
    assert_eq!(NIMBERS, [Some(Nimber::new(nimber)), None]);
}
