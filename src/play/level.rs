//! The opponent's levels.

use core::cmp::Ordering;

/// How well the opponent plays: a dial of strengths from 0 to 10, with names for five of them.
///
/// From strength 2 up it never misses a move that wins at once. Each further step makes one more
/// move in eight a best one. Levels compare by their strength.
///
/// ```
/// use grundy::play::Level;
///
/// assert_eq!(Level::Medium.strength(), 7);
/// let a_little_harder = Level::from_strength(8).unwrap();
/// assert!(Level::Medium < a_little_harder && a_little_harder < Level::Hard);
/// ```
// Saves and C hold these numbers: 0 to 3, or else 4 more than the strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Strength 0, for a small child. It moves at random, and passes over a move that wins at once.
    Beginner = 4,
    /// Moves at random, and passes over a move that wins at once half the time.
    Strength1 = 5,
    /// Moves at random, but takes a win at once.
    Strength2 = 6,
    /// Moves at random 7 times in 8.
    Strength3 = 7,
    /// Strength 4. Moves at random 3 times in 4.
    Easy = 0,
    /// Moves at random 5 times in 8.
    Strength5 = 9,
    /// Moves at random half the time.
    Strength6 = 10,
    /// Strength 7. Moves at random 3 times in 8.
    Medium = 1,
    /// Moves at random 1 time in 4.
    Strength8 = 12,
    /// Strength 9. Moves at random 1 time in 8.
    Hard = 2,
    /// Strength 10. Always wins a won position. In a lost one it leaves as many replies to choose
    /// from as it can, and avoids handing over a win in one move.
    #[default]
    Perfect = 3,
}

impl Level {
    /// Every level, by its strength.
    pub const DIAL: [Self; 11] = {
        use Level::*;
        [
            Beginner, Strength1, Strength2, Strength3, Easy, Strength5, Strength6, Medium,
            Strength8, Hard, Perfect,
        ]
    };

    /// The level of this strength; `None` past 10.
    pub const fn from_strength(strength: u8) -> Option<Self> {
        let index = strength as usize;
        if index < Self::DIAL.len() { Some(Self::DIAL[index]) } else { None }
    }

    /// Its name in lower case, or else its strength in digits.
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; 11] =
            ["beginner", "1", "2", "3", "easy", "5", "6", "medium", "8", "hard", "perfect"];
        NAMES[self.strength() as usize]
    }

    /// The level of this name, in any case, or of this strength in digits.
    pub fn from_name(name: &str) -> Option<Self> {
        let named = Self::DIAL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
        named.or_else(|| Self::from_strength(name.parse().ok()?))
    }

    /// From 0 to 10.
    #[inline]
    pub const fn strength(self) -> u8 {
        const BY_NUMBER: [u8; 13] = [4, 7, 9, 10, 0, 1, 2, 3, 4, 5, 6, 7, 8];
        BY_NUMBER[self as usize]
    }

    /// In how many of 8 moves it plays at random, on average.
    #[inline]
    pub const fn random_eighths(self) -> u8 {
        8 - self.strength().saturating_sub(2)
    }

    /// Whether a roll of an eight-sided die, from 0, makes a move a random one.
    #[inline]
    pub(crate) fn is_random(self, roll: u32) -> bool {
        roll + 2 >= self.strength().into()
    }

    /// Whether that roll also makes it pass over a move that wins at once.
    #[inline]
    pub(crate) fn is_merciful(self, roll: u32) -> bool {
        roll / 4 >= self.strength().into()
    }
}

impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        self.strength().cmp(&other.strength())
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
