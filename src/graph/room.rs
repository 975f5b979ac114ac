//! Large allocations. Rust aborts when an ordinary one fails, so these ask first, and leave enough
//! for the small ones that follow.

use crate::rules::Error;
use alloc::vec::Vec;

/// Whether the system would grant this much more now.
pub(crate) fn is_free(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // Or the compiler would drop the allocation.
    core::hint::black_box(&probe);
    is_granted
}

fn check_spare(allocated: usize) -> Result<(), Error> {
    const MOST_SPARE: usize = 4 << 20;
    if is_free((allocated / 2).min(MOST_SPARE)) { Ok(()) } else { Err(Error::OutOfMemory) }
}

/// So many zeros. An operating system gives their pages only when they are written to.
#[cfg(feature = "desktop")]
pub(crate) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, Error> {
    let list = bytemuck::try_zeroed_vec(count).or(Err(Error::OutOfMemory))?;
    check_spare(size_of_val(&*list)).map(|()| list)
}

/// As many zero bytes as the system grants, of `most_bytes` or a half, a quarter and so on.
#[cfg(feature = "desktop")]
pub(crate) fn zeroed_up_to(most_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut halves = (0..usize::BITS).map(|halvings| most_bytes >> halvings);
    halves.find_map(|bytes| zeroed(bytes).ok()).ok_or(Error::OutOfMemory)
}

/// Makes room for `count` items in all.
pub(crate) fn reserve<T>(list: &mut Vec<T>, count: usize) -> Result<(), Error> {
    if count <= list.capacity() {
        return Ok(());
    }
    list.try_reserve_exact(count - list.len()).or(Err(Error::OutOfMemory))?;
    check_spare(count * size_of::<T>()).inspect_err(|_| list.shrink_to_fit())
}

#[cfg(feature = "desktop")]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    if list.len() == list.capacity() {
        reserve(list, (2 * list.len()).max(4))?;
    }
    list.push(item);
    Ok(())
}

/// The most bytes for some lists together.
pub(super) struct Limit {
    most: usize,
    pub used: usize,
}

impl Limit {
    pub const fn new(most: usize) -> Self {
        Self { most, used: 0 }
    }

    /// Makes room for `count` items in all. A list doubles, but leaves the others half of what is
    /// spare.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, count: usize) -> Result<(), Error> {
        let old = list.capacity();
        if count > old {
            let spare = self.most.saturating_sub(self.used) / size_of::<T>();
            let more = Some(old.min(spare / 2).max(count - old)).filter(|&more| more <= spare);
            reserve(list, old + more.ok_or(Error::OutOfMemory)?)?;
            self.used += (list.capacity() - old) * size_of::<T>();
        }
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.reserve(list, list.len() + 1).map(|()| list.push(item))
    }
}
