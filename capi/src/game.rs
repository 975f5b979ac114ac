//! The rules of a game, and the calls that need no solver.

use crate::pointers::{self, Output};
use crate::status::Code::*;
use crate::status::{Result, Status, status_of};
use crate::thinker::{HANDLE_BYTES, Thinker};
use crate::types::{Choice, Convention, Move, Position};
use crate::workspace::Workspace;
use core::cell::Cell;
use core::ffi::c_void;
use core::ptr;

/// The rules of a game, from grundy_nim, grundy_chomp and the like. Copy it freely, and leave its
/// fields alone. If the rules are not allowed, the first call that takes them says so.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Game {
    pub(crate) kind: *const c_void,
    pub(crate) data: *const c_void,
    pub(crate) length: usize,
    pub(crate) numbers: u16,
    pub(crate) variant: u16,
}

/// The code for one game. Only the function that makes its [`Game`] names it, so the linker drops
/// the others.
///
/// Every `game` must be one that was made with this kind, and its `data` must still be valid.
pub(crate) trait Kind {
    unsafe fn next_move(
        &self,
        game: &Game,
        position: &Position,
        after: Option<&Cell<Move>>,
        next: &Cell<Move>,
    ) -> Result;
    unsafe fn play(&self, game: &Game, position: &mut Position, mv: &Move) -> Result;
    /// Saturates at `usize::MAX`.
    unsafe fn bytes_needed(
        &self,
        game: &Game,
        position: &Position,
        convention: engine::Convention,
    ) -> Result<usize>;
    unsafe fn open(&self, game: &Game, workspace: Workspace) -> Result<&'static mut dyn Thinker>;
}

impl Game {
    /// A game whose position is `numbers` heaps or words, of which it can have `most`.
    pub(crate) fn new(kind: &'static &'static dyn Kind, numbers: usize, most: usize) -> Self {
        Self {
            kind: if (1..=most).contains(&numbers) {
                ptr::from_ref(kind).cast()
            } else {
                ptr::null()
            },
            data: ptr::null(),
            length: 0,
            numbers: numbers as u16,
            variant: 0,
        }
    }

    /// All that a solver which holds its own rules needs of a game.
    pub(crate) fn of_numbers(numbers: usize) -> Self {
        Self {
            kind: ptr::null(),
            data: ptr::null(),
            length: 0,
            numbers: numbers as u16,
            variant: 0,
        }
    }

    pub(crate) fn numbers(&self) -> usize {
        self.numbers.into()
    }

    /// The game must be all zeros, or come from [`new`](Self::new).
    #[inline(always)]
    pub(crate) unsafe fn kind(&self) -> Result<&'static dyn Kind> {
        // SAFETY: the pointer is null, or the reference that `new` was given.
        unsafe { self.kind.cast::<&dyn Kind>().as_ref() }.copied().ok_or(GRUNDY_BAD_RULES)
    }

    /// Whether the rules are allowed and the position is theirs. The game must be as for
    /// [`kind`](Self::kind).
    pub(crate) unsafe fn check(&self, position: &Position) -> Result {
        // SAFETY: the caller's promise.
        match unsafe {
            self.kind()?.next_move(self, position, None, &Cell::new(Move { custom: 0 }))
        } {
            Err(GRUNDY_NO_MOVE) => Ok(()),
            result => result,
        }
    }
}

/// Lists the legal moves: the first if `after` is NULL, else the one that follows it. `after` and
/// `next` may be the same. GRUNDY_NO_MOVE ends the list; with no first move, the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_next_move(
    game: Game,
    position: *const Position,
    after: *const Move,
    next: *mut Move,
) -> Status {
    // SAFETY: the header's contract covers the game and each pointer. Cells may be the same place.
    status_of(|| unsafe {
        let after = if after.is_null() { None } else { Some(pointers::input(after.cast())?) };
        game.kind()?.next_move(
            &game,
            pointers::input(position)?,
            after,
            pointers::input(next.cast())?,
        )
    })
}

/// Checks a move and plays it. If it is refused, the position is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_play(
    game: Game,
    position: *mut Position,
    played: *const Move,
) -> Status {
    // SAFETY: the header's contract covers the game and each pointer.
    status_of(|| unsafe {
        game.kind()?.play(&game, pointers::in_out(position)?, pointers::input(played)?)
    })
}

/// The size of workspace for every question about this position and those that follow from it.
/// GRUNDY_OUT_OF_MEMORY if no workspace could be so large.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grundy_bytes_needed(
    game: Game,
    convention: Convention,
    position: *const Position,
    bytes: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers the game and each pointer.
    status_of(|| unsafe {
        let bytes = Output::new(bytes)?;
        let needed = game.kind()?.bytes_needed(
            &game,
            pointers::input(position)?,
            Choice::from_c(convention)?,
        )?;
        bytes.set(Workspace::total(needed, HANDLE_BYTES)?);
        Ok(())
    })
}
