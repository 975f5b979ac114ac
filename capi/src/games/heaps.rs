//! Octal games, subtraction games, Grundy's game and subtract-a-square.

use super::bridge::Bridge;
use crate::game::Game;
use crate::pointers;
use crate::status::Code::*;
use crate::status::Result;
use crate::types::{GRUNDY_MAX_HEAPS, HeapMove, Move, Position};
use core::ffi::c_char;
use engine::games::heaps::{self, HeapGame, HeapRules, Heaps};

/// cbindgen:ignore
pub(super) type Rules = HeapGame<'static, GRUNDY_MAX_HEAPS>;

const OCTAL: u16 = 0;
const SUBTRACTION: u16 = 1;
const GRUNDYS_GAME: u16 = 2;
const SQUARES: u16 = 3;

fn game(variant: u16, heaps: usize) -> Game {
    Game { variant, ..Game::new(Rules::KIND, heaps, GRUNDY_MAX_HEAPS) }
}

/// The octal game with a code such as "0.77" (Kayles) or "0.137" (Dawson's chess). The code is not
/// copied. `heaps`, 1 to GRUNDY_MAX_HEAPS, counts the empty heaps that splits will need.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_octal(code: *const c_char, heaps: usize) -> Game {
    Game { data: code.cast(), ..game(OCTAL, heaps) }
}

/// A move takes one of `count` numbers from one heap. The set is not copied, and must be
/// aligned as its type asks.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_subtraction(set: *const u64, count: usize, heaps: usize) -> Game {
    Game { data: set.cast(), length: count, ..game(SUBTRACTION, heaps) }
}

/// A move splits a heap into two of different sizes. `heaps` is as for grundy_octal.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_grundys_game(heaps: usize) -> Game {
    game(GRUNDYS_GAME, heaps)
}

/// A move takes a square number from one heap.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_subtract_a_square(heaps: usize) -> Game {
    game(SQUARES, heaps)
}

impl Bridge for Rules {
    unsafe fn from_game(game: &Game) -> Result<Self> {
        let rules = match game.variant {
            OCTAL => {
                // SAFETY: the caller promises that the code is still valid.
                let code = unsafe { pointers::string(game.data.cast()) }?;
                if code.iter().any(|byte| !byte.is_ascii()) {
                    return Err(GRUNDY_BAD_RULES);
                }
                // SAFETY: ASCII is UTF-8. The full check would cost a toy 500 bytes.
                HeapRules::octal(unsafe { str::from_utf8_unchecked(code) })
            }
            SUBTRACTION => {
                // SAFETY: the caller promises that the set is still valid.
                let set = unsafe { pointers::array(game.data.cast(), game.length) }?;
                HeapRules::subtraction(set)
            }
            GRUNDYS_GAME => Ok(HeapRules::GRUNDYS_GAME),
            _ => Ok(HeapRules::SUBTRACT_A_SQUARE),
        };
        rules.map(Self::new).or(Err(GRUNDY_BAD_RULES))
    }

    fn import(game: &Game, position: &Position) -> Result<Self::Position> {
        position
            .with_numbers(game.numbers(), |heaps| Heaps::new(heaps))
            .or(Err(GRUNDY_BAD_POSITION))
    }

    fn export(game: &Game, heaps: Self::Position, target: &mut Position) -> Result {
        if heaps.sizes().iter().skip(game.numbers()).any(|&size| size > 0) {
            return Err(GRUNDY_TOO_MANY_PARTS);
        }
        target.set_numbers(game.numbers(), heaps.sizes());
        Ok(())
    }

    fn import_move(mv: &Move) -> Option<heaps::HeapMove> {
        // SAFETY: all members are integers, which any bits are valid for.
        let HeapMove { heap, take, split } = unsafe { mv.heaps };
        Some(heaps::HeapMove { heap: heap.try_into().ok()?, take, split })
    }

    fn export_move(mv: heaps::HeapMove) -> Move {
        Move { heaps: HeapMove { heap: mv.heap.into(), take: mv.take, split: mv.split } }
    }
}
