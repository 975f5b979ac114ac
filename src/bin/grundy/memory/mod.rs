//! The memory that is lent to the library. A job starts in a small loan, and is done again in a
//! larger one when it wants more, up to `--memory` or to what the system allows.

mod cgroup;
mod system;

use crate::failure::Failure;
use crate::room::{self, NoRoom};
use grundy::Error;
use memmap2::MmapMut;
use std::io;

const DEFAULT_LIMIT: usize = 2 << 30;
const FIRST_LOAN: usize = 4 << 20;
/// Each loan is at least this many times the last, so the attempts that are lost cost little in
/// all.
const GROWTH: usize = 4;

/// Why a job stopped before its answer.
pub enum Halt {
    Failed(Failure),
    /// It is to be done again in a loan of about this many bytes.
    Outgrown {
        wanted: usize,
    },
    /// It is to be done again in a smaller loan, which leaves room for the command's own lists.
    Crowded,
    /// It is to be done again in its share, which leaves the rest for other threads.
    Shared,
}

impl<T: Into<Failure>> From<T> for Halt {
    fn from(failure: T) -> Self {
        Self::Failed(failure.into())
    }
}

/// The size of a loan, and how far it may change.
pub struct Terms {
    lent: usize,
    /// What `--memory` allows.
    asked: usize,
    /// The same, or less once the system is found to allow less.
    limit: usize,
    /// Whether the loan was cut for the current position, and so must not grow again for it.
    is_cut: bool,
    /// While other threads have loans too, this one grows no further.
    pub share: usize,
    /// A job that wants more than this is halted, even if the loan cannot grow.
    pub most_wanted: usize,
}

impl Terms {
    fn new(asked: usize) -> Self {
        let (share, most_wanted) = (usize::MAX, usize::MAX);
        Self { lent: FIRST_LOAN.min(asked), asked, limit: asked, is_cut: false, share, most_wanted }
    }

    pub fn lent(&self) -> usize {
        self.lent
    }

    /// Sets the share, and halts the job if its loan is larger.
    pub fn keep_to(&mut self, share: usize) -> Result<(), Halt> {
        self.share = share;
        if self.lent > share { Err(Halt::Shared) } else { Ok(()) }
    }

    pub fn is_limited_by_system(&self) -> bool {
        self.limit < self.asked || self.is_cut
    }

    /// Halts a job that wants more than was lent, if it may have more.
    pub fn cover(&self, wanted: usize) -> Result<(), Halt> {
        let may_grow = self.lent < self.limit && !self.is_cut;
        let is_outgrown = (wanted > self.lent && may_grow) || wanted > self.most_wanted;
        if is_outgrown { Err(Halt::Outgrown { wanted }) } else { Ok(()) }
    }

    /// For an error from a job that cannot tell how much more memory would help.
    pub fn retry_larger(&self, error: Error) -> Halt {
        let wanted = if error == Error::OutOfMemory { self.lent.saturating_add(1) } else { 0 };
        self.cover(wanted).err().unwrap_or_else(|| self.explain(error).into())
    }

    /// For when the command has no room for a list of its own.
    pub fn retry_smaller(&self, no_room: NoRoom) -> Halt {
        if self.lent > FIRST_LOAN { Halt::Crowded } else { no_room.into() }
    }

    /// Names the system as the cause where more `--memory` would not help.
    pub fn explain(&self, error: Error) -> Failure {
        if matches!(error, Error::OutOfMemory | Error::StackFull) && self.is_limited_by_system() {
            let mebibytes = self.lent >> 20;
            Failure::out_of_reach(format!(
                "out of reach: {error}; the system leaves only {mebibytes} MiB for tables"
            ))
        } else {
            error.into()
        }
    }

    /// What the search for a misère quotient may take beside the loan; `None` if there is no room.
    pub fn bytes_for_quotient(&self) -> Option<usize> {
        const MOST: usize = 256 << 20;
        /// For what the finder does not count, which is mostly its proof.
        const UNCOUNTED: usize = 64 << 20;
        let cap = cgroup::own_cap().map_or(usize::MAX, |cap| cap / 4);
        let halves =
            std::iter::successors(Some(MOST.min(self.limit).min(cap)), |bytes| Some(bytes / 2));
        halves.take(8).find(|bytes| room::is_free(bytes + UNCOUNTED))
    }

    pub fn next_position(&mut self) {
        self.is_cut = false;
    }

    fn grow(&mut self, wanted: usize, is_reserving_free: bool) {
        let enough = if is_reserving_free {
            usize::MAX
        } else {
            wanted.max(self.lent.saturating_mul(GROWTH))
        };
        self.lent = enough.min(self.limit).min(self.share);
    }

