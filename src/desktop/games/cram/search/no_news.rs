//! Stands in for `news` where there are no threads, and so no other search.

use super::cache::Cache;
use super::layout::Layout;
use super::value::Known;

pub struct News {
    pub seen: u64,
}

impl News {
    pub fn open(_: &Layout, seen: u64) -> Self {
        Self { seen }
    }

    pub fn tell(&mut self, _: Cache<'_>, _: u64, _: Known, _: u64) -> u64 {
        0
    }

    pub fn exchange(&mut self, _: Cache<'_>) -> u64 {
        0
    }
}
