//! Any position in the notation.

mod handle;
mod session;
mod write;

pub use handle::TextSolver;
#[cfg(not(target_os = "none"))]
pub(crate) use write::Writer;
pub use write::*;

use crate::pointers::{self, Loose, Output};
use crate::status::Code::*;
use crate::status::{Status, status_of};
use crate::types::{Choice, Convention, GRUNDY_D, Level, Outcome, Verdict};
use crate::workspace::Workspace;
use core::ffi::{c_char, c_void};
use engine::Question;
use handle::{HANDLE_BYTES, with_session};
use session::{Fault, Session};

/// The steps after which grundy_value gives up.
pub const GRUNDY_VALUE_STEPS: u32 = 1 << 26;

/// What `grundy_text_bytes_needed` adds for a search in misère play.
const MISERE_BYTES: u32 = 1 << 20;

/// The nimber of a position such as "nim 1 3 + wythoff 4 7", in one call. Its tables come from
/// malloc, take at most `size` bytes, and are freed before it returns. GRUNDY_TOO_MUCH_WORK after
/// GRUNDY_VALUE_STEPS steps: a grundy_text_solver takes any other bound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_value(
    position: *const c_char,
    workspace: *mut c_void,
    size: usize,
    nimber: *mut u64,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let (text, nimber) = (pointers::string(position)?, Output::new(nimber.cast())?);
        let most_bytes = Workspace::new(workspace, size)?.rest().len();
        let mut session = Session::new(engine::Convention::Normal, most_bytes);
        let value = session.load(text).and_then(|()| session.value(GRUNDY_VALUE_STEPS));
        let give_up = |code| if code == GRUNDY_PENDING { GRUNDY_TOO_MUCH_WORK } else { code };
        nimber.set(Loose(value.map_err(give_up)?));
        Ok(())
    })
}

/// The size of workspace for grundy_value, or for every question to a grundy_text_solver about this
/// position. GRUNDY_OUT_OF_MEMORY if no workspace could hold the work for its nimber.
/// For Cram, Node Kayles, heaps past 2^24 and misere play it is advice: only the work tells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_bytes_needed(
    position: *const c_char,
    convention: Convention,
    bytes: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let (text, bytes) = (pointers::string(position)?, Output::new(bytes)?);
        let search = match Choice::from_c(convention)? {
            engine::Convention::Normal => 0,
            engine::Convention::Misere => {
                usize::try_from(MISERE_BYTES).or(Err(GRUNDY_OUT_OF_MEMORY))?
            }
        };
        let position = Fault::parse(text).map_err(|fault| fault.code())?;
        bytes.set(Workspace::total(position.bytes_needed(), HANDLE_BYTES + search)?);
        Ok(())
    })
}

/// Makes a solver in a workspace of any alignment and contents. Its position and its tables come
/// from malloc, and the tables take at most `size` bytes. It lasts until grundy_text_close, or until
/// another text solver is opened in that workspace: either frees what it holds.
///
/// On a processor with no atomic swap, such as the Cortex-M0, only one thread at a time may open or
/// close text solvers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_open(
    convention: Convention,
    workspace: *mut c_void,
    size: usize,
    solver: *mut *mut TextSolver,
) -> Status {
    // SAFETY: the header's contract covers each pointer, for as long as the solver is used.
    status_of(|| unsafe {
        let solver = Output::new(solver)?;
        solver.set(handle::open(Choice::from_c(convention)?, Workspace::new(workspace, size)?)?);
        Ok(())
    })
}

/// Frees what the solver holds. Its workspace is then yours again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_close(solver: *mut TextSolver) -> Status {
    // SAFETY: the header's contract covers the pointer.
    status_of(|| unsafe { handle::close(solver) })
}

/// Reads a position in place of the last. The text is not kept. If it is refused, the solver has no
/// position, `fault` (unless NULL) gets the offset in bytes of the place, and GRUNDY_TEXT_FAULT
/// says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_load(
    solver: *mut TextSolver,
    position: *const c_char,
    fault: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let (text, fault) = (pointers::string(position)?, Output::optional(fault)?);
        with_session(solver, |session| {
            session
                .load(text)
                .inspect_err(|_| fault.set(session.fault.as_ref().map_or(0, Fault::offset)))
        })
    })
}

/// The position's nimber. That is a value in normal play, whatever the solver's convention.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_value(
    solver: *mut TextSolver,
    budget: u32,
    nimber: *mut u64,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let nimber = Output::new(nimber.cast())?;
        with_session(solver, |session| session.value(budget)).map(|value| nimber.set(Loose(value)))
    })
}

/// Who wins. It often costs far less than the nimber.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_outcome(
    solver: *mut TextSolver,
    budget: u32,
    outcome: *mut Outcome,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let outcome = Output::new(outcome)?;
        let answer = with_session(solver, |session| {
            session.solve(Question::Outcome(session.convention), budget)
        });
        let found = match answer {
            Err(GRUNDY_INFINITE_VALUE) => Some(GRUNDY_D),
            answer => answer?.outcome().map(Choice::to_c),
        };
        found.map(|found| outcome.set(found)).ok_or(GRUNDY_INTERNAL_ERROR)
    })
}

/// Chooses a winning move, for grundy_text_write. GRUNDY_NO_MOVE if the position is lost or drawn,
/// or the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_winning_move(solver: *mut TextSolver, budget: u32) -> Status {
    // SAFETY: the header's contract covers the pointer.
    status_of(|| unsafe { with_session(solver, |session| session.choose_winning(budget)) })
}

/// Chooses the opponent's move, for grundy_text_write, as grundy_solver_reply does: also with
/// GRUNDY_PENDING, or a status from 40 to 59, there is one. `verdict` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_reply(
    solver: *mut TextSolver,
    level: Level,
    seed: u32,
    budget: u32,
    verdict: *mut Verdict,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let (verdict, level) = (Output::optional(verdict)?, Choice::from_c(level)?);
        with_session(solver, |session| session.choose_reply(level, seed, budget, &verdict))
    })
}

/// As grundy_short_sighted, for the solver's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_short_sighted(
    solver: *mut TextSolver,
    last_moves: u8,
    level: *mut Level,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    status_of(|| unsafe {
        let full = Choice::from_c(*pointers::input(level)?)?;
        let seen = with_session(solver, |it| Ok(it.position()?.short_sighted(full, last_moves)))?;
        Output::new(level)?.set(seen.to_c());
        Ok(())
    })
}

/// Lists the legal moves: chooses the one after the chosen move, or the first if none is chosen, as
/// after grundy_text_load. GRUNDY_NO_MOVE ends the list and leaves none chosen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_text_next_move(solver: *mut TextSolver) -> Status {
    // SAFETY: the header's contract covers the pointer.
    status_of(|| unsafe { with_session(solver, Session::choose_next) })
}
