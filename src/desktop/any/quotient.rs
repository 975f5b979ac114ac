//! Misère play where one quotient has an element for every piece.
//!
//! A quotient has no division. So a first pass goes backwards and notes, beside each piece, the
//! product of those after it. The pass for moves goes forwards with the product of those before.
//! Winning moves come in the order in which a search would find them.

use super::context::Context;
use super::piece::{Piece, Step};
use super::position::{Move, Place, Position};
use super::task::Next;
use super::{Rules, decode, encode, with_rules};
use crate::desktop::notation::Notation;
use crate::games::heaps::Period;
use crate::misere::{Element, HeapQuotient};
use crate::{Nimber, Outcome};

/// A quotient, and the rules that it is for.
#[derive(Clone, Copy)]
pub(super) struct Covering<'a> {
    pub rules: Rules<'a>,
    pub table: HeapQuotient<'a>,
}

impl<'a> Covering<'a> {
    pub fn ready_made(rules: Rules<'a>) -> Option<Self> {
        Some(Self { rules, table: *with_rules!(rules, N, typed => N::quotient(typed))? })
    }

    /// `None` for a piece of other rules, or past the table.
    pub fn element(&self, piece: Piece<'a>) -> Option<Element> {
        match piece.nim_size() {
            Some(size) => self.table.nim_element(size),
            None if piece.rules == self.rules => self.own_element(piece),
            None => None,
        }
    }

    /// For a piece that is known to be of these rules, which may be long to compare.
    fn own_element(&self, piece: Piece<'_>) -> Option<Element> {
        let place = with_rules!(piece.rules, N, _ => N::place_in_quotient(decode(piece.state)?));
        self.table.element(place?)
    }

    pub fn product(&self, first: Element, second: Element) -> Element {
        self.table.quotient().product(first, second)
    }

    pub fn power(&self, mut element: Element, mut exponent: u64) -> Element {
        let mut power = Element::IDENTITY;
        while exponent > 1 {
            power = if exponent % 2 == 1 { self.product(power, element) } else { power };
            (element, exponent) = (self.product(element, element), exponent / 2);
        }
        if exponent == 1 { self.product(element, power) } else { power }
    }

    pub fn outcome(&self, element: Element) -> Outcome {
        self.table.quotient().outcome(element)
    }

    /// A misère value is the size of the one Nim heap that is lost beside the position.
    pub fn misere_value(&self, element: Element) -> Option<Nimber> {
        let mut heaps = (0..).map_while(|size| Some((size, self.table.nim_element(size)?)));
        let lost = heaps.find(|&(_, heap)| self.outcome(self.product(element, heap)) == Outcome::P);
        lost.map(|(size, _)| Nimber::new(size))
    }
}

/// The backward pass.
#[derive(Clone, Copy)]
pub(super) struct Multiplying {
    /// The parts that are not finished, and the pieces of the last of them that are.
    parts: usize,
    pieces_done: usize,
    product: Element,
}

pub(super) enum Multiplied {
    NotYet,
    /// Some piece has no element.
    Never,
    To(Element),
}

impl Multiplying {
    pub fn new(position: Position<'_>) -> Self {
        Self { parts: position.part_count(), pieces_done: 0, product: Element::IDENTITY }
    }

    pub fn advance(&mut self, context: &mut Context<'_>) -> Multiplied {
        let Some(part) = self.parts.checked_sub(1) else { return Multiplied::To(self.product) };
        let count = context.stored.position().part(part).map_or(0, |part| part.count());
        let Some(piece) = count.checked_sub(self.pieces_done + 1) else {
            (self.parts, self.pieces_done) = (part, 0);
            return Multiplied::NotYet;
        };
        let place = Place { part, piece };
        context.note_product(place, self.product);
        self.pieces_done += 1;
        let piece = context.stored.position().piece(place);
        let product = piece.zip(context.covering()).and_then(|(piece, covering)| {
            let element =
                if piece.is_over() { Element::IDENTITY } else { covering.element(piece)? };
            Some(covering.product(self.product, element))
        });
        let Some(product) = product else { return Multiplied::Never };
        self.product = product;
        Multiplied::NotYet
    }
}

/// The forward pass.
#[derive(Clone, Copy)]
pub(super) struct QuotientMoves {
    place: Option<Place>,
    last: Option<Step>,
    /// The product of the pieces before `place`.
    before: Element,
    /// The moves in a row, up to `last`, that do not win.
    misses: usize,
}

impl QuotientMoves {
    pub fn new(position: Position<'_>) -> Self {
        Self { place: position.next_live(None), last: None, before: Element::IDENTITY, misses: 0 }
    }

    /// Looks at one move. `None` after the last.
    pub fn advance(&mut self, context: &Context<'_>) -> Option<Next> {
        let (place, position) = (self.place?, context.stored.position());
        let (piece, covering) = (position.piece(place)?, context.covering()?);
        let times = |product, piece: Piece<'_>| {
            let element = match piece.nim_size() {
                Some(size) => covering.table.nim_element(size),
                None => covering.own_element(piece),
            };
            Some(covering.product(product, element?))
        };
        let Some(step) = piece.next_misere_step(self.last) else {
            let before = times(self.before, piece)?;
            *self = Self { place: position.next_live(Some(place)), last: None, before, misses: 0 };
            return Some(Next::Again);
        };
        let after = Element(position.stored_nimber(place) as u16);
        let option = piece.play(step).try_fold(covering.product(self.before, after), times)?;
        if covering.outcome(option) == Outcome::P {
            (self.last, self.misses) = (Some(step), 0);
            return Some(Next::Yield(Move { place, step }));
        }
        self.misses = self.misses.saturating_add(1);
        let period = covering.table.period().filter(|period| self.misses >= period.length());
        self.last = period.and_then(|period| last_alike(piece, step, period)).or(Some(step));
        Some(Next::Again)
    }
}

fn last_alike(piece: Piece<'_>, step: Step, period: Period) -> Option<Step> {
    with_rules!(piece.rules, N, _ => N::last_alike(decode(step)?, period).map(encode))
}
