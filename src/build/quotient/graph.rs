//! The quotient of a game whose parts can all be listed.

use super::limits::DEFAULT_BYTES;
use super::{Finder, QuotientLimit, Watch, prove};
use crate::rules::value::quotient::Element;
use std::vec::Vec;

/// How far the work on a game got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unfinished {
    pub limit: QuotientLimit,
    pub parts: usize,
    pub order: usize,
}

/// A finder that holds every part, and whose quotient is proved against their moves.
///
/// `moves` gives, for each move in a part, the numbers of the parts that are left. They are lower.
pub(crate) fn quotient_of(
    parts: usize,
    moves: impl Fn(usize) -> Vec<Vec<usize>>,
    goes_on: &mut dyn FnMut() -> bool,
) -> Result<Finder, Unfinished> {
    let (mut finder, watch) = (Finder::new(DEFAULT_BYTES), &mut Watch::new(goes_on));
    let added = (0..parts).try_for_each(|part| finder.add(moves(part).iter(), watch));
    let quotient = finder.quotient();
    let product = |left: &Vec<usize>| {
        let elements = left.iter().map(|&part| finder.element(part));
        elements.fold(Element::IDENTITY, |product, element| quotient.product(product, element))
    };
    let claims =
        (0..parts).map(|part| (finder.element(part), moves(part).iter().map(product).collect()));
    match added.and_then(|()| prove(quotient, claims, watch)) {
        Ok(()) => Ok(finder),
        Err(limit) => Err(Unfinished { limit, parts: finder.parts(), order: quotient.order() }),
    }
}
