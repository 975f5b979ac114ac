//! Chooses a desktop's fast path for a heap game, and places its workspace after the nimbers.
//!
//! A workspace holds nothing that the nimbers do not give. So it is laid out anew whenever it is
//! outgrown, which doubling makes rare.

use super::rows::{self, Stretch};
use super::{Known, splits};
use crate::games::heaps::rules::{HeapRules, Kind, MAX_DIGITS};
use crate::memory::{Machine, carve, stored_enum};
use crate::sweep::Allowance;
use crate::value::Error;
use bytemuck::{Pod, Zeroable};

/// The fast paths take tens of kilobytes, of code and of memory, which a small device lacks.
#[inline]
pub(super) const fn is_used_on(machine: Machine) -> bool {
    !machine.is_small()
}

/// Games that split go by [`splits`], and subtraction games by [`rows`]. The others have short
/// periods.
pub(super) fn suits(rules: HeapRules<'_>) -> bool {
    rules.can_split() || rules.is_subtraction()
}

/// About the most memory that a sweep towards heap `last` takes when it is at heap `reached`.
pub(super) fn most_bytes(rules: HeapRules<'_>, reached: u64, last: u64) -> u64 {
    let heaps = reached.saturating_mul(3).min(last.saturating_add(last / 2));
    let workspace = match rules.0 {
        _ if rules.can_split() => splits::most_bytes(heaps),
        Kind::Subtraction { set, .. } => rows::most_bytes(heaps, set.len() as u64),
        _ => rows::most_bytes(heaps, heaps.isqrt().max(MAX_DIGITS as u64)),
    };
    workspace.saturating_add(heaps.saturating_mul(size_of::<u16>() as u64))
}

stored_enum! {
    pub(super) enum Status in StoredStatus(u32) {
        /// There is no workspace yet, or it has been outgrown.
        Missing,
        Built,
        /// Every nimber before the workspace is found, though not all have been asked for.
        Filled,
        /// The memory is too small for a workspace, or the game has too many values for it.
        GivenUp,
    }
}

/// Whether a table has a workspace, and where.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Plan {
    status: StoredStatus,
    /// The workspace starts after so many nimbers.
    heaps: u32,
}

impl Plan {
    pub fn is_built(&self) -> bool {
        matches!(self.status.get(), Status::Built | Status::Filled)
    }

    /// Whether `total` is so near, and a heap so cheap, that trying for a period does not pay.
    pub fn outruns_proof(&self, rules: HeapRules<'_>, known: Known, total: usize) -> bool {
        let is_cheap = known.largest < 64 || !rules.can_split();
        total / 3 < known.heaps && self.is_built() && is_cheap
    }

    /// Lays out a workspace if one is worthwhile, and there is none with room for the next heap.
    pub fn update(&mut self, rules: HeapRules<'_>, known: Known, total: usize, memory: &mut [u8]) {
        let can_split = rules.can_split();
        let is_needed = match self.status.get() {
            Status::Missing if can_split => known.heaps >= splits::FIRST_HEAP,
            Status::Missing => known.heaps >= rows::FIRST_HEAP,
            Status::Built | Status::Filled => known.heaps >= self.heaps as usize,
            Status::GivenUp => false,
        };
        if !is_needed {
            return;
        }
        let mut lay_out = |more: usize| {
            let (mut memory, heaps) = (&mut *memory, known.heaps.checked_add(more)?);
            // The survey for a sparse space counts heaps in an `i32`.
            let stored_heaps = i32::try_from(heaps).ok()? as u32;
            let nimbers: &[u16] = carve(&mut memory, heaps)?;
            if can_split {
                splits::lay_out(rules, (known, nimbers), heaps, memory)?;
            } else {
                rows::lay_out(known.heaps..heaps, memory)?;
            }
            Some(Self { status: Status::Built.stored(), heaps: stored_heaps })
        };
        let most = if can_split {
            (total - known.heaps).clamp(known.heaps / 2, known.heaps)
        } else {
            rows::stretch_end(known.heaps, total) - known.heaps
        };
        let laid_out = [most, most / 2, most / 4, most / 8].into_iter().find_map(&mut lay_out);
        *self = laid_out.unwrap_or(Self { status: Status::GivenUp.stored(), heaps: 0 });
    }

    /// Adds heaps until there are `total`, the allowance is spent, or the workspace is outgrown. It
    /// stops for the next proof too, unless it is in the middle of a stretch.
    pub fn extend(
        &mut self,
        rules: HeapRules<'_>,
        known: &mut Known,
        mut memory: &mut [u8],
        (next_proof, total): (usize, usize),
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let heaps = self.heaps as usize;
        let nimbers = carve(&mut memory, heaps).ok_or(Error::OutOfMemory)?;
        let status = if rules.can_split() {
            // A proof that is overdue has been passed over.
            let end = if next_proof > known.heaps { next_proof.min(total) } else { total };
            let end = end.min(heaps);
            splits::extend(rules, known, &mut nimbers[..end], memory, allowance)?
        } else if self.status.get() == Status::Filled {
            known.heaps = heaps.min(total);
            Status::Filled
        } else {
            let nth_take = |index| {
                let (rest, digit) = rules.nth_rest(index, heaps - 1)?;
                Some(if digit.allows_a_move() { heaps - 1 - rest } else { 0 })
            };
            match rows::resume(nth_take, nimbers, memory, allowance) {
                Stretch::Unfinished => Status::Built,
                Stretch::Unsuited => Status::GivenUp,
                Stretch::Filled { largest } => {
                    known.largest = known.largest.max(largest);
                    Status::Filled
                }
            }
        };
        self.status = status.stored();
        Ok(())
    }
}
