//! The nimbers of a take-and-break game, heap by heap.
//!
//! ```text
//! header | each heap's nimber: u16 | each number that may be taken: u32 | a mark for each value
//! ```
//!
//! A heap's game is shorter than twice its size, which bounds its nimber. So the values of its
//! options, which are nim-sums, need at most 4 marks for each heap.
//!
//! On a desktop, a subtraction game goes by [`rows`] instead, which work in the marks' place.

use super::rules::{BreakingRules, Digit, Kind, laskers_nim};
use crate::games::heaps::sweep::rows::{self, Stretch};
use crate::memory::{carve, carve_one, stored_enum};
use crate::sweep::Allowance;
use crate::{Error, Machine, MemoryNeeded, Nimber, Progress, Swept};
use bytemuck::{Pod, Zeroable};

const HEAP_BYTES: usize = 10;
/// With room to align it and the lists.
const HEADER_BYTES: usize = size_of::<Header>() + 8;
/// A listed take shares its word with its digit.
const DIGIT_BITS: u32 = 4;
const MOST_HEAPS: u32 = 1 << (u32::BITS - DIGIT_BITS);

stored_enum! {
    enum Stage in StoredStage(u32) {
        /// Adds the new heap's size to the takes, if it is one.
        Listing,
        Clearing,
        Marking,
        Finding,
        /// Lists the takes up to the end of a stretch of heaps.
        ListingAhead,
        InRows,
    }
}

/// A new table has zeros in its first 12 bytes, wherever that is aligned. They reset the rest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    stage: StoredStage,
    heaps: u32,
    takes: u32,
    largest: u32,
    /// The marks, the takes or the numbers that this stage has been through.
    done: u32,
    /// The next way to break the rest, as in a `Break`. In rows, `split` is the stretch's end.
    third: u32,
    split: u32,
}

struct Table<'m> {
    header: &'m mut Header,
    nimbers: &'m mut [u16],
    takes: &'m mut [u32],
    marks: &'m mut [u8],
}

impl<'m> Table<'m> {
    fn open(mut memory: &'m mut [u8]) -> Option<Self> {
        let room = memory.len().checked_sub(HEADER_BYTES)? / HEAP_BYTES;
        let room = room.min(usize::try_from(MOST_HEAPS).unwrap_or(usize::MAX));
        let (header, nimbers) = (carve_one(&mut memory)?, carve(&mut memory, room)?);
        Some(Self { header, nimbers, takes: carve(&mut memory, room)?, marks: memory })
    }

    fn advance(
        &mut self,
        rules: BreakingRules<'_>,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let Header { heaps: heap, done, .. } = *self.header;
        let next = match self.header.stage.get() {
            Stage::Listing => {
                allowance.charge(16);
                if rules == BreakingRules::LASKERS_NIM {
                    return self.push(laskers_nim(heap.into()).map_or(u64::MAX, Nimber::get));
                } else if heap == 0 {
                    *self.header = Header::zeroed();
                }
                let digit = rules.digit(heap.into());
                self.takes[self.header.takes as usize] = heap << DIGIT_BITS | u32::from(digit.0);
                self.header.takes += u32::from(digit != Digit::NO_MOVE);
                Stage::Clearing
            }
            Stage::Clearing => {
                let values = (self.header.largest + 1).next_power_of_two();
                let (marks, mut cleared) = (&mut self.marks[..=values as usize], done as usize);
                if !allowance.clear::<usize>(marks, &mut cleared) {
                    self.header.done = cleared as u32;
                    return Ok(());
                }
                Stage::Marking
            }
            Stage::Marking if done < self.header.takes => {
                self.mark(allowance);
                return Ok(());
            }
            Stage::Marking => Stage::Finding,
            Stage::Finding => {
                let marks =
                    self.marks[done as usize..].iter().take(allowance.affords(usize::MAX, 2));
                let marked = marks.take_while(|&&mark| mark != 0).count();
                allowance.charge(marked.div_ceil(2));
                self.header.done += marked as u32;
                if self.marks[self.header.done as usize] != 0 {
                    return Ok(());
                }
                self.push(self.header.done.into())?;
                Stage::Listing
            }
            // Only a table that was begun under other rules is here.
            Stage::ListingAhead | Stage::InRows => return Err(Error::InvalidPosition),
        };
        (self.header.stage, self.header.done) = (next.stored(), 0);
        Ok(())
    }

