//! A graph whose vertices are all solved, in one word each and with no stack.
//!
//! A depth-first walk solves a vertex after its options. Until then the vertex's own word holds
//! what the walk needs: first the index of its first arc, and while it is on the path, the index of
//! the arc that led to it. That arc names the vertex to go back to, and where to go on there.

use crate::rules::{Nimber, Outcome};
use core::fmt;

const UNSEEN: u32 = 1 << 31;
const ON_PATH: u32 = 1 << 30;
const LOST_IN_MISERE: u32 = 1 << 29;
/// The bits of an arc's index or a nimber.
const NUMBER: u32 = LOST_IN_MISERE - 1;

/// Why a list of arcs is not a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GraphError {
    /// This vertex lies on a cycle.
    Cycle(u32),
    /// There is no room for this vertex.
    VertexTooLarge(u32),
    /// An arc from this vertex is out of order, or is listed twice.
    Unsorted(u32),
    /// There are 2^29 arcs or more.
    TooManyArcs,
}

impl GraphError {
    /// The message that `Display` prints, without the vertex, for `const` code to panic with.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Cycle(_) => "the arcs have a cycle, so the game need not end",
            Self::VertexTooLarge(_) => "a vertex is past the room for vertices",
            Self::Unsorted(_) => "the arcs must be sorted, and each listed once",
            Self::TooManyArcs => "a graph must have fewer than 2^29 arcs",
        }
    }
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self {
            Self::Cycle(vertex) | Self::VertexTooLarge(vertex) | Self::Unsorted(vertex) => {
                write!(f, " (vertex {vertex})")
            }
            Self::TooManyArcs => Ok(()),
        }
    }
}

impl core::error::Error for GraphError {}

/// Arcs with no cycle, and the value of each vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Graph<'a> {
    pub(crate) arcs: &'a [[u32; 2]],
    pub(crate) values: &'a [u32],
}

impl<'a> Graph<'a> {
    /// Solves the graph of these arcs, each `[from, to]`, which must be sorted and distinct.
    /// `values` is room for the answers: a word for each vertex, with any contents.
    ///
    /// # Errors
    /// If the arcs have a cycle, or are not as said.
    pub const fn new(arcs: &'a [[u32; 2]], values: &'a mut [u32]) -> Result<Self, GraphError> {
        if let Err(error) = note_first_arcs(arcs, values) {
            return Err(error);
        }
        let mut root = 0;
        while root < values.len() {
            if values[root] & UNSEEN != 0
                && let Err(error) = solve_from(root, arcs, values)
            {
                return Err(error);
            }
            root += 1;
        }
        Ok(Self { arcs, values })
    }

    /// The nimber of one token on this vertex. A vertex that the graph lacks has no arcs.
    pub const fn nimber(&self, vertex: u32) -> Nimber {
        Nimber::new((self.value(vertex) & NUMBER) as u64)
    }

    /// Who wins in misère play with one token, on this vertex.
    pub const fn misere_outcome(&self, vertex: u32) -> Outcome {
        if self.value(vertex) & LOST_IN_MISERE == 0 { Outcome::N } else { Outcome::P }
    }

    const fn value(&self, vertex: u32) -> u32 {
        if (vertex as u64) < self.values.len() as u64 { self.values[vertex as usize] } else { 0 }
    }

    /// The least vertex above `after` that an arc from `vertex` leads to.
    pub(super) fn next_option(&self, vertex: u32, after: Option<u32>) -> Option<u32> {
        let passed = self.arcs.partition_point(|&[from, to]| (from, Some(to)) <= (vertex, after));
        self.arcs.get(passed).filter(|arc| arc[0] == vertex).map(|arc| arc[1])
    }
}

/// Also checks the arcs. A vertex with none is solved already.
const fn note_first_arcs(arcs: &[[u32; 2]], values: &mut [u32]) -> Result<(), GraphError> {
    if arcs.len() as u64 > NUMBER as u64 {
        return Err(GraphError::TooManyArcs);
    }
    let mut index = 0;
    while index < values.len() {
        (values[index], index) = (0, index + 1);
    }
    index = arcs.len();
    while index > 0 {
        index -= 1;
        let [from, to] = arcs[index];
        let larger = if from > to { from } else { to };
        if larger as u64 >= values.len() as u64 {
            return Err(GraphError::VertexTooLarge(larger));
        } else if index + 1 < arcs.len() {
            let [next_from, next_to] = arcs[index + 1];
            if from > next_from || (from == next_from && to >= next_to) {
                return Err(GraphError::Unsorted(from));
            }
        }
        values[from as usize] = UNSEEN | index as u32;
    }
    Ok(())
}

const fn solve_from(root: usize, arcs: &[[u32; 2]], values: &mut [u32]) -> Result<(), GraphError> {
    let (mut vertex, mut arc) = (root, (values[root] & NUMBER) as usize);
    values[root] = ON_PATH;
    loop {
        if arc < arcs.len() && arcs[arc][0] as usize == vertex {
            let (option, value) = (arcs[arc][1] as usize, values[arcs[arc][1] as usize]);
            if value & ON_PATH != 0 {
                return Err(GraphError::Cycle(option as u32));
            } else if value & UNSEEN != 0 {
                values[option] = ON_PATH | arc as u32;
                (vertex, arc) = (option, (value & NUMBER) as usize);
            } else {
                arc += 1;
            }
            continue;
        }
        let came_by = (values[vertex] & NUMBER) as usize;
        values[vertex] = value_of(vertex, arcs.split_at(arc).0, values);
        if vertex == root {
            return Ok(());
        }
        (vertex, arc) = (arcs[came_by][0] as usize, came_by + 1);
    }
}

/// Of a vertex whose arcs end the list, and lead to solved ones. Each pass looks for the mex among
/// 64 more numbers.
const fn value_of(vertex: usize, arcs: &[[u32; 2]], values: &[u32]) -> u32 {
    let mut base = 0;
    loop {
        let (mut seen, mut flags, mut rest) = (0u64, 0, arcs);
        while let [earlier @ .., [from, to]] = rest
            && *from as usize == vertex
        {
            let value = values[*to as usize];
            seen |= 1u64.unbounded_shl((value & NUMBER).wrapping_sub(base));
            (flags, rest) = (flags | value, earlier);
        }
        if seen != u64::MAX {
            return (base + seen.trailing_ones()) | (!flags & LOST_IN_MISERE);
        }
        base += u64::BITS;
    }
}

/// A [`Graph`] on the vertices below `VERTICES` that holds its own values, so it can be a `static`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GraphTable<'a, const VERTICES: usize> {
    arcs: &'a [[u32; 2]],
    values: [u32; VERTICES],
}

impl<'a, const VERTICES: usize> GraphTable<'a, VERTICES> {
    /// Solves the graph of these arcs.
    ///
    /// # Errors
    /// As for [`Graph::new`].
    pub const fn new(arcs: &'a [[u32; 2]]) -> Result<Self, GraphError> {
        let mut values = [0; VERTICES];
        match Graph::new(arcs, &mut values) {
            Ok(_) => Ok(Self { arcs, values }),
            Err(error) => Err(error),
        }
    }

    /// The graph.
    pub const fn graph(&self) -> Graph<'_> {
        Graph { arcs: self.arcs, values: &self.values }
    }
}
