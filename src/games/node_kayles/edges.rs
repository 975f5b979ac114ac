//! Sets of vertices, and the connected pieces of a graph.

/// A set of the vertices 0 to 63, a bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Vertices(pub u64);

impl Vertices {
    /// The least vertex that is above `after`.
    #[inline]
    pub fn next_after(self, after: Option<u8>) -> Option<u8> {
        let later =
            self.0 & after.map_or(u64::MAX, |vertex| (u64::MAX - 1).unbounded_shl(vertex.into()));
        (later != 0).then_some(later.trailing_zeros() as u8)
    }

    /// Removes the least vertex, and returns it.
    #[inline]
    fn pop(&mut self) -> Option<u8> {
        let least = self.next_after(None)?;
        self.0 &= self.0 - 1;
        Some(least)
    }

    /// Moves those of `vertices` that are in this set to another.
    #[inline]
    fn give(&mut self, vertices: u64, to: &mut Self) {
        to.0 |= self.0 & vertices;
        self.0 &= !vertices;
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// A graph's edges, as each vertex's set of neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Edges<'a>(pub &'a [u64; 64]);

impl Edges<'_> {
    #[inline]
    pub fn neighbours(self, vertex: u8) -> u64 {
        self.0[usize::from(vertex % 64)]
    }

    /// The connected piece that holds the first vertex, and the rest if there is any.
    ///
    /// The frontier holds the vertices that are reached but not yet followed.
    #[inline]
    pub fn split(self, vertices: u64) -> Option<(u64, u64)> {
        let (mut unreached, mut frontier) = (Vertices(vertices), Vertices(0));
        let mut vertex = unreached.pop()?;
        while !unreached.is_empty() {
            unreached.give(self.neighbours(vertex), &mut frontier);
            let Some(next) = frontier.pop() else {
                return Some((vertices ^ unreached.0, unreached.0));
            };
            vertex = next;
        }
        None
    }
}
