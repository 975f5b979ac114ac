//! Run-time choice of the processor's instructions.

#[cfg(all(uses_simd, target_arch = "x86_64"))]
mod avx512;
#[cfg(not(all(uses_simd, target_arch = "x86_64")))]
#[path = "no_avx512.rs"]
mod avx512;

pub(crate) use avx512::Avx512;

/// The 16-bit values in the widest vector.
pub(crate) const LANES: usize = 32;

/// One part of a split. The other part is whatever it leaves of a heap.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Part {
    pub heap: u32,
    pub nimber: u32,
}

impl Part {
    /// The other part's nimber, for each of `LANES` heaps from `first` on.
    #[inline(always)]
    pub fn partners(self, nimbers: &[u16], first: usize) -> &[u16; LANES] {
        nimbers[first - self.heap as usize..].first_chunk().expect("they lie in the table")
    }
}

/// Runs `work`, and all that is inlined into it, with the best instructions that the processor has.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(uses_simd)]
    return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => work());
    #[cfg(not(uses_simd))]
    work()
}

/// How many 64-bit words one [`accelerated`] instruction shifts, each by its own count, at least.
pub(crate) fn words_shifted_at_once() -> usize {
    #[cfg(all(uses_simd, target_arch = "x86_64"))]
    if fearless_simd::Level::new().as_avx2().is_some() {
        return 4;
    }
    match () {
        () if cfg!(target_feature = "avx2") => 4,
        () if cfg!(target_feature = "neon") => 2,
        () => 1,
    }
}
