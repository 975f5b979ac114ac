//! Quotients that the command finds as it runs, for heap games with no ready-made one.

use super::position::Position;
use super::quotient::Covering;
use super::{Rules, Solver};
use crate::build::FoundQuotient;
use crate::games::heaps::HeapRules;

/// The quotient that would solve a position.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct WantedQuotient<'a> {
    pub rules: HeapRules<'a>,
    pub last_heap: u64,
    pub last_nim_heap: u64,
    /// Whether a ready-made quotient gives the outcome already.
    pub is_ready_made: bool,
}

impl<'a> WantedQuotient<'a> {
    fn of(position: Position<'a>) -> Option<Self> {
        let places = core::iter::successors(position.next_live(None), |&place| {
            position.next_live(Some(place))
        });
        let (mut rules, mut last_heap, mut last_nim_heap) = (None, 0, 0);
        for piece in places.filter_map(|place| position.piece(place)) {
            match (piece.nim_size(), piece.rules) {
                (Some(size), _) => last_nim_heap = last_nim_heap.max(size),
                (_, Rules::Heaps(own)) if *rules.get_or_insert(own) == own => {
                    last_heap = last_heap.max(piece.state[0]);
                }
                _ => return None,
            }
        }
        let is_ready_made = Covering::ready_made(Rules::Heaps(rules?)).is_some_and(|ready| {
            last_heap <= ready.table.last_heap() && ready.table.nim_element(last_nim_heap).is_some()
        });
        Some(Self { rules: rules?, last_heap, last_nim_heap, is_ready_made })
    }
}

impl Solver<'_> {
    /// `None` unless the position is one heap game that is not tame, and perhaps Nim heaps. Only
    /// for the command.
    #[doc(hidden)]
    pub fn wanted_quotient(&self) -> Option<WantedQuotient<'_>> {
        WantedQuotient::of(self.position()).filter(|_| !self.overview.is_tame)
    }

    /// Uses this quotient until the next position is loaded, and closes the open question. Only for
    /// the command.
    #[doc(hidden)]
    pub fn use_quotient(&mut self, found: FoundQuotient) {
        self.close();
        self.found = Found(Some(found));
    }
}

pub(super) struct Found(Option<FoundQuotient>);

impl Found {
    pub const NONE: Self = Self(None);

    pub fn covering(&self) -> Option<Covering<'_>> {
        self.0
            .as_ref()
            .map(|found| Covering { rules: Rules::Heaps(found.rules()), table: found.get() })
    }
}
