//! The families of graphs that Node Kayles is studied on.

use super::Graph;
use crate::rules::Invalid;

/// A family, with what it needs to tell whether two vertices are joined.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Cycle { length: u16 },
    Grid { rows: u16, columns: u16 },
    Petersen { ring: u16, step: u16 },
    Queens { side: u16 },
}

impl Family {
    /// 0 if the family has no such member.
    pub const fn vertices(self) -> u32 {
        match self {
            Self::Cycle { length: length @ 3.. } => length as u32,
            Self::Grid { rows, columns } => rows as u32 * columns as u32,
            Self::Petersen { ring: ring @ 3.., step: step @ 1.. } if step < ring => 2 * ring as u32,
            Self::Queens { side } => side as u32 * side as u32,
            _ => 0,
        }
    }

    /// For `a < b`.
    pub const fn joins(self, a: u16, b: u16) -> bool {
        let gap = b - a;
        match self {
            Self::Cycle { length } => gap == 1 || gap == length - 1,
            Self::Grid { columns, .. } => {
                gap == columns || (gap == 1 && !b.is_multiple_of(columns))
            }
            Self::Petersen { ring, .. } if b < ring => gap == 1 || gap == ring - 1,
            Self::Petersen { ring, .. } if a < ring => gap == ring,
            Self::Petersen { ring, step } => gap == step || gap == ring - step,
            Self::Queens { side } => {
                let (rows, columns) = (b / side - a / side, (a % side).abs_diff(b % side));
                rows == 0 || columns == 0 || rows == columns
            }
        }
    }

    const fn graph(self) -> Result<Graph, Invalid> {
        let vertices = self.vertices();
        if vertices == 0 {
            return Err(Invalid::NoSuchGraph);
        } else if vertices > 64 {
            return Err(Invalid::VertexTooLarge);
        }
        let (mut graph, mut b) = (Graph::new(), 0);
        while b < vertices as u8 {
            let (mut added, mut a) = (graph.add_vertex(b), 0);
            while a < b && added.is_ok() {
                if self.joins(a as u16, b as u16) {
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
        Family::Cycle { length: vertices as u16 }.graph()
    }

    /// A rectangle's cells in reading order, each joined to those beside, above and below it.
    ///
    /// # Errors
    /// If they are none, or more than 64.
    pub const fn grid(rows: u8, columns: u8) -> Result<Self, Invalid> {
        Family::Grid { rows: rows as u16, columns: columns as u16 }.graph()
    }

    /// The generalised Petersen graph: a ring of `n` vertices, each joined to one of `n` more,
    /// which are joined to each other `k` apart. Petersen's own is `petersen(5, 2)`.
    ///
    /// # Errors
    /// Unless `n` is 3 to 32, and `k` is 1 to `n - 1`.
    pub const fn petersen(n: u8, k: u8) -> Result<Self, Invalid> {
        Family::Petersen { ring: n as u16, step: k as u16 }.graph()
    }

    /// A square board's cells in reading order, joined where a chess queen moves.
    ///
    /// # Errors
    /// Unless the side is 1 to 8.
    pub const fn queens(side: u8) -> Result<Self, Invalid> {
        Family::Queens { side: side as u16 }.graph()
    }
}
