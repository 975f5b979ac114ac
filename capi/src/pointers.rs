//! Pointers from C, checked as far as they can be.
//!
//! Each function asks the same of its caller: a pointer that is aligned and not null is valid for
//! its type and count while the result is in use. The header asks that of the C program.

use crate::status::Code::*;
use crate::status::Result;
use core::ffi::{CStr, c_char};
use core::slice;

/// A value that is aligned to no more than 4 bytes.
/// cbindgen:ignore
#[repr(C, packed(4))]
pub(crate) struct Loose<T>(pub T);

#[inline(always)]
pub(crate) fn check<T>(pointer: *const T) -> Result {
    if !pointer.is_null() && pointer.is_aligned() { Ok(()) } else { Err(GRUNDY_BAD_POINTER) }
}

/// No object is larger than `isize::MAX` bytes or wraps around the end of memory.
fn check_array<T>(pointer: *const T, count: usize) -> Result {
    check(pointer)?;
    let is_possible =
        count <= isize::MAX as usize / size_of::<T>() && count * size_of::<T>() <= !pointer.addr();
    if is_possible { Ok(()) } else { Err(GRUNDY_BAD_ARGUMENT) }
}

#[inline(always)]
pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: checked, and so valid.
    check(pointer).map(|()| unsafe { &*pointer })
}

#[inline(always)]
pub(crate) unsafe fn in_out<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    // SAFETY: checked, and so valid.
    check(pointer).map(|()| unsafe { &mut *pointer })
}

pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: checked, and so valid.
    check_array(pointer, count).map(|()| unsafe { slice::from_raw_parts(pointer, count) })
}

/// C need not have set these bytes: behind the call, the compiler sees only arbitrary values.
pub(crate) unsafe fn bytes_mut<'a>(pointer: *mut u8, count: usize) -> Result<&'a mut [u8]> {
    // SAFETY: checked, and so valid.
    check_array(pointer, count).map(|()| unsafe { slice::from_raw_parts_mut(pointer, count) })
}

/// The bytes before the NUL.
pub(crate) unsafe fn string<'a>(pointer: *const c_char) -> Result<&'a [u8]> {
    // SAFETY: checked, and so valid up to a NUL.
    check(pointer).map(|()| unsafe { CStr::from_ptr(pointer) }.to_bytes())
}

/// Where a result goes.
pub(crate) struct Output<T>(*mut T);

impl<T> Output<T> {
    pub unsafe fn new(pointer: *mut T) -> Result<Self> {
        check(pointer).map(|()| Self(pointer))
    }

    /// For a result that the caller may decline with a null pointer.
    pub unsafe fn optional(pointer: *mut T) -> Result<Self> {
        if pointer.is_null() { Ok(Self(pointer)) } else { check(pointer).map(|()| Self(pointer)) }
    }

    pub fn set(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: checked on construction, and so valid.
            unsafe { self.0.write(value) }
        }
    }
}
