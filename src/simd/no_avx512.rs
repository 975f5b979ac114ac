//! Stands for `avx512.rs` where its instructions cannot be had.

use super::{LANES, Part};

#[derive(Clone, Copy)]
pub(crate) enum Avx512 {}

impl Avx512 {
    pub const fn detect() -> Option<Self> {
        None
    }

    pub const fn sift(self, _: [&[[u16; LANES]]; 2], _: &[u64], _: &mut [u16]) -> usize {
        match self {}
    }

    pub const fn insert(self, _: &mut [u64], _: &[u16]) -> bool {
        match self {}
    }

    pub const fn shift_in(self, _: &mut [u64], _: usize, _: (&[u16], usize), _: &[Part]) {
        match self {}
    }
}