    /// Works towards `total` heaps by rows, and says so, unless the game or the memory is unfit.
    fn advance_in_rows(
        &mut self,
        rules: BreakingRules<'_>,
        total: usize,
        allowance: &mut Allowance,
    ) -> bool {
        let Header { heaps, takes, largest, done, split: end, .. } = *self.header;
        let next = match self.header.stage.get() {
            Stage::Listing => {
                if (heaps as usize) < rows::FIRST_HEAP || largest as usize >= rows::MOST_VALUES {
                    return false;
                }
                let end = rows::stretch_end(heaps as usize, total).min(self.nimbers.len());
                if rows::lay_out(heaps as usize..end, self.marks).is_none() {
                    return false;
                }
                (self.header.done, self.header.split) = (heaps, end as u32);
                Stage::ListingAhead
            }
            Stage::ListingAhead => {
                allowance.charge(16);
                // Only the Fibonacci numbers can be found without trying each number on the way.
                let last = if rules == BreakingRules::FIBONACCI { end - 1 } else { done };
                self.header.done = last + 1;
                if let Some(take) = rules.take_from(done.into(), last.into()) {
                    let listed = (take as u32) << DIGIT_BITS | u32::from(Digit::SUBTRACTS.0);
                    self.takes[takes as usize] = listed;
                    (self.header.takes, self.header.done) = (takes + 1, take as u32 + 1);
                }
                if self.header.done < end { Stage::ListingAhead } else { Stage::InRows }
            }
            Stage::InRows => {
                let takes = &self.takes[..takes as usize];
                let nth_take = |index: usize| Some((takes.get(index)? >> DIGIT_BITS) as usize);
                match rows::resume(
                    nth_take,
                    &mut self.nimbers[..end as usize],
                    self.marks,
                    allowance,
                ) {
                    Stretch::Unfinished => return true,
                    Stretch::Filled { largest: most } => {
                        (self.header.heaps, self.header.largest) = (end, largest.max(most as u32));
                    }
                    Stretch::Unsuited => {
                        let kept = takes.partition_point(|take| take >> DIGIT_BITS < heaps);
                        // Only a bound is needed, and this one keeps the rows from being tried
                        // again.
                        (self.header.takes, self.header.largest) =
                            (kept as u32, rows::MOST_VALUES as u32);
                    }
                }
                (self.header.done, self.header.split) = (0, 0);
                Stage::Listing
            }
            Stage::Clearing | Stage::Marking | Stage::Finding => return false,
        };
        self.header.stage = next.stored();
        true
    }

    fn push(&mut self, nimber: u64) -> Result<(), Error> {
        let nimber = u16::try_from(nimber).or(Err(Error::NimberTooLarge))?;
        self.nimbers[self.header.heaps as usize] = nimber;
        self.header.heaps += 1;
        self.header.largest = self.header.largest.max(nimber.into());
        Ok(())
    }

    /// Marks the values of the next moves, as far as the allowance goes.
    fn mark(&mut self, allowance: &mut Allowance) {
        let (mut at, nimbers) = (*self.header, &*self.nimbers);
        while at.done < at.takes && !allowance.is_spent() {
            let listed = self.takes[at.done as usize];
            let digit = Digit(listed as u8 % (1 << DIGIT_BITS));
            let (rest, third) = ((at.heaps - (listed >> DIGIT_BITS)) as usize, at.third as usize);
            allowance.charge(1);
            if digit.leaves(u8::from(rest > 0)) {
                self.marks[usize::from(nimbers[rest])] = 1;
            }
            if digit.leaves(if third == 0 { 2 } else { 3 }) {
                let first = (at.split as usize).max(third).max(1);
                let wanted = ((rest - third) / 2 + 1).saturating_sub(first);
                let count = allowance.affords(wanted, 1).max(wanted.min(1));
                for split in first..first + count {
                    let value = nimbers[third] ^ nimbers[split] ^ nimbers[rest - third - split];
                    self.marks[usize::from(value)] = 1;
                }
                allowance.charge(count);
                if count < wanted {
                    at.split = (first + count) as u32;
                    break;
                }
            }
            let has_next_third = digit.leaves(3) && third < rest / 3;
            (at.done, at.third, at.split) =
                if has_next_third { (at.done, at.third + 1, 0) } else { (at.done + 1, 0, 0) };
        }
        *self.header = at;
    }
}

/// The memory for the nimber of this heap, and of all smaller ones.
pub(crate) fn memory_to_lend(heap: u64) -> MemoryNeeded {
    if heap >= MOST_HEAPS.into() {
        return MemoryNeeded::UNCOUNTABLE;
    }
    let bytes = (heap + 1) * HEAP_BYTES as u64 + HEADER_BYTES as u64;
    MemoryNeeded::new(bytes, bytes)
}

/// Sweeps until the table has `heap`'s nimber.
#[inline]
pub(crate) fn sweep(
    machine: Machine,
    rules: BreakingRules<'_>,
    heap: u64,
    memory: &mut [u8],
    budget: &mut u32,
) -> Result<Swept, Error> {
    let table = Table::open(memory).filter(|table| heap < table.nimbers.len() as u64);
    let (mut table, heap) = (table.ok_or(Error::OutOfMemory)?, heap as usize);
    let is_short = |table: &Table<'_>| table.header.heaps as usize <= heap;
    if is_short(&table) && *budget > 0 {
        // In `all-but` nearly every heap has a nimber of its own.
        let may_use_rows = !machine.is_small()
            && table.marks.len() > 2 * rows::MOST_VALUES
            && rules.is_subtraction()
            && !matches!(rules.0, Kind::AllBut(_));
        Allowance::within(budget, |allowance| {
            while is_short(&table) && !allowance.is_spent() {
                if !(may_use_rows && table.advance_in_rows(rules, heap + 1, allowance)) {
                    table.advance(rules, allowance)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(if is_short(&table) {
        Swept::Pending(Progress::new(table.header.heaps as usize, heap + 1))
    } else {
        Swept::Nimber(Nimber::new(table.nimbers[heap].into()))
    })
}

/// The nimbers of a finished sweep, and the memory that they leave free.
pub(crate) fn finish(mut memory: &mut [u8]) -> Option<(&[u16], &mut [u8])> {
    let heaps = carve_one::<Header>(&mut memory)?.heaps;
    Some((carve(&mut memory, heaps as usize)?, memory))
}
