//! What the cases share: the expected answers, and the comparison of a solver with them.

#![no_std]

#[path = "../../budgets/src/fibonacci.rs"]
pub mod fibonacci;
pub mod seeded;
pub mod sizing;

pub mod expected {
    /// A position in the oracle's form, its nimber, and whether it is won in misère play.
    pub type Row<const N: usize> = ([u8; N], u8, bool);

    include!(concat!(env!("OUT_DIR"), "/expected.rs"));
}

use board::expect;
use core::task::Poll;
use expected::Row;
use grundy::games::chomp::Board;
use grundy::{Answer, Convention, Game, Nimber, Outcome, Question, Solver, TryPlay};

/// The value of a result that must have one. `Result::unwrap` would link more formatting than
/// AVR's RAM holds.
#[track_caller]
pub fn ok<T, E>(result: Result<T, E>) -> T {
    let Ok(value) = result else { panic!("unexpected error") };
    value
}

pub fn chomp_board<const N: usize>(rows: [u8; N]) -> Board {
    ok(Board::from_rows(&rows))
}

pub fn pair([a, b]: [u8; 2]) -> (u64, u64) {
    (a.into(), b.into())
}

/// Checks each row's nimber, and its outcome and winning move in both conventions. The rows take
/// turns at being solved in slices of one step, of seven, and at once.
#[inline(never)]
pub fn agree<G: Game, const N: usize>(
    solver: &mut Solver<'_, G>,
    rows: &[Row<N>],
    position_of: impl Fn([u8; N]) -> G::Position,
) {
    assert!(!rows.is_empty());
    for convention in [Convention::Normal, Convention::Misere] {
        for (&(numbers, nimber, wins_misere), budget) in
            rows.iter().zip([1, 7, u32::MAX].into_iter().cycle())
        {
            let position = position_of(numbers);
            let is_won = if convention == Convention::Normal { nimber != 0 } else { wins_misere };
            let outcome = ask(solver, position, Question::Outcome(convention), budget).outcome();
            expect!(outcome, Some(if is_won { Outcome::N } else { Outcome::P }));

            let mv = ask(solver, position, Question::WinningMove(convention), budget).mv();
            expect!(mv.is_some(), is_won && solver.game().next_move(position, None).is_some());
            if let Some(mv) = mv {
                let option = ok(solver.game().try_play(position, mv));
                expect!(solver.outcome(option, convention), Ok(Outcome::P));
            }
            if convention == Convention::Normal {
                expect!(
                    ask(solver, position, Question::Nimber, budget).nimber(),
                    Some(Nimber::new(nimber.into()))
                );
            }
        }
    }
}

/// Checks that `play` records what it did on the host.
pub fn replay(play: fn(&mut dyn FnMut(u8)), on_host: &[u8]) {
    let mut on_host = on_host.iter().copied();
    play(&mut |byte| expect!(Some(byte), on_host.next()));
    expect!(on_host.next(), None);
}

#[inline(never)]
fn ask<G: Game>(
    solver: &mut Solver<'_, G>,
    position: G::Position,
    question: Question,
    budget: u32,
) -> Answer<G::Move> {
    solver.start(position, question);
    loop {
        let step = solver.step(budget);
        expect!(step.as_ref().err(), None);
        if let Ok(Poll::Ready(answer)) = step {
            return answer;
        }
    }
}
