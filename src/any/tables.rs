//! Which tables a position's work goes into, so that the command can tell which lines of a batch
//! gain nothing from each other.

use super::store::Header;
use super::{Position, with_rules};
use crate::Game;
use crate::notation::Notation;

/// The table of one part of a position. Only for this crate's command.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TableUse {
    /// Parts that share a table have the same one.
    pub fingerprint: u32,
    /// Whether it holds only what this part leads to, and is of use at any size. Otherwise it holds
    /// every smaller position of the game.
    pub is_search: bool,
}

fn table_of<N: Notation>(rules: N::Rules<'_>, header: &Header) -> TableUse {
    fn prunes<G: Game>(_: G) -> bool {
        G::PRUNE
    }
    TableUse { fingerprint: header.fingerprint, is_search: prunes(N::game(rules)) }
}

impl Position<'_> {
    /// For each part, its table in normal play, if it needs one. Only for this crate's command.
    #[doc(hidden)]
    pub fn table_uses(&self) -> impl Iterator<Item = Option<TableUse>> {
        self.parts().map(|part| {
            let rules = (part.header.ample_bytes > 0).then(|| part.ruleset.rules())??;
            with_rules!(rules, N, rules => Some(table_of::<N>(rules, part.header)))
        })
    }
}
