//! A small game of a user's own.

use grundy::Game;

/// Fibonacci Nim: take at most twice what was just taken. It has no shortcuts, so it is searched.
#[derive(Clone, Copy)]
pub struct Fibonacci;

impl Game for Fibonacci {
    /// The coins, and the most that may be taken.
    type Position = (u8, u8);
    type Move = u8;

    fn next_move(&self, (_, limit): (u8, u8), after: Option<u8>) -> Option<u8> {
        after.unwrap_or(0).checked_add(1).filter(|&take| take <= limit)
    }

    fn play(&self, (coins, _): (u8, u8), take: u8) -> (u8, u8) {
        (coins - take, take.saturating_mul(2).min(coins - take))
    }
}
