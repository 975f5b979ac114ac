//! The numbers that a graph's vertices were typed with.

use crate::desktop::notation::error::Cause;

pub const MOST_VERTICES: usize = 64;
pub const TOO_MANY_VERTICES: Cause = Cause::Other("a graph can have at most 64 vertices");

/// The labels in rising order, which is the order of moves. With none, each vertex is its own
/// label.
#[derive(Clone, Copy, PartialEq)]
pub struct Labels<'a>(pub &'a [u64]);

impl Labels<'_> {
    pub fn label(self, vertex: u8) -> u64 {
        self.0.get(usize::from(vertex)).copied().unwrap_or(vertex.into())
    }

    pub fn vertex(self, label: u64) -> Option<u8> {
        if self.0.is_empty() {
            label.try_into().ok()
        } else {
            self.0.binary_search(&label).ok()?.try_into().ok()
        }
    }
}
