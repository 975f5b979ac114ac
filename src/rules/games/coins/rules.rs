//! The moves of the coin-turning games, and their nimbers (Winning Ways, chapter 14).

use crate::rules::games::bits::{BitRow, Bits};
use crate::rules::{Game, Machine, MemoryNeeded, Method, Need, Nimber};

/// The rules of a coin-turning game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Coins {
    /// Turn one coin or two.
    TurningTurtles,
    /// Turn one, two or three.
    MockTurtles,
    /// Turn any number that lie side by side.
    Ruler,
}

impl Coins {
    /// The nimber of a row with these heads.
    pub const fn nimber(self, mut heads: u64) -> Nimber {
        let mut sum = 0;
        while heads != 0 {
            let place = heads.trailing_zeros();
            sum ^= match self {
                Self::TurningTurtles => place + 1,
                // Whichever of the two has an odd number of ones.
                Self::MockTurtles => 2 * place + (place.count_ones() + 1) % 2,
                Self::Ruler => 1 << (place + 1).trailing_zeros(),
            };
            heads &= heads - 1;
        }
        Nimber::new(sum as u64)
    }

    /// The next choice of coins to turn with `head`, all to its left; `None` after the last.
    fn next_others(self, head: u64, others: u64) -> Option<u64> {
        let next = match self {
            Self::Ruler => (head | others) >> 1 | others,
            Self::MockTurtles if others.without_first() == 0 => others + 1,
            _ => others + (others & others.wrapping_neg()).max(1),
        };
        (others < next && next < head).then_some(next)
    }
}

/// The set of just the rightmost coin; of none if there is none.
fn rightmost(coins: u64) -> u64 {
    coins.checked_ilog2().map_or(0, |place| 1 << place)
}

impl Game for Coins {
    type Position = u64;
    type Move = u64;

    const METHOD: Method<Self> = Method::NOT_TAME;

    /// In rising order.
    fn next_move(&self, heads: u64, after: Option<u64>) -> Option<u64> {
        let mut later = heads;
        if let Some(turned) = after {
            let head = rightmost(turned);
            if let Some(others) = self.next_others(head, turned ^ head) {
                return Some(head | others);
            }
            later &= (head << 1).wrapping_neg();
        }
        (later != 0).then_some(later & later.wrapping_neg())
    }

    #[inline]
    fn play(&self, heads: u64, turned: u64) -> u64 {
        heads ^ turned
    }

    fn is_legal(&self, heads: u64, turned: u64) -> bool {
        heads & rightmost(turned) != 0
            && match self {
                Self::TurningTurtles => turned.count_ones() <= 2,
                Self::MockTurtles => turned.count_ones() <= 3,
                Self::Ruler => turned.without_first_run() == 0,
            }
    }

    #[inline]
    fn known_nimber(&self, heads: u64) -> Option<Nimber> {
        Some(self.nimber(heads))
    }

    fn memory_to_lend(&self, _: u64, need: Need, _: Machine) -> Option<MemoryNeeded> {
        MemoryNeeded::by_nimber_formula(need)
    }
}
