//! Misère play where one quotient has an element for every piece.
//!
//! A quotient has no division. So a first pass goes backwards and notes, for each piece, the
//! product of those after it. The pass for moves goes forwards with the product of those before.
//! Winning moves come in the order in which a search would find them.

use super::task::{Answered, NO_MOVE, Task};
use crate::answers::{Answer, Question};
use crate::desktop::position::{AnyRules, Piece, Place};
use crate::rules::games::heaps::quotient::HeapQuotient;
use crate::rules::value::quotient::Element;
use crate::rules::{Nimber, Outcome};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// A quotient that the caller has given, and the rules that it is for.
pub(super) type Given = (Rc<dyn AnyRules>, Rc<[u8]>);

/// A quotient, and the rules that it is for.
#[derive(Clone, Copy)]
pub(super) struct Covering<'a> {
    rules: &'a dyn AnyRules,
    table: HeapQuotient<'a>,
}

impl<'a> Covering<'a> {
    pub fn ready_made(rules: &'a dyn AnyRules) -> Option<Self> {
        Some(Self { rules, table: *rules.quotient()? })
    }

    pub fn given((rules, bytes): &'a Given) -> Option<Self> {
        Some(Self { rules: &**rules, table: HeapQuotient::read(bytes)? })
    }

    /// `None` for a piece of other rules, or past the table.
    pub fn times(&self, product: Element, piece: Piece<'_>, copies: u64) -> Option<Element> {
        let element = match piece.nim_size() {
            Some(size) => self.table.nim_element(size),
            None if piece.rules != self.rules => None,
            None => self.table.element(piece.rules.place_in_quotient(piece.state)?),
        }?;
        let quotient = self.table.quotient();
        let (mut product, mut power, mut copies) = (product, element, copies);
        while copies > 1 {
            product = if copies % 2 == 1 { quotient.product(product, power) } else { product };
            (power, copies) = (quotient.product(power, power), copies / 2);
        }
        Some(quotient.product(product, power))
    }

    pub fn outcome(&self, element: Element) -> Outcome {
        self.table.quotient().outcome(element)
    }

    /// A misère value is the size of the one Nim heap that is lost beside the position.
    pub fn misere_value(&self, element: Element) -> Option<Nimber> {
        let is_lost =
            |heap| self.outcome(self.table.quotient().product(element, heap)) == Outcome::P;
        let size = (0..).map_while(|size| self.table.nim_element(size)).position(is_lost)?;
        Some(Nimber::new(size as u64))
    }
}

impl Task {
    /// `None` if the quotient does not cover the position, or its misère value.
    pub async fn answer_by_quotient(&self, covering: Covering<'_>) -> Option<Answered> {
        let (position, mut product) = (&self.position, Element::IDENTITY);
        let mut products_after = Vec::with_capacity(position.live.len());
        for &place in position.live.iter().rev() {
            products_after.push(product);
            product = covering.times(product, position.piece(place), 1)?;
            self.slice.spend(1).await;
        }
        match (covering.outcome(product), self.question) {
            (Outcome::P, _) => return Some(self.answer_by_value(Nimber::ZERO)),
            (_, Question::Outcome(_)) => return Some(Ok(Answer::Outcome(Outcome::N))),
            (_, Question::Nimber) => {
                return Some(Ok(Answer::Nimber(covering.misere_value(product)?)));
            }
            _ => {}
        }
        let mut before = Element::IDENTITY;
        for (&place, &after) in position.live.iter().zip(products_after.iter().rev()) {
            let rest = covering.table.quotient().product(before, after);
            if let Some(last) = self.win_beside(rest, place, covering).await {
                return Some(last);
            }
            before = covering.times(before, position.piece(place), 1)?;
        }
        Some(NO_MOVE)
    }

    /// Gives the winning moves in one piece. Returns the answer, if one of them ends the question.
    async fn win_beside(&self, rest: Element, place: Place, by: Covering<'_>) -> Option<Answered> {
        let (piece, mut last, mut misses) = (self.position.piece(place), None, 0usize);
        loop {
            self.slice.spend(1).await;
            let step = piece.next_misere_step(last)?;
            let option =
                piece.play(step).try_fold(rest, |product, left| by.times(product, left, 1));
            let wins = by.outcome(option?) == Outcome::P;
            if wins && let Some(answer) = self.found(place, step).await {
                return Some(answer);
            }
            // After a whole period of splits that miss, the others of that take miss too.
            misses = if wins { 0 } else { misses.saturating_add(1) };
            let period = by.table.period().filter(|period| misses >= period.length());
            last = period.and_then(|period| piece.rules.last_alike(step, period)).or(Some(step));
        }
    }
}
