//! The quotient of a game whose parts are all listed.

use super::limits::DEFAULT_BYTES;
use super::{Finder, QuotientLimit, Watch, prove};
use crate::misere::quotient::Element;
use std::vec::Vec;

/// For each part and each move in it, the numbers of the parts that are left. They come earlier.
pub(crate) type Graph = [Vec<Vec<usize>>];

/// How far the work on a graph got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unfinished {
    pub limit: QuotientLimit,
    pub parts: usize,
    pub order: usize,
}

/// A finder that holds every part, and whose quotient is proved against the graph.
pub(crate) fn quotient_of(graph: &Graph) -> Result<Finder, Unfinished> {
    let (mut finder, goes_on) = (Finder::new(DEFAULT_BYTES), &mut || true);
    let watch = &mut Watch::new(goes_on);
    let added = graph.iter().try_for_each(|moves| finder.add(moves.iter(), watch));
    let quotient = finder.quotient();
    let product = |left: &Vec<usize>| {
        let elements = left.iter().map(|&part| finder.element(part));
        elements.fold(Element::IDENTITY, |product, element| quotient.product(product, element))
    };
    let parts = (graph.iter().enumerate())
        .map(|(part, moves)| (finder.element(part), moves.iter().map(product).collect()));
    match added.and_then(|()| prove(quotient, parts, watch)) {
        Ok(()) => Ok(finder),
        Err(limit) => Err(Unfinished { limit, parts: finder.parts(), order: quotient.order() }),
    }
}
