//! Which tables a position's work goes into, so that the command can tell which lines of a batch
//! gain nothing from each other.

use super::{Position, with_rules};
use crate::notation::Notation;
use crate::{Game, Method};

/// The table of one part of a position. Only for this crate's command.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TableUse {
    /// Parts that share a table have the same one.
    pub fingerprint: u32,
    /// Whether it holds only what this part leads to, and is of use at any size. Otherwise it holds
    /// every smaller position of the game.
    pub is_search: bool,
    /// Whether what it holds from earlier positions can decide which winning move is given.
    pub sways_moves: bool,
}

fn table_of<G: Game>(_: &G, fingerprint: u32) -> TableUse {
    TableUse { fingerprint, is_search: G::PRUNE, sways_moves: G::METHOD == Method::Search }
}

impl Position<'_> {
    /// For each part, its table in normal play, if it needs one. Only for this crate's command.
    #[doc(hidden)]
    pub fn table_uses(&self) -> impl Iterator<Item = Option<TableUse>> {
        self.parts().map(|part| {
            let rules = (part.header.ample_bytes > 0).then(|| part.ruleset.rules())??;
            with_rules!(rules, N, rules => Some(table_of(&N::game(rules), part.header.fingerprint)))
        })
    }
}
