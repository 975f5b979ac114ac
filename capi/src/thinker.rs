//! What a solver for a typed position holds, and what it can be asked.

use crate::pointers::Loose;
use crate::status::Result;
use crate::types::{Move, Outcome, Position, Verdict};
use crate::workspace::{Sealed, TYPED_BRAND, Workspace};
use engine::play;

/// The opponent's choice.
#[repr(C)]
pub struct Reply {
    /// A legal move.
    pub choice: Move,
    /// What is proved of it.
    pub verdict: Verdict,
}

/// What C asks, with the place for the answer.
pub(crate) enum Ask<'a> {
    Value(&'a mut Loose<u64>),
    Outcome(&'a mut Outcome),
    WinningMove(&'a mut Move),
    Reply(&'a mut Reply, play::Level, u32),
}

/// The solver and the opponent of one game.
pub(crate) trait Thinker {
    fn think(
        &mut self,
        position: &Position,
        convention: engine::Convention,
        budget: u32,
        ask: &mut Ask<'_>,
    ) -> Result;
}

/// What a `grundy_solver *` points to.
pub(crate) type Handle = Sealed<(&'static mut dyn Thinker, engine::Convention), TYPED_BRAND>;

pub(crate) const HANDLE_BYTES: usize = Workspace::bytes_for::<Handle>();
