//! A position of several pieces, which are solved one by one.

use super::cache::Cache;
use super::layout::Layout;
use super::value::{Asked, Query};
use bytemuck::Zeroable;

#[derive(Clone, Copy, Zeroable)]
pub struct Remainder {
    /// The unsolved cells, trimmed.
    pub cells: u64,
    /// Those of them that the last query is about.
    awaited: u64,
    /// The nim-sum of the solved pieces.
    pub sum: u64,
}

impl Remainder {
    #[inline(always)]
    pub const fn new(cells: u64, sum: u64) -> Self {
        Self { cells, awaited: cells, sum }
    }

    /// Adds up the pieces that are known, and says what to ask next; `None` if all are.
    ///
    /// The largest piece is left to the end, when one question about it is enough.
    #[inline(always)]
    pub fn next_query(&mut self, layout: &Layout, cache: Cache<'_>, asked: Asked) -> Option<Query> {
        let (mut rest, mut smallest) = (self.cells, None::<(u64, u64)>);
        while rest != 0 {
            let [piece] = layout.first_pieces(&[rest]);
            rest ^= piece;
            let (key, evident) = layout.key(piece, layout.keying);
            if let Some(nimber) = evident.or(cache.nimbers(&[key])[0]).get() {
                (self.cells, self.sum) = (self.cells ^ piece, self.sum ^ nimber);
                continue;
            }
            match smallest {
                // Two equal pieces cancel. Those that were passed over must be looked at again.
                Some((twin, other)) if other == key => {
                    self.cells ^= piece | twin;
                    (rest, smallest) = (self.cells, None);
                }
                Some((other, _)) if other.count_ones() <= piece.count_ones() => {}
                _ => smallest = Some((piece, key)),
            }
        }
        let (piece, key) = smallest?;
        self.awaited = piece;
        let asked = if piece == self.cells { asked.beside(self.sum) } else { Asked::EXACTLY };
        Some(Query { cells: piece, key, asked })
    }

    /// Takes the nimber of the piece that was asked about.
    #[inline(always)]
    pub fn count(&mut self, nimber: u64) {
        (self.cells, self.sum) = (self.cells ^ self.awaited, self.sum ^ nimber);
    }
}
