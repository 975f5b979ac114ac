//! A position in lent words.
//!
//! ```text
//! rules | notes state | notes state | rules | notes state | ... free ... | header | header
//! └────────── part 0 ──────────────┘ └───── part 1 ──────┘                part 1   part 0
//! ```
//!
//! Headers lie at the back, so that a part is found by its index whatever the others' lengths.

use super::kinds::packed_words;
use super::{Listed, Place, State, encode};
use crate::desktop::notation::GameId;
use crate::games::heapsort;
use crate::{Game, Machine, MemoryNeeded, Need};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// The most that any of the part's pieces needs for its nimber; see [`MemoryNeeded`].
    pub least_bytes: u64,
    pub ample_bytes: u64,
    /// The two halves of a [`GameId`].
    pub kind: u8,
    pub name: u8,
    /// The words of one piece's state.
    pub state_words: u16,
    /// The first word of the rules, which end where the pieces start.
    pub rules_start: u32,
    pub pieces_start: u32,
    pub pieces: u32,
    /// Shared by the parts with equal rules: 0 for Nim's, then from 1 in order of appearance.
    pub ruleset_number: u32,
    /// A hash of the rules.
    pub fingerprint: u32,
}

impl Header {
    /// The first word of a piece's notes, which its state follows.
    pub fn piece_start(&self, index: usize) -> Option<usize> {
        let stride = words_in::<Notes>() + usize::from(self.state_words);
        (index < self.pieces as usize).then(|| self.pieces_start as usize + index * stride)
    }
}

/// What the solver writes down about a piece.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Notes {
    /// Set once the piece is solved. A quotient keeps the product of the later pieces here.
    pub nimber: u64,
    /// The part and the piece of the next one that has a move. The first place stands for none.
    next_live: [u32; 2],
}

impl Notes {
    pub fn next_live(&self) -> Option<Place> {
        let [part, piece] = self.next_live.map(|index| index as usize);
        Some(Place { part, piece }).filter(|&place| place != Place::default())
    }

    pub fn set_next_live(&mut self, place: Option<Place>) {
        let Place { part, piece } = place.unwrap_or_default();
        self.next_live = [part as u32, piece as u32];
    }
}

pub(crate) const fn words_in<T>() -> usize {
    size_of::<T>() / size_of::<u64>()
}

/// How large a position is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub parts: usize,
    /// The words that storing it takes. If there were fewer, what they hold is not a position.
    pub words: usize,
    /// The most bytes that solving any part needs, with a copy of its rules.
    pub solving_bytes: u64,
}

/// Writes what fits and counts the rest, so that a pass with no words tells how many are needed.
pub(crate) struct Writer<'w> {
    words: &'w mut [u64],
    /// The words from the front that are in use.
    pub len: usize,
    /// The most that were, work space included.
    peak: usize,
    /// Of the part that is being written.
    header: Header,
    parts: usize,
    solving_bytes: u64,
}

impl<'w> Writer<'w> {
    pub fn new(words: &'w mut [u64]) -> Self {
        Self { words, len: 0, peak: 0, header: Header::zeroed(), parts: 0, solving_bytes: 0 }
    }

    pub fn begin_part(&mut self, game: GameId) {
        let (kind, name, rules_start) = (game.kind as u8, game.name, self.len as u32);
        self.header = Header { kind, name, rules_start, ..Header::zeroed() };
    }

    /// Makes the part one of another entry of the list of games, under that entry's first name.
    pub fn hand_over<N: Listed>(&mut self) {
        self.hand_over_as::<N>(0);
    }

    /// The same, under the name of this index.
    pub fn hand_over_as<N: Listed>(&mut self, name: u8) {
        (self.header.kind, self.header.name) = (N::KIND as u8, name);
    }

    /// Adds to the part's rules. All of them must come before its first piece.
    pub fn push_rules<T: Pod>(&mut self, value: T) {
        debug_assert_eq!(self.header.pieces, 0);
        self.push(bytemuck::bytes_of(&value));
    }

    /// The words of rules from `start` on, and `spare` more to work in, if all fit.
    pub fn written(&mut self, start: usize, spare: usize) -> Option<(&mut [u64], &mut [u64])> {
        let end = self.len.saturating_add(spare);
        self.peak = self.peak.max(end);
        Some(self.words.get_mut(start..end)?.split_at_mut(self.len - start))
    }

    /// Adds a piece. `game` is only asked what memory that needs.
    pub fn add_piece<G: Game>(&mut self, game: &G, position: G::Position) {
        let needed = game.memory_to_lend(position, Need::Nimber, Machine::THIS);
        let MemoryNeeded { least, ample } = needed.unwrap_or(MemoryNeeded::new(0, u64::MAX));
        let (header, state_words) = (&mut self.header, packed_words::<G::Position>());
        if header.pieces == 0 {
            (header.pieces_start, header.state_words) = (self.len as u32, state_words as u16);
        }
        header.pieces += 1;
        header.least_bytes = header.least_bytes.max(least);
        header.ample_bytes = header.ample_bytes.max(ample);

        let state: State = encode(position);
        self.push(bytemuck::bytes_of(&Notes::zeroed()));
        self.push(bytemuck::cast_slice(&state[..state_words]));
    }

    pub fn end_part(&mut self) {
        if self.header.pieces == 0 {
            self.header.pieces_start = self.len as u32;
        }
        let header = self.header;
        if let Some(words) = self.words.rchunks_exact_mut(words_in::<Header>()).nth(self.parts) {
            words.copy_from_slice(bytemuck::cast_slice(&[header]));
        }
        self.parts += 1;
        let rules_bytes = 8 * u64::from(header.pieces_start - header.rules_start);
        self.solving_bytes = self.solving_bytes.max(header.least_bytes.saturating_add(rules_bytes));
    }

    pub fn extent(&self) -> Extent {
        let words = self.peak.saturating_add(self.parts.saturating_mul(words_in::<Header>()));
        Extent { parts: self.parts, words, solving_bytes: self.solving_bytes }
    }

    fn push(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.len = start.saturating_add(bytes.len().div_ceil(size_of::<u64>()));
        self.peak = self.peak.max(self.len);
        if let Some(words) = self.words.get_mut(start..self.len) {
            bytemuck::cast_slice_mut(words)[..bytes.len()].copy_from_slice(bytes);
        }
    }
}

pub(crate) fn hash(words: impl Iterator<Item = u64>) -> u32 {
    let mix = |hash: u64, word: u64| {
        (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15_u64)
    };
    (words.fold(1, mix) >> 32) as u32
}

/// Sorts the items and moves the distinct ones to the front. Returns their number.
pub(crate) fn sort_distinct<T: Copy + Ord>(items: &mut [T]) -> usize {
    if Machine::THIS.is_small() {
        heapsort(items)
    } else {
        items.sort_unstable()
    }
    let mut kept = 0;
    for index in 0..items.len() {
        if kept == 0 || items[kept - 1] != items[index] {
            items[kept] = items[index];
            kept += 1;
        }
    }
    kept
}
