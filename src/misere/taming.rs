//! How the typed solver comes to a misère value by the tame rule, one nimber at a time.
//!
//! It first finds the nimber of the whole position. Only if that is 0 or 1 does it go through the
//! parts, until one is firm.

use super::tame::{self, misere_value};
use crate::{Error, Game, Nimber};

/// The steps that a search gets in a tame game that is not declared so. Where a search is that
/// short, it has always chosen the winning move, and the rule might choose another.
const SEARCH_FIRST: u32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taming {
    /// The question is in normal play, or is searched.
    Not,
    /// It is searched for so many more steps.
    AfterSearch(u32),
    /// The nimber of the whole is being found.
    Whole,
    /// That of this part is. The nimber of the whole is 1 if it is odd, and else 0.
    Part { index: u16, is_odd: bool },
}

/// What follows from one more nimber.
pub(crate) enum Tamed<P> {
    Value(u64),
    /// The nimber of this part is needed next.
    Needs(P),
}

impl Taming {
    /// For a question in misère play. A microcontroller links the rule only where it is declared.
    #[inline(always)]
    pub fn new<G: Game>(game: &G, position: G::Position) -> Self {
        if const { !G::IS_DECLARED_TAME && G::MACHINE.is_small() }
            || game.check(position).is_err()
            || !tame::is_needed(game, position)
        {
            Self::Not
        } else if G::IS_DECLARED_TAME {
            Self::Whole
        } else {
            Self::AfterSearch(SEARCH_FIRST)
        }
    }

    /// Whether nimbers are being found for the rule.
    #[inline(always)]
    pub fn is_on<G: Game>(self) -> bool {
        (const { G::IS_DECLARED_TAME || !G::MACHINE.is_small() })
            && matches!(self, Self::Whole | Self::Part { .. })
    }

    /// What a search that goes first may take of this budget.
    #[inline(always)]
    pub fn search_budget<G: Game>(self, budget: u32) -> Option<u32> {
        match self {
            Self::AfterSearch(steps) if const { !G::MACHINE.is_small() } => Some(steps.min(budget)),
            _ => None,
        }
    }

    /// Counts a slice of that search, which has not answered. True if the rule takes over now.
    pub fn takes_over(&mut self, spent: u32, error: Option<Error>) -> bool {
        let Self::AfterSearch(steps) = self else { return false };
        *steps = steps.saturating_sub(spent);
        error.map_or(*steps == 0, |error| matches!(error, Error::OutOfMemory | Error::StackFull))
    }

    /// Takes the nimber of `solved`, which is `whole` or the part that was needed.
    #[inline(never)]
    pub fn absorb<G: Game>(
        &mut self,
        game: &G,
        (whole, solved): (G::Position, G::Position),
        nimber: u64,
    ) -> Result<Tamed<G::Position>, Error> {
        let (index, is_odd) = match *self {
            Self::Part { is_odd, .. } if !game.is_fickle_part(solved, Nimber::new(nimber)) => {
                return Ok(Tamed::Value(is_odd.into()));
            }
            Self::Part { index, is_odd } => {
                (index.checked_add(1).ok_or(Error::TooManyParts)?, is_odd)
            }
            _ if nimber > 1 => return Ok(Tamed::Value(nimber)),
            _ => (0, nimber == 1),
        };
        *self = Self::Part { index, is_odd };
        let all_fickle = Tamed::Value(misere_value(Nimber::new(is_odd.into()), true).get());
        Ok(tame::parts(game, whole).nth(index.into()).map_or(all_fickle, Tamed::Needs))
    }
}
