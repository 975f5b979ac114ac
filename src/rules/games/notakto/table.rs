//! Notakto's misère quotient (Plambeck and Whitehead, The Secrets of Notakto), and its lookups.

use super::Board;
use crate::rules::Outcome;
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::value::quotient::{Element, Quotient};

mod built {
    include!(concat!(env!("OUT_DIR"), "/notakto.rs"));
}

/// Its "heaps" are the boards, each at its [`place`](Board::place).
pub(crate) const TABLE: HeapQuotient<'static> = HeapQuotient::from_bytes(&built::QUOTIENT).unwrap();

/// The quotient of Notakto, which has order 18. [`Board::element`] gives a board's element.
pub const NOTAKTO: Quotient<'static> = TABLE.quotient();

impl Board {
    /// Its element in [`misere::NOTAKTO`](crate::misere::NOTAKTO).
    pub const fn element(self) -> Element {
        // Every board has one; this only keeps a panic out of flash.
        match TABLE.element(self.place() as u64) {
            Some(element) => element,
            None => Element::IDENTITY,
        }
    }
}

/// Who wins on these boards by Notakto's own rule, that the last mover loses.
pub const fn misere_outcome(mut boards: &[Board]) -> Outcome {
    let mut product = Element::IDENTITY;
    while let [board, rest @ ..] = boards {
        (product, boards) = (NOTAKTO.product(product, board.element()), rest);
    }
    NOTAKTO.outcome(product)
}
