//! Octal games, subtraction games, Grundy's game and subtract-a-square.

use super::bridge::{Bridge, TABLE_HEADER_BYTES};
use crate::game::Game;
use crate::pointers;
use crate::status::Code::*;
use crate::status::Result;
use crate::types::{GRUNDY_MAX_HEAPS, HeapMove, Move, Position};
use core::ffi::c_char;
use engine::games::heaps::{self, HeapGame, HeapRules, Heaps};
use engine::{Convention, Game as _, Solver};

/// cbindgen:ignore
type Rules = HeapGame<'static, GRUNDY_MAX_HEAPS>;

const OCTAL: u16 = 0;
const SUBTRACTION: u16 = 1;
const GRUNDYS_GAME: u16 = 2;
const SQUARES: u16 = 3;

/// Past this heap, a game that can have a proved period is given the room to look for one this far.
const LARGEST_SWEPT: u64 = 1 << 20;
/// A search in misère play is given a cache for at most this many positions.
const MOST_CACHED: usize = u16::MAX as usize;

fn game(variant: u16, heaps: usize) -> Game {
    Game { variant, ..Game::new(Rules::KIND, heaps, GRUNDY_MAX_HEAPS) }
}

/// The octal game with a code such as "0.77" (Kayles) or "0.137" (Dawson's chess). The code is not
/// copied. `heaps`, 1 to GRUNDY_MAX_HEAPS, counts the empty heaps that splits will need.
#[unsafe(no_mangle)]
pub extern "C" fn grundy_octal(code: *const c_char, heaps: usize) -> Game {
    Game { data: code.cast(), ..game(OCTAL, heaps) }
}

/// A move takes one of `count` numbers from one heap. The set is not copied.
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

fn saturated(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// The stack for the longest game, which is a quarter of the memory, and a cache of about every position.
fn search_bytes(sizes: &[u64], splits: bool) -> usize {
    let tokens = sizes.iter().fold(0usize, |sum, &size| sum.saturating_add(saturated(size)));
    let positions = if splits {
        // The partitions of n grow as a power of its square root.
        8usize.saturating_pow(tokens.min(64).isqrt() as u32)
    } else {
        sizes.iter().fold(1usize, |product, &size| product.saturating_mul(saturated(size).saturating_add(1)))
    };
    let stack = tokens.saturating_mul(if splits { 2 } else { 1 }).saturating_mul(Solver::<Rules>::FRAME_BYTES);
    stack.saturating_mul(4).max(positions.min(MOST_CACHED).saturating_mul(2 * Solver::<Rules>::ENTRY_BYTES))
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
            // SAFETY: the caller promises that the set is still valid.
            SUBTRACTION => HeapRules::subtraction(unsafe { pointers::array(game.data.cast(), game.length) }?),
            GRUNDYS_GAME => Ok(HeapRules::GRUNDYS_GAME),
            _ => Ok(HeapRules::SUBTRACT_A_SQUARE),
        };
        rules.map(Self::new).or(Err(GRUNDY_BAD_RULES))
    }

    fn import(game: &Game, position: &Position) -> Result<Self::Position> {
        Heaps::new(position.numbers(game.numbers())).or(Err(GRUNDY_BAD_POSITION))
    }

    fn export(game: &Game, heaps: Self::Position, target: &mut Position) -> Result {
        let target = target.numbers_mut(game.numbers());
        let (kept, beyond) = heaps.sizes().split_at(target.len());
        if beyond.iter().any(|&size| size > 0) {
            return Err(GRUNDY_TOO_MANY_PARTS);
        }
        target.copy_from_slice(kept);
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

    fn memory_needed(&self, game: &Game, heaps: Self::Position, convention: Convention) -> usize {
        let largest = self.canonical(heaps).sizes()[0];
        let swept = if matches!(game.variant, OCTAL | SUBTRACTION) { largest.min(LARGEST_SWEPT) } else { largest };
        let table = saturated(swept).saturating_mul(size_of::<u16>()).saturating_add(TABLE_HEADER_BYTES);
        match convention {
            Convention::Normal => table,
            Convention::Misere => table.max(search_bytes(heaps.sizes(), matches!(game.variant, OCTAL | GRUNDYS_GAME))),
        }
    }
}
