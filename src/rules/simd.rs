//! Run-time choice of the processor's instructions.
//!
//! Only code that is inlined into [`accelerated`] gets them, which is what `#[inline(always)]` is
//! for in the sweeps and the searches.

/// Runs `work` with AVX2 and the bit-counting instructions, if the processor has them.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(uses_simd, target_arch = "x86_64"))]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
