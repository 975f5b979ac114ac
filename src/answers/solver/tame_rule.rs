//! How the typed solver comes to a misère value by the tame rule, one nimber at a time.
//!
//! It first finds the nimber of the whole position. Only if that is 0 or 1 does it go through the
//! parts, until one is firm.

use crate::rules::tame::{self, misere_value};
use crate::rules::{Error, Game, Nimber, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TameRule {
    /// The question is in normal play, or is searched.
    Not,
    /// The nimber of the whole is being found.
    Whole,
    /// That of this part is. The nimber of the whole is 1 if it is odd, and else 0.
    Part { index: u16, is_odd: bool },
}

/// What follows from one more nimber.
pub(crate) enum TameStep<P> {
    Value(u64),
    /// The nimber of this part is needed next.
    Needs(P),
}

impl TameRule {
    /// For a question in misère play. A microcontroller links the rule only where it is declared.
    #[inline(always)]
    pub fn new<G: Game>(game: &G, position: G::Position) -> Self {
        if const { !G::IS_DECLARED_TAME && G::MACHINE.is_small() }
            || game.check(position).is_err()
            || !tame::is_needed(game, position)
        {
            Self::Not
        } else {
            Self::Whole
        }
    }

    /// Whether nimbers are being found for the rule.
    #[inline(always)]
    pub fn is_on<G: Game>(self) -> bool {
        (const { G::IS_DECLARED_TAME || !G::MACHINE.is_small() })
            && matches!(self, Self::Whole | Self::Part { .. })
    }

    /// Takes the nimber of `solved`, which is `whole` or the part that was needed.
    #[inline(never)]
    pub fn absorb<G: Game>(
        &mut self,
        game: &G,
        (whole, solved): (G::Position, G::Position),
        nimber: u64,
    ) -> Result<TameStep<G::Position>, Error> {
        let (index, is_odd) = match *self {
            Self::Part { is_odd, .. } if !game.is_fickle_part(solved, Nimber::new(nimber)) => {
                return Ok(TameStep::Value(is_odd.into()));
            }
            Self::Part { index, is_odd } => {
                (index.checked_add(1).ok_or(Error::TooManyParts)?, is_odd)
            }
            _ if nimber > 1 => return Ok(TameStep::Value(nimber)),
            _ => (0, nimber == 1),
        };
        *self = Self::Part { index, is_odd };
        let all_fickle = TameStep::Value(misere_value(Nimber::new(is_odd.into()), true).get());
        Ok(tame::parts(game, whole).nth(index.into()).map_or(all_fickle, TameStep::Needs))
    }
}
