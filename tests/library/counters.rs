//! The simplest game of a user's own. `tests/work` mounts this file too.

use super::Game;

/// Take one to `most` counters, but leave at least `least`.
#[derive(Clone, Copy)]
pub struct Counters {
    pub most: u64,
    pub least: u64,
}

impl Counters {
    pub const fn up_to(most: u64) -> Self {
        Self { most, least: 0 }
    }
}

impl Game for Counters {
    type Position = u64;
    type Move = u64;

    fn next_move(&self, left: u64, after: Option<u64>) -> Option<u64> {
        let most = self.most.min(left.saturating_sub(self.least));
        Some(after.unwrap_or(0) + 1).filter(|&take| take <= most)
    }

    fn play(&self, left: u64, take: u64) -> u64 {
        left - take
    }
}
