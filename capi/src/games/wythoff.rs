//! Wythoff's game.

use super::bridge::{Bridge, TABLE_HEADER_BYTES};
use crate::game::Game;
use crate::status::Result;
use crate::types::{Move, Position, WythoffMove};
use engine::games::wythoff::{Take, Wythoff};
use engine::{Convention, Game as _};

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
        Ok((position.numbers(2)[0], position.numbers(2)[1]))
    }

    fn export(_: &Game, (first, second): (u64, u64), target: &mut Position) -> Result {
        target.numbers_mut(2).copy_from_slice(&[first, second]);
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

    /// Only a nimber past the table needs any: two bytes a position, and two bit sets a row.
    fn memory_needed(&self, _: &Game, heaps: (u64, u64), _: Convention) -> usize {
        if self.known_nimber(heaps).is_some() {
            return 0;
        }
        let (smaller, larger) = self.canonical(heaps);
        let [rows, columns] =
            [smaller, larger].map(|heap| usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1));
        let sets = (rows / 8 * 3 + 4 * size_of::<usize>()).saturating_mul(3);
        let cells = (columns - rows / 2).saturating_mul(2);
        cells.saturating_add(sets).saturating_mul(rows).saturating_add(TABLE_HEADER_BYTES)
    }
}
