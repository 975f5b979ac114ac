//! The moves of tokens on a graph.

use super::Graph;
use super::sort::heapsort;
use crate::rules::memory::impl_pack;
use crate::rules::{Convention, Game, Machine, MemoryNeeded, Method, Need, Nimber, Outcome};

/// The rules for `N` tokens on a graph, from 1 to 256. A position is the vertex of each, and
/// several may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dag<'a, const N: usize>(Graph<'a>);

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Slide {
    /// The token's index.
    pub token: u8,
    /// The vertex that it goes to.
    pub to: u32,
}

impl_pack!(Slide { token: u8, to: u32 });

impl<'a, const N: usize> Dag<'a, N> {
    /// The rules on this graph.
    pub const fn new(graph: Graph<'a>) -> Self {
        const { assert!(1 <= N && N <= 256, "a Dag has 1 to 256 tokens") };
        Self(graph)
    }
}

impl<const N: usize> Game for Dag<'_, N> {
    type Position = [u32; N];
    type Move = Slide;

    const METHOD: Method<Self> = Method::NOT_TAME;

    fn next_move(&self, tokens: [u32; N], after: Option<Slide>) -> Option<Slide> {
        let (first, mut last) =
            after.map_or((0, None), |slide| (slide.token.into(), Some(slide.to)));
        tokens.iter().enumerate().skip(first).find_map(|(token, &vertex)| {
            Some(Slide { token: token as u8, to: self.0.next_option(vertex, last.take())? })
        })
    }

    #[inline]
    fn play(&self, mut tokens: [u32; N], slide: Slide) -> [u32; N] {
        if let Some(vertex) = tokens.get_mut(usize::from(slide.token)) {
            *vertex = slide.to;
        }
        tokens
    }

    fn is_legal(&self, tokens: [u32; N], Slide { token, to }: Slide) -> bool {
        let vertex = tokens.get(usize::from(token));
        vertex.is_some_and(|&vertex| self.0.next_option(vertex, to.checked_sub(1)) == Some(to))
    }

    fn canonical(&self, mut tokens: [u32; N]) -> [u32; N] {
        heapsort(&mut tokens);
        tokens
    }

    #[inline]
    fn known_nimber(&self, tokens: [u32; N]) -> Option<Nimber> {
        Some(tokens.iter().fold(Nimber::ZERO, |sum, &vertex| sum ^ self.0.nimber(vertex)))
    }

    /// In misère play, where at most one token can move.
    fn known_outcome(&self, tokens: [u32; N], convention: Convention) -> Option<Outcome> {
        (convention == Convention::Misere).then_some(())?;
        let mut live = tokens.iter().filter(|&&vertex| self.0.next_option(vertex, None).is_some());
        let outcome = live.next().map_or(Outcome::N, |&vertex| self.0.misere_outcome(vertex));
        live.next().is_none().then_some(outcome)
    }

    fn memory_to_lend(&self, _: [u32; N], need: Need, _: Machine) -> Option<MemoryNeeded> {
        if N == 1 { Some(MemoryNeeded::NONE) } else { MemoryNeeded::by_nimber_formula(need) }
    }
}
