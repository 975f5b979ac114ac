//! How far the end of a game is.

use super::{Convention, Outcome};
use core::cmp::Ordering;
use core::fmt;

/// How a game ends for the player to move, if the winner hurries and the loser holds out.
///
/// The number counts both players' moves. The greater of two is the better for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(derives_defmt, derive(defmt::Format))]
pub enum Remoteness {
    /// The player wins after so many moves.
    Win(u32),
    /// Neither player can force the game to end in a win.
    Draw,
    /// The player loses after so many moves.
    Loss(u32),
}

impl Remoteness {
    /// That of a position with no move.
    pub const fn at_end(convention: Convention) -> Self {
        match convention {
            Convention::Normal => Self::Loss(0),
            Convention::Misere => Self::Win(0),
        }
    }

    /// What it is worth to move to a position of this remoteness. A position's own is the greatest
    /// of those of its options.
    #[must_use]
    pub const fn for_mover(self) -> Self {
        match self {
            Self::Win(moves) => Self::Loss(moves.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Loss(moves) => Self::Win(moves.saturating_add(1)),
        }
    }

    /// The moves that play lasts; `None` in a draw.
    pub const fn moves(self) -> Option<u32> {
        match self {
            Self::Win(moves) | Self::Loss(moves) => Some(moves),
            Self::Draw => None,
        }
    }

    /// Who wins; `None` in a draw.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Win(_) => Some(Outcome::N),
            Self::Draw => None,
            Self::Loss(_) => Some(Outcome::P),
        }
    }

    /// A number above 0 that rises with its worth, for up to 2^30 - 2 moves.
    #[inline]
    pub(crate) const fn worth(self) -> u32 {
        match self {
            Self::Win(moves) => (u32::MAX / 2).wrapping_sub(moves),
            Self::Draw => 1 << 30,
            Self::Loss(moves) => moves.wrapping_add(1),
        }
    }

    #[cfg(any(feature = "build", feature = "desktop"))]
    #[inline]
    pub(crate) const fn of_worth(worth: u32) -> Option<Self> {
        const DRAW: u32 = Remoteness::Draw.worth();
        match worth {
            0 => None,
            1..DRAW => Some(Self::Loss(worth - 1)),
            DRAW => Some(Self::Draw),
            _ => Some(Self::Win(u32::MAX / 2 - worth)),
        }
    }
}

impl Ord for Remoteness {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Win(own), Self::Win(other)) => other.cmp(own),
            (Self::Loss(own), Self::Loss(other)) => own.cmp(other),
            (Self::Draw, Self::Draw) => Ordering::Equal,
            (Self::Win(_), _) | (_, Self::Loss(_)) => Ordering::Greater,
            _ => Ordering::Less,
        }
    }
}

impl PartialOrd for Remoteness {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `wins in 3`, `loses in 4` or `draws`.
impl fmt::Display for Remoteness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => write!(f, "wins in {moves}"),
            Self::Draw => f.write_str("draws"),
            Self::Loss(moves) => write!(f, "loses in {moves}"),
        }
    }
}

/// What a table of remoteness or of a strategy says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    /// If the table keeps no remoteness, the number only tells a win in one from a later one.
    pub remoteness: Remoteness,
    /// Whether the toy may move here: the table then has an answer to each reply.
    pub may_leave: bool,
}

/// What a game's table advises on, beside who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guidance {
    /// Which moves keep to its strategy.
    Strategy,
    /// That, and how far the end is from each position that it holds.
    TimedStrategy,
    /// How far the end is.
    Remoteness,
}
