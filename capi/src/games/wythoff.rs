//! Wythoff's game.

use super::bridge::Bridge;
use crate::game::Game;
use crate::status::Result;
use crate::types::{Move, Position, WythoffMove};
use engine::games::wythoff::{Take, Wythoff};

/// Wythoff's game on `heaps[0]` and `heaps[1]`: take any number from one, or the same from both.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_wythoff() -> Game {
    Game::new(Wythoff::KIND, 2, 2)
}

impl Bridge for Wythoff {
    unsafe fn from_game(_: &Game) -> Result<Self> {
        Ok(Self)
    }

    fn import(_: &Game, position: &Position) -> Result<(u64, u64)> {
        Ok((position.numbers(2)[0].0, position.numbers(2)[1].0))
    }

    fn export(_: &Game, (first, second): (u64, u64), target: &mut Position) -> Result {
        target.set_numbers(2, &[first, second]);
        Ok(())
    }

    fn import_move(mv: &Move) -> Option<Take> {
        // SAFETY: all members are integers, which any bits are valid for.
        let WythoffMove { first, second } = unsafe { mv.wythoff };
        Some(Take { first, second })
    }

    fn export_move(Take { first, second }: Take) -> Move {
        Move { wythoff: WythoffMove { first, second } }
    }
}
