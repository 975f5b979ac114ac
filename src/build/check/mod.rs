//! Compares a game's optional methods with its plain rules.

mod error;
mod forms;
mod methods;
mod move_lists;
mod positions;
mod sweeps;

pub use error::CheckError;

use crate::rules::Game;
use core::cmp::Reverse;
use methods::Checker;
use std::collections::BinaryHeap;

/// A game that is too large cannot pass, so only its smallest positions are worth the time.
const MOST_MOVES_IN_PART: usize = 100_000;

/// What [`check`] has gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// The positions that play reaches, and those that `split` and `canonical` make of them.
    pub positions: usize,
    /// The moves in all of those.
    pub moves: usize,
}

/// Tests a game's methods against their contracts, in every position that play reaches from
/// `start`. Call it from a test on the host.
///
/// It solves the game with [`next_move`](Game::next_move) and [`play`](Game::play) alone, and then
/// goes through the positions from the shortest game up. So a fault is shown where it is smallest.
///
/// | Of | It tests |
/// | --- | --- |
/// | `next_move`, `play` | No move is listed twice, and no line of play comes back on itself. |
/// | [`Pack`](crate::Pack) | Positions and moves unpack to what was packed. |
/// | `check` | It accepts what play, `split` and `canonical` give. |
/// | `canonical`, `split` | The result can stand in for the position in every sum, in both conventions, and does not make the game longer. Splitting ends. |
/// | `known_nimber`, `known_outcome`, `sweep` | The answers are right. |
/// | [`Tame`](crate::misere::Tame), `is_fickle_part` | The game is tame, and just its fickle parts are called so. |
/// | `next_candidate` | It gives only legal moves, each once, and all that meet the goal. |
/// | `moves`, `is_legal` | They agree with `next_move`, also on other positions' moves. |
/// | `memory_to_lend` | Where it asks for nothing, nothing is searched. |
///
/// The costs are only advice, so they cannot be wrong. In a large game, the last three rows and
/// `sweep` are tested fully on the smaller positions, and by samples on the rest.
///
/// ```
/// use grundy::{Game, Nimber};
///
/// /// Take one to three counters.
/// struct Counters;
///
/// impl Game for Counters {
///     type Position = u16;
///     type Move = u16;
///
///     fn next_move(&self, left: u16, after: Option<u16>) -> Option<u16> {
///         Some(after.unwrap_or(0) + 1).filter(|&take| take <= left.min(3))
///     }
///
///     fn play(&self, left: u16, take: u16) -> u16 {
///         left - take
///     }
///
///     fn known_nimber(&self, left: u16) -> Option<Nimber> {
///         Some(Nimber::new(u64::from(left % 5))) // It should be 4.
///     }
/// }
///
/// let error = grundy::build::check(&Counters, 100).unwrap_err();
/// assert_eq!((error.method(), error.position()), (Some("known_nimber"), 4));
/// ```
///
/// # Errors
/// The first broken contract. Or that play reaches more than 500,000 positions or 4 million moves:
/// the smallest are then still tested, but a pass is never claimed for part of a game.
///
/// # Panics
/// If one of the game's methods does.
pub fn check<G: Game>(
    game: &G,
    start: G::Position,
) -> Result<CheckReport, CheckError<G::Position>> {
    let mut checker = Checker::new(game, start);
    let is_whole = match checker.positions.solve(start, usize::MAX) {
        Err(error) if error.method().is_some() => return Err(error),
        solved => solved.is_ok(),
    };
    checker.positions.renew_limits();

    // Testing a position can solve more, since the solver goes on from its parts and its form.
    let (mut waiting, mut queued, mut tested_moves) = (BinaryHeap::new(), 0, 0);
    loop {
        let positions = &checker.positions;
        let newly_solved = positions.solved[queued..].iter();
        waiting.extend(newly_solved.map(|&id| Reverse((positions.size(id), id))));
        queued = positions.solved.len();
        let Some(Reverse((_, id))) = waiting.pop() else { break };
        checker.test(id)?;
        tested_moves += checker.positions.options(id).len();
        if !is_whole && tested_moves > MOST_MOVES_IN_PART {
            break;
        }
    }
    let report = CheckReport { positions: queued, moves: checker.positions.moves() };
    if is_whole { Ok(report) } else { Err(CheckError::too_large(start)) }
}
