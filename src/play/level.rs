//! The opponent's levels.

/// How well the opponent plays. No level misses a move that wins at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Moves at random 3 times in 4.
    Easy,
    /// Moves at random 3 times in 8.
    Medium,
    /// Moves at random 1 time in 8.
    Hard,
    /// Always wins a won position. In a lost one it leaves as many replies to choose from as it
    /// can, and avoids handing over a win in one move.
    #[default]
    Perfect,
}

impl Level {
    /// In how many of 8 moves it plays at random, on average.
    #[inline]
    pub const fn random_eighths(self) -> u8 {
        match self {
            Self::Easy => 6,
            Self::Medium => 3,
            Self::Hard => 1,
            Self::Perfect => 0,
        }
    }

    /// Whether this roll, whose three highest bits must be random, makes a move a random one.
    pub(crate) fn is_random(self, roll: u32) -> bool {
        roll >> 29 < self.random_eighths().into()
    }
}
