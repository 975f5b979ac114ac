//! Solvers that play by a table which Rust's `TableBuilder` wrote.

use super::session::Session;
use crate::game::Game;
use crate::games::bridge::Bridge;
use crate::games::{Callbacks, Custom};
use crate::pointers::{self, Output};
use crate::solver::Solver;
use crate::status::Code::*;
use crate::status::{Result, Status, status_of};
use crate::thinker::{Handle, Thinker};
use crate::types::{GRUNDY_MAX_WORDS, Move, Position};
use crate::workspace::Workspace;
use core::ffi::c_void;
use engine::games::chomp::Chomp;
use engine::tables::{Storage, Table, Tabled};

/// A workspace of so many bytes is enough for any solver that plays by a table.
pub const GRUNDY_TABLE_WORKSPACE: usize = 512;

/// Makes a solver that plays a game of your own by a table alone, in the table's convention. It
/// links no search. The callbacks must list the same moves in the same order as the rules in Rust,
/// and the position must be the packed one, from the lowest byte of the first word on.
/// The table's bytes are not copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_open_table(
    callbacks: *const Callbacks,
    words: usize,
    table: *const u8,
    table_size: usize,
    workspace: *mut c_void,
    size: usize,
    solver: *mut *mut Solver,
) -> Status {
    // SAFETY: the header's contract covers each pointer, for as long as the solver is used.
    status_of(|| unsafe {
        let (rules, bytes) =
            (Custom::<GRUNDY_MAX_WORDS>::new(callbacks)?, pointers::array(table, table_size)?);
        let table = Table::from_narrower_bytes(bytes).or(Err(GRUNDY_WRONG_TABLE))?;
        (1..=GRUNDY_MAX_WORDS).contains(&words).then_some(()).ok_or(GRUNDY_BAD_RULES)?;
        open((rules, words), table, Workspace::new(workspace, size)?, Output::new(solver)?)
    })
}

/// As grundy_open_table, for a table of Rust's `Chomp`. Its positions and moves are those of
/// grundy_chomp_lookup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_open_chomp_table(
    table: *const u8,
    table_size: usize,
    workspace: *mut c_void,
    size: usize,
    solver: *mut *mut Solver,
) -> Status {
    // SAFETY: the header's contract covers each pointer, for as long as the solver is used.
    status_of(|| unsafe {
        let table =
            Table::from_bytes(pointers::array(table, table_size)?).or(Err(GRUNDY_WRONG_TABLE))?;
        open((Chomp, 1), table, Workspace::new(workspace, size)?, Output::new(solver)?)
    })
}

fn open<G: Bridge, S: Storage + 'static>(
    (rules, numbers): (G, usize),
    table: Table<G::Position, S>,
    workspace: Workspace,
    solver: Output<*mut Solver>,
) -> Result {
    const {
        assert!(
            Workspace::bytes_for::<Handle>() + Workspace::bytes_for::<Session<Tabled<G, S>>>()
                <= GRUNDY_TABLE_WORKSPACE
        )
    };
    let handle = Handle::open(workspace, |mut rest| {
        let session =
            Session::write(rest.take()?, &Game::of_numbers(numbers), Tabled::new(rules, table));
        Ok((session as &mut dyn Thinker, table.convention()))
    });
    handle.map(|handle| solver.set(handle.cast()))
}

impl<G: Bridge, S: Storage + 'static> Bridge for Tabled<G, S> {
    /// A `grundy_game` holds no table.
    unsafe fn from_game(_: &Game) -> Result<Self> {
        Err(GRUNDY_BAD_RULES)
    }

    fn import(game: &Game, position: &Position) -> Result<G::Position> {
        G::import(game, position)
    }

    fn export(game: &Game, position: G::Position, target: &mut Position) -> Result {
        G::export(game, position, target)
    }

    fn import_move(mv: &Move) -> Option<G::Move> {
        G::import_move(mv)
    }

    fn export_move(mv: G::Move) -> Move {
        G::export_move(mv)
    }
}
