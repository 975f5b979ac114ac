//! Several options of a position, split and made canonical together.
//!
//! A game fills a batch with loops that have no branches, which become vector instructions. Each
//! option has one place, its lane, in every array.

use crate::impl_pack;

pub const LANES: usize = 16;

/// What `next_move`, `play`, `split`, `known_nimber`, `search_key` and the costs give, for up to
/// [`LANES`] moves.
#[allow(missing_debug_implementations, reason = "no other crate can name it")]
pub struct Batch<P, M> {
    /// The lanes in use; at least one. The others hold anything.
    pub(crate) len: usize,
    pub(crate) moves: [M; LANES],
    pub(crate) costs: [u32; LANES],
    pub(crate) parts: Parts<P>,
}

/// One part of each option at its lane, and the rest, which may split further, [`LANES`] later.
pub(crate) struct Parts<P> {
    pub keys: [P; 2 * LANES],
    pub costs: [u32; 2 * LANES],
    pub nimbers: [ByteNimber; 2 * LANES],
}

impl<P, M> Batch<P, M> {
    /// The same batch, in a game that holds this one.
    #[inline]
    pub(crate) fn map<Q, N>(self, key: impl Fn(P) -> Q, mv: impl Fn(M) -> N) -> Batch<Q, N> {
        let Parts { keys, costs, nimbers } = self.parts;
        let parts = Parts { keys: keys.map(key), costs, nimbers };
        Batch { len: self.len, moves: self.moves.map(mv), costs: self.costs, parts }
    }
}

/// A nimber below 255, or none: an `Option` in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ByteNimber {
    byte: u8,
}

impl_pack!(ByteNimber { byte: u8 });

impl ByteNimber {
    pub const NONE: Self = Self { byte: u8::MAX };

    /// [`NONE`](Self::NONE) if it is too large.
    #[inline]
    pub fn new(nimber: u16) -> Self {
        Self { byte: nimber.min(u8::MAX.into()) as u8 }
    }

    #[inline]
    pub fn get(self) -> Option<u8> {
        (self != Self::NONE).then_some(self.byte)
    }
}

/// A set of places in a batch's arrays, a bit each. It yields them from the lowest up.
#[derive(Clone, Copy)]
pub(super) struct Places(u32);

impl Places {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn add_if(&mut self, place: usize, condition: bool) {
        self.0 |= u32::from(condition) << place;
    }

    /// Those that belong to either part of the first `lanes` options.
    #[inline]
    pub fn in_first(self, lanes: usize) -> Self {
        let first_parts = (1 << lanes) - 1;
        Self(self.0 & (first_parts | first_parts << LANES))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = core::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}
