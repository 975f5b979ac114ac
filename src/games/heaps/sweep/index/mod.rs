//! Finds the values that splitting reaches, for a whole block of heaps at once.
//!
//! Heaps fall into classes by nimber and parity, and each class has a bit row of its heaps. Take
//! one heap `i` of nimber `x`: the row of nimber `y`, shifted by `i`, shows every heap of the block
//! that splits into `i` and a heap of nimber `y`, and so reaches `x ^ y`. For each value, the
//! fullest rows go first, so most values are soon shown to be reached by the whole block. The rest
//! run through the rarer class of each pair only. That is the sparse-space method, with no need to
//! find a mask, or for there to be one.
//!
//! `classes` keeps the rows up to date, `shifting` finds the values that a block's heaps may miss,
//! and `extend` settles each heap from those. All three keep their place in the index's memory.

mod classes;
mod extend;
mod shifting;

use super::Known;
use super::mex::RUN;
use crate::games::heaps::rules::{HeapRules, MAX_DIGITS};
use crate::memory::{Machine, carve, carve_one, stored_enum};
use crate::simd::accelerated;
use crate::sweep::Allowance;
use crate::value::Error;
use bytemuck::{Pod, Zeroable};
use classes::{Chunk, Class, Ranked, Upkeep};
use extend::Candidate;
use shifting::{Examination, Pair, Value};

/// The index takes megabytes, which a small device does not have.
#[inline]
pub(super) const fn is_used_on(machine: Machine) -> bool {
    !machine.is_small()
}

/// Each index is laid out for up to this many times the heaps so far.
const GROWTH: usize = 3;

/// About the most memory that an index takes when a sweep towards heap `last` is at heap `reached`.
pub(super) fn most_bytes(reached: u64, last: u64) -> u64 {
    /// The rows of 8,192 classes, at a bit for every other heap.
    const BYTES_A_HEAP: u64 = 512;
    reached.saturating_mul(GROWTH as u64).min(last).saturating_mul(BYTES_A_HEAP)
}

const WORDS: usize = 32;
/// One bit for each heap of one parity in a block.
type Lanes = [u64; WORDS];
/// The last byte of the lanes is lost to shifting.
const BLOCK: usize = 2 * (64 * WORDS - 8);
/// The smaller heap of a split is at most this, if the larger lies in the same block as the whole.
const NEAR: usize = BLOCK.next_multiple_of(RUN);
/// Zero bytes before a row, for splits that would leave less than nothing.
const PADDING: usize = MAX_DIGITS / 16 + 1;

/// Classes that are much alike miss the same heaps, so this many pairs take turns, a chunk each.
const PAIRS: usize = 32;
const CHUNK: usize = 16;

stored_enum! {
    enum Status in StoredStatus(u32) {
        /// There is none yet, or it has been outgrown.
        Missing,
        Built,
        /// The memory is too small for one.
        OutOfRoom,
    }
}

/// Whether a table has an index, and where.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Plan {
    status: StoredStatus,
    /// The heaps that the rows have room for. The index starts after as many nimbers.
    heaps: u32,
}

/// The start of the index's memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// A power of two above every indexed nimber.
    values: usize,
    row_bytes: usize,
    /// The first heap of the current block. All heaps before it are indexed.
    block: usize,
    /// For each parity, the values below this have been examined for this block.
    examined: [usize; 2],
    upkeep: Upkeep,
    examination: Examination,
    candidate: Candidate,
}

/// A class's number is `2 * nimber + parity`.
struct SplitIndex<'m> {
    state: &'m mut State,
    classes: &'m mut [Class],
    /// The classes that have heaps.
    fullest_first: &'m mut [Ranked],
    /// Each class's place in that order, from 1; 0 if it has no heaps.
    places: &'m mut [u32],
    chunks: &'m mut [Chunk],
    /// At `2 * value + parity`.
    values: &'m mut [Value],
    /// For each heap of the block, a bit for each examined value that it is not known to reach.
    unreached: &'m mut [u64],
    /// The open examination's pairs, and the lanes that it has reached.
    pairs: &'m mut [Pair; 2 * PAIRS],
    reached: &'m mut Lanes,
    /// Room to list shifts in.
    shifts: &'m mut [usize],
    /// The nimbers of heaps `NEAR` down to 1, to lie beside the larger heaps of their splits.
    reversed: &'m mut [u16; NEAR],
    rows: &'m mut [u8],
}

impl Plan {
    pub fn is_built(&self) -> bool {
        self.status.get() == Status::Built
    }

    /// Lays out an empty index if one is worthwhile, and there is none with room for the next heap.
    pub fn update(&mut self, known: Known, total: usize, mut memory: &mut [u8]) {
        let is_needed = match self.status.get() {
            Status::Missing => known.heaps >= BLOCK + BLOCK / 4,
            Status::Built => known.heaps >= self.heaps as usize,
            Status::OutOfRoom => false,
        };
        if !is_needed {
            return;
        }
        let heaps = total.clamp(known.heaps + known.heaps / 2, known.heaps.saturating_mul(GROWTH));
        let mut lay_out = || {
            let stored_heaps = u32::try_from(heaps).ok()?;
            let (nimbers, state) = (carve::<u16>(&mut memory, heaps)?, carve_one(&mut memory)?);
            let (values, row_bytes) =
                (known.values().max(64), PADDING + heaps / 16 + 8 * WORDS + 1);
            *state =
                State { values, row_bytes, upkeep: Upkeep::new(2 * values), ..State::zeroed() };
            let index = SplitIndex::open(state, heaps, memory)?;
            index
                .reversed
                .iter_mut()
                .zip(nimbers[1..=NEAR].iter().rev())
                .for_each(|(copy, &nimber)| *copy = nimber);
            Some(Self { status: Status::Built.stored(), heaps: stored_heaps })
        };
        *self = lay_out().unwrap_or(Self { status: Status::OutOfRoom.stored(), heaps: 0 });
    }

    /// Adds heaps until there are `end`, the allowance is spent, or the index must be built again.
    pub fn extend(
        &mut self,
        rules: HeapRules<'_>,
        known: &mut Known,
        mut memory: &mut [u8],
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let heaps = self.heaps as usize;
        let nimbers = carve(&mut memory, heaps).ok_or(Error::OutOfMemory)?;
        let state = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;
        let mut index = SplitIndex::open(state, heaps, memory).ok_or(Error::OutOfMemory)?;
        let status = accelerated(
            #[inline(always)]
            || index.extend(rules, known, &mut nimbers[..end.min(heaps)], allowance),
        );
        self.status = status?.stored();
        Ok(())
    }
}

impl<'m> SplitIndex<'m> {
    fn open(state: &'m mut State, heaps: usize, mut memory: &'m mut [u8]) -> Option<Self> {
        let classes = 2 * state.values;
        Some(Self {
            classes: carve(&mut memory, classes)?,
            fullest_first: carve(&mut memory, classes)?,
            places: carve(&mut memory, classes)?,
            chunks: carve(&mut memory, classes + heaps / CHUNK)?,
            values: carve(&mut memory, classes)?,
            unreached: carve(&mut memory, BLOCK * (state.values / 64))?,
            pairs: carve_one(&mut memory)?,
            reached: carve_one(&mut memory)?,
            shifts: carve(&mut memory, 2 * PAIRS * CHUNK)?,
            reversed: carve_one(&mut memory)?,
            rows: memory,
            state,
        })
    }
}
