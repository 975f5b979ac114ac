//! The nimbers of a game that splits heaps, a block of heaps at a time.
//!
//! Each *rest*, the tokens that a move leaves, gets a set: the values that splitting it reaches. A
//! heap's nimber is the least value that is in none of its rests' sets, so all takes share the
//! work.
//!
//! | File | Job |
//! | --- | --- |
//! | `survey` | Looks for a sparse space, and lists the rare heaps |
//! | `block` | Plans which splits each rest of a block tries |
//! | `group` | Adds splits to 32 sets at once. That is nearly all the work. |
//! | `settle` | Adds the splits that need the block's own nimbers, and finds those in turn |
//! | `schedule` | Takes the blocks in turn, and shares their work among threads |
//!
//! With no sparse space, every split is added. With one, the sets get the splits that have a rare
//! part, and the first few thousand others. Two common heaps never add up to a common value, so a
//! common value that is missing then is truly missed. A rare one is looked for among all the
//! splits. That is the method of Berlekamp, Conway and Guy (Winning Ways, chapter 4).

mod block;
mod group;
mod schedule;
mod settle;
mod survey;

use super::Known;
use super::plan::Status;
use super::reach::Means;
use crate::games::heaps::rules::{Digit, HeapRules};
use crate::memory::{carve, carve_one};
use crate::simd::{LANES, Part, accelerated};
use crate::sweep::Allowance;
use crate::threads;
use crate::value::Error;
use block::Block;
use bytemuck::{Pod, Zeroable};
use group::Bench;
use settle::{Candidate, Moves, takes};
use survey::Survey;

/// The heaps that must be known first, so that the longest take leaves room for a block.
pub(super) const FIRST_HEAP: usize = 512;

/// A block that threads share has this many rests for each, and no fewer than for four. A longer
/// one leaves more splits to `settle`, which only one can do.
const RESTS_A_THREAD: usize = 2 * LANES;
const MOST_THREADS: usize = 8;
/// A set fills at least one of the sieve's registers, and starts on a cache line.
const LINE_WORDS: usize = 8;

/// About the most memory that the work on so many heaps takes, beside their nimbers.
pub(super) fn most_bytes(heaps: u64) -> u64 {
    /// No nimber is much larger than its heap, and few games have more values than this.
    const MOST_VALUES: u64 = 1 << 13;
    const BYTES_A_VALUE: u64 = 128;
    const LEAST_FOR_SETS: u64 = 1 << 18;
    /// The list of rare heaps, and the copy of the nimbers.
    const BYTES_A_HEAP: usize = size_of::<Part>() / survey::HEAPS_A_RARE_ONE + size_of::<u16>();
    let sets = LEAST_FOR_SETS.max(BYTES_A_VALUE * heaps.min(MOST_VALUES));
    heaps.saturating_mul(BYTES_A_HEAP as u64).saturating_add(sets)
}

/// The sizes of the workspace's parts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shape {
    /// The words of a set that are kept, which hold every nimber so far. The others are all ones.
    words: usize,
    /// The words of a set, with a bit for every nim-sum.
    stride: usize,
    /// The sets. Each rest has the one of its remainder.
    ring: usize,
    longest_block: usize,
    threads: usize,
    /// The words before the first set.
    padding: usize,
    most_rare: usize,
}

/// The start of the workspace.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    shape: Shape,
    survey: Survey,
    block: Block,
    /// The block whose sets are staged.
    ahead: Block,
    /// The nimbers that the copy has.
    copied: usize,
    /// The next rest to get its near splits. The sets before it are done.
    next_rest: usize,
    /// A moving sum of what the scans for rare values have cost; see [`block::common_splits`].
    scanned: usize,
    candidate: Candidate,
}

struct Workspace<'m> {
    state: &'m mut State,
    means: Means,
    sets: &'m mut [u64],
    /// The sets of the block ahead.
    staged: &'m mut [u64],
    /// For each thread, a [`Bench`].
    benches: &'m mut [u64],
    /// The nimbers of the smallest heaps, down to heap 1, to lie beside their larger partners.
    reversed: &'m mut [u16; LANES],
    /// The survey's sums, at `2 * nimber + heap % 2`.
    sums: &'m mut [i32],
    /// In rising order. Only the survey's count of them are set.
    rare: &'m mut [Part],
    /// Of the nimbers, for the block ahead to read. It is as long as memory allows.
    copy: &'m mut [u16],
}

