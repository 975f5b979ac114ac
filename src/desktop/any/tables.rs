//! Which tables a position's work goes into. The command tells by them which lines of a batch gain
//! nothing from each other.

use super::store::Header;
use super::{Part, Position, with_rules};
use crate::desktop::notation::Notation;
use crate::{Game, MemoryNeeded};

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
    /// Whether a part is searched, on over 20 cells or vertices.
    pub(super) fn has_large_search(&self) -> bool {
        let is_large = |part: Part<'_>| part.header.least_bytes > MemoryNeeded::for_board(20).least;
        let mut parts = self.parts().zip(self.table_uses());
        parts.any(|(part, table)| is_large(part) && table.is_some_and(|table| table.is_search))
    }

    /// For each part, its table in normal play, if it needs one. Only for this crate's command.
    #[doc(hidden)]
    pub fn table_uses(&self) -> impl Iterator<Item = Option<TableUse>> {
        self.parts().map(|part| {
            let rules = (part.header.ample_bytes > 0).then(|| part.ruleset.rules())??;
            with_rules!(rules, N, rules => Some(table_of::<N>(rules, part.header)))
        })
    }
}
