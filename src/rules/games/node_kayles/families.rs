//! The families of graphs that Node Kayles is studied on.

use super::Graph;
use crate::rules::Invalid;

/// A family, with what it needs to tell whether two vertices are joined.
#[derive(Clone, Copy)]
enum Family {
    Cycle { length: u8 },
    Grid { columns: u8 },
    Petersen { ring: u8, step: u8 },
    Queens { side: u8 },
}

impl Family {
    /// For `a < b`.
    const fn joins(self, a: u8, b: u8) -> bool {
        let gap = b - a;
        match self {
            Self::Cycle { length } => gap == 1 || gap == length - 1,
            Self::Grid { columns } => gap == columns || (gap == 1 && !b.is_multiple_of(columns)),
            Self::Petersen { ring, .. } if b < ring => gap == 1 || gap == ring - 1,
            Self::Petersen { ring, .. } if a < ring => gap == ring,
            Self::Petersen { ring, step } => gap == step || gap == ring - step,
            Self::Queens { side } => {
                let (rows, columns) = (b / side - a / side, (a % side).abs_diff(b % side));
                rows == 0 || columns == 0 || rows == columns
            }
        }
    }

    const fn graph(self, vertices: u16) -> Result<Graph, Invalid> {
        if vertices == 0 {
            return Err(Invalid::NoSuchGraph);
        } else if vertices > 64 {
            return Err(Invalid::VertexTooLarge);
        }
        let (mut graph, mut b) = (Graph::new(), 0);
        while b < vertices as u8 {
            let (mut added, mut a) = (graph.add_vertex(b), 0);
            while a < b && added.is_ok() {
                if self.joins(a, b) {
                    added = graph.add_edge(a, b);
                }
                a += 1;
            }
            if let Err(invalid) = added {
                return Err(invalid);
            }
            b += 1;
        }
        Ok(graph)
    }
}

impl Graph {
    /// Vertices in a row.
    ///
    /// # Errors
    /// If they are none, or more than 64.
    pub const fn path(vertices: u8) -> Result<Self, Invalid> {
        Self::grid(1, vertices)
    }

    /// Vertices in a ring.
    ///
    /// # Errors
    /// If they are fewer than 3, or more than 64.
    pub const fn cycle(vertices: u8) -> Result<Self, Invalid> {
        Family::Cycle { length: vertices }.graph(if vertices < 3 { 0 } else { vertices as u16 })
    }

    /// A rectangle's cells in reading order, each joined to those beside, above and below it.
    ///
    /// # Errors
    /// If they are none, or more than 64.
    pub const fn grid(rows: u8, columns: u8) -> Result<Self, Invalid> {
        Family::Grid { columns }.graph(rows as u16 * columns as u16)
    }

    /// The generalised Petersen graph: a ring of `n` vertices, each joined to one of `n` more,
    /// which are joined to each other `k` apart. Petersen's own is `petersen(5, 2)`.
    ///
    /// # Errors
    /// Unless `n` is 3 to 32, and `k` is 1 to `n - 1`.
    pub const fn petersen(n: u8, k: u8) -> Result<Self, Invalid> {
        let exists = n >= 3 && 1 <= k && k < n;
        Family::Petersen { ring: n, step: k }.graph(if exists { 2 * n as u16 } else { 0 })
    }

    /// A square board's cells in reading order, joined where a chess queen moves.
    ///
    /// # Errors
    /// Unless the side is 1 to 8.
    pub const fn queens(side: u8) -> Result<Self, Invalid> {
        Family::Queens { side }.graph(side as u16 * side as u16)
    }
}
