//! Smith's values of a graph with cycles, by the labelling of Fraenkel and Perl.
//!
//! There is a round for each value, from 0 up. An option is *covered* once it has a move to a vertex
//! of the round's value. A vertex that is not covered itself gets that value as soon as each of its
//! options is finite or covered, since a move to such an option can be turned back. If that never
//! happens, it is infinite. The covered vertices go on to the next round.
//!
//! A vertex waits on one option at a time, and takes part in no more rounds than it has options.

use super::arcs::Arcs;
use super::values::INFINITE;
use crate::desktop::room;
use crate::rules::Error;
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// What the rounds keep of a vertex. A link is one more than a vertex, or 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Work {
    /// One more than the last round in which it was covered.
    covered: u32,
    /// How many of its options, from the first, are finite; and are finite or covered.
    finite: u32,
    passed: u32,
    /// The first vertex that waits on it, and the next that waits on the same as it does.
    first_waiting: u32,
    next_waiting: u32,
}

struct Labelling<'a> {
    /// Each vertex's options, with the finite ones moved to the front.
    options: Arcs,
    values: &'a mut [u32],
    work: Vec<Work>,
    /// The finite vertices, in the order in which they got their values.
    labelled: Vec<u32>,
    round: u32,
}

/// Fills in `values`. It gives each finite vertex's place in the order in which they were found.
pub(super) fn label(arcs: &Arcs, sources: &Arcs, values: &mut [u32]) -> Result<Vec<u32>, Error> {
    let (count, mut labelled, mut open) = (values.len(), Vec::new(), Vec::new());
    room::reserve(&mut labelled, count)?;
    room::reserve(&mut open, count)?;
    open.extend(0..count as u32);
    values.fill(INFINITE);
    let (options, work) = (arcs.try_clone()?, room::zeroed(count)?);
    let mut labelling = Labelling { options, values, work, labelled, round: 0 };
    while !open.is_empty() {
        labelling.run_round(&open, sources);
        open.retain(|&vertex| labelling.is_covered(vertex));
        labelling.round += 1;
    }
    open.resize(count, u32::MAX);
    (0..).zip(labelling.labelled).for_each(|(place, vertex)| open[vertex as usize] = place);
    Ok(open)
}

impl Labelling<'_> {
    fn is_covered(&self, vertex: u32) -> bool {
        self.work[vertex as usize].covered == self.round + 1
            && self.values[vertex as usize] == INFINITE
    }

    fn run_round(&mut self, open: &[u32], sources: &Arcs) {
        let mut done = self.labelled.len();
        for &vertex in open {
            let work = &mut self.work[vertex as usize];
            work.passed = work.finite;
            self.go_on(vertex);
        }
        // First come, first served, so that a lone token wins by the shortest way.
        while let Some(&finite) = self.labelled.get(done) {
            sources
                .of(finite)
                .iter()
                .for_each(|&source| self.work[source as usize].covered = self.round + 1);
            sources.of(finite).iter().chain([&finite]).for_each(|&option| self.wake(option));
            done += 1;
        }
        for &vertex in open {
            let passed = self.work[vertex as usize].passed as usize;
            if let Some(&awaited) = self.options.of(vertex).get(passed) {
                self.work[awaited as usize].first_waiting = 0;
            }
        }
    }

    fn wake(&mut self, option: u32) {
        let mut link = core::mem::take(&mut self.work[option as usize].first_waiting);
        while let Some(vertex) = link.checked_sub(1) {
            link = self.work[vertex as usize].next_waiting;
            if !self.is_covered(vertex) {
                self.go_on(vertex);
            }
        }
    }

    /// Passes the options that are finite or covered, and waits on the first that is neither.
    fn go_on(&mut self, vertex: u32) {
        let (options, mut work) = (self.options.of_mut(vertex), self.work[vertex as usize]);
        while let Some(&option) = options.get(work.passed as usize) {
            let value = self.values[option as usize];
            if value < self.round {
                options.swap(work.finite as usize, work.passed as usize);
                work.finite += 1;
            } else if value == self.round || self.work[option as usize].covered != self.round + 1 {
                // An option that has just got the round's value is about to cover this vertex.
                self.work[vertex as usize] = work;
                let first =
                    core::mem::replace(&mut self.work[option as usize].first_waiting, vertex + 1);
                self.work[vertex as usize].next_waiting = first;
                return;
            }
            work.passed += 1;
        }
        (self.work[vertex as usize], self.values[vertex as usize]) = (work, self.round);
        self.labelled.push(vertex);
    }
}
