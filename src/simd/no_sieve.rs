//! Stands for `sieve.rs` where its instructions cannot be had.

use super::LANES;

#[derive(Clone, Copy)]
pub(crate) enum Sieve {}

impl Sieve {
    pub const fn detect() -> Option<Self> {
        None
    }

    pub const fn sift(self, _: [&[[u16; LANES]]; 2], _: &[u64], _: &mut [u16]) -> usize {
        match self {}
    }
}
