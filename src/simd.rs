//! Run-time choice of the processor's instructions.

/// Runs `work`, and all that is inlined into it, with the best instructions that the processor has.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(feature = "simd")]
    return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => work());
    #[cfg(not(feature = "simd"))]
    work()
}
