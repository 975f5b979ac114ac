//! How good a move is. The opponent plays the move with the highest score.

use crate::rules::Outcome;

/// What is known of a move, from the worst up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Loses = 1,
    MayWin,
    Wins,
    WinsAtOnce,
}

impl Rank {
    /// The rank of a move to a position with this outcome.
    pub fn of(option: Option<Outcome>) -> Self {
        match option {
            Some(Outcome::P) => Self::Wins,
            Some(Outcome::N) => Self::Loses,
            None => Self::MayWin,
        }
    }
}

/// A move's rank, then how well it resists, then a roll of the dice. The highest of the rolls is a
/// fair pick among equals that needs no count of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(u32);

impl Score {
    /// Below that of any move whose position the game can hold.
    pub const NONE: Self = Self(0);

    pub fn new(rank: Rank, resistance: u8, roll: u16) -> Self {
        Self((rank as u32) << 24 | u32::from(resistance) << 16 | u32::from(roll))
    }

    pub fn is_at_least(self, rank: Rank) -> bool {
        self.0 >> 24 >= rank as u32
    }
}
