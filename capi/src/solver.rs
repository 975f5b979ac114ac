//! Questions about a typed position, in slices.

use crate::game::Game;
use crate::pointers::{self, Output};
use crate::status::{Result, Status, status_of};
use crate::thinker::{Ask, Handle, Reply};
use crate::types::{Choice, Convention, Level, Move, Outcome, Position};
use crate::workspace::Workspace;
use core::ffi::c_void;

/// A solver for one game, inside a workspace. It keeps what it learns for later questions.
///
/// Each question takes a budget: about that many steps, a step being one move looked at or one
/// entry of a table. With GRUNDY_PENDING, ask the same again to go on, or ask something else.
pub struct Solver;

/// Makes a solver in a workspace of any alignment and contents. The solver lasts while the
/// workspace is left alone and the game's code, set or callbacks stay valid. There is nothing to
/// close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_open(
    game: Game,
    convention: Convention,
    workspace: *mut c_void,
    size: usize,
    solver: *mut *mut Solver,
) -> Status {
    // SAFETY: the header's contract covers the game and each pointer, for as long as the solver is
    // used.
    status_of(|| unsafe {
        let (solver, kind, convention) =
            (Output::new(solver)?, game.kind()?, Choice::from_c(convention)?);
        let workspace = Workspace::new(workspace, size)?;
        solver
            .set(Handle::open(workspace, |rest| Ok((kind.open(&game, rest)?, convention)))?.cast());
        Ok(())
    })
}

/// The pointers must be as [`pointers`] says.
unsafe fn think(
    solver: *mut Solver,
    position: *const Position,
    budget: u32,
    ask: &mut Ask<'_>,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let position = pointers::input(position)?;
        Handle::with(solver.cast(), |(thinker, convention)| {
            thinker.think(position, *convention, budget, ask)
        })
    }
}

/// The position's nimber. That is a value in normal play, whatever the solver's convention.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_solver_value(
    solver: *mut Solver,
    position: *const Position,
    budget: u32,
    nimber: *mut u64,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        think(solver, position, budget, &mut Ask::Value(pointers::in_out(nimber.cast())?))
    })
}

/// Who wins. It often costs far less than the nimber.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_solver_outcome(
    solver: *mut Solver,
    position: *const Position,
    budget: u32,
    outcome: *mut Outcome,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        think(solver, position, budget, &mut Ask::Outcome(pointers::in_out(outcome)?))
    })
}

/// One winning move. GRUNDY_NO_MOVE if the position is lost or the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_solver_winning_move(
    solver: *mut Solver,
    position: *const Position,
    budget: u32,
    winning: *mut Move,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        think(solver, position, budget, &mut Ask::WinningMove(pointers::in_out(winning)?))
    })
}

/// The opponent's move, also when it is lost. GRUNDY_NO_MOVE if the game is over. With
/// GRUNDY_PENDING, or a status from 40 to 59, `reply` is the best so far: it is legal, but may be
/// unproved. Give a new `seed` for each move: a timer or a counter will do. Only the first slice
/// reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_solver_reply(
    solver: *mut Solver,
    position: *const Position,
    level: Level,
    seed: u32,
    budget: u32,
    reply: *mut Reply,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        think(
            solver,
            position,
            budget,
            &mut Ask::Reply(pointers::in_out(reply)?, Choice::from_c(level)?, seed),
        )
    })
}
