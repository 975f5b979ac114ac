//! A graph with the value of one token on each vertex.

use super::arcs::Arcs;
use super::smith;
use crate::desktop::notation::lists::sorted;
use crate::desktop::room;
use crate::rules::{Convention, Error, Game, Method, Nimber, Outcome};
use alloc::vec::Vec;

pub(super) const INFINITE: u32 = u32::MAX;

#[derive(Default, PartialEq, Hash)]
pub(crate) struct SolvedGraph {
    pub(super) arcs: Arcs,
    values: Vec<u32>,
    /// Who wins in misère play; `None` if a token here can reach a cycle.
    misere: Vec<Option<Outcome>>,
    /// If cycles were solved, each finite vertex's place in the order in which they got their values.
    order: Vec<u32>,
}

/// The value of one token on each vertex of a graph, which may have cycles; `None` where Smith's
/// value is infinite. The vertices count from 0, and each arc is where it starts and ends.
///
/// # Errors
/// [`Error::InvalidPosition`] if an arc has no such vertex; [`Error::OutOfMemory`]; and on a
/// microcontroller, [`Error::Cycle`].
pub fn graph_nimbers(vertices: u32, arcs: &[[u32; 2]]) -> Result<Vec<Option<Nimber>>, Error> {
    if arcs.as_flattened().iter().any(|&end| end >= vertices) {
        return Err(Error::InvalidPosition);
    }
    let arcs = Arcs::new(vertices as usize, &|visit| arcs.iter().copied().for_each(visit))?;
    let graph = SolvedGraph::new(arcs, true)?;
    let is_solved = |vertex| graph.has_order() || !graph.reaches_cycle(vertex);
    let nimber = |vertex| is_solved(vertex).then(|| graph.nimber(vertex)).ok_or(Error::Cycle);
    (0..vertices).map(nimber).collect()
}

impl SolvedGraph {
    /// Unless it `solves_cycles`, a vertex that can reach one has no value.
    pub(super) fn new(arcs: Arcs, solves_cycles: bool) -> Result<Self, Error> {
        let (count, sources, mut misere) = (arcs.vertices(), arcs.reversed()?, Vec::new());
        room::reserve(&mut misere, count)?;
        misere.resize(count, None);
        let mut graph = Self { arcs, values: room::zeroed(count)?, misere, order: Vec::new() };
        if graph.solve_ending(&sources)? < count && super::SOLVES_CYCLES && solves_cycles {
            graph.order = smith::label(&graph.arcs, &sources, &mut graph.values)?;
        }
        Ok(graph)
    }

    /// Solves each vertex once its options are solved, and counts those.
    fn solve_ending(&mut self, sources: &Arcs) -> Result<usize, Error> {
        let (count, mut ready, mut solved) = (self.values.len(), Vec::new(), 0);
        let (mut open, mut seen_by) = (room::zeroed(count)?, room::zeroed::<u32>(count + 1)?);
        room::reserve(&mut ready, count)?;
        for (vertex, open) in (0..).zip(&mut open) {
            *open = self.arcs.of(vertex).len() as u32;
            ready.extend((*open == 0).then_some(vertex));
        }
        while let Some(vertex) = ready.pop() {
            let mut is_won = self.arcs.of(vertex).is_empty();
            for &option in self.arcs.of(vertex) {
                seen_by[self.values[option as usize] as usize] = vertex + 1;
                is_won |= self.misere[option as usize] == Some(Outcome::P);
            }
            self.values[vertex as usize] =
                seen_by.iter().take_while(|&&by| by == vertex + 1).count() as u32;
            self.misere[vertex as usize] = Some(if is_won { Outcome::N } else { Outcome::P });
            for &source in sources.of(vertex) {
                open[source as usize] -= 1;
                ready.extend((open[source as usize] == 0).then_some(source));
            }
            solved += 1;
        }
        Ok(solved)
    }

    #[cfg(feature = "build")]
    pub fn vertices(&self) -> usize {
        self.values.len()
    }

    pub fn options(&self, vertex: u32) -> &[u32] {
        self.arcs.of(vertex)
    }

    pub fn reaches_cycle(&self, vertex: u32) -> bool {
        self.misere[vertex as usize].is_none()
    }

    /// A vertex on a cycle that this one reaches.
    pub(super) fn cycle_from(&self, vertex: u32) -> u32 {
        let on =
            |at| self.options(at).iter().copied().find(|&to| self.reaches_cycle(to)).unwrap_or(at);
        // The faster of two walkers laps the other there.
        let (mut slow, mut fast) = (on(vertex), on(on(vertex)));
        while slow != fast {
            (slow, fast) = (on(slow), on(on(fast)));
        }
        slow
    }

    /// `None` if the value is infinite.
    pub fn nimber(&self, vertex: u32) -> Option<Nimber> {
        let value = self.values[vertex as usize];
        (value != INFINITE).then_some(Nimber::new(value.into()))
    }

    /// The finite values of a vertex's options, each XOR `beside`, in rising order.
    pub fn exits(&self, vertex: u32, beside: Nimber) -> Vec<Nimber> {
        let exits = self.options(vertex).iter().filter_map(|&option| self.nimber(option));
        let mut exits = sorted(exits.map(|exit| exit ^ beside).collect());
        exits.dedup();
        exits
    }

    /// Whether cycles were solved, so that there is an [`order`](Self::order).
    pub fn has_order(&self) -> bool {
        !self.order.is_empty()
    }

    /// A winner who keeps to the earliest vertices comes to the end. An infinite one is last.
    pub fn order(&self, vertex: u32) -> u32 {
        self.order[vertex as usize]
    }
}

impl Game for &SolvedGraph {
    type Position = u32;
    /// Where the token goes.
    type Move = u32;

    const METHOD: Method<Self> = Method::NOT_TAME;

    fn next_move(&self, vertex: u32, after: Option<u32>) -> Option<u32> {
        let options = self.options(vertex);
        options.get(options.partition_point(|&to| Some(to) <= after)).copied()
    }

    fn play(&self, _: u32, to: u32) -> u32 {
        to
    }

    fn is_legal(&self, vertex: u32, to: u32) -> bool {
        self.next_move(vertex, to.checked_sub(1)) == Some(to)
    }

    fn known_nimber(&self, vertex: u32) -> Option<Nimber> {
        self.nimber(vertex)
    }

    fn known_outcome(&self, vertex: u32, convention: Convention) -> Option<Outcome> {
        self.misere[vertex as usize].filter(|_| convention == Convention::Misere)
    }
}
