//! Checks the solver and the table against plain recursion on whole positions, which shares no code
//! with the rules.

use crate::rules::{Boards, NoRepeats};
use crate::{GAME, START, board_nimber};
use grundy::{Convention, Nimber, Outcome, Solver};
use std::collections::HashMap;

/// The nimber of each position, and whether the player to move wins it in misère play.
#[derive(Default)]
struct Oracle(HashMap<Boards, (u64, bool)>);

impl Oracle {
    fn solve(&mut self, boards: Boards) -> (u64, bool) {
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
        let nimber =
            (0..).find(|&value| options.iter().all(|&(nimber, _)| nimber != value)).unwrap();
        let wins_misere = options.is_empty() || options.iter().any(|&(_, wins)| !wins);
        self.0.insert(boards, (nimber, wins_misere));
        (nimber, wins_misere)
    }
}

#[test]
fn nimbers_and_misere_outcomes_match_the_oracle_with_and_without_the_table() {
    let mut oracle = Oracle::default();
    oracle.solve([(14, 0), (5, 0), (14, 0)]);
    oracle.solve(START);
    let mut solved = Vec::from_iter(oracle.0);
    solved.sort_unstable();
    for game in [GAME, NoRepeats { table: |_| None }] {
        let mut memory = vec![0; 1 << 20];
        let mut solver = Solver::new(game, &mut memory);
        for &(boards, (nimber, _)) in solved.iter().rev() {
            assert_eq!(solver.nimber(boards), Ok(Nimber::new(nimber)), "{boards:?}");
        }
        // A loop of its own, since a change of convention empties the cache.
        for &(boards, (_, wins_misere)) in solved.iter().rev() {
            let outcome = if wins_misere { Outcome::N } else { Outcome::P };
            assert_eq!(solver.outcome(boards, Convention::Misere), Ok(outcome), "{boards:?}");
        }
    }
}

#[test]
fn the_table_matches_the_oracle_and_ends_at_its_edges() {
    let mut oracle = Oracle::default();
    for left in 0..=u8::MAX {
        for last in 0..=u8::MAX {
            let expected =
                (left < 12 && last <= 4).then(|| oracle.solve([(left, last), (0, 0), (0, 0)]).0);
            assert_eq!(board_nimber((left, last)).map(Nimber::get), expected, "{left}, {last}");
        }
    }
}

#[test]
fn the_table_is_read_at_compile_time_and_spares_the_solver_a_search() {
    const NIMBER: Nimber = board_nimber((11, 1)).unwrap();
    let boards = [(11, 1), (0, 0), (0, 0)];
    assert_eq!(NIMBER.get(), Oracle::default().solve(boards).0);
    assert_eq!(Solver::new(GAME, &mut []).nimber(boards), Ok(NIMBER));
    assert!(Solver::new(NoRepeats { table: |_| None }, &mut []).nimber(boards).is_err());
}

#[test]
fn the_start_is_won_in_both_conventions() {
    let (nimber, wins_misere) = Oracle::default().solve(START);
    assert!(nimber != 0 && wins_misere);
}
