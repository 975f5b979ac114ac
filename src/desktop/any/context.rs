//! What a task works on, and what it leaves for the next question about the same position.

use super::found::Found;
use super::overview::{Overview, Stored};
use super::position::{Place, Position};
use super::quotient::Covering;
use crate::misere::Element;

/// The nimbers that are found so far. They hold for every question about one position.
pub(super) struct Totals {
    /// The first live piece that is not in `others` yet. Those before it have their nimber stored.
    pub next: Option<Place>,
    /// The nim-sum of the pieces before `next`, without the hardest.
    pub others: u64,
    pub hardest: Option<u64>,
    /// In a tame position, how many of the same pieces are firm.
    pub firm_others: usize,
    is_hardest_firm: bool,
}

impl Totals {
    pub const EMPTY: Self =
        Self { next: None, others: 0, hardest: None, firm_others: 0, is_hardest_firm: false };

    pub fn new(position: Position<'_>) -> Self {
        Self { next: position.next_live(None), ..Self::EMPTY }
    }

    pub fn sum(&self) -> u64 {
        self.others ^ self.hardest.unwrap_or(0)
    }

    pub fn firm(&self) -> usize {
        self.firm_others + usize::from(self.is_hardest_firm)
    }
}

pub(super) struct Context<'a> {
    pub stored: Stored<'a>,
    pub overview: &'a Overview,
    pub found: &'a Found,
    pub totals: &'a mut Totals,
}

impl Context<'_> {
    /// Takes note of the nimber of the hardest piece, or of the next to be added.
    pub fn add(&mut self, place: Place, nimber: u64) {
        if let Some(notes) = self.stored.notes_mut(place) {
            notes.nimber = nimber;
        }
        let position = self.stored.position();
        let is_firm = self.overview.is_tame
            && position.piece(place).is_some_and(|piece| !piece.is_fickle(nimber));
        if Some(place) == self.overview.hardest {
            (self.totals.hardest, self.totals.is_hardest_firm) = (Some(nimber), is_firm);
        } else {
            self.totals.others ^= nimber;
            self.totals.firm_others += usize::from(is_firm);
            self.totals.next = position.next_live(Some(place));
        }
    }

    /// The product takes the place of the piece's nimber, so those are to be added up anew.
    pub fn note_product(&mut self, place: Place, product: Element) {
        if let Some(notes) = self.stored.notes_mut(place) {
            notes.nimber = product.index() as u64;
        }
        *self.totals = Totals::new(self.stored.position());
    }

    /// The one quotient that may cover the position.
    pub fn covering(&self) -> Option<Covering<'_>> {
        self.found.covering().or_else(|| {
            Covering::ready_made(self.stored.position().piece(self.overview.hardest?)?.rules)
        })
    }
}