    fn lower_limit(&mut self, limit: usize) {
        self.limit = self.limit.min(limit);
        self.lent = self.lent.min(self.limit);
    }
}

/// Runs `job` until it ends in a loan that suits it. It must print nothing twice.
pub fn lend<T>(
    limit: Option<usize>,
    mut job: impl FnMut(&mut [u8], &mut Terms) -> Result<T, Halt>,
) -> Result<T, Failure> {
    let mut terms = Terms::new(limit.unwrap_or(DEFAULT_LIMIT));
    loop {
        // Each loan is given back before the next is taken.
        let halted = job(&mut map(&mut terms)?, &mut terms);
        match halted {
            Ok(answer) => return Ok(answer),
            Err(Halt::Failed(failure)) => return Err(failure),
            Err(Halt::Outgrown { wanted }) => {
                // Past this cap Linux grants memory, and then kills the process that touches it.
                if let Some(cap) = cgroup::own_cap() {
                    terms.lower_limit(share_of(cap));
                }
                terms.grow(wanted, system::is_reserving_free());
            }
            Err(Halt::Shared) => terms.lent = terms.share,
            Err(Halt::Crowded) => {
                (terms.lent, terms.is_cut) = (FIRST_LOAN.max(terms.lent / 2), true)
            }
        }
    }
}

/// How many helpers may have a loan beside the main thread's, and the bytes for each of those
/// loans. `None` if there is no room for two.
pub fn shares(terms: &Terms, threads: usize, stack_bytes: usize) -> Option<(usize, usize)> {
    /// The address space that the C library may reserve for a thread's allocations, for ever.
    const ARENA: usize = 64 << 20;
    /// What a helper's stack and answers take of a cgroup's cap.
    const RESIDENT: usize = 2 << 20;
    /// Threads are better spent inside a line than on helpers with less than this.
    const USEFUL_SHARE: usize = 64 << 20;
    let cap = cgroup::own_cap().map(|cap| share_of(cap).saturating_sub(threads * RESIDENT));
    let bytes = terms.limit.min(cap.unwrap_or(usize::MAX));
    let loans = (bytes / USEFUL_SHARE).max(3).min(bytes / FIRST_LOAN);
    let helpers = threads.min(loans.saturating_sub(1));
    // Under a cap on the address space, threads must not take what a later line may need. One more
    // than the helpers reads the input.
    let beside = room_beside(terms.asked) + (helpers + 1) * (stack_bytes + ARENA);
    let has_room = system::is_reserving_free() || room::is_free(terms.asked.saturating_add(beside));
    (helpers > 1 && has_room).then(|| (helpers, bytes / (helpers + 1)))
}

/// What a loan of this size leaves for the command's own allocations.
fn room_beside(loan: usize) -> usize {
    (loan / 3).clamp(8 << 20, 64 << 20)
}

/// The largest loan that leaves its room, out of so many bytes.
fn share_of(bytes: usize) -> usize {
    (bytes / 4).max(bytes.saturating_sub(room_beside(bytes / 4 * 3)))
}

/// Maps the loan. If the system refuses that much, what it does grant becomes the limit.
fn map(terms: &mut Terms) -> Result<MmapMut, Failure> {
    let with_room = terms.lent.saturating_add(room_beside(terms.lent));
    if !room::is_free(with_room) {
        terms.lower_limit(share_of(system::most_granted(with_room, room::is_free)));
    }
    let no_memory = |error: io::Error| Failure::out_of_reach(format!("no memory is left: {error}"));
    let memory = MmapMut::map_anon(terms.lent).map_err(no_memory)?;
    Ok(if terms.lent > FIRST_LOAN { system::with_huge_pages(memory) } else { memory })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loans that a job gets which always wants one byte more.
    fn loans(limit: usize, is_reserving_free: bool) -> Vec<usize> {
        let mut terms = Terms::new(limit);
        let mut loans = vec![terms.lent >> 20];
        while let Err(Halt::Outgrown { wanted }) = terms.cover(terms.lent + 1) {
            terms.grow(wanted, is_reserving_free);
            loans.push(terms.lent >> 20);
        }
        loans
    }

    #[test]
    fn loans_climb_only_where_they_cost() {
        assert_eq!(loans(DEFAULT_LIMIT, false), [4, 16, 64, 256, 1024, 2048]);
        assert_eq!(loans(DEFAULT_LIMIT, true), [4, 2048]);
        assert_eq!(loans(1 << 20, false), [1]);
    }

    #[test]
    fn a_share_leaves_room() {
        assert_eq!(
            [8, 24, 128, 2048].map(|mebibytes| share_of(mebibytes << 20) >> 20),
            [2, 16, 96, 1984]
        );
    }
}
