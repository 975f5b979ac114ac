//! A graph's arcs, listed by the vertex that they leave.

use crate::desktop::room;
use crate::rules::Error;
use alloc::vec::Vec;

/// Visits each arc, in the same order each time.
type EachArc<'a> = &'a dyn Fn(&mut dyn FnMut([u32; 2]));

#[derive(Default, PartialEq, Hash)]
pub(crate) struct Arcs {
    /// Where each vertex's ends start, and one more.
    starts: Vec<u32>,
    ends: Vec<u32>,
}

impl Arcs {
    /// Each vertex's ends rise, and an arc that is given twice counts once.
    pub fn new(vertices: usize, arcs: EachArc<'_>) -> Result<Self, Error> {
        let backward =
            Self::by_counting(vertices, &|visit| arcs(&mut |[from, to]| visit([to, from])))?;
        let Self { mut starts, mut ends } = backward.reversed()?;
        let mut kept = 0;
        for vertex in 0..vertices {
            let (row, mut last) = (starts[vertex] as usize..starts[vertex + 1] as usize, None);
            starts[vertex] = kept as u32;
            for place in row {
                if last.replace(ends[place]) != Some(ends[place]) {
                    (ends[kept], kept) = (ends[place], kept + 1);
                }
            }
        }
        starts[vertices] = kept as u32;
        ends.truncate(kept);
        Ok(Self { starts, ends })
    }

    /// Each vertex's arcs keep their order.
    fn by_counting(vertices: usize, arcs: EachArc<'_>) -> Result<Self, Error> {
        // A vertex is counted two places on, and so is filled in by the start that follows its own.
        let mut starts = room::zeroed::<u32>(vertices + 2)?;
        arcs(&mut |[from, _]| starts[from as usize + 2] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut ends = room::zeroed(starts.pop().unwrap_or(0) as usize)?;
        arcs(&mut |[from, to]| {
            let place = &mut starts[from as usize + 1];
            (ends[*place as usize], *place) = (to, *place + 1);
        });
        Ok(Self { starts, ends })
    }

    pub fn reversed(&self) -> Result<Self, Error> {
        Self::by_counting(self.vertices(), &|visit| {
            self.iter().for_each(|[from, to]| visit([to, from]))
        })
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Self::by_counting(self.vertices(), &|visit| self.iter().for_each(visit))
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.vertices() as u32).flat_map(|from| self.of(from).iter().map(move |&to| [from, to]))
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.ends[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    #[inline]
    pub fn of_mut(&mut self, vertex: u32) -> &mut [u32] {
        let [start, end] = [0, 1].map(|next| self.starts[vertex as usize + next] as usize);
        &mut self.ends[start..end]
    }
}
