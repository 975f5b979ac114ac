//! Typed slices of lent bytes, which may have any alignment.

use bytemuck::Pod;

/// The bytes that `count` aligned values take at the front of `memory`.
#[inline]
fn span<T>(memory: &[u8], count: usize) -> Option<core::ops::Range<usize>> {
    let start = memory.as_ptr().addr().wrapping_neg() % align_of::<T>();
    Some(start..count.checked_mul(size_of::<T>())?.checked_add(start)?)
}

/// Takes `count` aligned values off the front of `memory`.
#[inline]
pub(crate) fn carve<'m, T: Pod>(memory: &mut &'m mut [u8], count: usize) -> Option<&'m mut [T]> {
    let span = span::<T>(memory, count)?;
    bytemuck::try_cast_slice_mut(memory.split_off_mut(..span.end)?.get_mut(span)?).ok()
}

#[inline]
pub(crate) fn carve_one<'m, T: Pod>(memory: &mut &'m mut [u8]) -> Option<&'m mut T> {
    carve(memory, 1)?.first_mut()
}

/// [`carve`], to read.
#[inline]
pub(crate) fn view<'m, T: Pod>(memory: &mut &'m [u8], count: usize) -> Option<&'m [T]> {
    let span = span::<T>(memory, count)?;
    bytemuck::try_cast_slice(memory.split_off(..span.end)?.get(span)?).ok()
}
