//! Run-time choice of the processor's instructions.

#[cfg(all(uses_simd, target_arch = "x86_64"))]
mod sieve;
#[cfg(not(all(uses_simd, target_arch = "x86_64")))]
#[path = "no_sieve.rs"]
mod sieve;

pub(crate) use sieve::Sieve;

/// The 16-bit values in the widest vector.
pub(crate) const LANES: usize = 32;

/// Runs `work`, and all that is inlined into it, with the best instructions that the processor has.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(uses_simd)]
    return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => work());
    #[cfg(not(uses_simd))]
    work()
}

/// How many 64-bit words one [`accelerated`] instruction shifts, each by a count of its own.
pub(crate) fn words_shifted_at_once() -> usize {
    #[cfg(all(uses_simd, target_arch = "x86_64"))]
    match fearless_simd::Level::new() {
        level if level.as_avx512().is_some() => return 8,
        level if level.as_avx2().is_some() => return 4,
        _ => {}
    }
    match () {
        () if cfg!(target_feature = "avx2") => 4,
        () if cfg!(target_feature = "neon") => 2,
        () => 1,
    }
}
