//! Where the workspace of a sweep in blocks lies: after the nimbers, with room for more of them.
//!
//! It holds nothing that the nimbers do not give. So it is laid out anew when it is outgrown, which
//! the heaps' doubling makes rare.

use super::{Known, splits};
use crate::games::heaps::rules::HeapRules;
use crate::memory::{Machine, carve, stored_enum};
use crate::sweep::Allowance;
use crate::value::Error;
use bytemuck::{Pod, Zeroable};

/// Blocks take tens of kilobytes, of code and of memory, which a small device does not have.
#[inline]
pub(super) const fn is_used_on(machine: Machine) -> bool {
    !machine.is_small()
}

/// Each workspace leaves room for up to this many times the heaps so far.
const GROWTH: usize = 2;

/// About the most memory that a sweep towards heap `last` takes when it is at heap `reached`.
pub(super) fn most_bytes(reached: u64, last: u64) -> u64 {
    let heaps = reached.saturating_mul(GROWTH as u64).min(last.saturating_add(last / 2));
    splits::most_bytes(heaps).saturating_add(heaps.saturating_mul(size_of::<u16>() as u64))
}

stored_enum! {
    pub(super) enum Status in StoredStatus(u32) {
        /// There is none yet, or it has been outgrown.
        Missing,
        Built,
        /// The memory is too small for one.
        OutOfRoom,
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
        self.status.get() == Status::Built
    }

    /// Lays out a workspace if one is worthwhile, and there is none with room for the next heap.
    pub fn update(&mut self, rules: HeapRules<'_>, known: Known, total: usize, memory: &mut [u8]) {
        let is_needed = match self.status.get() {
            Status::Missing => known.heaps >= splits::FIRST_HEAP,
            Status::Built => known.heaps >= self.heaps as usize,
            Status::OutOfRoom => false,
        };
        if !is_needed {
            return;
        }
        let mut lay_out = |more: usize| {
            let (mut memory, heaps) = (&mut *memory, known.heaps.checked_add(more)?);
            // The survey counts heaps in an `i32`.
            let stored_heaps = i32::try_from(heaps).ok()? as u32;
            let nimbers: &[u16] = carve(&mut memory, heaps)?;
            splits::lay_out(rules, (known, nimbers), heaps, memory)?;
            Some(Self { status: Status::Built.stored(), heaps: stored_heaps })
        };
        let most = (total - known.heaps).clamp(known.heaps / 2, known.heaps * (GROWTH - 1));
        let laid_out = [most, most / 2, most / 4, most / 8].into_iter().find_map(&mut lay_out);
        *self = laid_out.unwrap_or(Self { status: Status::OutOfRoom.stored(), heaps: 0 });
    }

    /// Adds heaps until there are `end`, the allowance is spent, or the workspace is outgrown.
    pub fn extend(
        &mut self,
        rules: HeapRules<'_>,
        known: &mut Known,
        mut memory: &mut [u8],
        end: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Error> {
        let heaps = self.heaps as usize;
        let nimbers = &mut carve(&mut memory, heaps).ok_or(Error::OutOfMemory)?[..end.min(heaps)];
        self.status = splits::extend(rules, known, nimbers, memory, allowance)?.stored();
        Ok(())
    }
}