/// Sets a workspace up for the heaps from the known ones to `heaps`. `None` if it does not fit.
pub(super) fn lay_out(
    rules: HeapRules<'_>,
    (known, nimbers): (Known, &[u16]),
    heaps: usize,
    memory: &mut [u8],
) -> Option<()> {
    let longest_take = rules.splitting_takes(usize::MAX).last()?;
    let first_rest = (known.heaps - longest_take) / LANES * LANES;
    let mut attempt = |threads: usize| {
        let mut memory = &mut *memory;
        let state: &mut State = carve_one(&mut memory)?;
        let rests = if threads > 1 { RESTS_A_THREAD * threads.max(4) } else { LANES };
        let longest_block = rests.min(first_rest / 4 / LANES * LANES);
        let shape = Shape {
            words: known.largest / 64 + 1,
            stride: (known.values() / 64).max(LINE_WORDS),
            ring: (longest_block + longest_take).next_power_of_two(),
            longest_block,
            threads,
            padding: memory.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS,
            most_rare: heaps / survey::HEAPS_A_RARE_ONE,
        };
        *state = State { shape, next_rest: first_rest, ..State::zeroed() };
        state.block = Block::ending_at(first_rest);
        let workspace = Workspace::open(state, memory)?;
        workspace.state.scanned = block::first_scanned(shape, workspace.means);
        workspace.reversed.copy_from_slice(&nimbers[1..=LANES]);
        workspace.reversed.reverse();
        Some(())
    };
    attempt(threads::most().min(MOST_THREADS)).or_else(|| attempt(1))
}

/// Adds heaps until `nimbers` is full, the allowance is spent, or the workspace is outgrown.
pub(super) fn extend(
    rules: HeapRules<'_>,
    known: &mut Known,
    nimbers: &mut [u16],
    mut memory: &mut [u8],
    allowance: &mut Allowance,
) -> Result<Status, Error> {
    let state = carve_one(&mut memory).ok_or(Error::OutOfMemory)?;
    let mut workspace = Workspace::open(state, memory).ok_or(Error::OutOfMemory)?;
    let surveyed = accelerated(
        #[inline(always)]
        || workspace.survey(rules, &nimbers[..known.heaps], allowance),
    );
    if surveyed.is_pending() {
        return Ok(Status::Built);
    }
    let [leaving_one, splitting] =
        [Digit::leaves_one, Digit::leaves_two].map(|allows| takes(rules, allows));
    let moves = Moves { rules, leaving_one: &leaving_one, splitting: &splitting };
    workspace.extend(moves, known, nimbers, allowance)
}

impl<'m> Workspace<'m> {
    fn open(state: &'m mut State, mut memory: &'m mut [u8]) -> Option<Self> {
        let shape = state.shape;
        carve::<u64>(&mut memory, shape.padding)?;
        let sets = carve(&mut memory, shape.ring * shape.stride)?;
        let staged = if shape.threads > 1 { shape.longest_block } else { 0 };
        let staged = carve(&mut memory, staged * shape.stride)?;
        let benches = carve(&mut memory, shape.threads * Bench::words(shape))?;
        let reversed = carve_one(&mut memory)?;
        let sums = carve(&mut memory, 2 * 64 * shape.words.next_power_of_two())?;
        let room = memory.len() / size_of::<Part>();
        let rare = carve(&mut memory, shape.most_rare.min(room))?;
        let means = Means::for_words(shape.words);
        let room = memory.len() / size_of::<u16>();
        let copy = carve(&mut memory, room)?;
        Some(Self { state, means, sets, staged, benches, reversed, sums, rare, copy })
    }
}

impl Shape {
    /// Where this rest's set lies.
    #[inline(always)]
    const fn set_of(self, rest: usize) -> usize {
        (rest & (self.ring - 1)) * self.stride
    }
}
