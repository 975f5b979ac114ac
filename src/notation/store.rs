//! A parsed position in lent words: each part's rules and pieces from the front, and a header for
//! each part from the back. A piece is what one move can change: a heap, a board or a graph.

use super::position::Place;
use bytemuck::{Pod, Zeroable};

/// A piece's position, packed as its game packs it.
pub(super) type State = [u64; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// The memory that solving the part takes.
    pub bytes: u64,
    /// The index in the catalogue.
    pub game: u8,
    /// Shared by the parts with equal rules: 0 for Nim's, then from 1 in order of appearance.
    pub ruleset: u8,
    /// A hash of the rules.
    pub fingerprint: u16,
    /// The first word of the rules, which end where the entries start.
    pub rules: u32,
    pub entries: u32,
    pub end: u32,
}

impl Header {
    pub fn new(game: u8, bytes: u64, rules: u32, entries: u32, end: u32) -> Self {
        Self { bytes, game, ruleset: 0, fingerprint: 0, rules, entries, end }
    }
}

/// A piece, and its nimber once that is found.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub state: State,
    pub nimber: u64,
    /// The part and the piece of the next one that has a move. The first place stands for none.
    next_live: [u32; 2],
}

impl Entry {
    pub fn new(state: State) -> Self {
        Self { state, ..Self::zeroed() }
    }

    pub fn next_live(&self) -> Option<Place> {
        let [part, piece] = self.next_live.map(|index| index as usize);
        Some(Place { part, piece }).filter(|&place| place != Place::default())
    }

    pub fn set_next_live(&mut self, place: Option<Place>) {
        let Place { part, piece } = place.unwrap_or_default();
        self.next_live = [part as u32, piece as u32];
    }
}

pub(super) const fn words_in<T>() -> usize {
    size_of::<T>() / size_of::<u64>()
}

/// Where a position lies in its words.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub parts: usize,
    /// The words that parsing takes. If there were fewer, what they hold is not a position.
    pub words: usize,
}

/// Writes what fits and counts the rest, so that a pass with no words tells how many are needed.
pub(super) struct Writer<'w> {
    words: &'w mut [u64],
    pub len: usize,
    peak: usize,
    pub parts: usize,
    /// The most that solving any part takes, its rules included.
    pub bytes: u64,
}

impl<'w> Writer<'w> {
    pub fn new(words: &'w mut [u64]) -> Self {
        Self { words, len: 0, peak: 0, parts: 0, bytes: 0 }
    }

    pub fn push<T: Pod>(&mut self, value: T) {
        let start = self.len;
        self.len = start.saturating_add(size_of::<T>().div_ceil(size_of::<u64>()));
        self.peak = self.peak.max(self.len);
        if let Some(words) = self.words.get_mut(start..self.len) {
            bytemuck::cast_slice_mut(words)[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
        }
    }

    /// The words from `start` on, and `spare` more to work in, if all fit.
    pub fn written(&mut self, start: usize, spare: usize) -> Option<(&mut [u64], &mut [u64])> {
        let end = self.len.saturating_add(spare);
        self.peak = self.peak.max(end);
        Some(self.words.get_mut(start..end)?.split_at_mut(self.len - start))
    }

    pub fn push_header(&mut self, header: Header) {
        if let Some(words) = self.words.rchunks_exact_mut(words_in::<Header>()).nth(self.parts) {
            words.copy_from_slice(bytemuck::cast_slice(&[header]));
        }
        self.parts += 1;
        self.bytes = self.bytes.max(header.bytes.saturating_add(8 * u64::from(header.entries - header.rules)));
    }

    pub fn extent(&self) -> Extent {
        Extent { parts: self.parts, words: self.peak.saturating_add(self.parts.saturating_mul(words_in::<Header>())) }
    }
}

/// Sorts the items and moves the distinct ones to the front. Returns their number.
pub(super) fn sort_distinct<T: Copy + Ord>(items: &mut [T]) -> usize {
    items.sort_unstable();
    let mut kept = 0;
    for index in 0..items.len() {
        if kept == 0 || items[kept - 1] != items[index] {
            items[kept] = items[index];
            kept += 1;
        }
    }
    kept
}
