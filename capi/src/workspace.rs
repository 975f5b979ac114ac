//! Objects that live in the caller's workspace.

use crate::pointers;
use crate::status::Code::*;
use crate::status::Result;
use core::ffi::c_void;
use core::mem::MaybeUninit;

/// What is not yet taken of a workspace. C keeps it alive and untouched while it uses the solver in
/// it.
pub(crate) struct Workspace(&'static mut [u8]);

impl Workspace {
    /// The most that [`take`](Self::take) needs, at any alignment.
    pub const fn bytes_for<T>() -> usize {
        size_of::<T>() + align_of::<T>() - 1
    }

    /// The size of a workspace with two parts, if there can be one.
    pub fn total(first: usize, second: usize) -> Result<usize> {
        first
            .checked_add(second)
            .filter(|&total| total <= isize::MAX as usize)
            .ok_or(GRUNDY_OUT_OF_MEMORY)
    }

    /// The pointer must be as [`pointers`] says.
    pub unsafe fn new(start: *mut c_void, size: usize) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { pointers::bytes_mut(start.cast(), size) }.map(Self)
    }

    #[inline(always)]
    pub fn take<T>(&mut self) -> Result<&'static mut MaybeUninit<T>> {
        let padding = self.0.as_ptr().addr().wrapping_neg() % align_of::<T>();
        let taken = core::mem::take(&mut self.0).split_at_mut_checked(padding + size_of::<T>());
        let (taken, rest) = taken.ok_or(GRUNDY_OUT_OF_MEMORY)?;
        self.0 = rest;
        // SAFETY: past the padding these bytes are aligned, fit a `T`, and are borrowed by nothing
        // else.
        Ok(unsafe { &mut *taken.as_mut_ptr().add(padding).cast() })
    }

    pub fn addresses(&self) -> core::ops::Range<usize> {
        self.0.as_ptr().addr()..self.0.as_ptr().addr() + self.0.len()
    }

    pub fn rest(self) -> &'static mut [u8] {
        self.0
    }
}

/// Arbitrary odd numbers that tell the two kinds of solver apart.
pub(crate) const TYPED_BRAND: usize = 0x6A55;
pub(crate) const TEXT_BRAND: usize = 0x7E87;

/// No solver has this seal: a brand is odd, and an aligned address is even.
const BROKEN_SEAL: usize = 0;

/// A solver as C holds it. Its seal is made of its address and its type's `BRAND`, so it shows a
/// workspace that was never opened, was copied, or now holds the other kind of solver.
#[repr(C)]
pub(crate) struct Sealed<T, const BRAND: usize> {
    seal: usize,
    contents: T,
}

impl<T: 'static, const BRAND: usize> Sealed<T, BRAND> {
    /// Puts this at the start of the workspace. `open` makes the contents from the rest.
    #[inline(always)]
    pub fn open(
        mut workspace: Workspace,
        open: impl FnOnce(Workspace) -> Result<T>,
    ) -> Result<*mut Self> {
        let place = workspace.take::<Self>()?.as_mut_ptr();
        // SAFETY: `place` is aligned and ours. A solver that was there is unsealed before it is
        // overwritten.
        unsafe {
            (&raw mut (*place).seal).write(BROKEN_SEAL);
            (&raw mut (*place).contents).write(open(workspace)?);
            (*place).seal = place.addr() ^ BRAND;
        }
        Ok(place)
    }

    /// The pointer must be valid and aligned.
    pub unsafe fn unseal(this: *mut Self) {
        // SAFETY: the caller's promise.
        unsafe { (&raw mut (*this).seal).write(BROKEN_SEAL) }
    }

    /// Lends the contents to `work`. The pointer must be as [`pointers`] says.
    #[inline(always)]
    pub unsafe fn with<R>(this: *mut Self, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        pointers::check(this)?;
        // SAFETY: checked, and so valid. The seal proves that `open` wrote the contents. It is
        // broken while they are borrowed, so a callback that comes back here cannot borrow them
        // again.
        unsafe {
            if (*this).seal != this.addr() ^ BRAND {
                return Err(GRUNDY_NOT_OPEN);
            }
            (*this).seal = BROKEN_SEAL;
            let result = work(&mut (*this).contents);
            (*this).seal = this.addr() ^ BRAND;
            result
        }
    }
}
